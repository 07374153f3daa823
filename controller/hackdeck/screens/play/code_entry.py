"""Entering a passcode with the five buttons."""

from string import ascii_uppercase, digits

from hackdeck.screens.screen import Ui
from hackdeck.screens.widgets.text_entry import TextEntry

LONGEST_CODE = 40


class CodeEntry(TextEntry):
    """Every code gets the same wheel and the same room, so neither tells of its answer."""

    wheel, sends, shows_timer = digits + ascii_uppercase, "try", True

    def __init__(self, ui: Ui, name: str) -> None:
        def enter(answer: str) -> None:
            if ui.do("enter", {"name": name, "answer": answer}):
                ui.home()

        super().__init__(ui, name, LONGEST_CODE, enter)
