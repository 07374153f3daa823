"""What must hold on the panel in each game: all is in reach, real dice are quick, secrets keep."""

import icepool
import pytest

from hackdeck.games.slicing.narrative_dice import Narrative
from hackdeck.rules.game import ASK
from hackdeck.rules.lookahead import lead_of
from hackdeck.screens.play.dice_entry import DiceEntry
from hackdeck.screens.widgets.menu import LETTERS
from hackdeck.table.choices.forms import Request
from hackdeck_sim import Deck
from hackdeck_sim.kit.reports import lines_of
from tests.screens.panel_user import PanelUser, shows
from tests.screens.play.test_main_screen import run, state
from tests.walks import WALKS


def asked_now(stack, action):
    """The fields that a list, a form or a question after the roll would ask for."""
    lead = lead_of(action)
    own = [move for move in stack.players.actions() if move.verb == action.name]
    for move in stack.players.options(action.name) if lead else own:
        form = stack.players.form(Request(move.verb, move.fixed, move.args))
        yield from (entry.name for entry in form.entries)
        yield from (name for name, value in form.args.items() if value == ASK)
        if lead:
            assert len(move.label) <= LETTERS
            yield lead.name


@pytest.mark.parametrize("game", WALKS)
def test_every_action_and_field_is_in_reach_of_the_buttons(deck, user, game):
    run(deck, f"game {game}")
    actions, reached = deck.session.history.game.actions, {}
    for line in lines_of(WALKS[game]):
        run(deck, line)
        user.stack.home()
        labels = user.press("ok").labels()
        if "More actions" in labels:
            labels += user.pick("More actions").labels()
        assert max(map(len, labels)) <= LETTERS
        for action in (action for action in actions if action.label in labels):
            reached.setdefault(action.name, set()).update(asked_now(user.stack, action))
    assert reached == {action.name: set(action.fields) for action in actions}


def test_a_small_device_is_powered_down_without_a_form(deck, user):
    run(deck, "game a5e", "hacker Ada", "target Lamp dc=10")
    user.press("ok").pick("Power down")
    deck.wait(6)
    assert shows(deck, "OFF")
    run(deck, "power-up", "target Lamp large=yes")
    user.press("ok").pick("Power down")
    assert shows(deck, "Engineering")


def test_a_repair_dc_that_the_deck_lacks_is_asked_for(deck, user):
    run(deck, "game futurepath", *lines_of(WALKS["futurepath"])[:4])
    run(deck, "harm kind=battle system=engines dice=20,6,6")
    user.press("ok").pick("Repair", by="go").pick("DC 7")
    assert state(deck)["facts"]["dc"] == 7


def test_go_resolves_a_blown_capacitor(deck, user):
    run(deck, "game futurepath", *lines_of(WALKS["futurepath"])[:5])
    user.press("go")
    deck.wait(10)
    assert shows(deck, "shaken") and state(deck)["facts"]["console"]


def call(user, *values):
    """Enter each number by the fewest presses, and say that there is nothing else."""
    for value in values:
        screen = user.stack.top
        asked = screen.asked[screen.place]
        start, spread = screen.values[asked.name] - asked.low, asked.high - asked.low + 1
        offs = [value - asked.low - (start + 5 * leaps) % spread for leaps in range(4)]
        leaps = min(range(4), key=lambda n: n + abs(offs[n]))
        moves = "go " * leaps + "up " * offs[leaps] + "down " * -offs[leaps]
        user.press((moves or "ok ") + "ok")
    if user.stack.top is screen:
        user.press("ok")


CHECKS = {
    "a5e": ("hacker Ada bonus=5; target Door dc=5", "hack", range(6, 26)),
    "futurepath": (
        "hacker Ada electronics=3; target Raider; set status=inside",
        "gather system=engines",
        range(4, 24),
    ),
    "fallout": ("hacker Ada science=5; target Desk security=easy", "get-in", range(6, 26)),
    "swn": ("hacker Ada program=2 focus=1; target Vault", "hack goal=question", range(4, 15)),
}


@pytest.mark.parametrize("game", CHECKS)
def test_any_total_of_real_dice_takes_at_most_eight_presses(deck, user, game):
    scene, line, totals = CHECKS[game]
    run(deck, f"game {game}", *lines_of(scene), "setting dice=real")
    for total in totals:
        deck.run(line)
        deck.wait(1)
        user.presses = 0
        call(user, total)
        assert user.presses <= 8
        if not state(deck)["waiting"]:
            assert any(f"called {total} " in text for text in deck.run("log")["log"])
        run(deck, "undo")


def nets(letters):
    """The chance of each pair of net successes and advantage, by icepool."""
    throws = (Narrative(letter) for letter in letters)
    dice = (
        icepool.Die([icepool.Vector(one.read([face + 1])[:2]) for face in range(one.dice[0].sides)])
        for one in throws
    )
    whole = sum(dice, icepool.Die([icepool.Vector((0, 0))]))
    return {tuple(net): ways / whole.denominator() for net, ways in whole.items()}


def test_nine_narrative_rolls_in_ten_take_at_most_eight_presses(deck, user):
    run(deck, "game slicing", "hacker Ada intellect=3 computers=2", "target Hub security=2")
    run(deck, "setting dice=real")
    quick = 0
    for (successes, advantage), chance in nets("appdd").items():
        if chance > 0.004:
            deck.run("access")
            deck.wait(1)
            assert isinstance(user.stack.top, DiceEntry)
            user.presses = 0
            call(user, successes, advantage)
            facts = state(deck)["facts"]
            assert (facts["successes"], facts["advantage"]) == (successes, advantage)
            quick += chance * (user.presses <= 8)
            deck.run("undo")
            user.stack.home()
    assert quick > 0.9


# A scene, two sets of secret numbers, and lines that turn out the same against both.
SECRETS = {
    "a5e": (
        "hacker Ada bonus=9",
        ("dc=11 save=1", "dc=17 save=4"),
        "hack dice=19; maneuver name=spam dice=19; maneuver name=blackout dice=1",
    ),
    "futurepath": (
        "hacker Ada electronics=5",
        ("electronics=1 engines=1 engineer=1", "electronics=4 sensors=2 engines=3 engineer=2"),
        """access dice=19; gather system=engines dice=19; disrupt system=engines dice=19
        gather system=shields dice=4; counter dice=1; end-round""",
    ),
    "fallout": (
        "hacker Ada science=8",
        ("security=hard", "security=impossible"),
        "get-in dice=2; get-in dice=19; command kind=security dice=19",
    ),
    "swn": (
        "hacker Ada program=2",
        ("type=personal", "type=megacorp sensitive=yes"),
        "hack goal=suppress dice=6,6,3; hack goal=question dice=1,1,1,1",
    ),
    "slicing": (
        "hacker Ada intellect=2",
        ("security=1 programs=2", "security=3 programs=4 defensive=1"),
        "access dice=4,8,{blanks}; disable-program dice=4,8,{blanks}",
    ),
}


def test_a_new_target_does_not_open_on_the_last_secret_one(deck, user):
    run(deck, "game futurepath", "hacker Ada")
    user.press("go up up up back").pick("Secret").press("go")
    assert shows(deck, "?") and deck.run("odds access")["chance"] == pytest.approx(0.2)
    user.press("ok").pick("Targets", by="go")
    assert shows(deck, "NEW TARGET") and not shows(deck, "+5")


def look_everywhere(deck, user):
    """Watch the main screen, then open the play menu, each list in it, the fixes and the log."""
    deck.wait(30, frames=True)
    user.stack.home()
    user.press("ok")
    lists = {a.label for a in deck.session.history.game.actions if lead_of(a)} | {"Targets"}
    for label in user.labels():
        user.reach(label)
        if label in lists:
            user.press("ok").press("down " * len(user.labels())).press("back")
    user.press("back back").pick("Fix").press("down " * len(user.labels())).press("back")
    user.pick("Log").press("up up up back back")


def all_that_was_drawn(game, numbers, secret):
    hacker, _, script = SECRETS[game]
    blanks = ",".join("1" * (4 if "defensive" in numbers else 1))
    with Deck(seed=1) as deck:
        run(deck, f"game {game}", "setting odds=yes", hacker)
        run(deck, f"target Vault secret={secret} {numbers}")
        for line in lines_of(script.format(blanks=blanks)):
            assert deck.run(line)["ok"]
            deck.wait(8, frames=True)
        look_everywhere(deck, PanelUser(deck))
        return list(deck.bus_log)


@pytest.mark.parametrize("game", SECRETS)
@pytest.mark.parametrize("secret", ["yes", "no"])
def test_a_secret_targets_numbers_change_no_byte_sent_to_the_panel(game, secret):
    one, other = (all_that_was_drawn(game, numbers, secret) for numbers in SECRETS[game][1])
    assert (one == other) == (secret == "yes")
