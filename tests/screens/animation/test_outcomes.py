"""Every public outcome is drawn on the panel, and no die shows a face that it did not roll."""

from random import Random

import pytest

from hackdeck.config import BUTTONS
from hackdeck.rules.registry import titles
from hackdeck.screens.animation.pool_rolls import pool_dice
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.dice import D6, die_sprite
from hackdeck.screens.drawing.text import LARGE
from hackdeck.screens.widgets.menu import TextPages
from hackdeck_sim import Deck
from hackdeck_sim.kit.random_lines import RandomLines
from tests.screens.panel_user import holds, shows
from tests.screens.play.test_main_screen import HACK, run


def squeezed(text):
    return "".join(text.lower().split())


@pytest.fixture
def drawn(monkeypatch):
    """Gives all the text that has been drawn so far, run together."""
    texts, draw = [], Canvas.text

    def spy(canvas, text, *place, **style):
        texts.append(text)
        return draw(canvas, text, *place, **style)

    monkeypatch.setattr(Canvas, "text", spy)
    return lambda: squeezed("".join(texts))


def is_drawn(event, text):
    if dice := pool_dice(event):
        lost = sum(die.fate == "lost" for die in dice)
        if squeezed(f"{lost or 'none'} lost") in text:
            return True
    words = event.reveals or event.outcome or event.finding or event.working or event.who
    # A page may turn in mid-sentence, with the screen beneath drawn between its halves.
    halves = (words.split()[:2], words.split()[-2:])
    return any(squeezed("".join(half)) in text for half in halves)


def watch_to_the_end(deck):
    stack = deck.daemon.controller.stack
    for _ in range(200):
        if isinstance(stack.top, TextPages) and not stack.animations.playing(deck.clock.now):
            deck.press("ok")
        elif not (stack.animations.playing(deck.clock.now) or stack.animations.notices):
            return
        deck.wait(1, frames=True)
    pytest.fail("the panel never caught up")


@pytest.mark.parametrize("pace", [0, 0.3, 2.5], ids=["at once", "quickly", "slowly"])
@pytest.mark.parametrize("game", titles())
def test_every_public_outcome_is_drawn(deck, drawn, game, pace):
    lines, stack, seen = RandomLines(deck.session, 2, nonsense=0), deck.daemon.controller.stack, 0
    for line in lines.opening(game):
        deck.run(line)
    for _ in range(12):
        before, beats = len(drawn()), {}
        first = deck.session.beat
        for _ in range(4):
            deck.run(lines.next())
            while deck.session.runner.wait:
                beats |= {beat.number: beat for beat in stack.view.beats}
                deck.run(lines.answer(deck.session.runner.wait))
            deck.wait(pace, frames=True)
            beats |= {beat.number: beat for beat in stack.view.beats}
        watch_to_the_end(deck)
        events = [e for number, beat in beats.items() if number > first for e in beat.events]
        outcomes = [event for event in events if event.weight == "outcome"]
        text = drawn()[before:]
        assert not [event.text for event in outcomes if not is_drawn(event, text)]
        seen += len(outcomes)
    assert seen > 10


@pytest.mark.parametrize("dice", ["deck", "real", "pad"])
@pytest.mark.parametrize("game", titles())
def test_random_presses_meet_no_bug(game, dice, drawn):
    with Deck(seed=3) as deck:
        random, lines = Random(f"{game} {dice}"), RandomLines(deck.session, 3)
        if dice == "pad":
            deck.board.port.plug_pad()
        else:
            deck.run(f"setting dice={dice} odds=yes")
        for number in range(600):
            for line in lines.opening(game) if number % 200 == 0 else ():
                deck.run(line)
            if (chance := random.random()) < 0.04:
                deck.hold(random.choice(BUTTONS))
            elif chance < 0.08:
                deck.run(lines.next())
            elif chance < 0.16 and dice == "pad":
                deck.board.port.pad_key(random.choice("0123456789*#"))
            else:
                deck.press(random.choice((*BUTTONS, "ok", "down")))
            deck.wait(random.choice((0, 0.4)))
        assert deck.session.revision > 20 and "abug" not in drawn()


def test_findings_are_read_out(deck, drawn):
    run(deck, "game futurepath", "hacker Ada", 'target Raider bays="Brig, Lab"', "access dice=20")
    deck.run("gather system=structure dice=20")
    deck.wait(20, frames=True)
    assert "brig,lab" in drawn() and "medical" in drawn()


def test_a_maneuvers_cost_comes_with_its_result(deck):
    run(deck, *HACK, "hack dice=10")
    deck.run("maneuver name=spoof-readings dice=1")
    while deck.daemon.controller.stack.animations.playing(deck.clock.now):
        deck.wait(0.1)
    assert shows(deck, "Ada tries Spoof") and shows(deck, "costs two dice")


def test_an_outcome_whose_roll_is_skipped_is_still_told(deck):
    run(deck, "game fallout", "hacker Ada", "target Desk security=impossible")
    deck.press("go")
    deck.wait(0.35)
    deck.press("up")
    assert shows(deck, "Ada hacks Desk:")


def test_a_new_roll_does_not_drop_a_banner(deck, drawn):
    run(deck, *HACK, "pool Air size=9")
    deck.run("hack dice=1,1")
    deck.run("end-round")
    deck.wait(0.2)
    assert shows(deck, "LOCKED", LARGE)


def test_time_up_names_its_timer_and_an_empty_pool_is_no_time_up(deck):
    deck.run("timer Reactor length=5s")
    deck.wait(5.2)
    assert shows(deck, "TIME UP", LARGE) and shows(deck, "Reactor")
    run(deck, "pool Air size=1")
    deck.run("end-round dice=6")
    deck.wait(1.5)
    assert shows(deck, "EMPTY", LARGE) and shows(deck, "Air") and not shows(deck, "TIME UP")


def faces_on_show(deck):
    return {face for face in range(1, 7) if holds(deck.screen(), die_sprite(D6, face, 24))}


@pytest.mark.parametrize("lines", [("pool Air size=5",), (*HACK, "hack dice=10")])
def test_resting_dice_show_the_faces_that_they_rolled_and_no_others(tmp_path, lines):
    with Deck(1, tmp_path) as deck:
        run(deck, *lines)
        assert faces_on_show(deck) == set()
        run(deck, "end-round dice=6,2,2,4,6")
        assert faces_on_show(deck) == {2, 4}
        run(deck, "end-round lost=1")
        assert faces_on_show(deck) == set()
        run(deck, "undo")
    with Deck(1, tmp_path) as deck:
        deck.press("go")
        assert faces_on_show(deck) == {2, 4}
