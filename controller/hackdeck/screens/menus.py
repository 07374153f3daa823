"""The two menus that open from the game: `ok` for play, and `back` for everything else."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hackdeck.rules.fields import fields_of, values_of
from hackdeck.rules.game import Suggestion
from hackdeck.rules.records import Story
from hackdeck.rules.words import slug
from hackdeck.screens.canvas import SMALL
from hackdeck.screens.cast import NAME_LETTERS, add_hacker, add_target, hacker_rows, target_rows
from hackdeck.screens.checkup import ButtonCheck
from hackdeck.screens.countdowns import countdown_rows, move_row
from hackdeck.screens.fix import fix_rows
from hackdeck.screens.form import Form, Values
from hackdeck.screens.menu import Menu, Reader, submenu
from hackdeck.screens.moves import action_rows, verb_form
from hackdeck.screens.screen import Desk, Row
from hackdeck.screens.speller import Speller
from hackdeck.screens.starts import is_blank, start_rows
from hackdeck.table.forms import entries
from hackdeck.table.settings import Settings

LOG_STEPS = 60


class Ground(Menu):
    """A menu with nothing beneath it to go back to, so `back` opens the main menu."""

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.desk.open(main_menu(self.desk))
        else:
            super().press(button, repeats)

    def hints(self) -> Sequence[tuple[str, str]]:
        return (("OK", "choose"), ("BACK", "menu"))


def play_menu(desk: Desk) -> Menu:
    view = desk.view
    start = desk.table.play.verbs[view.suggested.verb].label if view.suggested else ""
    return Menu(desk, view.hacker or "Play", partial(_play_rows, desk), start)


def _play_rows(desk: Desk) -> Iterator[Row]:
    """The likeliest come first, and the next likeliest last, one press of `up` away."""
    view, game = desk.view, desk.table.history.game
    yield from action_rows(desk) if game.hacker else countdown_rows(desk)
    if game.countdown(desk.table.scene()) if view.hacker else None:
        yield move_row(desk, Suggestion("Turn, not hacking", "end-turn", {"hacking": "no"}))
    yield Row("Skip time", lambda: desk.open(verb_form(desk, "advance", button="Skip")))
    if game.hacker:
        yield move_row(desk, Suggestion("End scene", "end-scene"))
        yield submenu(desk, "Timers and pools", countdown_rows)
        yield _go_adds(submenu(desk, "Hackers", hacker_rows), partial(add_hacker, desk))
        yield _go_adds(submenu(desk, "Targets", target_rows), partial(add_target, desk))
    yield move_row(desk, Suggestion("End round", "end-round"))


def _go_adds(row: Row, add: Callable[[], None]) -> Row:
    return row._replace(go=add, hint=lambda: (("OK", "list"), ("GO", "add one")))


def main_menu(desk: Desk) -> Menu:
    return Menu(desk, "Menu", partial(_main_rows, desk))


def _main_rows(desk: Desk) -> Iterator[Row]:
    if desk.view.asking:
        yield move_row(desk, Suggestion("Abandon the roll", "undo"))
    else:
        yield submenu(desk, "Fix", fix_rows)
    if desk.view.asking or is_blank(desk):  # when `ok` does not lead to them
        yield submenu(desk, "Timers", countdown_rows)
    yield Row("Break", lambda: desk.do("break"))
    yield submenu(desk, "New game", start_rows)
    yield Row("Log", partial(_open_log, desk))
    yield from desk.add_ons
    yield from _story_rows(desk)
    if any(_house_rows(desk)) and not desk.view.asking:
        yield submenu(desk, "House rules", _house_rows)
    yield Row("Shut down", partial(_confirm_shutdown, desk))
    yield Row("Settings", partial(_open_settings, desk))


def _story_rows(desk: Desk) -> Iterator[Row]:
    story, revealed = desk.table.scene().get(Story), desk.view.revealed
    if story.reveal and story.reveal not in revealed:
        yield Row("Reveal the text", lambda: desk.do("reveal"))
    if revealed:
        yield Row("Read again", lambda: desk.open(Reader(desk, "Revealed", revealed)))


def _house_rows(desk: Desk) -> Iterator[Row]:
    game = desk.table.history.game
    if game.assumed:
        yield Row("Assumed values", partial(_open_assumed, desk, game.assumed))
    for entry in game.entries:
        kind = slug(entry.__name__)
        speller = Speller(desk, f"Name the {kind}", NAME_LETTERS, partial(_define, desk, kind))
        yield Row(f"Add a {kind}", partial(desk.open, speller))


def _open_assumed(desk: Desk, assumed: type) -> None:
    def send(args: Values) -> None:
        if not args or desk.do("assume", args):
            desk.home()

    scene = desk.table.scene()
    form = entries(scene, fields_of(assumed), current=values_of(scene.get(assumed)))
    desk.open(Form(desk, "Assumed values", form, send, "Save"))


def _define(desk: Desk, kind: str, name: str) -> None:
    desk.open(verb_form(desk, f"define-{kind}", {"name": name}, title=name, button="Add"))


def _open_log(desk: Desk) -> None:
    lines = desk.table.history.file.last_lines(LOG_STEPS, public=True)
    texts = [f"•{line.for_players}" for line in lines if line.public]
    desk.open(Reader(desk, "Log", texts, SMALL, at_end=True))


def _open_settings(desk: Desk) -> None:
    def send(args: Values) -> None:
        desk.do("setting", args)

    now = values_of(desk.table.settings)
    form = entries(desk.table.scene(), fields_of(Settings), current=now)
    check = Row("Check hardware", lambda: desk.open(ButtonCheck(desk)))
    desk.open(Form(desk, "Settings", form, send, extra=[check]))


def _confirm_shutdown(desk: Desk) -> None:
    rows = [Row("No, play on", desk.home), Row("Yes, shut down", lambda: desk.power_off())]
    desk.open(Menu(desk, "Shut down?", lambda: rows))
