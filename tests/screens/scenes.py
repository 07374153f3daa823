"""The scenes that the golden frames and the docs' gallery show, and how to reach each one.

A golden frame is the panel's 128x64 pixels as a one-bit PNG file. After a wanted change to a
screen, `python -m tests.screens.scenes` rewrites them all.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hackdeck.devices.pixels.scanner import NoAdapterError
from hackdeck.screens.menus.phone_and_tv import (
    Address,
    Busy,
    PairingCode,
    WifiCode,
    pairing_qr_code,
    qr_code,
)
from hackdeck.screens.screen import Screen, Ui
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser

GOLDEN_FRAMES = Path(__file__).with_name("golden_frames")

A5E = "game a5e; hacker Wren int=2 bonus=5; target Turret preset=automated-turret"
ADDING = "!go back; >Settings/Pixels"
INSIDE = f"{A5E}; hack dice=10; ~9"
SLICING = "game slicing; hacker Teska side=intruder intellect=3 computers=2; target Hub security=2"

# Each scene is a list of instructions. `~2` waits two seconds, `!go ok` presses buttons, `>A/B`
# picks menu rows, `@x` opens one of the CARDS, `*d6=3` throws a Pixels die, `%9` sets the first
# such die's battery, and anything else is a script line.
SECTIONS: dict[str, dict[str, str]] = {
    "Starting": {
        "First boot": "!up down",
        "Panel type": "!ok go",
        "No pins": "~1",
        "Start": "!go",
        "New timer": "!go ok",
        "Games": "!go; >Hack",
        "New hacker": "!go; >Hack/Level Up",
        "Presets": "!go; >Hack/Level Up; !go",
        "Scenarios": "!go; >Scenarios",
        "A scenario's title": "!go; >Scenarios/The Quarantine",
    },
    "Pools and timers": {
        "A countdown": "timer Reactor length=5m; ~3",
        "The last ten seconds": "timer Reactor length=1m; ~53",
        "Game time": 'timer Patrol length="4 rounds" runs=game',
        "An exact length": "!go ok; !back; >Exact length; !down",
        "Names to pick from": "timer length=5m; !ok; >Timer/Rename",
        "Time up": "timer Reactor length=1m; ~61",
        "A pool": "pool Collapse size=6",
        "The tumble": "pool Collapse size=6; end-round; ~0.2",
        "Sixes stand out": "pool Collapse size=6; end-round dice=6,2,3,6,1,5; ~0.2",
        "Sixes burn": "pool Collapse size=6; end-round dice=6,2,3,6,1,5; ~0.6",
        "Three pools": "pool Air size=5; pool Hull size=3; pool Fire size=8; end-round; ~1",
        "Dice at rest": "pool Collapse size=6; end-round dice=6,2,3,6,1,5; ~3",
        "An empty pool": "pool Collapse size=1; end-round dice=6; ~2",
        "The last die": "pool Collapse size=2; end-round dice=6,2; ~2",
        "A pool and timers": "pool Air size=4; timer Purge length=10m; timer Lift length=15m; ~1",
        "Twelve dice": "pool Siege size=12",
        "A hundred dice": "pool Swarm size=100",
        "Hours to go": "timer Dawn length=3h; ~1",
    },
    "A hack": {
        "Ready": A5E,
        "The check": f"{A5E}; hack dice=10; ~0.5",
        "Access granted": f"{A5E}; hack dice=10; ~1.6",
        "Inside": INSIDE,
        "What is legal now": f"{INSIDE}; !ok",
        "A rule explained": f"{INSIDE}; !ok; >Maneuver; !down; hold ok",
        "A roll and a live timer": f"{INSIDE}; timer Bomb length=3m; end-round; ~9",
        "On to the next target": f"{INSIDE}; target Door dc=10",
        "Maneuvers, with odds on": f"{INSIDE}; setting odds=yes; !ok; >Maneuver",
        "A result and its cost": f"{INSIDE}; maneuver name=spoof-readings dice=15; ~4.5",
        "A choice after the roll": f"{INSIDE}; counter bonus=3 trace=ask dice=15; ~5",
        "Several hackers": f'{INSIDE}; hacker "Zoë Ångström" bonus=4; hack total=16; ~9',
        "Names in other scripts": "game a5e; hacker 김민준; target 银行 dc=15; "
        'timer "Lính gác đến" length=5m; timer さくら length=9m; ~1',
        "Locked out": f"{INSIDE}; end-hack dice=4; ~1",
        "The alert": f"{INSIDE}; end-hack dice=4; ~9",
        "A secret target": f"{A5E} secret=yes",
        "Revealed text": f'{A5E} reveal="Its last order came from inside."; hack dice=10; ~9',
    },
    "Each game's tension": {
        "FuturePath": "game futurepath; hacker Ione electronics=3; target Raider electronics=2;"
        " access dice=15; end-round; end-round; ~12",
        "Fallout": "game fallout; hacker Juniper science=5; target Desk security=normal;"
        " get-in dice=4; ~12",
        "Stars Without Number": "game swn; hacker Imre program=2; target Vault;"
        " hack goal=subvert dice=5,5,2; ~18",
        "Slicing": f"{SLICING} programs=2",
        "Narrative dice": f"{SLICING}; access boost=1 upgrade=1 dice=4,12,7,5,8,2; ~0.5",
        "Spending symbols": f"{SLICING}; access dice=4,10,7,1,1; ~12; !go",
    },
    "Real dice": {
        "Calling a total": f"{A5E}; setting dice=real; hack",
        "Dice from the port": 'pool Air size=5; setting dice=real; end-round; serial "6 2"',
        "Calling symbols": f"{SLICING}; setting dice=real; access",
        "Triumph or Despair": f"{SLICING}; setting dice=real; access upgrade=1; !ok ok",
        "An unknown line": 'pool Air size=5; setting dice=real; end-round; serial "temp 21C"',
        "A stray roll": 'pool Air size=5; serial "d20 17"',
    },
    "Menus": {
        "The menu": f"{INSIDE}; !back",
        "Fix": f"{INSIDE}; !back; >Fix",
        "Undo": f"{INSIDE}; end-round dice=6,1,1,2,3; ~3; hold back",
        "Break": f"{INSIDE}; break",
        "The log": f"{INSIDE}; !back; >Log",
        "A timer's menu": "timer Reactor length=5m; !ok ok",
        "Secrets next": "pool Air size=4; !ok; >Hidden",
        "Hidden things": "pool Air size=4; timer Guards length=5m hidden=yes; "
        "clock Doom filled=2 hidden=yes; usage Rope later=yes; !ok; >Hidden; !ok",
        "Renaming": f"{A5E}; !ok; >Hackers/Wren/Rename/Spell; !ok down down down ok",
        "Settings": "!go back; >Settings",
        "Shutting down": "!go back; >Shut down",
        "House rules": f"{A5E}; !back; >House rules",
    },
    "Pixels dice": {
        "Adding dice": ADDING,
        "Dice that were heard": f"{ADDING}; *d6=3; *d20=17",
        "The added dice": f"{ADDING}; *d6=3; *d20=17; !ok; ~3; !back; >Settings/Pixels; *d20=4",
        "A low battery": f"{ADDING}; *d20=17; !ok; pool Air size=4; ~3; %9; ~1",
        "No adapter": ADDING,
    },
    "Phone and TV": {
        "The address": "!go; @address",
        "Pairing a phone": "!go; @pairing",
        "Joining the hotspot": "!go; @hotspot",
        "Starting the hotspot": "!go; @busy",
    },
    "Trackers": {
        "Ready-made kinds": "!go; >Trackers",
        "A clock": "clock Alarm size=6 filled=2",
        "A clock fills": "clock Alarm size=4 filled=1; tick Alarm; ~0.15",
        "A clock and a timer": "clock Alarm size=8 filled=3; timer Guards length=5m",
        "A long clock": "clock Download size=100 filled=37",
        "A usage die": "usage Arrows die=12; set trackers.Arrows=8; ~9",
        "A usage die lands": "usage Arrows die=20; tick Arrows dice=17; ~0.1",
        "A usage die steps down": "usage Arrows die=10; tick Arrows dice=2; ~0.6",
        "A usage die and a torch": "usage Oil die=6; timer Torch length=1h runs=both",
        "A tension pool": "tension Dread filled=4",
        "A tension roll": "tension Dread filled=5; tick Dread dice=3,1,4,6,2,5; ~1.05",
        "A tension pool and a timer": "tension Dread filled=2; timer Dawn length=9m",
        "A pool of d10": "pool Hull size=7 die=10 loses=1-2; end-round dice=3,9,10,4,1,7,5; ~9",
        "A hidden value": "clock Suspicion hidden=value",
        "Several trackers": "clock Alarm; usage Oil; pool Air size=4; !ok",
    },
    "Scenes": {
        "A check of your own": "check Firewall roll=1d10+6 dc=12; setting odds=yes",
        "A code": "code Safe answer=0471; enter Safe 1; ~9",
        "A code and a timer": "code Bomb answer=0471; timer Fuse length=10m",
        "Entering a code": "code Safe answer=0471; timer Fuse length=10m; !go ok down down ok",
        "The right code": "code Safe answer=0471; enter Safe 0471; ~0.5",
        "A file": 'file Memo later=no text="The safe opens to the year of the flood."; !ok; >Memo',
        "Handing over": f"{INSIDE}; hand-over; ~0.5",
        "In the players' hands": f"{INSIDE}; hand-over; ~9",
        "The players' menu": f"{INSIDE}; hand-over; ~9; !back",
        "A win": "finish won; ~0.9",
        "A loss": "finish lost; ~1.2",
        "The ending": "clock Alarm; finish won The vault swings open and nobody comes.; ~9",
        "The summary": f"{INSIDE}; clock Alarm filled=4; timer Guards length=5m; ~70; "
        "finish won; ~9",
    },
}

# In play these screens show real addresses and random codes, so they are opened with examples.
SITE, CODE = "10.42.0.1:8080", "K7QM2XWD9R"
CARDS: dict[str, Callable[[Ui], Screen]] = {
    "address": lambda ui: Address(ui, "deck", SITE),
    "pairing": lambda ui: PairingCode(ui, pairing_qr_code(SITE, CODE), SITE, CODE, 120),
    "hotspot": lambda ui: WifiCode(
        ui, qr_code("WIFI:T:WPA;S:deck;P:example123;;"), "deck", "example123", ui.home
    ),
    "busy": lambda ui: Busy(ui, "Starting hotspot"),
}
FAULTS = {
    "No pins": lambda board: board.pins.labels.clear(),
    "No adapter": lambda board: setattr(board.bluetooth, "fault", NoAdapterError()),
}
SCENES = {caption: scene for section in SECTIONS.values() for caption, scene in section.items()}


@contextmanager
def deck_showing(caption: str) -> Iterator[Deck]:
    with Deck(seed=1, prepare=FAULTS.get(caption, lambda board: None)) as deck:
        user = PanelUser(deck)
        for instruction in SCENES[caption].split("; "):
            sign, rest = instruction[0], instruction[1:]
            if sign == "~":
                deck.wait(float(rest))
            elif sign == "!":
                user.press(rest)
            elif sign == "@":
                user.stack.open(CARDS[rest](user.stack))
            elif sign == "*":
                kind, face = rest.split("=")
                deck.throw(**{kind: int(face)})
            elif sign == "%":
                deck.board.bluetooth.dice[0].battery = int(rest)
            elif sign == ">":
                user.pick(*rest.split("/"))
            else:
                reply = deck.run(instruction)
                assert reply["ok"], f"{instruction}: {reply['error']}"
        yield deck


def file_name(caption: str) -> str:
    return "-".join(caption.lower().replace("'", "").replace(",", "").split()) + ".png"


def draw_all(folder: Path, style: Callable = lambda frame: frame) -> None:
    """Replace the PNG files in the folder with one for each scene."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.png"):
        old.unlink()
    for caption in SCENES:
        with deck_showing(caption) as deck:
            style(deck.screen()).save(folder / file_name(caption), optimize=True)


if __name__ == "__main__":
    draw_all(GOLDEN_FRAMES)
