"""The pages' type declarations name only fields that the deck really sends."""

import re
from pathlib import Path

SOURCE = (Path(__file__).parents[2] / ".ci/js/state.d.ts").read_text()
INTERFACES = re.findall(r"(?s)interface (\w+)(?: extends (\w+))? \{(.*?)\}\n", SOURCE)
# The fields of each interface, as a name and a type each. A type may be `{ fields }`.
FIELD = re.compile(r"(\w+)\??: (\{.*?\}|\w*)")
DECLARED = {name: (parent, body) for name, parent, body in INTERFACES}
LINES = (
    "game slicing",
    "hacker Vess intellect=3 computers=2",
    "target Hub security=2",
    "pool Doom size=2",
    "timer Bomb length=5m",
    "timer Ambush length=1m hidden=yes",
    "extend Ambush by=-5m",
    "access dice=4,12,1,4,1",
    "finish won",
    "undo",
    "setting dice=real",
    "end-round",
    "roll 1",
)


def fields_of(kind):
    parent, body = DECLARED.get(kind, ("", kind))
    return (fields_of(parent) if parent else {}) | dict(FIELD.findall(body))


def declared(kind):
    """Each (type, field) that is declared in `kind` or beneath it."""
    fields = fields_of(kind)
    return {(kind, name) for name in fields}.union(*map(declared, fields.values()))


def sent(kind, value):
    """Each declared (type, field) that `value` has."""
    if isinstance(value, list):
        return set().union(*(sent(kind, item) for item in value))
    fields = {name: inner for name, inner in fields_of(kind).items() if name in (value or ())}
    beneath = (sent(inner, value[name]) for name, inner in fields.items())
    return {(kind, name) for name in fields}.union(*beneath)


def test_the_deck_sends_every_declared_field(served):
    states = []
    for line in LINES:
        assert (reply := served.run(line))["ok"], reply
        states.append(served.gm.get("/api/state").json)
    assert {kind for kind, _ in declared("ConsoleState")} | {"View"} >= set(DECLARED)
    assert declared("ConsoleState") - sent("ConsoleState", states) == set()
