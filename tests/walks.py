"""Scenes in which to walk the menus of our own games, and checks of their own labels."""

import re

from hackdeck_sim.kit import referee

# Between them, the scenes after each line of a game's walk allow all of its actions.
WALKS = {
    "a5e": """hacker Ada bonus=9; target Deck preset=capital-ship-deck dc=12 panel=yes
        open-panel bonus=3 dice=20; hack dice=20; counter bonus=2 dice=1; target Door; target Deck
        power-down dice=20""",
    "futurepath": """hacker Ada; target Raider; access dice=20; gather system=engines dice=20
        harm kind=battle system=engines dice=20,4,4; disrupt system=bay dice=20""",
    "fallout": "hacker Ada science=5; target Desk; get-in; target Gun kind=robot",
    "swn": """hacker Ada program=4; target Vault foreign=yes; learn-protocols; shunt
        hack goal=sabotage dice=6,6; steal tier=1 dice=1,6,6,6; buy-ghost level=2
        deposit amount=100""",
    "slicing": """target Hub programs=1; hacker Ada; set access=yes; hacker Bo side=defender
        set access=yes bypass=1 advantage=1; set access=no; set locked-down=yes""",
}


class Referee(referee.Referee):
    def check_label(self, label):
        """A bonus or a difficulty in a label is that of the first command sent, too."""
        super().check_label(label)
        command, _ = self.sent[0]
        if command.verb in ("counter", "open-panel", "power-down") and " +" in label:
            assert f" +{command.args['bonus']}" in label, (label, command)
        if command.verb == "hack" and (named := re.search(r"\((\d+)\)", label)):
            assert self.session.run("show")["facts"]["difficulty"] == int(named[1]), label
