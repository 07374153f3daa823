"""The stack of open screens, and the animations and notices that are drawn over it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hackdeck.config import MODELS, Model
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.animation.animation_queue import AnimationQueue
from hackdeck.screens.animation.notices import Notices
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import SMALL
from hackdeck.screens.menus.base_menu import BaseMenu
from hackdeck.screens.menus.hardware_check import ButtonCheck
from hackdeck.screens.menus.moves import make_move
from hackdeck.screens.menus.new_game import is_blank, start_rows
from hackdeck.screens.play.dice_entry import ChoiceMenu, DiceEntry, GmIsChoosing
from hackdeck.screens.play.ending import EndingScreen
from hackdeck.screens.play.main_screen import MainScreen, draw_corner_timer
from hackdeck.screens.play.recap import Recap
from hackdeck.screens.screen import GmScreens, Row, Screen, Ui
from hackdeck.screens.widgets.menu import TextPages
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.view import EventView, frozen


class ScreenStack:
    """The `Ui` that screens are given. `gm` makes the screens that show secrets."""

    def __init__(
        self, players: PlayerAccess, gm: Callable[[Ui], GmScreens], model: Model, now: float
    ) -> None:
        self._configured = model
        self.players, self.view = players, players.view()
        self.link, self.pad_digits = "none", ""
        self.pixels_mark = "none"
        self.add_ons: list[Row] = []
        self.more_settings: list[Row] = []
        self.power_off: Callable[[], None] = lambda: None
        self.notices = Notices()  # the deck's own, such as refusals, which go over any menu
        self.animations = AnimationQueue()
        self.cues: list[str] = []
        self.now = self.changed_at = now
        self.moved_at = now  # when the game itself last changed
        self.stale = True  # the picture needs drawing
        self._unsaved = False
        self._save_notices = 0  # how many have been shown
        self._game, self._beat, self._revision = players.number, self._last_beat(), players.revision
        self._start = BaseMenu(self, "hackdeck", partial(start_rows, self))
        self._main, self._recap = MainScreen(self), Recap(self)
        self._asking: tuple[object, Screen] | None = None
        self._ending: EndingScreen | None = None
        self._open: list[Screen] = []
        self._unseen: Sequence[Screen] = ()
        self._unseen_at = now
        self._first_screen: Screen | None = None
        self._pin_fault: Screen | None = None
        self.gm = gm(self)
        self._open_first_screen(first_boot=not players.hardware_checked)

    @property
    def model(self) -> Model:
        return next((m for m in MODELS if m == self.players.settings.panel), self._configured)

    @property
    def top(self) -> Screen:
        if self._open:
            return self._open[-1]
        if ending := self.view.ending:
            if not self._ending or self._ending.ending != ending:
                self._ending = EndingScreen(self, ending)
            return self._ending
        if self.view.on_break:
            return self._recap
        if asking := self.view.asking:
            question = asking, self.link == "pad"
            if not self._asking or self._asking[0] != question:
                kind = (
                    DiceEntry if asking.wanted else ChoiceMenu if asking.options else GmIsChoosing
                )
                self._asking = question, kind(self, asking)
            return self._asking[1]
        return self._start if is_blank(self) else self._main

    def do(self, verb: str, args: Mapping[str, str] = {}, *words: str, game: str = "") -> bool:
        beat = self._last_beat()
        if verb in ("tick", "try", "enter"):  # so that `go` plays the same one again
            self._main.turn_to(args.get("name", ""))
        try:
            if game:
                self.players.send("game", {}, game)
                self.follow(own=True)
            self.players.send(verb, args, *words)
        except Refusal as why:
            self.refuse(why.public)
            return False
        self.follow(own=True)
        if verb in ("undo", "redo", "tick") and beat == self._last_beat():
            self.notify(f"{verb.capitalize()}: a change that only the GM saw")
        return True

    def undo(self) -> None:
        if self.do("undo"):
            self.home()

    def refuse(self, why: str) -> None:
        self.notify(why[:1].upper() + why[1:])
        self.cues.append("refuse")

    def open(self, screen: Screen) -> None:
        self._open.append(screen)
        self.redraw()

    def close(self) -> None:
        del self._open[-1:]
        self.redraw()

    def home(self) -> None:
        """Close every screen but those that have just been opened, which nobody has seen yet."""
        unseen = self._unseen if self._unseen_at == self.now else []
        self._open = [screen for screen in self._open if screen in unseen]
        self.redraw()

    def notify(self, text: str) -> None:
        self.notices.clear()
        self.notices.add(text)
        self.stale = True

    def notify_of_bug(self, error: Exception) -> None:
        self.notify(f"A bug stopped that ({type(error).__name__}). The game stands.")

    def show_pin_fault(self, problem: str | None) -> None:
        """Say what is wrong until it is mended, a press leaves it, or the phone plays on."""
        self._open = [screen for screen in self._open if screen is not self._pin_fault]
        self.redraw()
        if problem:
            words = [problem, "", "For the fix, run: hackdeck doctor"]
            self._pin_fault = TextPages(self, "Pin fault", words, SMALL)
            self.open(self._pin_fault)

    def dismiss(self) -> None:
        """A press puts away the notice that is on show."""
        self.notices.dismiss()
        self.animations.notices.dismiss()

    def redraw(self) -> None:
        self.stale, self.changed_at = True, self.now

    def follow(self, own: bool = False) -> None:
        """Catch up with the game, whoever changed it. `own` means this deck's buttons or dice."""
        self._follow_game(own)
        self._follow_saving()
        if own and self._recap not in self._open:
            self.players.play_on()

    def _follow_saving(self) -> None:
        if notices := self.players.notices[self._save_notices :]:
            self._save_notices += len(notices)
            self.open(TextPages(self, "Saved games", notices, SMALL))
            self._unseen, self._unseen_at = self._open[-1:], self.now
        if self.view.unsaved != self._unsaved:
            self._unsaved = self.view.unsaved
            why = f"Not saving: {self.players.trouble}. Play goes on, and is saved when it can be."
            self.notify(why if self._unsaved else "Saving again")

    def _follow_game(self, own: bool) -> None:
        players, before = self.players, self.view
        self.view = view = players.view()
        if self._revision == players.revision:
            return
        self._revision = players.revision
        if frozen(before) == frozen(view):
            self.stale |= bool(self._open)  # only an open screen can show a secret change
            return
        self.redraw()
        self.moved_at = self.now
        reselected = (view.hacker, view.target) != (before.hacker, before.target)
        unasked = self._first_screen in self._open or self._pin_fault in self._open
        if not own and (reselected or unasked):
            self._open.clear()
        if view.asking is None:
            self._asking = None
        if bool(view.asking) != bool(before.asking) or view.on_break > before.on_break:
            self._open.clear()
        if (view.handed_over, view.ending) != (before.handed_over, before.ending):
            self._open.clear()
            self._ending = None
        if view.handed_over > before.handed_over:
            self.notices.clear()
            if view.held or (len(view.recent) == 1 and view.intro):
                self._open_first_screen()
        events = [e for beat in view.beats if beat.number > self._beat for e in beat.events]
        self._beat = self._last_beat()
        if self._game != players.number:
            self._game = players.number
            self._open.clear()
            self.animations.clear()
            self._open_first_screen()
        elif events:
            self._show_events(events, own)

    def _last_beat(self) -> int:
        return self.view.beats[-1].number if self.view.beats else 0

    def _open_first_screen(self, first_boot: bool = False) -> None:
        if self.view.ending:
            self._first_screen = None
        elif self.view.held or (self._has_begun() and not self.view.asking):
            self._first_screen = self._recap
        else:
            self._first_screen = ButtonCheck(self) if first_boot and is_blank(self) else None
        self._open += filter(None, [self._first_screen])

    def _has_begun(self) -> bool:
        """Secret steps count as a beginning, so the players' deck does not ask about those."""
        return self.view.handed_over or self.players.begun

    def take_back(self) -> None:
        if self.view.handed_over:
            self.players.take_back()

    def _show_events(self, events: Sequence[EventView], own: bool) -> None:
        undone = [event.text for event in events if event.cue == "undo"]
        self.notices.clear()
        if undone:
            self.animations.clear()
            self.notify(undone[-1])
            self.cues.append("undo")
        self.animations.begin([event for event in events if event.cue != "undo"], self.now)
        depth, suggested = len(self._open), self.view.suggested
        prompts = own and not (self.view.asking or undone)
        if prompts and suggested and suggested.prompt:
            make_move(self, suggested)
        if revealed := [event.reveals for event in events if event.reveals]:
            self.open(TextPages(self, "Revealed", revealed))
        self._unseen, self._unseen_at = self._open[depth:], self.now

    def draw(self) -> Canvas:
        canvas = Canvas(self.now, self.changed_at)
        self.stale = False
        if self.animations.playing(self.now):
            self.animations.draw(canvas)
            self.changed_at = canvas.due or self.now
            return canvas
        self.top.draw(canvas)
        if self.top is not self._main:
            draw_corner_timer(canvas, self.view, bool(self.view.asking) or self.top.shows_timer)
        if self.notices and not isinstance(self.top, TextPages):
            self.notices.draw(canvas)
        if not self.notices and self.top in (self._main, self._start, self._ending):
            self.animations.notices.draw(canvas)  # these wait, so they hide no menu or question
        return canvas
