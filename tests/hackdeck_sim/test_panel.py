"""The panel models, against other people's drivers and the command tables."""

import random

import adafruit_ssd1306
import pytest
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image, ImageChops

from hackdeck_sim.bus import SimBus
from hackdeck_sim.clock import VirtualClock
from hackdeck_sim.panel import MODELS, Sh1106, Ssd1306, Ssd1309

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:luma")

PICTURE = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))


def luma_on(panel, driver):
    class Smbus:
        def write_i2c_block_data(self, address, control, data):
            panel.receive(bytes([control, *data]))

    oled = getattr(device, driver)(i2c(bus=Smbus()))
    oled.persist = True
    oled.display(PICTURE)
    return oled


def send(panel, *writes):
    for write in writes:
        panel.receive(bytes.fromhex(write))
    return panel


def shows(panel, image):
    return panel.image().tobytes() == image.tobytes()


@pytest.mark.parametrize("model", MODELS)
def test_lumas_output_decodes_to_its_picture(model):
    panel = MODELS[model]()
    oled = luma_on(panel, model)
    assert shows(panel, PICTURE)
    oled.contrast(33)
    oled.hide()
    assert (panel.contrast, panel.lit, panel.image().getbbox()) == (33, False, None)


def test_adafruits_own_output_decodes_with_its_turn_and_inversion():
    panel = Ssd1306()
    oled = adafruit_ssd1306.SSD1306_I2C(128, 64, SimBus(panel, 0x3C, 100_000, VirtualClock()))
    oled.image(PICTURE)
    oled.show()
    assert shows(panel, PICTURE)
    oled.rotate(False)
    assert shows(panel, PICTURE.transpose(Image.Transpose.FLIP_TOP_BOTTOM))  # until redrawn
    oled.show()
    oled.invert(True)
    assert shows(panel, ImageChops.invert(PICTURE.rotate(180)))


def test_a_driver_that_uses_windows_cannot_draw_on_an_sh1106():
    panel = Sh1106()
    luma_on(panel, "ssd1306")
    assert panel.lit
    assert not shows(panel, PICTURE)


@pytest.mark.parametrize(("mode", "rows"), [("00", ["0502", "0304"]), ("01", ["0503", "0204"])])
def test_a_window_fills_in_the_modes_order_and_wraps(mode, rows):
    panel = send(Ssd1306(), f"00 a1 20{mode} 210a0b 220203", "40 0102030405")
    assert [panel.memory[page][10:12].hex() for page in (2, 3)] == rows


def test_at_a_pages_end_an_ssd1306_wraps_and_an_sh1106_stops():
    assert send(Ssd1306(), "00 a1 b1 0e 17", "40 010203").memory[1][126:].hex() == "0302"
    assert send(Sh1106(), "00 a1 b1 02 18", "40 010203").memory[1][130:].hex() == "0102"


def test_single_commands_and_data_may_share_a_write():
    assert send(Ssd1306(), "80a1 80b2 8005 8010 40 aabb").memory[2][5:7].hex() == "aabb"


def test_a_command_waits_across_writes_for_its_operand():
    assert send(Ssd1306(), "00 81", "00 af").contrast == 0xAF


def test_what_each_model_needs_to_light():
    assert not send(Ssd1306(), "00 af").lit
    assert send(Ssd1306(), "00 8d14 af").lit
    assert send(Sh1106(), "00 af").lit
    assert not send(Sh1106(), "00 ad8a af").lit


def test_the_start_line_rolls_the_picture():
    panel = Ssd1306()
    luma_on(panel, "ssd1306")
    assert shows(send(panel, "00 48"), ImageChops.offset(PICTURE, 0, -8))


def test_an_ssd1309_answers_only_after_a_reset_pulse():
    panel, answers = Ssd1309(), []
    for level in (True, False, True):
        panel.drive_reset(level)
        answers.append(panel.answers)
    assert answers == [False, False, True]
