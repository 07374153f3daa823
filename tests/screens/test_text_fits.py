"""No text on the panel is cut off or drawn over in any shipped scenario."""

import pytest

from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.text import BODY, clipped
from hackdeck.screens.play.main_screen import MainScreen
from hackdeck.screens.widgets.menu import Menu
from hackdeck_sim import Deck
from tests.scenario_plans import PLANS
from tests.screens.play.test_scenarios import SEEDS
from tests.screens.scenario_players import Players
from tests.screens.text_faults import TextWatch


class Lookers(Players):
    """Before each move they draw every item, every page of the foot and every row of the menu."""

    def take(self, step):
        stack, main = self.stack, self.stack.top
        assert isinstance(main, MainScreen)
        for item in stack.view.items:
            (other := MainScreen(stack)).turn_to(item.gauge.label)
            other.draw(Canvas(0))
        for seconds in range(0, 60, 3):
            main.draw(Canvas(seconds))
        main.press("ok", 0)
        self.draw_rows(menu := stack.top)
        for row in menu.rows:
            if row.hint and row.hint()[0] == ("OK", "list"):
                row.ok()
                self.draw_rows(stack.top)
                stack.close()
        stack.close()
        super().take(step)

    def draw_rows(self, menu: Menu):
        for place in range(len(menu.rows)):
            menu.cursor = place
            menu.draw(Canvas(0))


@pytest.mark.parametrize("title", PLANS)
def test_no_text_is_cut_off_or_drawn_over(title, monkeypatch):
    watch = TextWatch(monkeypatch)
    for seed in SEEDS[title]:
        with Deck(seed) as deck:
            deck.run("setting odds=yes")
            players = Lookers(deck, title)
            players.play()
            players.press("go go go")
    assert not watch.faults, "\n".join(sorted(watch.faults))


def test_the_watch_finds_each_kind_of_fault(monkeypatch):
    watch, canvas = TextWatch(monkeypatch), Canvas(0)
    canvas.text(clipped("Fragments", 5), 0, 0)
    canvas.text("Too far", 100, 20, BODY)
    canvas.text("Under", 0, 40)
    canvas.text("Over", 2, 42)
    assert watch.faults == {"cut short: Frag…", "past the edge: Too far", "overlap: Under / Over"}
