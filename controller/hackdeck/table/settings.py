"""The deck's own settings, which outlast any game."""

from dataclasses import dataclass
from typing import Annotated

from hackdeck.rules.fields import Choice, Flag, Number, fields_of
from hackdeck.rules.game import Action

DICE = {"auto": "Auto-detect", "deck": "Deck rolls", "real": "Real dice"}
PANELS = {"config": "As config", "ssd1306": "SSD1306", "ssd1309": "SSD1309", "sh1106": "SH1106"}


@dataclass(frozen=True)
class Settings:
    mute: Annotated[bool, Flag()] = False
    dice: Annotated[str, Choice(DICE)] = "auto"
    odds: Annotated[bool, Flag(label="Show odds")] = False
    brightness: Annotated[int, Number(1, 5)] = 4
    flip: Annotated[bool, Flag(label="Turn 180")] = False
    panel: Annotated[str, Choice(PANELS)] = "config"


SETTING = Action("setting", "Settings", lambda scene, **values: None, fields_of(Settings), "")
