"""The class that a game's test file inherits. docs/writing-a-game.md shows how."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import pytest

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import game_named
from hackdeck_sim.kit import cases, history, odds, panel_rows, secrecy, turns
from hackdeck_sim.kit.referee import Referee
from hackdeck_sim.kit.reports import RecordedDeck, lines_of, reported


def _seeds(usual: int) -> pytest.MarkDecorator:
    """Each seed is one game of random play. HACKDECK_SEEDS sets how many each test plays."""
    return pytest.mark.parametrize("seed", range(int(os.environ.get("HACKDECK_SEEDS", usual))))


class GameTests:
    """Inherit this in a class whose name begins with `Test`, and set `game`.

    The other attributes are optional. Lines in them are parted by semicolons or line breaks.
    """

    game: str  # the name of its entry point
    cases = "**/*.deck"  # its worked cases, from the folder of the test file
    walk = ""  # the menus and the odds are tried after each of these lines
    tense = ""  # lines after which ending a turn has consequences
    secret_choices: Collection[str] = ()  # what a secret target hides besides its numbers
    public_numbers: Collection[str] = ()  # the numbers that even a secret target shows
    secret_facts: Collection[str] = ()  # the facts that follow from a target's secrets alone
    referee = Referee

    def outcome(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """The facts that players may learn by playing against a secret target."""
        return {name: value for name, value in facts.items() if name not in self.secret_facts}

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "case" in metafunc.fixturenames:
            paths = sorted(metafunc.definition.path.parent.glob(self.cases))
            metafunc.parametrize("case", cases.cases(*paths))

    @pytest.fixture(autouse=True)
    def _game_loads(self) -> None:
        try:
            game_named(self.game)
        except Refusal as why:
            hint = "pip must have installed it, with an entry point in the group hackdeck.games"
            raise pytest.fail.Exception(f"{why}\n({hint})", pytrace=False) from None

    def test_worked_case(self, case: str) -> None:
        with RecordedDeck(1) as deck, reported(deck):
            cases.play(deck.run, case)

    def test_each_scenario_file_loads(self) -> None:
        folder = game_named(self.game).folder
        for path in sorted(folder.glob("*.toml")) if folder else ():
            with RecordedDeck(1) as deck, reported(deck):
                cases.play(deck.run, f'load "{path}"\nwait 5s')
                assert deck.session.game == self.game, f"{path.name} is for another game"

    def test_odds_equal_a_count_of_every_throw(self) -> None:
        if not odds.check_odds(self.game, lines_of(self.walk)):
            pytest.skip("no action has odds with few enough throws to count")

    @_seeds(4)
    def test_nothing_crashes_and_a_refusal_changes_nothing(self, seed: int) -> None:
        history.check_refusals(self.game, seed)

    @_seeds(4)
    def test_undo_and_redo_restore_exactly(self, seed: int) -> None:
        history.check_undo(self.game, seed)

    @_seeds(2)
    def test_all_state_is_in_records(self, seed: int) -> None:
        history.check_replay(self.game, seed)

    @_seeds(4)
    def test_a_save_reopens_equal(self, seed: int, tmp_path: Path) -> None:
        history.check_saves(self.game, seed, tmp_path)

    @_seeds(6)
    def test_ending_each_turn_equals_ending_the_round(self, seed: int) -> None:
        turns.check_turns(self.game, seed, lines_of(self.tense))

    @_seeds(2)
    def test_hidden_timers_and_the_gms_own_lines_leave_no_trace(self, seed: int) -> None:
        secrecy.check_hidden_timers(self.game, seed)

    @_seeds(2)
    def test_a_secret_targets_numbers_leave_no_trace(self, seed: int) -> None:
        if not game_named(self.game).target:
            pytest.skip("the game has no targets")
        secrets = secrecy.Secrets(self.secret_choices, self.public_numbers, self.outcome)
        secrecy.check_secret_target(self.game, seed, secrets)

    @pytest.mark.parametrize("dice", ["deck", "real"])
    def test_every_row_does_what_it_says(self, dice: str, monkeypatch: pytest.MonkeyPatch) -> None:
        with RecordedDeck(1) as deck, reported(deck):
            walker = panel_rows.Walker(deck, self.referee(deck.session, monkeypatch), monkeypatch)
            walker.check_rows(self.game, dice, lines_of(self.walk))
