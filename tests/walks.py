"""Scenes to walk every menu in, and checks that a row did what it said."""

import re

from hackdeck.rules.fields import values_of
from hackdeck.rules.game import game_of
from hackdeck.rules.verbs.participants import named_kinds
from hackdeck.rules.words import slug, written
from hackdeck.screens.widgets.menu import percent
from hackdeck.table.script.parser import Command

# Between them, the scenes after each line of a game's walk allow all of its actions.
WALKS = {
    "a5e": """hacker Ada bonus=9; target Deck preset=capital-ship-deck dc=12 panel=yes
        open-panel bonus=3 dice=20; hack dice=20; counter bonus=2 dice=1; power-down dice=20""",
    "futurepath": """hacker Ada; target Raider; access dice=20; gather system=engines dice=20
        harm kind=battle system=engines dice=20,4,4; disrupt system=bay dice=20""",
    "fallout": "hacker Ada science=5; target Desk; get-in; target Gun kind=robot",
    "swn": """hacker Ada program=4; target Vault foreign=yes; learn-protocols; shunt
        hack goal=sabotage dice=6,6; steal tier=1 dice=1,6,6,6; buy-ghost level=2
        deposit amount=100""",
    "slicing": """target Hub programs=1; hacker Ada; set access=yes; hacker Bo side=defender
        set access=yes bypass=1 advantage=1; set access=no; set locked-down=yes""",
}
COUNTDOWNS = """pool Air size=3; timer Bomb length=9m paused=yes
    timer Guards length=2h runs=game hidden=yes"""


def lines_of(script):
    return [line.strip() for line in script.replace("\n", ";").split(";")]


class Referee:
    """Sees each command on its way to the table, with the odds that it had just then."""

    def __init__(self, session, monkeypatch):
        self.session, self.sent, do = session, [], session.do

        def watch(command):
            if command.verb not in ("odds", "log", "show"):
                asked = Command("odds", command.args, (command.verb, *command.words))
                self.sent.append((command, session.run(asked).get("chance")))
            return do(command)

        monkeypatch.setattr(session, "do", watch)

    def check_label(self, label):
        """A percentage, a bonus or a difficulty in a label is that of the first command sent."""
        command, chance = self.sent[0]
        if odds := re.search(r"\d+%", label):
            assert odds[0] == percent(chance), (label, command)
        if command.verb in ("counter", "open-panel", "power-down") and " +" in label:
            assert f" +{command.args['bonus']}" in label, (label, command)
        if command.verb == "hack" and (named := re.search(r"\((\d+)\)", label)):
            assert self.session.run("show")["facts"]["difficulty"] == int(named[1]), label

    def check_values(self, shown):
        """Each value that a form showed is the one that was sent, saved, or left at its default."""
        command, scene = self.sent[0][0], self.session.scene()
        if kind := named_kinds(scene.rules).get(command.verb):
            sheets, name = scene.every(kind), slug(command.args.get("name", ""))
            sheet = next((one for one in sheets if slug(one.name) == name), sheets[-1])
            held = values_of(sheet)
            assert {n: v for n, v in shown.items() if n != "name" and v != held.get(n, "")} == {}
        elif action := next((a for a in game_of(scene).actions if a.name == command.verb), None):
            for name, value in shown.items():
                default = action.fields[name].default
                assert command.args.get(name, "" if default is None else written(default)) == value
        else:
            assert all(shown.get(name, value) == value for name, value in command.args.items())
