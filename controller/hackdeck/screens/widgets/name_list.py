"""Naming something by picking from a list, which is quicker than spelling."""

from collections.abc import Callable
from functools import partial

from hackdeck.rules.words import slug
from hackdeck.screens.screen import Row, Screen, Ui
from hackdeck.screens.widgets.menu import Menu
from hackdeck.screens.widgets.text_entry import TextEntry

LONGEST_NAME = 40
_NAMES = {
    "timer": "Guards Alarm Bomb Trace Patrol Air Gas Download Lockdown Reactor Backup Escape Dawn",
    "pool": "Air Fuel Collapse Patience Hull Ammo Cover Firewall Fire Flood Luck Morale Power",
    "clock": "Alarm Progress Suspicion Trace Escape Heat Chase Ritual Repair Search Wounds Doom",
    "usage": "Ammo Torch Rations Battery Water Fuel Oil Medkit Arrows Rope",
    "tension": "Dread Danger Noise Patrols Weather",
    "check": "Lock Firewall Sneak Climb Search Bluff Disarm Jump",
    "code": "Keypad Safe Password Door Vault Override",
    "file": "Memo Log Map Orders Ledger Diary",
    "hacker": "Ace Byte Cipher Dash Echo Flux Glitch Hex Jinx Nova Pixel Raven Spark Vex Zero",
    "target": "Door Cameras Terminal Vault Turret Mainframe Lift Alarms Drone Reactor Comms Bridge",
}


def naming(ui: Ui, title: str, kind: str, done: Callable[[str], object]) -> Screen:
    """Return the screen that names a thing of this kind. Its last row spells any other name."""
    spelling = TextEntry(ui, title, LONGEST_NAME, done)
    if kind not in _NAMES:
        return spelling

    def pick(name: str) -> None:
        ui.close()
        done(name)

    def spell() -> None:
        ui.close()
        ui.open(spelling)

    taken = set(map(slug, _names_in_use(ui, kind)))
    rows = [
        Row(name, partial(pick, name)) for name in _NAMES[kind].split() if slug(name) not in taken
    ]
    hints = (("OK", "choose"), ("▲", "spell a name"))
    rows[:1] = [row._replace(hint=lambda: hints) for row in rows[:1]]
    return Menu(ui, title, lambda: [*rows, Row("Spell a name…", spell)])


def _names_in_use(ui: Ui, kind: str) -> list[str]:
    view = ui.view
    if kind == "hacker":
        in_roster = (move.label for move in ui.players.from_roster())
        return [*(seat.name for seat in view.seats), *in_roster]
    if kind == "target":
        return ui.players.targets()
    return [*(t.name for t in view.timers), *(i.gauge.label for i in view.items), *view.files]
