"""Make the sample data folder for the present save format.

    python -m tests.table.saves.make_golden_saves

Run it once for each format, and for a format that has been released, never again.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

from hackdeck.rules.records import ENGINE
from hackdeck.rules.registry import titles
from hackdeck.table.saves.database import FORMAT
from hackdeck.table.session import Session
from hackdeck_sim.kit.random_lines import RandomLines, shipped_scenario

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


def summary(session):
    """Return what no later version may read differently, even if it mends a rule."""
    reply, header = session.run("log 1000"), session.history.file.header
    told = {key: reply[key] for key in ("clock", "timers", "pools", "waiting", "log")}
    return told | {"game": header.game, "head": header.head, "top": header.top}


def script_for(game):
    """Find a short run of random lines that makes a record of each of the game's own classes."""
    for seed in range(1000):
        session = Session(seed=seed)
        scenario, lines = shipped_scenario(game), RandomLines(session, seed, nonsense=0)
        session.run(f'load "{scenario}"' if scenario else f"game {game}")
        tags = session.history.game.records
        wanted = {kind for kind, tag in tags.items() if not tag.startswith(ENGINE)}
        script = []
        while len(script) < MOST_LINES:
            session.run(line := lines.next())
            script.append(line)
            wanted -= {kind for kind, records in session.history.state.items() if records}
            if not (wanted or session.runner.wait) and len(script) >= 10:
                return seed, scenario, script
    raise SystemExit(f"random play never made {wanted}")


def save(folder, game):
    seed, scenario, script = script_for(game)
    with closing(Session(folder, seed)) as session:
        session.run("setting dice=deck mute=yes")
        for line in (f'load "{scenario}"' if scenario else f"game {game}", *script):
            session.run(line)
        assert all(session.run(line)["ok"] for line in ENDING)
        session.pass_time(12.5)
        assert session.run("roll 1")["waiting"]
        return session.number, summary(session)


def main():
    folder = GOLDEN / f"format-{FORMAT}"
    shutil.rmtree(folder, ignore_errors=True)
    summaries = dict(save(folder, game) for game in titles())
    for unwanted in ("lock", "games/1.db"):  # the blank game that a new deck starts in
        (folder / unwanted).unlink()
    (folder / "expected.json").write_text(json.dumps(summaries, indent=1) + "\n")


if __name__ == "__main__":
    main()
