"""Every row of every menu and form on the panel is pressed, and does what it said."""

import pytest

from hackdeck.screens.play.dice_entry import ChoiceMenu, DiceEntry
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu
from hackdeck.screens.widgets.text_entry import TextEntry
from tests.walks import COUNTDOWNS, WALKS, Referee, lines_of

# These lead to no change in the game, or out of it, and have tests of their own.
ELSEWHERE = ("Shut down", "Check hardware", "Scenarios", "Saved games")
SHARED = ("Timers and pools", "Hackers", "Targets", "Skip time")
# A form may be filled in wrongly, and a GM may overrule a fact that cannot be so.
MAY_BE_REFUSED = ("set", "rename", "remove")


class Walker:
    """Follows paths of (row, button) from the game's screen, and goes back after each."""

    def __init__(self, deck, monkeypatch):
        self.deck, self.session, self.stack = deck, deck.session, deck.daemon.controller.stack
        self.referee, self.refusals, self.pressed = Referee(deck.session, monkeypatch), [], 0
        monkeypatch.setattr(self.stack, "refuse", self.refusals.append)

    def press(self, button):
        self.stack.now += 1
        self.stack.top.press(button, 0)
        self.stack.follow(own=True)
        self.stack.animations.clear()
        self.stack.draw()

    def follow(self, path):
        self.stack.now += 1
        self.stack.home()
        self.press(path[0])
        for row, button in path[1:]:
            self.point_at(row)
            self.press(button)
            self.spell()

    def point_at(self, row):
        menu = self.stack.top
        assert row < len(menu.rows)
        menu.cursor, menu.editing = row, None

    def walk(self, path, skip=()):
        self.follow(path)
        if isinstance(self.stack.top, FormScreen):
            return self.walk_form(path)
        for place, row in enumerate(self.stack.top.rows):
            for button in ("ok", "go")[: 1 + bool(row.go)] if row.label not in skip else ():
                self.try_row(path, place, button)
        return None

    def try_row(self, path, place, button):
        self.follow(path)
        menu = self.stack.top
        self.point_at(place)
        row = menu.rows[place]
        said = f"{row.label} {row.late_value() if row.late_value else ''}"
        if button == "go" and row.hint and row.hint()[0] == ("OK", "list"):
            said = row.hint()[1][1]
        with self.one_step():
            self.press(button)
            self.spell()
            sent, opened = list(self.referee.sent), self.stack.top
            assert sent or opened is not menu, f"{row.label} does nothing"
            if sent:
                assert not self.refusals or sent[0][0].verb in MAY_BE_REFUSED, row.label
                self.answer()
                self.referee.check_label(said)
        if not sent and isinstance(opened, Menu) and opened in self.stack._stack:
            self.walk([*path, (place, button)], ELSEWHERE)

    def walk_form(self, path):
        """Send it as it opens, and then once with each of its values changed."""
        self.stack.top.unfolded = True
        for place in (None, *range(len(self.stack.top.visible()))):
            self.follow(path)
            form = self.stack.top
            form.unfolded = True
            form.refresh()
            with self.one_step():
                if place is not None:
                    self.change(form, place)
                if form.button:
                    self.send(form)

    def change(self, form, place):
        self.point_at(place)
        self.press("ok")
        self.spell()
        if form.editing:
            self.press("up")
        elif self.stack.top is not form:
            self.press("down")
            self.press("ok")

    def send(self, form):
        shown = {entry.name: entry.value for entry in form.visible()}
        said, filled = f"{form.title} {form.hints()[1][1]}", form.form
        self.press("go")
        if filled.verdict.refusal or filled.unchanged:
            assert not self.referee.sent
            assert bool(self.refusals) == bool(filled.verdict.refusal)
            return
        assert not self.refusals, shown
        self.referee.sent[:] = [sent for sent in self.referee.sent if sent[0].verb != "game"]
        self.answer()
        self.referee.check_label(said)
        self.referee.check_values(shown)

    def spell(self):
        if isinstance(self.stack.top, TextEntry):
            for button in ("down", "ok", "ok", "go"):
                self.press(button)

    def answer(self):
        """Give a waiting line its dice and its choices by the buttons."""
        for _ in range(200):
            if not self.session.runner.wait:
                return
            refused = len(self.refusals)
            assert isinstance(self.stack.top, DiceEntry | ChoiceMenu)
            self.press("ok")
            if len(self.refusals) > refused:  # the starting values need not be possible together
                self.stack.do("roll", {}, "rest")
        pytest.fail("the line waits for ever")

    def one_step(self):
        return _Restoring(self)


class _Restoring:
    def __init__(self, walker):
        self.walker, self.session = walker, walker.session

    def __enter__(self):
        session, view = self.session, self.walker.stack.view
        self.before = session.number, session.history.file.header.head, session.settings, view
        self.walker.referee.sent.clear()
        self.walker.refusals.clear()
        self.walker.pressed += 1

    def __exit__(self, error, *_):
        session, (number, head, settings, view) = self.session, self.before
        assert not any("bug" in why for why in self.walker.refusals)
        if error or not self.walker.referee.sent:
            return
        if session.number != number:
            session.run("undo")  # which takes a new hacker out of the roster again
            session.run(f"open {number}")
        while (now := session.history.file.header.head) != head:
            assert session.run("undo" if now > head else "redo")["ok"]
        session.settings = settings
        session.run("continue")
        for verb in ("hacker", "target"):
            if name := getattr(view, verb):
                session.run(f'{verb} "{name}"')
        self.walker.stack.follow()


@pytest.mark.parametrize("dice", ["deck", "real"])
@pytest.mark.parametrize("game", ["free", *WALKS])
def test_every_row_does_what_it_says(deck, monkeypatch, game, dice):
    walker = Walker(deck, monkeypatch)
    lines = lines_of(WALKS.get(game, "show"))
    for line in (f"game {game}", *lines_of(COUNTDOWNS), f"setting odds=yes dice={dice}"):
        assert deck.run(line)["ok"]
    for line in lines:
        assert deck.run(line)["ok"], line
        walker.answer()
        walker.walk(["ok"], skip=SHARED if line != lines[-1] else ())
    walker.walk(["back"], skip=ELSEWHERE)
    assert walker.pressed > 80
