"""A name in the roster is that character, in every game that follows."""

import pytest

from hackdeck.table.session import Session

SCENARIO = 'game = "a5e"\n[[hacker]]\nname = "Ada"\n{}\n[[target]]\nname = "Door"\ndc = 20\n'


@pytest.fixture
def session():
    return played(Session(seed=1), "game a5e", "hacker Ada int=4 bonus=9")


def played(session, *lines):
    for line in lines:
        assert (reply := session.run(line))["ok"], reply
    return session


def bonus_in_play(session):
    """The selected hacker's bonus, from their odds against DC 20."""
    played(session, "target Door dc=20")
    return round(session.run("odds hack")["chance"] * 20) - 1


def bonus_in_roster(session, name="Ada"):
    return bonus_in_play(played(session, "game a5e", f'hacker "{name}"'))


def test_an_automatic_name_is_never_one_from_the_roster(session):
    played(session, "hacker bonus=3", "game a5e", "hacker bonus=7")
    assert (bonus_in_roster(session, "Hacker"), bonus_in_roster(session, "Red hacker")) == (3, 7)


def test_someone_new_on_the_panel_leaves_the_roster_whole(deck):
    for line in ("game a5e", "hacker bonus=9", "game a5e"):
        deck.run(line)
    for button in ("go", "down", "ok", "go"):
        deck.press(button)
        deck.wait(1)
    assert deck.run("log 1")["log"][0].startswith("Red hacker is added")
    assert bonus_in_roster(deck.session, "Hacker") == 9


def test_undo_and_redo_reach_the_roster(session):
    played(session, "hacker Ada bonus=2", "undo")
    number = session.number
    assert bonus_in_roster(session) == 9
    played(session, f"open {number}", "redo")
    assert bonus_in_roster(session) == 2


def test_undoing_a_new_hacker_takes_them_out_of_the_roster_but_not_one_brought_from_it(session):
    played(session, "game a5e", "hacker Ada bonus=1", "hacker Bo bonus=5", "undo", "undo")
    assert (bonus_in_roster(session), bonus_in_roster(session, "Bo")) == (9, 0)


def test_an_old_game_changes_only_the_fields_given_and_undoes_only_its_own(session):
    old = session.number
    played(session, "hacker Ada bonus=8", "game a5e", "hacker Ada bonus=12", f"open {old}")
    played(session, "hacker Ada int=1", "undo", "undo")
    assert bonus_in_roster(session) == 12


def test_renaming_follows_undo_and_never_replaces_another_character(session):
    played(session, "game a5e", "hacker Bo bonus=2")
    assert "roster has another" in session.run("rename Bo to=ada")["error"]
    played(session, "rename Bo to=Cy", "undo")
    assert [bonus_in_roster(session, name) for name in ("Ada", "Bo", "Cy")] == [9, 2, 0]


@pytest.mark.parametrize(("more", "bonus"), [("", 9), ('tools = "kit"', 9), ("int = 1", 0)])
def test_a_scenarios_hacker_comes_from_the_roster_unless_it_has_numbers(
    session, tmp_path, more, bonus
):
    (file := tmp_path / "heist.toml").write_text(SCENARIO.format(more))
    assert bonus_in_play(played(session, f'load "{file}"')) == bonus
    assert bonus_in_roster(session) == 9


def test_changing_a_scenarios_own_hacker_leaves_the_roster_alone(session, tmp_path):
    (file := tmp_path / "heist.toml").write_text(SCENARIO.format("bonus = 2"))
    played(session, f'load "{file}"', "hacker Ada bonus=3", "rename Ada to=Bo")
    assert (bonus_in_roster(session), bonus_in_roster(session, "Bo")) == (9, 0)


def test_the_roster_drops_nobody(session):
    played(session, *(f"hacker H{number}" for number in range(60)))
    assert bonus_in_roster(session) == 9
