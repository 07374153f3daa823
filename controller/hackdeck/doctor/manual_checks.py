"""The checks that need the maker's eyes, ears and fingers."""

from collections.abc import Iterator

import click

from hackdeck.config import BUTTONS, Config, Model
from hackdeck.devices.device_set import Devices
from hackdeck.devices.panel.check_pattern import panel_pattern
from hackdeck.devices.panel.panel import Look
from hackdeck.devices.pins.buttons import ButtonEvent
from hackdeck.doctor.findings import DeckUnderTest, Finding

PRESS_WITHIN = 15
SIGNAL_FOR = 2


def check_pattern(devices: Devices, config: Config, deck: DeckUnderTest) -> Finding:
    configured = config.panel.model
    other: Model = "ssd1306" if configured == "sh1106" else "sh1106"
    if _looks_right(devices, configured, deck):
        return Finding("ok", "pattern", f"The panel works as an {configured.upper()}.")
    if _looks_right(devices, other, deck):
        problem = f"The panel is an {other.upper()}, not an {configured.upper()}."
        fix = f'Pick that type in the deck\'s settings, or put model = "{other}" under [panel].'
        return Finding("FAULT", "pattern", problem, fix)
    fix = "Check that the panel is 128x64 and that its wires are short and firm."
    return Finding("FAULT", "pattern", "The pattern is wrong for every type.", fix)


def walk_through(devices: Devices, config: Config, deck: DeckUnderTest) -> Iterator[Finding]:
    pins = config.pins
    for button in BUTTONS:
        yield Finding("now", "buttons", f"Press {button}.")
        yield _judge_press(button, button, _next_press(devices, deck), config)
    if pins.encoder_push is not None:
        yield Finding("now", "buttons", "Push the knob in.")
        yield _judge_press("encoder-push", "ok", _next_press(devices, deck), config)
    if pins.encoder_a is not None:
        yield Finding("now", "encoder", "Turn the knob one click clockwise.")
        yield _judge_turn(_next_press(devices, deck))
    yield _check_buzzer(devices, pins.buzzer, deck)
    yield _check_lamp(devices, pins.lamp)


def _ask(question: str) -> bool:
    return click.confirm(question, default=None)


def _looks_right(devices: Devices, model: Model, deck: DeckUnderTest) -> bool:
    devices.panel.adjust(Look(model=model))
    devices.panel.show(panel_pattern())
    devices.panel.run_due(deck.platform.clock())
    return _ask(f"As an {model.upper()}: is there a thin line along all four edges, and no noise?")


def _next_press(devices: Devices, deck: DeckUnderTest) -> str | None:
    devices.poll(deck.platform.clock())  # What came before the prompt is no answer to it.
    for now in deck.poll_times(PRESS_WITHIN):
        for event in devices.poll(now):
            if isinstance(event, ButtonEvent) and event.phase == "down":
                return event.button
    return None


def _judge_press(switch: str, wanted: str, pressed: str | None, config: Config) -> Finding:
    pins = config.pins.fitted()
    if pressed == wanted:
        return Finding("ok", "buttons", f"{switch} works.")
    if pressed is None:
        fix = f"Wire one leg to GPIO {pins[switch]} and the other to ground."
        return Finding("FAULT", "buttons", f"No press of {switch} arrived.", fix)
    fix = f"Move its wire from GPIO {pins[pressed]} to GPIO {pins[switch]}, or change [pins]."
    return Finding("FAULT", "buttons", f"The {switch} button is wired as {pressed}.", fix)


def _judge_turn(acted_as: str | None) -> Finding:
    if acted_as == "down":
        return Finding("ok", "encoder", "The knob works.")
    if acted_as == "up":
        fix = "Swap encoder-a and encoder-b under [pins]."
        return Finding("FAULT", "encoder", "The knob turns backwards.", fix)
    fix = "Wire its outer legs to the encoder-a and encoder-b pins, and the middle one to ground."
    return Finding("FAULT", "encoder", "No turn arrived.", fix)


def _check_buzzer(devices: Devices, pin: int | None, deck: DeckUnderTest) -> Finding:
    if pin is None:
        return Finding("skip", "buzzer", "None is fitted.")
    devices.buzzer_and_lamp.play("granted", deck.platform.clock())
    for now in deck.poll_times(SIGNAL_FOR):
        devices.poll(now)
    if _ask("Did the buzzer play a rising tune?"):
        return Finding("ok", "buzzer", "It plays.")
    fix = f"Wire a passive buzzer between GPIO {pin} and ground. An active one has only one note."
    return Finding("FAULT", "buzzer", "No tune was heard.", fix)


def _check_lamp(devices: Devices, pin: int | None) -> Finding:
    if pin is None:
        return Finding("skip", "lamp", "None is fitted.")
    devices.buzzer_and_lamp.glow(True)
    if _ask("Is the lamp lit?"):
        return Finding("ok", "lamp", "It lights.")
    fix = f"Wire GPIO {pin} through a resistor to the LED's long leg, and its short leg to ground."
    return Finding("FAULT", "lamp", "The lamp stays dark.", fix)
