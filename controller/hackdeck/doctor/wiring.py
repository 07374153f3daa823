"""Checks of the pins and the panel that need nobody watching."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from hackdeck.config import BUTTONS, Config, Pins
from hackdeck.devices.errors import BrokenWritesError, HardwareError
from hackdeck.devices.panel.panel import Panel
from hackdeck.devices.pins.gpio import Gpio
from hackdeck.doctor.findings import Finding, Patient, fault

SWITCHES = (*BUTTONS, "encoder-push")
SETTLE = 0.1


def check_wiring(config: Config, patient: Patient) -> Iterator[Finding]:
    try:
        gpio = Gpio(patient.platform)
    except HardwareError as error:
        yield fault("pins", error)
        yield _check_panel(config, patient, reset=None)
        return
    with closing(gpio):
        devices = yield from _check_pins(config.pins, gpio)
        yield from _check_buttons(config.pins, devices, patient)
        yield _check_panel(config, patient, devices.get("reset"))


def _check_pins(pins: Pins, gpio: Gpio) -> Generator[Finding, None, dict[str, Any]]:
    """Claims each by itself, so that one busy pin does not hide another."""
    devices = {}
    for name, pin in pins.fitted().items():
        try:
            is_output = name in ("buzzer", "lamp", "reset")
            devices[name] = gpio.output(name, pin) if is_output else gpio.switch(name, pin)
        except HardwareError as error:
            yield fault("pins", error)
    if len(devices) == len(pins.fitted()):
        listed = ", ".join(f"{name} {pin}" for name, pin in pins.fitted().items())
        yield Finding("ok", "pins", f"All are free: {listed}.")
    return devices


def _check_buttons(pins: Pins, devices: dict[str, Any], patient: Patient) -> Iterator[Finding]:
    patient.sleep(SETTLE)
    stuck = [name for name in SWITCHES if name in devices and devices[name].is_active]
    for name in stuck:
        yield Finding(
            "FAULT",
            "buttons",
            f"The {name} button (GPIO {pins.fitted()[name]}) is stuck down.",
            "Look for a jammed cap or a short to ground. On a four-legged button use two "
            "opposite corners; on a microswitch use COM and NO, not NC.",
        )
    if not stuck:
        yield Finding("ok", "buttons", "None is stuck.")


def _check_panel(config: Config, patient: Patient, reset: Any) -> Finding:
    with closing(Panel(config.panel, patient.platform, reset, wake=lambda: None)) as panel:
        panel.step(patient.platform.clock())  # finds it, sets it up and sends a blank frame
        if panel.address is None:
            return fault("panel", panel.fault or BrokenWritesError())
        return Finding(
            "ok", "panel", f"Answers at 0x{panel.address:02X} on bus {config.panel.bus}."
        )
