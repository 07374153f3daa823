"""Make the sample data folder for the present save format: python -m tests.table.make_golden_saves

Run it once for each format, and for a format that has been released, never again.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

from hackdeck.rules.games import GAMES
from hackdeck.table.table import Table
from hackdeck.table.vault import FORMAT
from tests.table.random_lines import RandomLines, shipped_scenario

GOLDEN = Path(__file__).parent / "golden"
MOST_LINES = 60
ENDING = (
    "pool doom size=4",
    "timer fuse length=5m",
    "extend fuse by=1m",
    "undo",
    "setting dice=real",
    "end-round",
)


def summary(table):
    """What no later version may read differently, even if it mends a rule."""
    reply, header = table.run("log 1000"), table.history.file.header
    told = {key: reply[key] for key in ("clock", "timers", "pools", "waiting", "log")}
    return told | {"game": header.game, "head": header.head, "top": header.top}


def script_for(game):
    """The first short run of random lines to leave a record of each of the game's classes."""
    for seed in range(1000):
        table = Table(seed=seed)
        scenario, lines = shipped_scenario(game), RandomLines(table, seed, nonsense=0)
        table.run(f'load "{scenario}"' if scenario else f"game {game}")
        rules = table.history.game
        wanted = {*rules.records, *rules.entries, *filter(None, [rules.assumed])}
        script = []
        while len(script) < MOST_LINES:
            table.run(line := lines.next())
            script.append(line)
            wanted -= {kind for kind, records in table.history.state.items() if records}
            if not (wanted or table.play.wait) and len(script) >= 10:
                return seed, scenario, script
    raise SystemExit(f"random play never made {wanted}")


def save(folder, game):
    seed, scenario, script = script_for(game)
    with closing(Table(folder, seed)) as table:
        table.run("setting dice=deck mute=yes")
        for line in (f'load "{scenario}"' if scenario else f"game {game}", *script):
            table.run(line)
        assert all(table.run(line)["ok"] for line in ENDING)
        table.pass_time(12.5)
        assert table.run("roll 1")["waiting"]
        return table.number, summary(table)


def main():
    folder = GOLDEN / f"format-{FORMAT}"
    shutil.rmtree(folder, ignore_errors=True)
    summaries = dict(save(folder, game) for game in GAMES)
    for unwanted in ("lock", "games/1.db"):  # the blank game that a new deck starts in
        (folder / unwanted).unlink()
    (folder / "expected.json").write_text(json.dumps(summaries, indent=1) + "\n")


if __name__ == "__main__":
    main()
