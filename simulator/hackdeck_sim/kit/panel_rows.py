"""The check that presses every row of every menu and form on the panel."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pytest

from hackdeck.rules.registry import FREE
from hackdeck.screens.menus.secret_ahead import SecretAhead
from hackdeck.screens.play.dice_entry import ChoiceMenu, DiceEntry
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu
from hackdeck.screens.widgets.text_entry import TextEntry
from hackdeck_sim.kit.cases import play
from hackdeck_sim.kit.random_lines import RandomLines
from hackdeck_sim.kit.referee import Referee
from hackdeck_sim.kit.reports import RecordedDeck, lines_of

COUNTDOWNS = """pool Air size=3; timer Bomb length=9m paused=yes
    timer Guards length=2h runs=game hidden=yes"""
ITEMS = """clock Alarm size=4 filled=1; usage Oil; tension Dread; check Climb roll=1d10+2 dc=7
    code Safe answer=12; file Memo text=Hello later=no; pool Gas size=2 hidden=value
    clock Doom hidden=yes; timer Flood length=1m later=yes; usage Rope later=yes"""
# These lead to no change in the game, or out of it, and are the same in every game.
ELSEWHERE = ("Shut down", "Check hardware", "Scenarios", "Saved games", "Hand over")
SHARED = ("Timers and pools", "Hackers", "Targets", "Skip time")
# A form may be filled in wrongly, and a GM may overrule a fact that cannot be so.
MAY_BE_REFUSED = ("set", "rename", "remove")
# The way to a screen: the row to point at, if there is a menu yet, and the button to press.
Route = Sequence[tuple[int | None, str]]


class Walker:
    """Follows routes from the game's screen, and takes back what each one did."""

    def __init__(self, deck: RecordedDeck, referee: Referee, patch: pytest.MonkeyPatch) -> None:
        self.deck, self.session, self.stack = deck, deck.session, deck.daemon.controller.stack
        self.referee, self.pressed = referee, 0
        self.refusals: list[str] = []
        self.opening: list[str] = []  # the lines that set the scene
        patch.setattr(self.stack, "refuse", self.refusals.append)

    @property
    def top(self) -> Any:
        return self.stack.top

    def check_rows(self, game: str, dice: str, walk: Sequence[str]) -> None:
        for line in (f"game {game}", *lines_of(COUNTDOWNS), f"setting odds=yes dice={dice}"):
            self.set_scene(line)
        for line in walk or self.usual_walk():
            self.set_scene(line)
            self.walk([(None, "ok")], skip=SHARED)
        for line in lines_of(ITEMS) if game == FREE else ():  # they are alike in every game
            self.set_scene(line)
        self.walk([(None, "ok")], only=() if game == FREE else SHARED)
        self.walk([(None, "back")], skip=ELSEWHERE)
        assert self.pressed > 80, f"Only {self.pressed} rows were found."
        self.set_scene("hand-over")
        for button in ("ok", "back"):
            self.walk([(None, button)])

    def usual_walk(self) -> Iterator[str]:
        yield from ("hacker Ada", "target Vault")
        lines = RandomLines(self.session, seed=1)
        for _ in range(3):
            yield lines.legal() or "end-round"

    def set_scene(self, line: str) -> None:
        self.deck.played[:] = self.opening
        play(self.deck.run, line)
        self.answer()
        self.opening = [played for played in self.deck.played if played != "show"]

    def press(self, button: str) -> None:
        self.deck.played.append(f"press {button}")
        self.stack.now += 1
        self.top.press(button, 0)
        self.stack.follow(own=True)
        self.stack.animations.clear()
        self.stack.draw()

    def follow(self, route: Route) -> None:
        self.deck.played[:] = (*self.opening, "wait 1m")
        self.stack.now += 1
        self.stack.home()
        for row, button in route:
            if row is not None:
                self.point_at(row)
            self.press(button)
            self.spell()

    def point_at(self, row: int) -> None:
        menu = self.top
        assert row < len(menu.rows), "A menu lost a row, although the game was the same."
        self.deck.played += ["press down"] * ((row - menu.cursor) % len(menu.rows))
        self.deck.played.append(f"# The cursor is on: {menu.rows[row].label}")
        menu.cursor, menu.editing = row, None

    def walk(self, route: Route, skip: Collection[str] = (), only: Collection[str] = ()) -> None:
        self.follow(route)
        if isinstance(self.top, FormScreen):
            self.walk_form(route)
            return
        for place, row in enumerate(self.top.rows):
            if row.label not in skip and (row.label in only or not only):
                for button in ("ok", "go")[: 1 + bool(row.go)]:
                    self.try_row(route, place, button)

    def try_row(self, route: Route, place: int, button: str) -> None:
        self.follow(route)
        menu = self.top
        self.point_at(place)
        row = menu.rows[place]
        said = f"{row.label} {row.late_value() if row.late_value else ''}"
        if button == "go" and row.hint and row.hint()[0] == ("OK", "list"):
            said = row.hint()[1][1]
        with self.taken_back():
            self.press(button)
            self.spell()
            sent, opened = list(self.referee.sent), self.top
            assert sent or opened is not menu, f'The row "{row.label}" does nothing.'
            if sent:
                allowed = not self.refusals or sent[0][0].verb in MAY_BE_REFUSED
                assert allowed, f'The row "{row.label}" is offered, but refused: {self.refusals}'
                self.answer()
                self.referee.check_label(said)
        if not sent and isinstance(opened, Menu) and opened in self.stack._open:
            self.walk([*route, (place, button)], ELSEWHERE)

    def walk_form(self, route: Route) -> None:
        """Send it as it opens, and then once with each of its values changed."""
        self.top.unfolded = True
        for place in (None, *range(len(self.top.visible()))):
            self.follow(route)
            form = self.top
            form.unfolded = True
            form.refresh()
            with self.taken_back():
                if place is not None:
                    self.change(form, place)
                if form.button:
                    self.send(form)

    def change(self, form: Any, place: int) -> None:
        self.point_at(place)
        self.press("ok")
        self.spell()
        if form.editing:
            self.press("up")
        elif self.top is not form:
            self.press("down")
            self.press("ok")

    def send(self, form: Any) -> None:
        shown = {entry.name: entry.value for entry in form.visible()}
        said, filled = f"{form.title} {form.hints()[1][1]}", form.form
        self.press("go")
        as_foretold = bool(self.refusals) == bool(filled.verdict.refusal)
        assert as_foretold, (
            f'The form "{form.title}" with {shown} foretold the refusal {filled.verdict.refusal!r},'
            f" but met {self.refusals}. A rule must make every refusal before its first roll."
        )
        if filled.verdict.refusal or filled.unchanged:
            assert not self.referee.sent, f'The form "{form.title}" had nothing to send, but did.'
            return
        self.referee.sent[:] = [sent for sent in self.referee.sent if sent[0].verb != "game"]
        self.answer()
        self.referee.check_label(said)
        self.referee.check_values(shown)

    def spell(self) -> None:
        if isinstance(self.top, SecretAhead):
            self.press("ok")
        if isinstance(self.top, TextEntry):
            for button in ("down", "ok", "ok", "go"):
                self.press(button)

    def answer(self) -> None:
        """Give a waiting line its dice and its choices by the buttons."""
        for _ in range(200):
            if not self.session.runner.wait:
                return
            refused = len(self.refusals)
            assert isinstance(self.top, DiceEntry | ChoiceMenu), "A line waits, but nothing asks."
            self.press("ok")
            if len(self.refusals) > refused:  # the starting values need not be possible together
                self.deck.played.append("roll rest")
                self.stack.do("roll", {}, "rest")
        raise AssertionError("The line waits for ever.")

    @contextmanager
    def taken_back(self) -> Iterator[None]:
        session, view = self.session, self.stack.view
        number, head, settings = session.number, session.history.file.header.head, session.settings
        self.referee.sent.clear()
        self.refusals.clear()
        self.pressed += 1
        yield
        assert not any("a bug" in why for why in self.refusals), self.refusals
        if not self.referee.sent:
            return
        if session.number != number:
            session.run("undo")  # which takes a new hacker out of the roster again
            session.run(f"open {number}")
        while (now := session.history.file.header.head) != head:
            assert session.run("undo" if now > head else "redo")["ok"], "It cannot be undone."
        session.settings = settings
        session.run("continue")
        for verb in ("hacker", "target"):
            if name := getattr(view, verb):
                session.run(f'{verb} "{name}"')
        self.stack.follow()
