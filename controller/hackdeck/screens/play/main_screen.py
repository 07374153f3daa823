"""The main screen, which shows the game in type large enough to read across a table."""

from collections.abc import Sequence

from hackdeck.rules.durations import HOUR, whole
from hackdeck.rules.gauge import Gauge
from hackdeck.screens.drawing import gauges, time_digits, trackers
from hackdeck.screens.drawing.canvas import FOOT, LETTERS, PAGE, WIDTH, Canvas
from hackdeck.screens.drawing.icons import icon
from hackdeck.screens.drawing.text import BODY, SMALL, cells, clipped, wrapped
from hackdeck.screens.drawing.time_digits import next_tick
from hackdeck.screens.menus.countdowns import doing, in_brief
from hackdeck.screens.menus.main_menu import main_menu
from hackdeck.screens.menus.moves import make_move
from hackdeck.screens.menus.participants import missing_participant, set_up
from hackdeck.screens.menus.play_menu import play_menu
from hackdeck.screens.play.last_roll import draw_last_roll
from hackdeck.screens.screen import GameScreen, Ui
from hackdeck.screens.widgets.menu import percent
from hackdeck.table.choices.moves import Move
from hackdeck.table.item_views import ItemView, TimerView, by_urgency
from hackdeck.table.view import View

LAST_SECONDS = 10
FOOT_TURNS_EVERY = 3.0
MOST_IN_FOOT = 8


def running(view: View) -> list[TimerView]:
    """Return the live timers that are running, with the nearest to its end first."""
    every = () if view.ending else view.timers
    live = (timer for timer in every if timer.live and timer.left and not timer.paused)
    return sorted(live, key=lambda timer: timer.left)


def last_seconds(view: View) -> TimerView | None:
    nearest = next(iter(running(view)), None)
    return nearest if nearest and whole(nearest.left) <= LAST_SECONDS else None


class MainScreen(GameScreen):
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self._picked = ""  # the item that `up` and `down` have turned to
        self._among: set[str] = set()  # the items that there were then

    def press(self, button: str, repeats: int) -> None:
        ui = self.ui
        if button == "back":
            ui.open(main_menu(ui))
        elif button == "ok":
            ui.open(play_menu(ui, item.gauge.label if (item := self._shown()) else ""))
        elif button != "go":
            self._switch(1 if button == "down" else -1)
        elif self._lacks():
            set_up(ui)
        else:
            make_move(ui, self._go())

    def _items(self) -> list[ItemView]:
        """List the items from the one on show. A new or a finished one undoes the last turning."""
        items = self.ui.view.items
        names = [item.gauge.label for item in items]
        same = self._among == {item.gauge.label for item in items if not item.finished}
        turn = names.index(self._picked) if same and self._picked in names else 0
        return [*items[turn:], *items[:turn]]

    def turn_to(self, name: str) -> None:
        self._picked = name
        self._among = {item.gauge.label for item in self.ui.view.items if not item.finished}

    def _shown(self) -> ItemView | None:
        return None if self.ui.view.gauges else next(iter(self._items()), None)

    @property
    def code(self) -> str:
        """The name of the code on show, if it can be entered."""
        move = item.go if (item := self._shown()) else None
        return move.args["name"] if move and move.verb == "enter" else ""

    def _lacks(self) -> str:
        """Return what `go` has to add first, which the players cannot do."""
        return "" if self.ui.view.handed_over else missing_participant(self.ui)

    def _go(self) -> Move:
        item = self._shown()
        return item.go if item and item.go else self.ui.view.go

    def _switch(self, direction: int) -> None:
        """Go to another hacker, or for a lone hacker another target, or else another item."""
        view = self.ui.view
        if len(view.seats) > 1:
            verb, names, now = "hacker", [seat.name for seat in view.seats], view.hacker
        elif view.target:
            verb, names, now = "target", self.ui.players.targets(), view.target
        else:
            if items := self._items():
                self.turn_to(items[direction % len(items)].gauge.label)
            return
        place = names.index(now)
        turned = (
            names[(place + direction * step) % len(names)] for step in range(1, len(names) + 1)
        )
        moves = (Move("", verb, {"name": name}) for name in turned)
        if move := next((move for move in moves if self.ui.players.may_make(move)), None):
            self.ui.do(verb, move.args)

    def draw(self, canvas: Canvas) -> None:
        view = self.ui.view
        if final := last_seconds(view):
            _draw_last_seconds(canvas, final)
            return
        items, item = self._items(), self._shown()
        shown = view.gauges or ([item.gauge] if item else [])
        timers = [t for t in by_urgency(view.timers) if not (shown and t.name == shown[0].timer)]
        large = timers[0] if timers and (not shown or _needs_room(timers[0], shown[0])) else None
        name = shown[0].label if shown else timers[0].name if timers else view.title
        self._header(canvas, name)
        beside = False
        body = gauges.FULL - PAGE * bool(view.last_rolls)
        height = body // 2 if large and shown else body
        if item:
            trackers.draw_item(canvas, item, height)
        elif shown:
            beside = gauges.draw_gauge(canvas, shown[0], next(iter(shown[1:]), None), height)
        if large:
            (gauges.draw_timer_row if shown else gauges.draw_timer_alone)(canvas, large, height)
        elif not shown:
            missing = missing_participant(self.ui)
            canvas.centred(
                view.status or (f"No {missing} yet" if missing else "Nothing yet"), 27, BODY
            )
        if view.last_rolls:
            draw_last_roll(canvas, view)
        status = [view.status] if view.gauges and shown[0].kind in ("number", "marks") else []
        others = (f"{one.gauge.label}: {in_brief(one)}" for one in items[bool(item) :])
        small = [*status, *map(gauges.in_short, shown[2 if beside else 1 :]), *others, *view.notes]
        if item and item.verb != "check" and item.chance is not None:
            small.insert(0, f"{percent(item.chance)} to end")
        self._foot(canvas, timers[1:] if large else timers, small)
        for timer in running(view)[: MOST_IN_FOOT + 1]:
            canvas.again_at(next_tick(timer, canvas.now))

    def _header(self, canvas: Canvas, name: str) -> None:
        view, end, x = self.ui.view, WIDTH, 0
        muted = "muted" if self.ui.players.settings.mute else "none"
        for mark in (each for each in (self.ui.link, self.ui.pixels_mark, muted) if each != "none"):
            end -= icon(mark).width + 2
            canvas.put(icon(mark), end + 2, 0)
        if view.unsaved:
            end -= 10 * SMALL.width + 3
            canvas.tag("NOT SAVING", end + 2, 0)
        if view.handed_over:
            end -= 5 * SMALL.width + 3
            canvas.tag("YOURS", end + 2, 0)
        if len(view.seats) > 1:
            place = next(i for i, seat in enumerate(view.seats) if seat.selected)
            turn = "done" if view.seats[place].done else f"{place + 1}/{len(view.seats)}"
            x = canvas.tag(turn, 0, 0)
        names = f"{view.hacker} ▶ {view.target}".strip(" ▶")
        names = name if self._shown() or not names else names
        canvas.text(canvas.fitted(names, (end - x) // SMALL.width), x, 0)

    def _foot(self, canvas: Canvas, timers: Sequence[TimerView], small: Sequence[str]) -> None:
        """Show what `go` does, taking turns with the other timers, pools and notes if need be."""
        view, item, move = self.ui.view, self._shown(), self._go()
        chance = item.chance if item and item.go and move.decides else view.chance
        odds = percent(chance if move.decides else None)
        label = clipped(doing(move, item.gauge.label), LETTERS - 8) if item else move.label
        go = f"{label} {odds}".strip()
        if missing := self._lacks():
            go = f"Add a {missing}"
        others = [_in_short(timer) for timer in timers[:MOST_IN_FOOT]]
        if len(timers) > MOST_IN_FOOT:
            others.append(f"+{len(timers) - MOST_IN_FOOT} timers")
        pages = _packed([f"   {go}", *others, *small[: 2 * MOST_IN_FOOT]])
        turn = int((canvas.now - canvas.since) / FOOT_TURNS_EVERY + 1e-6)
        if len(pages) > 1:
            canvas.again_at(canvas.since + (turn + 1) * FOOT_TURNS_EVERY)
        page = 1 + turn // 2 % (len(pages) - 1) if turn % 2 and pages[1:] else 0
        canvas.text(pages[page], 0, FOOT)
        if page == 0 and move.verb:
            canvas.tag("GO", 0, FOOT)


def _needs_room(timer: TimerView, gauge: Gauge) -> bool:
    """Is a timer worth half of the gauge's space? A rule's quiet one never shrinks a pool."""
    if timer.live or timer.own:
        return True
    quiet = not timer.loud and gauge.kind == "dice"
    return bool(timer.left) and not (timer.aside or quiet or timer.left > 12 * HOUR)


def _in_short(timer: TimerView) -> str:
    time = time_digits.time_text(timer) + "‖" * timer.paused
    return f"{timer.name}: {time}"


def _packed(items: Sequence[str]) -> list[str]:
    pages: list[str] = []
    for item in items:
        if pages and cells(pages[-1]) + 1 + cells(item) <= LETTERS:
            pages[-1] += f"│{item}"
        elif cells(item) > LETTERS:
            pages += wrapped(item, LETTERS)
        else:
            pages.append(item)
    roomy = (page.replace("│", " │ ") for page in pages)
    return [
        wide if cells(wide) <= LETTERS else page for wide, page in zip(roomy, pages, strict=True)
    ]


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
