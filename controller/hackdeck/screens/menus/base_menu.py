"""A menu that stands in for the game's screen, such as the start screen."""

from collections.abc import Sequence

from hackdeck.screens.menus.main_menu import main_menu
from hackdeck.screens.screen import GameScreen
from hackdeck.screens.widgets.menu import Menu


class BaseMenu(Menu, GameScreen):
    """A menu with nothing beneath it to go back to, so `back` opens the main menu."""

    def press(self, button: str, repeats: int) -> None:
        if button == "back":
            self.ui.open(main_menu(self.ui))
        else:
            super().press(button, repeats)

    def hints(self) -> Sequence[tuple[str, str]]:
        return (("OK", "choose"), ("BACK", "menu"))
