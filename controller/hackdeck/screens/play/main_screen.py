"""The main screen, which shows the game in type large enough to read across a table."""

from collections.abc import Sequence

from hackdeck.rules.durations import HOUR, whole
from hackdeck.rules.game import Gauge
from hackdeck.screens.drawing import gauges, time_digits
from hackdeck.screens.drawing.canvas import FOOT, LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, SMALL, clipped
from hackdeck.screens.drawing.time_digits import next_tick
from hackdeck.screens.menus.main_menu import main_menu
from hackdeck.screens.menus.moves import make_move
from hackdeck.screens.menus.participants import missing_participant, set_up
from hackdeck.screens.menus.play_menu import play_menu
from hackdeck.screens.screen import GameScreen, Ui
from hackdeck.screens.widgets.menu import percent
from hackdeck.table.view import PoolView, TimerView, View, by_urgency

LAST_SECONDS = 10
FOOT_TURNS_EVERY = 3.0
MOST_IN_FOOT = 8


def running(view: View) -> list[TimerView]:
    """Return the live timers that are running, with the nearest to its end first."""
    live = (timer for timer in view.timers if timer.live and timer.left and not timer.paused)
    return sorted(live, key=lambda timer: timer.left)


def last_seconds(view: View) -> TimerView | None:
    nearest = next(iter(running(view)), None)
    return nearest if nearest and whole(nearest.left) <= LAST_SECONDS else None


class MainScreen(GameScreen):
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self._pool_turn = 0

    def press(self, button: str, repeats: int) -> None:
        ui = self.ui
        if button == "back":
            ui.open(main_menu(ui))
        elif button == "ok":
            ui.open(play_menu(ui))
        elif button != "go":
            self._switch(1 if button == "down" else -1)
        elif missing_participant(ui):
            set_up(ui)
        else:
            make_move(ui, ui.view.go)

    def _switch(self, direction: int) -> None:
        """Go to another hacker, or for a lone hacker another target, or else another pool."""
        view = self.ui.view
        if len(view.seats) > 1:
            verb, names, now = "hacker", [seat.name for seat in view.seats], view.hacker
        elif view.target:
            verb, names, now = "target", self.ui.players.targets(), view.target
        else:
            self._pool_turn += direction
            return
        self.ui.do(verb, {"name": names[(names.index(now) + direction) % len(names)]})

    def draw(self, canvas: Canvas) -> None:
        view = self.ui.view
        if final := last_seconds(view):
            _draw_last_seconds(canvas, final)
            return
        shown = [*view.gauges, *map(_gauge, self._pools())]
        timers = [t for t in by_urgency(view.timers) if not (shown and t.name == shown[0].timer)]
        large = timers[0] if timers and not (shown and _is_far_off(timers[0])) else None
        name = shown[0].label if shown else timers[0].name if timers else view.title
        self._header(canvas, name)
        beside = shown[1] if view.gauges[1:] and shown[0].kind != "dice" else None
        if shown:
            gauges.draw_gauge(canvas, shown[0], beside, gauges.HALF if large else gauges.FULL)
        if large:
            (gauges.draw_timer_row if shown else gauges.draw_timer_alone)(canvas, large)
        elif not shown:
            canvas.centred(view.status or f"No {missing_participant(self.ui)} yet", 27, BODY)
        status = [view.status] if view.gauges and shown[0].kind in ("number", "marks") else []
        small = [*status, *map(gauges.in_short, shown[2 if beside else 1 :]), *view.notes]
        self._foot(canvas, timers[1:] if large else timers, small)
        for timer in running(view)[: MOST_IN_FOOT + 1]:
            canvas.again_at(next_tick(timer, canvas.now))

    def _pools(self) -> list[PoolView]:
        pools = sorted(self.ui.view.pools, key=lambda pool: not pool.size)
        turn = self._pool_turn % len(pools) if pools else 0
        return pools[turn:] + pools[:turn]

    def _header(self, canvas: Canvas, name: str) -> None:
        view, end, x = self.ui.view, WIDTH, 0
        muted = "muted" if self.ui.players.settings.mute else "none"
        for mark in (each for each in (self.ui.link, muted) if each != "none"):
            end -= icon(mark).width + 2
            canvas.put(icon(mark), end + 2, 0)
        if view.unsaved:
            end -= 10 * SMALL.width + 3
            canvas.tag("NOT SAVING", end + 2, 0)
        if len(view.seats) > 1:
            place = next(i for i, seat in enumerate(view.seats) if seat.selected)
            turn = "done" if view.seats[place].done else f"{place + 1}/{len(view.seats)}"
            x = canvas.tag(turn, 0, 0)
        names = f"{view.hacker} ▶ {view.target}".strip(" ▶") or name
        canvas.text(canvas.fitted(names, (end - x) // SMALL.width), x, 0)

    def _foot(self, canvas: Canvas, timers: Sequence[TimerView], small: Sequence[str]) -> None:
        """Show what `go` does, taking turns with the other timers, pools and notes if need be."""
        view, missing = self.ui.view, missing_participant(self.ui)
        go = f"Add a {missing}" if missing else f"{view.go.label} {percent(view.chance)}".strip()
        others = [_in_short(timer) for timer in timers[:MOST_IN_FOOT]]
        if len(timers) > MOST_IN_FOOT:
            others.append(f"+{len(timers) - MOST_IN_FOOT} timers")
        pages = _packed([f"   {go}", *others, *small[: 2 * MOST_IN_FOOT]])
        turn = int((canvas.now - canvas.since) / FOOT_TURNS_EVERY + 1e-6)
        if len(pages) > 1:
            canvas.again_at(canvas.since + (turn + 1) * FOOT_TURNS_EVERY)
        page = 1 + turn // 2 % (len(pages) - 1) if turn % 2 and pages[1:] else 0
        canvas.text(pages[page], 0, FOOT)
        if page == 0:
            canvas.tag("GO", 0, FOOT)


def _is_far_off(timer: TimerView) -> bool:
    """Whether this is a rule's timer with most of a day to go, which needs no large digits."""
    return not (timer.own or timer.live) and timer.left > 12 * HOUR


def _gauge(pool: PoolView) -> Gauge:
    return Gauge(pool.name, "dice", pool.size, faces=pool.faces)


def _in_short(timer: TimerView) -> str:
    time = time_digits.time_text(timer) + "‖" * timer.paused
    return f"{clipped(timer.name, LETTERS - len(time) - 1)} {time}"


def _packed(items: Sequence[str]) -> list[str]:
    pages: list[str] = []
    for item in items:
        if pages and len(pages[-1]) + 1 + len(item) <= LETTERS:
            pages[-1] += f"│{item}"
        elif len(item) > LETTERS:
            pages += [item[: LETTERS - 1] + "…", clipped("…" + item[LETTERS - 1 :], LETTERS)]
        else:
            pages.append(item)
    roomy = (page.replace("│", " │ ") for page in pages)
    return [wide if len(wide) <= LETTERS else page for wide, page in zip(roomy, pages, strict=True)]


def _draw_last_seconds(canvas: Canvas, timer: TimerView) -> None:
    seconds = whole(timer.left)
    text = str(seconds)
    canvas.centred(timer.name, 0)
    x = (WIDTH - time_digits.width_of(text, time_digits.FULL)) // 2
    time_digits.draw_time(canvas, text, x, 2 * PAGE - 4, time_digits.FULL)
    for bar in range(seconds):  # a stack of bars on each side loses one a second
        for side in (2, WIDTH - 18):
            canvas.fill(side, 57 - 5 * bar, 16, 3)
    canvas.again_at(next_tick(timer, canvas.now))


def draw_corner_timer(canvas: Canvas, view: View, always: bool) -> None:
    """Draw the nearest live timer over another screen, `always` or in its last seconds."""
    if timer := next(iter(running(view)), None) if always else last_seconds(view):
        text = time_digits.time_text(timer)
        x = WIDTH - len(text) * SMALL.width - 1
        canvas.fill(x - 2, 0, 2, PAGE, lit=False)
        canvas.tag(text, x, 0)
        canvas.again_at(next_tick(timer, canvas.now))
    elif nearest := running(view):
        canvas.again_at(canvas.now + nearest[0].left - LAST_SECONDS)
