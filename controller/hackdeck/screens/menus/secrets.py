"""The only screens that show secrets. Each first warns the GM to turn the panel away."""

from collections.abc import Callable, Iterator
from functools import partial

from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.time_digits import next_tick, time_text
from hackdeck.screens.menus.countdowns import in_brief
from hackdeck.screens.menus.moves import open_item
from hackdeck.screens.menus.secret_ahead import SecretAhead
from hackdeck.screens.screen import Row, Screen, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu
from hackdeck.table.choices.forms import Request
from hackdeck.table.gm_access import GmAccess


class SecretScreens:
    def __init__(self, secrets: GmAccess, ui: Ui) -> None:
        self._secrets, self._ui = secrets, ui

    def open_form(self, request: Request, title: str, button: str) -> None:
        form = partial(FormScreen, self._ui, request, title, button, fill=self._secrets.form)
        self._open(form, warn=self._secrets.shows_secret(request))

    def open_hidden(self) -> None:
        self._open(partial(HiddenThings, self._ui, self._secrets), warn=True)

    def _open(self, screen: Callable[[], Screen], warn: bool) -> None:
        if self._ui.view.handed_over:
            self._ui.refuse("only the GM can do that")
        else:
            self._ui.open(SecretAhead(self._ui, screen) if warn else screen())


class HiddenThings(Menu):
    """Lists the hidden timers and trackers as they stand, and all that waits to be unveiled."""

    def __init__(self, ui: Ui, secrets: GmAccess) -> None:
        super().__init__(ui, "Hidden things", self._hidden_rows)
        self._secrets = secrets

    def _hidden_rows(self) -> Iterator[Row]:
        def row(verb: str, name: str, value: str) -> Row:
            return Row(name, partial(open_item, self.ui, verb, name, self._secrets.menu_of), value)

        for timer in self._secrets.hidden_timers():
            yield row("timer", timer.name, time_text(timer) + "‖" * timer.paused)
        for item in self._secrets.hidden_trackers():
            yield row(item.verb, item.gauge.label, in_brief(item))
        for verb, name in self._secrets.waiting():
            yield row(verb, name, "later")

    def draw(self, canvas: Canvas) -> None:
        self.refresh()
        super().draw(canvas)
        for timer in self._secrets.hidden_timers():
            if timer.live and timer.left and not timer.paused:
                canvas.again_at(next_tick(timer, canvas.now))
