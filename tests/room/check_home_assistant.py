"""Home Assistant itself finds the deck and follows a scene. `make test-home-assistant` runs it."""

import json
import os
import subprocess
import threading
from pathlib import Path

from tests.firmware.pico import until
from tests.room.mosquitto import HOST, PASSWORD, USER

POOL, TIMER, STATUS = (f"sensor.hackdeck_{name}" for name in ("pool", "timer", "status"))


def test_it_finds_the_deck_with_no_yaml(room, mosquitto, tmp_path):
    program = Path(__file__).with_name("inside_home_assistant.py")
    broker = [HOST, str(mosquitto.port), USER, PASSWORD]
    command = [os.environ["HOME_ASSISTANT_PYTHON"], "-I", program, tmp_path, *broker]
    states, attributes, log = {}, {}, tmp_path / "log"

    (tmp_path / "configuration.yaml").touch()

    def follow():
        for entity, state, more in map(json.loads, hass.stdout):
            states[entity], attributes[entity] = state, more

    def shows(pool, timer, status):
        return [states.get(one) for one in (POOL, TIMER, STATUS)] == [pool, timer, status]

    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as hass,
    ):
        try:
            threading.Thread(target=follow, daemon=True).start()
            until(lambda: hass.poll() is not None or shows("unknown", "unknown", "Idle"), 60)
            assert hass.poll() is None, log.read_text()
            room.play('pool "{{ doom }}" size=5; timer Bomb length=90s', wait=10)
            until(lambda: shows("5", "80", "Playing"))
            assert (attributes[POOL]["name"], attributes[TIMER]["name"]) == ("{{ doom }}", "Bomb")
            for line, kind in (("signal fog", "signal"), ("finish won", "won")):
                room.play(line, wait=5)
                until(lambda kind=kind: attributes["event.hackdeck_event"]["event_type"] == kind)
            room.in_step = False
            room.close()
            until(lambda: shows(*["unavailable"] * 3))
        finally:
            hass.kill()
    assert "homeassistant.components.mqtt" not in log.read_text()
