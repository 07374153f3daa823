"""Checking that the MQTT broker in the config lets the deck in."""

import threading
from collections.abc import Iterator

from hackdeck.config import MqttConfig
from hackdeck.doctor.findings import Finding

ANSWER_WITHIN = 12.0  # seconds


def check_broker(config: MqttConfig) -> Iterator[Finding]:
    if not config.host:
        return
    try:
        from hackdeck.room.broker import Broker
    except ModuleNotFoundError:
        fix = "In a clone, run: pip install '.[mqtt]'"
        yield Finding("FAULT", "broker", "paho-mqtt is not installed.", fix)
        return
    changed = threading.Event()
    broker = Broker(config, lambda name: None, changed.set, announces=False)
    changed.wait(ANSWER_WITHIN)
    trouble = broker.trouble
    broker.close()
    if trouble:
        fix = "Check that it is running, and the keys under [mqtt] in the config."
        yield Finding("FAULT", "broker", f"{config.host} {trouble}.", fix)
    else:
        yield Finding("ok", "broker", f"{config.host} lets the deck in.")
