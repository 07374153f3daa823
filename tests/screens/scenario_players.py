"""Players who follow a scenario's plan by the five buttons alone."""

from hackdeck.screens.play.ending import EndingScreen
from hackdeck.screens.play.main_screen import MainScreen
from hackdeck.screens.widgets.menu import TextPages
from tests.scenario_plans import PLANS, Passcode, Seen
from tests.screens.panel_user import PanelUser

MOST_PRESSES = 600


class Players(PanelUser):
    """The players of a scenario that the GM has picked from the menu and handed over."""

    def __init__(self, deck, title):
        super().__init__(deck)
        self.plan, self.opened = PLANS[title], set()
        self.press("go").pick("Scenarios", title)
        assert deck.run("hand-over")["ok"]
        deck.wait(5)  # the banner goes, and leaves the title
        self.press("go")

    def play(self):
        """Follow the plan until the scene ends, and return the ending."""
        while not isinstance(top := self.stack.top, EndingScreen):
            assert self.stack.view.handed_over and self.presses < MOST_PRESSES
            if not isinstance(top, MainScreen):
                self.press("go")  # it reads on, takes the first choice, or declines to spend
            elif unread := [name for name in self.stack.view.files if name not in self.opened]:
                self.opened.add(unread[0])
                self.press("ok").pick(unread[0])
                while isinstance(self.stack.top, TextPages):
                    self.press("ok")
                self.press("back")
            else:
                self.take(self.plan(Seen(self.stack.players)))
        return top.ending

    def take(self, step):
        if isinstance(step, Passcode):
            self.press("ok").pick(step.name)
            for letter in step.answer:
                entry = self.stack.top
                turns = (entry.wheel.index(letter) - entry.place) % len(entry.wheel)
                back = len(entry.wheel) - turns
                self.press("down " * turns if turns <= back else "up " * back).press("ok")
            self.press("go")
        elif step:
            self.press("ok").pick(*step, by="go")
        else:
            self.press("go")
