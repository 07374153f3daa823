"""kill -9 at random moments. HACKDECK_KILLS sets how many."""

import json
import os
import time
from random import Random
from shutil import copytree

from hackdeck.rules.registry import titles
from hackdeck.table.session import Session
from hackdeck_sim.kit.random_lines import RandomLines
from tests.faults.processes import Player

KILLS = int(os.environ.get("HACKDECK_KILLS", "20"))
KILLS_A_FOLDER = 5
LINES = 30


def standing(session):
    header = session.history.file.header
    records = {kind: dict(all_) for kind, all_ in session.history.state.items() if all_}
    return header.game, header.head, header.top, header.pending, records, session.settings


def rehearse(session, random):
    """A script, and how the game stands before it and after each of its lines."""
    lines, script, stands = RandomLines(session, random.random()), [], [standing(session)]

    def play(line):
        session.run(line)
        script.append(line)
        stands.append(standing(session))

    while len(script) < LINES:
        if random.random() < 0.05:
            for line in lines.opening(random.choice(list(titles()))):
                play(line)
        dice = random.choice(("deck", "real"))
        play(random.choice((*[lines.next()] * 12, "undo", "redo", f"setting dice={dice}")))
    return script, stands


def kill_while_playing(folder, seed, script, random):
    """Return the number of lines that were acknowledged."""
    with Player(folder, "--seed", str(seed)) as player:
        player.send(*script)
        heard = random.randrange(len(script) - 5)
        for _ in range(heard):
            json.loads(player.process.stdout.readline())
        time.sleep(random.uniform(0, 0.005 if heard else 0.4))  # with none heard: while starting
        player.process.kill()
        return heard + player.process.stdout.read().count("\n")


def test_every_acknowledged_line_survives_and_none_is_half_done(tmp_path, caplog):
    cut_short = 0
    for kill in range(KILLS):
        random, folder = Random(kill), tmp_path / str(kill // KILLS_A_FOLDER)
        folder.mkdir(exist_ok=True)
        twin = Session(copytree(folder, tmp_path / f"rehearsal {kill}"), kill)
        script, stands = rehearse(twin, random)
        twin.close()

        acknowledged = kill_while_playing(folder, kill, script, random)

        # A copy is opened, so that the next process is the first to see the wreck.
        after = Session(copytree(folder, tmp_path / f"wreck {kill}"))
        assert standing(after) in stands[acknowledged : acknowledged + 2], kill
        list(after.save_folder.games())
        assert undoes_to_its_start(after)
        after.close()
        cut_short += acknowledged < len(script)
    assert not caplog.records
    assert cut_short > KILLS / 2


def undoes_to_its_start(session):
    while session.run("undo")["ok"]:
        pass
    return session.history.file.header.head == 0
