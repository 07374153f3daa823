import fcntl

from hackdeck.devices.panel.adafruit_driver import Oled
from hackdeck.devices.panel.i2c import LinuxBus


def test_the_address_is_chosen_once_and_each_write_goes_out_whole(tmp_path, monkeypatch):
    device, requests = tmp_path / "i2c-1", []
    device.touch()
    monkeypatch.setattr(fcntl, "ioctl", lambda file, *request: requests.append(request))
    bus = LinuxBus(1, str(tmp_path))
    oled = Oled(bus, 0x3D)
    oled.command(oled.dimming(7))
    oled.send([b"\x40\x01\x02"], halted=lambda: False)
    bus.close()
    assert requests == [(0x0703, 0x3D)]
    assert device.read_bytes() == b"\x00\x81\x07\x40\x01\x02"
