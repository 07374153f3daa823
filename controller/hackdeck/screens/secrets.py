"""The only screens that show secrets. The GM opens each of them on purpose."""

from collections.abc import Iterator
from functools import partial

from hackdeck.screens.canvas import Canvas
from hackdeck.screens.clockface import next_tick, reading
from hackdeck.screens.form import Form
from hackdeck.screens.menu import Menu
from hackdeck.screens.moves import move_row
from hackdeck.screens.screen import Desk, Row
from hackdeck.table.forms import Request
from hackdeck.table.secrets import Secrets


class SecretScreens:
    def __init__(self, secrets: Secrets, desk: Desk) -> None:
        self._secrets, self._desk = secrets, desk

    def open_form(self, request: Request, title: str, button: str) -> None:
        self._desk.open(Form(self._desk, request, title, button, fill=self._secrets.form))

    def open_hidden_timers(self) -> None:
        self._desk.open(HiddenTimers(self._desk, self._secrets))


class HiddenTimers(Menu):
    """Each timer with its time left, which runs on as it is watched."""

    def __init__(self, desk: Desk, secrets: Secrets) -> None:
        super().__init__(desk, "Hidden timers", self._timer_rows)
        self._secrets = secrets

    def _timer_rows(self) -> Iterator[Row]:
        for timer in self._secrets.hidden_timers():
            time = reading(timer) + "‖" * timer.paused
            yield Row(timer.name, partial(self._open, timer.name), time)

    def _open(self, name: str) -> None:
        moves = partial(self._secrets.menu_of, "timer", name)
        self.desk.open(Menu(self.desk, name, lambda: (move_row(self.desk, m) for m in moves())))

    def draw(self, canvas: Canvas) -> None:
        self.refresh()
        super().draw(canvas)
        for timer in self._secrets.hidden_timers():
            if timer.live and timer.left and not timer.paused:
                canvas.again_at(next_tick(timer, canvas.now))
