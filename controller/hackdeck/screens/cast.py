"""Menus for hackers and targets: adding, picking, changing, renaming and ordering them."""

from collections.abc import Iterator
from functools import partial

from hackdeck.rules.fields import values_of
from hackdeck.rules.foresight import objection
from hackdeck.rules.game import Suggestion
from hackdeck.rules.records import Named
from hackdeck.rules.verbs.turns import hackers
from hackdeck.rules.words import slug
from hackdeck.screens.form import Form, Values
from hackdeck.screens.menu import Menu, submenu
from hackdeck.screens.moves import make, verb_form
from hackdeck.screens.screen import Desk, Row
from hackdeck.screens.speller import Speller
from hackdeck.table.forms import entries
from hackdeck.table.roster import roster

NAME_LETTERS = 40


def lacking(desk: Desk) -> str:
    """The first of "hacker" and "target" that the game needs and has not got."""
    if not desk.table.history.game.hacker:
        return ""
    return "hacker" if not desk.view.hacker else "target" if not desk.view.target else ""


def set_up(desk: Desk) -> None:
    """Ask for whatever is lacking, one after the other."""
    desk.home()
    if verb := lacking(desk):
        (add_hacker if verb == "hacker" else add_target)(desk)


def _added(desk: Desk, playing: str) -> None:
    """A hacker who joins does not take the turn from the one who was `playing`."""
    if playing and playing != desk.view.hacker:
        desk.do("hacker", {"name": playing})
    set_up(desk)


def _add(desk: Desk, verb: str, args: Values) -> None:
    playing = desk.view.hacker
    if desk.do(verb, args):
        _added(desk, playing)


def _open_new(desk: Desk, verb: str, fixed: Values, settled: tuple[str, ...] = ()) -> None:
    then = partial(_added, desk, desk.view.hacker)
    desk.open(
        verb_form(desk, verb, fixed, title=f"New {verb}", button="Add", settled=settled, then=then)
    )


def add_hacker(desk: Desk) -> None:
    here = {slug(seat.name) for seat in desk.view.seats}
    known = roster(desk.table.shelf, desk.table.game)
    rows = [
        Row(name, partial(_add, desk, "hacker", {"name": name, **values}))
        for name, values in known.items()
        if slug(name) not in here
    ]
    new = Row("Someone new…", partial(_open_new, desk, "hacker", {}))
    if rows:
        desk.open(Menu(desk, "Who hacks?", lambda: [*rows, new]))
    else:
        new.ok()


def add_target(desk: Desk) -> None:
    action, scene = desk.table.play.verbs["target"], desk.table.scene()
    if "preset" not in action.fields:
        _open_new(desk, "target", {})
        return

    def pick(preset: str) -> None:
        if objection(scene, action, {"preset": preset}):
            _open_new(desk, "target", {"preset": preset}, ("preset",))
        else:
            _add(desk, "target", {"preset": preset})

    presets = action.fields["preset"].kind.options(scene)
    rows = [Row(label, partial(pick, preset)) for preset, label in presets.items()]
    own = Row("Own numbers…", partial(_open_new, desk, "target", {}, ("preset",)))
    desk.open(Menu(desk, "Hack what?", lambda: [*rows, own]))


def rename_row(desk: Desk, what: str, name: str) -> Row:
    def rename(to: str) -> None:
        if desk.do("rename", {"name": name, "to": to, "what": what}):
            desk.home()

    return Row("Rename", lambda: desk.open(Speller(desk, f"Rename {name}", NAME_LETTERS, rename)))


def _edit(desk: Desk, verb: str, sheet: Named) -> None:
    def send(args: Values) -> None:
        now = desk.table.scene().get(type(sheet), sheet.id)  # the phone may have changed it
        if now.gone or not now.id or desk.do(verb, {**args, "name": now.name}):
            desk.home()

    fields = desk.table.play.verbs[verb].fields.values()
    form = entries(desk.table.scene(), fields, current=values_of(sheet))
    desk.open(Form(desk, sheet.name, form, send, "Save", ("name",)))


def _sheet_row(desk: Desk, verb: str, sheet: Named, note: str) -> Row:
    select = partial(make, desk, Suggestion("", verb, {"name": sheet.name}))
    rows = [
        Row("Select", select),
        Row("Numbers", partial(_edit, desk, verb, sheet)),
        rename_row(desk, verb, sheet.name),
        Row(
            "Remove",
            partial(make, desk, Suggestion("", "remove", {"name": sheet.name, "what": verb})),
        ),
    ]
    hints = (("OK", "change"), ("GO", "select"))
    menu = Menu(desk, sheet.name, lambda: rows)
    return Row(sheet.name, partial(desk.open, menu), note, select, lambda: hints)


def hacker_rows(desk: Desk) -> Iterator[Row]:
    yield Row("Add a hacker", partial(add_hacker, desk))
    for hacker, seat in zip(hackers(desk.table.scene()), desk.view.seats, strict=True):
        yield _sheet_row(desk, "hacker", hacker, seat.badge)
    if len(desk.view.seats) > 1:
        yield submenu(desk, "Turn order", _order_rows)


def _order_rows(desk: Desk) -> Iterator[Row]:
    for place, seat in enumerate(desk.view.seats):
        earlier = partial(desk.do, "order", {"who": seat.name, "place": str(place or 1)})
        first = partial(desk.do, "order", {"who": seat.name, "place": "1"})
        hints = (("OK", "earlier"), ("GO", "first"))
        yield Row(seat.name, earlier, str(place + 1), first, partial(tuple, hints))


def targets(desk: Desk) -> list[Named]:
    kind = desk.table.history.game.target
    return list(desk.table.scene().every(kind)) if kind else []


def target_rows(desk: Desk) -> Iterator[Row]:
    for target in targets(desk):
        yield _sheet_row(desk, "target", target, "•" * (target.name == desk.view.target))
    yield Row("Add a target", partial(add_target, desk))
