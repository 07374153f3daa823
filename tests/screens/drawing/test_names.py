"""Names in other scripts, from where they are typed to the panel and the saved game."""

from unicodedata import normalize

import pytest

from hackdeck.rules.words import slug
from hackdeck.screens.drawing.text import BODY
from hackdeck_sim import Deck
from tests.screens.panel_user import PanelUser, shows

# Each pair differs by one letter or one mark.
PAIRS = [("张伟", "张薇"), ("ガード", "カード"), ("김민준", "김민주"), ("Hồng", "Hông")]


def run(deck, *lines):
    for line in lines:
        assert (reply := deck.run(line))["ok"], reply


@pytest.mark.parametrize("pair", PAIRS)
def test_names_stay_apart_and_are_saved(pair, tmp_path):
    first, second = pair
    assert slug(first) != slug(second)
    with Deck(1, tmp_path) as deck:
        run(deck, f"clock {first} size=6", f"clock {second} size=8")
        run(deck, f"tick {normalize('NFD', second)}")
    with Deck(1, tmp_path) as deck:
        deck.wait(1)
        run(deck, "continue", f"tick {second}")
        gauges = [item.gauge for item in PanelUser(deck).stack.view.items]
        assert {gauge.label: gauge.value for gauge in gauges} == {first: 0, second: 2}


@pytest.mark.parametrize("pair", PAIRS)
def test_a_scenarios_names_are_in_the_menu(pair, deck, tmp_path):
    path = tmp_path / "金库.toml"
    hackers = "".join(f'[[hacker]]\nname = "{normalize("NFD", name)}"\n' for name in pair)
    path.write_text(f'game = "a5e"\ntitle = "银行金库"\n{hackers}[[target]]\nname = "门"', "utf-8")
    run(deck, f'load "{path}"')
    assert shows(deck, "银行金库")
    user = PanelUser(deck).press("go ok").pick("Hackers")
    for name in pair:
        user.reach(name)
        assert shows(deck, name, BODY)


def test_a_long_wide_name_leaves_its_rows_value_whole(deck, user):
    run(deck, f"clock {'警报' * 12} size=8 filled=3", "clock Alarm")
    user.press("ok").reach("警报")
    assert shows(deck, "3/8", BODY)
