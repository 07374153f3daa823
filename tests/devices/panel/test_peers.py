"""The benchmark drives displayio properly, and charges it only for what changed."""

import pytest
from PIL import Image

from bench import peers
from hackdeck_sim.panel import Ssd1306
from tests.devices.driven_board import picture

PICTURES = [picture((3, 5, 40, 30)), picture((3, 5, 40, 30), (100, 57, 103, 60))]


class Wired(peers.Tally):
    def __init__(self):
        super().__init__()
        self.chip = Ssd1306()

    def writeto(self, address, buffer, *, start=0, end=None):
        self.chip.receive(bytes(buffer[start:end]))


def test_displayio_draws_each_picture():
    show = peers.displayio(bus := Wired())
    for image in (*PICTURES, Image.new("1", (128, 64))):
        show(image)
        assert bus.chip.image().tobytes() == image.tobytes()


@pytest.mark.filterwarnings("ignore:Image.Image.getdata")
def test_a_small_change_costs_each_driver_what_it_should():
    costs = [peers.cost(each, PICTURES) for each in (peers.hackdeck, peers.displayio, peers.luma)]
    assert [(cost.sent, cost.calls) for cost in costs] == [(7 + 4, 1), (16 + 4, 6), (1034, 2)]
