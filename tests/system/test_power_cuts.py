"""Cutting the power at random moments. HACKDECK_CUTS sets how many, and HACKDECK_SEED when."""

import json
import os
import time
from contextlib import suppress
from random import Random, randrange

from tests.system.client import LOCAL
from tests.system.machine import until

CUTS = int(os.environ.get("HACKDECK_CUTS", "20"))
SEED = int(os.environ.get("HACKDECK_SEED", randrange(10**6)))
LINES = 200  # more than can be played before the cut
LONGEST_PLAY = 40  # lines
CUTS_A_GAME = 3
WHILE_STARTING = 4  # One cut in this many comes while the deck recovers from the last.


def start_playing(deck, lines):
    """Send the lines back to back on one connection. Each reply leaves the guest at once."""
    key = deck.run("cat /var/lib/hackdeck/api-key")
    requests = "next\n".join(
        f"url {LOCAL}/api/command\noauth2-bearer {key}\nno-buffer\n"
        f"json {json.dumps(json.dumps({'line': line}))}\n"
        for line in lines
    )
    deck.write("/run/lines", requests)
    deck.run("curl --silent --config /run/lines >/dev/virtio-ports/report 2>/dev/null &")


def acknowledged(deck):
    """Give the events of each reply that has arrived whole."""
    text, replies, end = deck.report.read_text(), [], 0
    with suppress(json.JSONDecodeError):
        while True:
            reply, end = json.JSONDecoder().raw_decode(text, end)
            replies.append(reply)
    assert all(reply["ok"] and "unsaved" not in reply for reply in replies)
    return [reply["events"] for reply in replies]


def play_until_cut(deck, random):
    """Each round rolls a pool, so a step that was lost could not pass for another."""
    lines = [
        line for n in range(LINES // 2) for line in (f"pool doom size={9 + n % 9}", "end-round")
    ]
    start_playing(deck, lines)
    least = random.randint(1, LONGEST_PLAY)
    until(lambda: len(acknowledged(deck)) >= least, "some replies")
    time.sleep(random.uniform(0, 0.1))
    deck.cut_power()
    steps = acknowledged(deck)
    assert len(steps) < len(lines)
    return steps


def cut_while_starting(deck, random, first_frame):
    """The deck opens its saves just before its first frame, and its web server just after."""
    deck.power_on()
    time.sleep(first_frame * random.uniform(0.8, 1.2))
    deck.cut_power()


def test_every_acknowledged_action_is_found_after_each_cut(unplugged, record_property):
    print("HACKDECK_SEED", SEED)
    deck, random, games, actions = unplugged, Random(SEED), [], 0
    deck.boot()
    cuts = 0
    while cuts < CUTS:
        if not games or random.randrange(CUTS_A_GAME) == 0:
            games.append([deck.api.play("game free")["events"]])
        steps = play_until_cut(deck, random)
        cuts += 1
        if cuts % WHILE_STARTING == WHILE_STARTING - 1 and cuts < CUTS:
            cut_while_starting(deck, random, deck.panel.first_frame)
            cuts += 1
        deck.boot()

        found, promised = deck.api.log(), games[-1] + steps
        # The one action that was saved but not yet acknowledged may be there too.
        assert promised in (found, found[:-1]), f"after cut {cuts}"
        assert deck.messages() == ""
        games[-1], actions = found, actions + len(steps)

    saved = [one["number"] for one in deck.api.play("game free", "games")["games"] if one["steps"]]
    for number, steps in zip(sorted(saved), games, strict=True):
        deck.api.play(f"open {number}")
        assert deck.api.log() == steps
    assert deck.run("find /var/lib/hackdeck -name '*damaged*'") == ""
    record_property("Power cuts", f"{cuts}, with all {actions} acknowledged actions found")
