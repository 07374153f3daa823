import fcntl
import os

import pytest

from hackdeck.devices.panel.adafruit_driver import Oled
from hackdeck.devices.panel.i2c import LinuxBus


def test_the_address_is_chosen_once_and_each_write_goes_out_whole(tmp_path, monkeypatch):
    device, requests = tmp_path / "i2c-1", []
    device.touch()
    monkeypatch.setattr(fcntl, "ioctl", lambda file, *request: requests.append(request))
    bus = LinuxBus(1, str(tmp_path))
    oled = Oled(bus, 0x3D)
    oled.command(oled.dimming(7))
    oled.send([b"\x40\x01\x02"])
    bus.close()
    assert requests == [(0x0703, 0x3D)]
    assert device.read_bytes() == b"\x00\x81\x07\xd9\x11\xdb\x20\x40\x01\x02"


@pytest.fixture
def bus(tmp_path, monkeypatch):
    (tmp_path / "i2c-1").touch()
    monkeypatch.setattr(fcntl, "ioctl", lambda *request: None)
    bus = LinuxBus(1, str(tmp_path))
    yield bus
    bus.close()


def test_a_frame_is_one_system_call_with_a_buffer_for_each_write(bus, monkeypatch):
    calls, writev, frame = [], os.writev, [b"\x00\xb0", b"\x40\x01", b"\x00\xb1", b"\x40\x02"]
    monkeypatch.setattr(os, "writev", lambda file, each: calls.append(each) or writev(file, each))
    Oled(bus, 0x3C).send(frame)
    assert calls == [frame]


def test_a_frame_that_the_kernel_cuts_short_is_an_error(bus, monkeypatch):
    monkeypatch.setattr(os, "writev", lambda file, writes: len(writes[0]))
    with pytest.raises(OSError, match="broke off"):
        bus.write_each(0x3C, [b"\x00\xb0", b"\x40\x01"])
