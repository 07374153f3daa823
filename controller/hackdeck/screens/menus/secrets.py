"""The only screens that show secrets. The GM opens each of them on purpose."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.screens.drawing.time_digits import next_tick, time_text
from hackdeck.screens.menus.moves import open_item
from hackdeck.screens.screen import Row, Ui
from hackdeck.screens.widgets.form import FormScreen
from hackdeck.screens.widgets.menu import Menu
from hackdeck.table.choices.forms import Request
from hackdeck.table.gm_access import GmAccess


class SecretScreens:
    def __init__(self, secrets: GmAccess, ui: Ui) -> None:
        self._secrets, self._ui = secrets, ui

    def open_form(self, request: Request, title: str, button: str) -> None:
        self._ui.open(FormScreen(self._ui, request, title, button, fill=self._secrets.form))

    def open_hidden_timers(self) -> None:
        self._ui.open(HiddenTimers(self._ui, self._secrets))


class HiddenTimers(Menu):
    """Lists each hidden timer with its time left, which keeps counting down."""

    def __init__(self, ui: Ui, secrets: GmAccess) -> None:
        super().__init__(ui, "Hidden timers", self._timer_rows)
        self._secrets = secrets

    def _timer_rows(self) -> Iterator[Row]:
        for timer in self._secrets.hidden_timers():
            open_it = partial(open_item, self.ui, "timer", timer.name, self._secrets.menu_of)
            yield Row(timer.name, open_it, time_text(timer) + "‖" * timer.paused)

    def draw(self, canvas: Canvas) -> None:
        self.refresh()
        super().draw(canvas)
        for timer in self._secrets.hidden_timers():
            if timer.live and timer.left and not timer.paused:
                canvas.again_at(next_tick(timer, canvas.now))
