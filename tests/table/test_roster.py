"""A name in the roster is that character, in every game that follows."""

import pytest

from hackdeck.table.table import Table

SCENARIO = 'game = "a5e"\n[[hacker]]\nname = "Ada"\n{}\n[[target]]\nname = "Door"\ndc = 20\n'


@pytest.fixture
def table():
    return played(Table(seed=1), "game a5e", "hacker Ada int=4 bonus=9")


def played(table, *lines):
    for line in lines:
        assert (reply := table.run(line))["ok"], reply
    return table


def bonus_in_play(table):
    """The selected hacker's bonus, from their odds against DC 20."""
    played(table, "target Door dc=20")
    return round(table.run("odds hack")["chance"] * 20) - 1


def bonus_in_roster(table, name="Ada"):
    return bonus_in_play(played(table, "game a5e", f'hacker "{name}"'))


def test_an_automatic_name_is_never_one_from_the_roster(table):
    played(table, "hacker bonus=3", "game a5e", "hacker bonus=7")
    assert (bonus_in_roster(table, "Hacker"), bonus_in_roster(table, "Hacker 2")) == (3, 7)


def test_someone_new_on_the_panel_leaves_the_roster_whole(deck):
    for line in ("game a5e", "hacker bonus=9", "game a5e"):
        deck.run(line)
    for button in ("go", "down", "ok", "go"):
        deck.press(button)
        deck.wait(1)
    assert deck.run("log 1")["log"][0].startswith("Hacker 2 is added")
    assert bonus_in_roster(deck.table, "Hacker") == 9


def test_undo_and_redo_reach_the_roster(table):
    played(table, "hacker Ada bonus=2", "undo")
    number = table.number
    assert bonus_in_roster(table) == 9
    played(table, f"open {number}", "redo")
    assert bonus_in_roster(table) == 2


def test_undoing_a_new_hacker_takes_them_out_of_the_roster_but_not_one_brought_from_it(table):
    played(table, "game a5e", "hacker Ada bonus=1", "hacker Bo bonus=5", "undo", "undo")
    assert (bonus_in_roster(table), bonus_in_roster(table, "Bo")) == (9, 0)


def test_an_old_game_changes_only_the_fields_given_and_undoes_only_its_own(table):
    old = table.number
    played(table, "hacker Ada bonus=8", "game a5e", "hacker Ada bonus=12", f"open {old}")
    played(table, "hacker Ada int=1", "undo", "undo")
    assert bonus_in_roster(table) == 12


def test_renaming_follows_undo_and_never_replaces_another_character(table):
    played(table, "game a5e", "hacker Bo bonus=2")
    assert "roster has another" in table.run("rename Bo to=ada")["error"]
    played(table, "rename Bo to=Cy", "undo")
    assert [bonus_in_roster(table, name) for name in ("Ada", "Bo", "Cy")] == [9, 2, 0]


@pytest.mark.parametrize(("more", "bonus"), [("", 9), ('tools = "kit"', 9), ("int = 1", 0)])
def test_a_scenarios_hacker_comes_from_the_roster_unless_it_has_numbers(
    table, tmp_path, more, bonus
):
    (file := tmp_path / "heist.toml").write_text(SCENARIO.format(more))
    assert bonus_in_play(played(table, f'load "{file}"')) == bonus
    assert bonus_in_roster(table) == 9


def test_changing_a_scenarios_own_hacker_leaves_the_roster_alone(table, tmp_path):
    (file := tmp_path / "heist.toml").write_text(SCENARIO.format("bonus = 2"))
    played(table, f'load "{file}"', "hacker Ada bonus=3", "rename Ada to=Bo")
    assert (bonus_in_roster(table), bonus_in_roster(table, "Bo")) == (9, 0)


def test_the_roster_drops_nobody(table):
    played(table, *(f"hacker H{number}" for number in range(60)))
    assert bonus_in_roster(table) == 9
