"""Checks of the pins and the panel that need nobody watching."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from hackdeck.config import BUTTONS, Config, Pins
from hackdeck.devices.errors import BrokenWritesError, HardwareError
from hackdeck.devices.panel.panel import Panel
from hackdeck.devices.pins.gpio import Gpio
from hackdeck.doctor.findings import DeckUnderTest, Finding, fault

SWITCHES = (*BUTTONS, "encoder-push")
PULL_UP_SECONDS = 0.1
PANEL_WITHIN = 5
_STUCK_FIX = (
    "Look for a jammed cap or a short to ground. On a four-legged button use two "
    "opposite corners; on a microswitch use COM and NO, not NC."
)


def check_wiring(config: Config, deck: DeckUnderTest) -> Iterator[Finding]:
    try:
        gpio = Gpio(deck.platform)
    except HardwareError as error:
        yield fault("pins", error)
        yield _check_panel(config, deck, reset=None)
        return
    with closing(gpio):
        devices = yield from _check_pins(config.pins, gpio)
        yield from _check_buttons(config.pins, devices, deck)
        yield _check_panel(config, deck, devices.get("reset"))


def _check_pins(pins: Pins, gpio: Gpio) -> Generator[Finding, None, dict[str, Any]]:
    """Claim each pin by itself, so that one busy pin does not hide another."""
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


def _check_buttons(pins: Pins, devices: dict[str, Any], deck: DeckUnderTest) -> Iterator[Finding]:
    deck.sleep(PULL_UP_SECONDS)
    stuck = [name for name in SWITCHES if name in devices and devices[name].is_active]
    for name in stuck:
        problem = f"The {name} button (GPIO {pins.fitted()[name]}) is stuck down."
        yield Finding("FAULT", "buttons", problem, _STUCK_FIX)
    if not stuck:
        yield Finding("ok", "buttons", "None is stuck.")


def await_panel(panel: Panel, deck: DeckUnderTest) -> bool:
    """Look for the panel as the daemon does, and return whether it answers."""
    for _ in deck.poll_times(PANEL_WITHIN):
        panel.connect()
        if panel.address or panel.fault:
            break
    return panel.address is not None


def _check_panel(config: Config, deck: DeckUnderTest, reset: Any) -> Finding:
    with closing(Panel(config.panel, deck.platform, reset, wake=lambda: None)) as panel:
        if await_panel(panel, deck):
            panel.run_due(deck.platform.clock())  # sets it up and sends a blank frame
        if panel.address is None:
            return fault("panel", panel.fault or BrokenWritesError())
        where = f"0x{panel.address:02X} on bus {config.panel.bus}"
        return Finding("ok", "panel", f"Answers at {where}.")
