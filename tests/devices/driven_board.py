"""The production drivers on a simulated board, with the least loop that drives them."""

from PIL import Image, ImageDraw

from hackdeck.config import Config
from hackdeck.devices.device_set import Devices
from hackdeck.devices.panel.panel import Look
from hackdeck.devices.worker import earliest
from hackdeck_sim.board import Board
from hackdeck_sim.clock import VirtualClock


class Bench:
    def __init__(self, config=None, before=lambda board: None, **board):
        self.clock = VirtualClock()
        self.board = Board(config or Config(), self.clock, **board)
        self.wakes = 0
        self.events = []
        before(self.board)
        self.devices = Devices(self.board.config, self.board.platform, self._wake)
        self.devices.panel.adjust(Look(model=board.get("model", "ssd1306")))
        self.devices.port.run_due(0)  # it wakes the loop once, to say that no reader is plugged in
        self.wakes = 0
        self.bus, self.panel = self.board.bus, self.devices.panel

    def _wake(self):
        self.wakes += 1

    def wait(self, seconds):
        end = self.clock.now + seconds
        while True:
            self.events += self.devices.poll(self.clock.now)
            due = earliest(self.board.run_workers(self.devices), self.devices.deadline())
            if self.clock.now == end:
                return
            self.clock.now = earliest(due, end)

    def show(self, image, seconds=0.2):
        """The writes that it took."""
        self.bus.log.clear()
        self.panel.show(image)
        self.wait(seconds)
        return list(self.bus.log)

    def shows(self, image):
        return self.board.panel.image().tobytes() == image.tobytes()


def picture(*boxes):
    image = Image.new("1", (128, 64))
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box, fill=255)
    return image
