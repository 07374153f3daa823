"""The base class of screens, a menu's row, and the interface through which a screen acts."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from hackdeck.config import Model
from hackdeck.rules.dice import Symbols
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.table.choices.forms import Request
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.view import View


class Screen:
    shows_timer = False  # whether the nearest live timer is always drawn in its corner

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, button: str, repeats: int) -> None:
        """Handle a tap, or the `repeats`th repeat of a held `up` or `down`."""

    def holds(self) -> Mapping[str, Callable[[], object]]:
        """What holding a button does here. A tap of such a button counts when it is let go."""
        return {}


class GameScreen(Screen):
    """A screen that stands for the game itself, where holding `back` undoes a step."""

    ui: "Ui"

    def holds(self) -> Mapping[str, Callable[[], object]]:
        return {"back": self.ui.undo}


class Row(NamedTuple):
    """One row of a menu. `go` does the same as `ok` unless it is given."""

    label: str
    ok: Callable[[], object]
    value: str = ""
    go: Callable[[], object] | None = None
    hint: Callable[[], Sequence[tuple[str, str]]] | None = None
    late_value: Callable[[], str] | None = None  # replaces a `value` that is slow to work out
    symbols: Symbols = ()  # drawn in place of a value
    held: Mapping[str, Callable[[], object]] = {}  # what holding each of some buttons does
    held_hint: tuple[str, str] | None = None  # tells of that, once the cursor has rested here


class GmScreens(Protocol):
    """Opens the screens that show secrets, which no other screen can read."""

    def open_form(self, request: Request, title: str, button: str) -> None: ...

    def open_hidden(self) -> None: ...


class Ui(Protocol):
    """All that a screen is given. Nothing in `view` or from `players` is a secret."""

    players: PlayerAccess
    view: View
    gm: GmScreens
    link: str  # what is on the dice port
    pad_digits: str  # the digits typed so far on the dice pad
    pixels_mark: str  # the icon for the Pixels dice, or "none"
    add_ons: list[Row]  # more rows for the main menu
    more_settings: list[Row]
    power_off: Callable[[], None]

    @property
    def model(self) -> Model:
        """The type of panel being driven."""

    def do(self, verb: str, args: Mapping[str, str] = ..., *words: str, game: str = ...) -> bool:
        """Play a command, in a new `game` if one is named, or show why not."""

    def undo(self) -> None:
        """Undo a step, and show the game as that leaves it."""

    def refuse(self, why: str) -> None: ...

    def open(self, screen: Screen) -> None: ...

    def close(self) -> None:
        """Leave the screen on top."""

    def home(self) -> None:
        """Leave every screen, down to the game."""

    def notify(self, text: str) -> None:
        """Show a few lines over the screen for a moment."""

    def redraw(self) -> None:
        """Ask for a new frame, when a screen's content has changed without a press."""
