"""Mending an old mistake without losing the rolls that came after it."""

from collections.abc import Iterator
from functools import partial

from hackdeck.rules.game import Fact, Suggestion
from hackdeck.rules.verbs.overrule import facts_of, is_secret, read_facts
from hackdeck.rules.words import written
from hackdeck.screens.cast import lacking
from hackdeck.screens.countdowns import die_moves, move_row
from hackdeck.screens.form import Form, Values
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.forms import entries


def fix_rows(desk: Desk) -> Iterator[Row]:
    scene, header = desk.table.scene(), desk.table.history.file.header
    moves = [] if lacking(desk) else list(scene.game.fixes(scene))
    alone = not moves and len(desk.view.pools) == 1
    moves += [m for p in desk.view.pools for m in die_moves(p, "" if alone else f": {p.name}")]
    moves += [Suggestion("Redo", "redo")] * (header.head < header.top)
    moves += [Suggestion("Undo", "undo")] * (header.head > 0)
    for move in moves:
        if move.verb == "set":
            yield move_row(desk, move)
        else:
            yield Row(move.label, partial(_step, desk, move.verb))
    if not lacking(desk):
        values, hide = read_facts(scene), is_secret(scene)
        fields = desk.table.play.verbs["set"].fields
        for name, fact in facts_of(scene.game).items():
            value = "?" if hide or fact.secret else written(values[name])
            yield Row(fields[name].label, partial(_overrule, desk, fact, values[name]), value)


def _step(desk: Desk, verb: str) -> None:
    """The last undo or redo leaves the menu, or another row would slide under a second press."""
    if desk.do(verb):
        header = desk.table.history.file.header
        if header.head == (0 if verb == "undo" else header.top):
            desk.home()


def _overrule(desk: Desk, fact: Fact, value: object) -> None:
    def send(args: Values) -> None:
        if not args or desk.do("set", args):
            desk.home()

    field = desk.table.play.verbs["set"].fields[fact.name]
    current = {} if value is None else {fact.name: written(value)}
    form = entries(desk.table.scene(), [field], current=current)
    desk.open(Form(desk, "Overrule", form, send, "Set"))
