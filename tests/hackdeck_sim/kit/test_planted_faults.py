"""Each check of the kit catches a fault that is planted in the example game, and explains it."""

import re

import pytest

from tests.examples.changed_example import ChangedExample

PICK = '    margin = roll_margin(scene, "picks")\n'
RAKE = "    left = pins_left(scene)\n"
TURN = "    used: bool = False\n"
USE_TURN = "TURN.update(scene, used=True"
WRONG_MARKS = ("marks=(lock.dc + needed,)", "marks=()")
CRASH = (RAKE, f"{RAKE}    left //= 0\n")
COUNTER = ("PROGRESS = ", "TRIES = []\nPROGRESS = ")
# For each fault: the test that must catch it, words that it must say, and the changes to make.
FAULTS = {
    "wrong marks": ("odds_equal", "marks= must list every total", WRONG_MARKS),
    "a secret DC in the log": ("secret_targets", "DC 11", (", secret_dc=lock.secret", "")),
    "a secret in a gauge": ("secret_targets", "limit", ("done) if lock.secret", "done) if False")),
    "a hidden timer in the overview": (
        "hidden_timers",
        "view.status",
        ('Overview("Locked"', 'Overview(f"{len(timers.every(scene))} timers"'),
    ),
    "state outside records": (
        "all_state",
        "keep all that it knows in records",
        COUNTER,
        (PICK, f'{PICK}    TRIES.append(1)\n    scene.note(f"Try {{len(TRIES)}}")\n'),
    ),
    "chance outside the deck": (
        "all_state",
        "get chance only from scene.roll",
        (PICK, PICK.replace(")", ') + __import__("random").randint(-9, 9)')),
    ),
    "a fact that asking for odds changes": (
        "nothing_crashes",
        "changed the game",
        COUNTER,
        (RAKE, f"{RAKE}    TRIES.append(1)\n"),
        ("get=lambda scene: not pins_left(scene)", "get=lambda scene: len(TRIES) % 2 == 1"),
    ),
    "a record that is changed in place": (
        "undo_and_redo",
        "Undo did not take back",
        ("scene.drop(Turn, burglar.id)", "scene.state.get(Turn, {}).pop((burglar.id,), None)"),
    ),
    "a field that cannot be saved": (
        "save_reopens",
        "range",
        (TURN, f"{TURN}    tried: range | None = None\n"),
        (USE_TURN, f"{USE_TURN}, tried=range(3)"),
    ),
    "a field that comes back different": (
        "save_reopens",
        "tried: [1] against (1,)",
        (TURN, f"{TURN}    tried: tuple[int, ...] = ()\n"),
        (USE_TURN, f"{USE_TURN}, tried=[1]"),
    ),
    "the wrong hacker's turn ends": (
        "ending_each_turn",
        "the hacker that it is given",
        ("scene.drop(Turn, burglar.id)", "TURN.update(scene, used=False)"),
    ),
    "a row that crashes": ("every_row", "ZeroDivisionError", CRASH),
    "a refusal after the roll": (
        "every_row",
        "too late",
        (PICK, f'{PICK}    if gently:\n        raise Refusal("too late")\n'),
    ),
    "a wrong ruling": ("worked_case", "pins-set is 1, not 2", ("margin >= 3", "margin >= 4")),
    "a misspelt scenario": ("scenario_file", 'did you mean "pins"', ("pins = 5", "pinz = 5")),
    "a game that does not load": (
        "worked_case",
        "round_seconds must be",
        ("s=10", "s=0"),
    ),
}


def failure(example, test):
    output = example.run("pytest", "-x", "-q", "-rN", "--show-capture=no", "-k", test, "tests")
    assert re.search(r"\b1 (failed|error)", output), output
    return output


@pytest.mark.parametrize("fault", FAULTS)
def test_the_fault_is_caught_and_explained(fault, tmp_path):
    test, words, *changes = FAULTS[fault]
    assert words in failure(ChangedExample(tmp_path / "game", *changes), test)


def reproduced(example, report):
    seed, lines = re.search(r"play --seed (\d+)`:\n((?:    .*\n)+)", report).groups()
    return example.run("hackdeck", "play", "--seed", seed, lines=lines)


def test_the_lines_in_a_report_give_the_wrong_odds_again(tmp_path):
    example = ChangedExample(tmp_path / "game", WRONG_MARKS)
    report = failure(example, "odds_equal")
    wrong = re.search(r"gives ([\d.]+%), but", report)[1]
    assert reproduced(example, report).endswith(f"chance {wrong}\n")


def test_the_presses_in_a_report_reach_the_row_that_crashes(tmp_path):
    example = ChangedExample(tmp_path / "game", (PICK, f"{PICK}    margin //= not gently\n"))
    report = failure(example, "every_row")
    assert "# The cursor is on: " in report
    assert "ZeroDivisionError" in reproduced(example, report)
