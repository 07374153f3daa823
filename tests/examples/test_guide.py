"""docs/writing-a-game.md shows the example game as it is, and lists the whole API."""

import re

import pytest

from hackdeck import api
from hackdeck.rules.game import RESERVED
from tests.examples.changed_example import EXAMPLE

GUIDE = (EXAMPLE.parents[1] / "docs/writing-a-game.md").read_text()


def test_the_steps_add_up_to_the_whole_game():
    *steps, _test_file = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    game = (EXAMPLE / "lockpick/__init__.py").read_text()
    assert list(filter(None, "".join(steps).splitlines())) == list(filter(None, game.splitlines()))


@pytest.mark.parametrize(
    "name",
    ["pyproject.toml", "lockpick/scenario.toml", "tests/test_lockpick.py", "tests/lockpick.deck"],
)
def test_each_other_file_is_shown_whole(name):
    assert f"\n{(EXAMPLE / name).read_text()}```" in GUIDE


def test_the_reference_lists_just_the_names_in_the_api():
    tables = re.findall(r"\| Name \| Meaning \|\n((?:\|.*\n)+)", GUIDE)
    cells = (row.split("|")[1] for table in tables for row in table.splitlines())
    assert sorted(re.findall(r"`(\w+)`", " ".join(cells))) == sorted(api.__all__)


def test_the_reference_names_only_what_a_scene_has():
    table = re.search(r"\| `Scene` has \|.*\n((?:\|.*\n)+)", GUIDE)[1]
    names = re.findall(r"`(\w+)`", " ".join(row.split("|")[1] for row in table.splitlines()))
    assert names and not [name for name in names if not hasattr(api.Scene, name)]


def test_the_reference_lists_the_reserved_verbs():
    listed = re.search(r"### Reserved verbs.*?```text(.*?)```", GUIDE, re.DOTALL)[1]
    assert listed.split() == sorted(RESERVED)


def test_the_reference_names_every_hint_and_every_part_of_a_game():
    names = {*api.Hints.__annotations__, *api.Game.__dataclass_fields__} - {"records", "folder"}
    assert not [name for name in names if f"`{name}`" not in GUIDE]
