"""Our own games pass the kit that any other game runs, with the worked cases in cases/."""

from hackdeck.rules.registry import titles
from hackdeck_sim.kit import GameTests
from tests.walks import WALKS, Referee


class OurGame(GameTests):
    referee = Referee
    secret_choices = ("security", "type", "sensitive", "foreign", "improved")
    secret_facts = ("dc", "difficulty", "pressure", "repair-dc", "amount", "counter-bonus")

    def __init_subclass__(cls):
        cls.walk = WALKS.get(cls.game, "show")
        cls.cases = f"cases/{cls.game}*.deck"


class TestFree(OurGame):
    game = "free"
    test_odds_equal_a_count_of_every_throw = None  # it has no actions
    test_a_secret_targets_numbers_leave_no_trace = None  # it has no targets


class TestA5e(OurGame):
    game = "a5e"
    # Small pools, short alerts and a response, so that many turns end in a lockout.
    tense = 'target Gun dc=5 contested=yes alert="1d2 rounds" response="1 round";' + "".join(
        f"hacker {name}; target Gun; set pool=1;" for name in "ABC"
    )


class TestFallout(OurGame):
    game = "fallout"


class TestFuturePath(OurGame):
    game = "futurepath"


class TestSwn(OurGame):
    game = "swn"


class TestSlicing(OurGame):
    game = "slicing"
    secret_facts = (*OurGame.secret_facts, "pool")

    def outcome(self, facts):
        """Players learn when no security program is left, but not how many there are."""
        return super().outcome(facts) | {"programs": bool(facts["programs"])}


def test_each_of_our_games_runs_the_kit():
    assert {tests.game for tests in OurGame.__subclasses__()} == set(titles())
