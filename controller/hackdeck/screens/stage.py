"""Which screen is on top, and what goes on over it as the game changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hackdeck.config import MODELS, Model
from hackdeck.rules.refusal import Refusal
from hackdeck.screens import gauges
from hackdeck.screens.asking import Calling, Choosing
from hackdeck.screens.canvas import HEIGHT, PAGE, SMALL, WIDTH, Canvas, wrapped
from hackdeck.screens.checkup import CHECKED, ButtonCheck
from hackdeck.screens.main import Main, draw_corner_timer
from hackdeck.screens.menu import Reader
from hackdeck.screens.menus import Ground
from hackdeck.screens.moves import make
from hackdeck.screens.recap import Recap
from hackdeck.screens.screen import Row, Screen
from hackdeck.screens.show import Show
from hackdeck.screens.starts import is_blank, start_rows
from hackdeck.table.lines import Command
from hackdeck.table.table import Table
from hackdeck.table.view import Asking, Happening, Views

NOTICE_LETTERS = (WIDTH - 6) // SMALL.width


class Stage:
    """The Desk that screens work with."""

    def __init__(self, table: Table, model: Model, now: float) -> None:
        self._configured = model
        self.table, self._views = table, Views(table)
        self.view = self._views.players()
        self.link = "none"
        self.add_ons: list[Row] = []
        self.power_off: Callable[[], None] = lambda: None
        self.show = Show()
        self.cues: list[str] = []
        self.now = self.changed_at = self.moved_at = now  # the last is for the game itself
        self.stale = True  # the picture needs drawing
        self._unsaved = False
        self._notice = ""
        self._notice_until: float | None = None  # its time starts when it is first seen
        self._game, self._beat, self._revision = table.number, table.beat, table.revision
        self._start = Ground(self, "hackdeck", partial(start_rows, self))
        self._main, self._recap = Main(self), Recap(self)
        self._asking: tuple[Asking, Screen] | None = None
        self._stack: list[Screen] = []
        self._fresh: Sequence[Screen] = ()
        self._fresh_at = now
        self._greeting: Screen | None = None
        self._greet(first_boot=not table.shelf.note(CHECKED, bool, False))

    @property
    def model(self) -> Model:
        return next((m for m in MODELS if m == self.table.settings.panel), self._configured)

    @property
    def top(self) -> Screen:
        if self._stack:
            return self._stack[-1]
        if self.view.on_break:
            return self._recap
        if asking := self.view.asking:
            if not self._asking or self._asking[0] != asking:
                self._asking = asking, (Choosing if asking.options else Calling)(self, asking)
            return self._asking[1]
        return self._start if is_blank(self) else self._main

    def do(self, verb: str, args: Mapping[str, str] = {}, *words: str) -> bool:
        beat = self.table.beat
        try:
            self.table.do(Command(verb, args, words))
        except Refusal as why:
            self.notify(why.public[:1].upper() + why.public[1:])
            self.cues.append("refuse")
            return False
        self.follow(own=True)
        if verb in ("undo", "redo") and beat == self.table.beat:
            self.notify(f"{verb.capitalize()}: a change that only the GM saw")
        return True

    def open(self, screen: Screen) -> None:
        self._stack.append(screen)
        self.redraw()

    def close(self) -> None:
        del self._stack[-1:]
        self.redraw()

    def home(self) -> None:
        """What has just been revealed or offered stays, since nobody has seen it yet."""
        fresh = self._fresh if self._fresh_at == self.now else []
        self._stack = [screen for screen in self._stack if screen in fresh]
        self.redraw()

    def notify(self, text: str) -> None:
        self._notice, self._notice_until = text, None
        self.stale = True

    def dismiss(self) -> None:
        self._notice = ""

    def redraw(self) -> None:
        self.stale, self.changed_at = True, self.now

    def follow(self, own: bool = False) -> None:
        """Catch up with the table, whoever changed it."""
        table, before = self.table, self.view
        self.view = view = self._views.players()
        if table.shelf.notices:
            self.open(Reader(self, "Saved games", table.shelf.notices[:], SMALL))
            table.shelf.notices.clear()
        if view.unsaved != self._unsaved:
            self._unsaved = view.unsaved
            trouble = (
                f"Not saving: {table.shelf.trouble}. Play goes on, and is saved when it can be."
            )
            self.notify(trouble if view.unsaved else "Saving again")
        if self._revision == table.revision:
            return
        self._revision = table.revision
        if not self._views.differ(before, view):
            self.stale = self.stale or bool(self._stack)  # and nothing else shows a secret change
            return
        self.redraw()
        self.moved_at = self.now
        reselected = (view.hacker, view.target) != (before.hacker, before.target)
        if not own and (reselected or self._greeting in self._stack):
            self._stack.clear()
        if view.asking is None:
            self._asking = None
        if (view.asking and not before.asking) or view.on_break > before.on_break:
            self._stack.clear()
        if self._game != table.number:
            self._game, self._beat = table.number, table.beat
            self._stack.clear()
            self.show.skip()
            self._greet()
        elif events := [e for beat in view.beats if beat.number > self._beat for e in beat.events]:
            self._beat = table.beat
            self._play(events, own)

    def _greet(self, first_boot: bool = False) -> None:
        header = self.table.history.file.header
        if self.view.held or ((header.head or header.serial) and not self.view.asking):
            self._greeting = self._recap
        else:
            self._greeting = ButtonCheck(self) if first_boot and is_blank(self) else None
        self._stack += filter(None, [self._greeting])

    def _play(self, events: Sequence[Happening], own: bool) -> None:
        self.show.begin(events, gauges.FULL, self.now)
        plain = [e.text for e in events if not (e.why or e.banner or e.reveals or e.quiet)]
        self.dismiss()
        if plain:
            self.notify(". ".join(plain[-3:]))
        depth = len(self._stack)
        suggested = self.view.suggested
        if (
            own
            and suggested
            and suggested.prompt
            and not self.view.asking
            and events[0].cue != "undo"
        ):
            make(self, suggested)
        if revealed := [event.reveals for event in events if event.reveals]:
            self.open(Reader(self, "Revealed", revealed))
        self._fresh, self._fresh_at = self._stack[depth:], self.now

    def draw(self) -> Canvas:
        canvas = Canvas(self.now, self.changed_at)
        self.stale = False
        if self.show.playing(self.now):
            self.show.draw(canvas)
            self.changed_at = canvas.due or self.now
            return canvas
        self.top.draw(canvas)
        if self.top is not self._main:
            draw_corner_timer(canvas, self.view, always=self.view.asking is not None)
        if isinstance(self.top, Reader):
            return canvas
        if self._notice_until is None:
            self._notice_until = self.now + 1.2 + len(self._notice) / 20
        if self._notice and self.now < self._notice_until - 1e-6:
            self.draw_notice(canvas, self._notice)
            canvas.again_at(self._notice_until)
        return canvas

    @staticmethod
    def draw_notice(canvas: Canvas, text: str) -> None:
        lines = wrapped(text, NOTICE_LETTERS, 7)
        top = HEIGHT - len(lines) * PAGE - 5
        canvas.fill(0, top - 1, WIDTH, 1, lit=False)
        canvas.box(0, top, WIDTH, HEIGHT - top)
        canvas.lines(lines, 4, top + 3)
