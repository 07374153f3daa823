"""Checks that a row of a menu, or a form, sent what it said that it would."""

import re
from collections.abc import Mapping

import pytest

from hackdeck.rules.fields import values_of
from hackdeck.rules.game import game_of
from hackdeck.rules.parser import Command
from hackdeck.rules.verbs.participants import named_kinds
from hackdeck.rules.words import slug, written
from hackdeck.screens.widgets.menu import percent
from hackdeck.table.session import Reply, Session
from hackdeck_sim.kit.reports import require_same


class Referee:
    """Sees each command on its way to the session, with the odds that it had just then."""

    def __init__(self, session: Session, monkeypatch: pytest.MonkeyPatch) -> None:
        self.session, do = session, session.do
        self.sent: list[tuple[Command, float | None]] = []

        def watch(command: Command) -> Reply:
            if command.verb not in ("odds", "log", "show"):
                asked = Command("odds", command.args, (command.verb, *command.words))
                self.sent.append((command, session.run(asked).get("chance")))
            return do(command)

        monkeypatch.setattr(session, "do", watch)

    def check_label(self, label: str) -> None:
        """A percentage in a label is that of the first command sent."""
        command, chance = self.sent[0]
        if odds := re.search(r"\d+%", label):
            real = "none" if chance is None else percent(chance)
            assert odds[0] == real, f'"{label}" sent {command}, whose odds are {real}.'

    def check_values(self, shown: Mapping[str, str]) -> None:
        """Each value that a form showed is the one that was sent, saved, or left at its default."""
        command, scene = self.sent[0][0], self.session.scene()
        if kind := named_kinds(game_of(scene)).get(command.verb):
            everyone, name = scene.every(kind, later=True), slug(command.args.get("name", ""))
            held = values_of(next((e for e in everyone if slug(e.name) == name), everyone[-1]))
            used = {n: value if n == "name" else held.get(n, "") for n, value in shown.items()}
        elif action := next((a for a in game_of(scene).actions if a.name == command.verb), None):
            defaults = {name: action.fields[name].default for name in shown}
            used = {
                n: command.args.get(n, "" if d is None else written(d)) for n, d in defaults.items()
            }
        else:
            used = {name: command.args.get(name, value) for name, value in shown.items()}
        require_same(shown, used, f"The form for {command.verb} showed values that were not used.")
