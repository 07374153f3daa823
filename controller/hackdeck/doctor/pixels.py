"""The check of Bluetooth, and of a Pixels die."""

from collections.abc import Iterator
from contextlib import closing

from hackdeck.devices.pixels.pixels_dice import PixelsDice
from hackdeck.devices.pixels.scanner import NoBlueZError
from hackdeck.doctor.findings import DeckUnderTest, Finding, fault

START_SECONDS, LISTEN_SECONDS = 30, 15
_UNHEARD = (
    "Charge the die, take it out of its case, and roll it near the deck. Close the Pixels app and "
    "any other that uses the die, since a die that is connected to something does not advertise."
)


def check_pixels(deck: DeckUnderTest, *, with_die: bool) -> Iterator[Finding]:
    """A deck needs no Bluetooth, so its lack is a fault only when a die is to be tried."""
    platform = deck.platform
    with closing(PixelsDice(platform.bluetooth, platform.clock, lambda: None)) as pixels:
        pixels.listen((), to_all=True)
        answered = any(pixels.scanning or pixels.fault for _ in deck.poll_times(START_SECONDS))
        error = pixels.fault if answered else NoBlueZError()
        if error and with_die:
            yield fault("pixels", error)
        elif error:
            yield Finding("skip", "pixels", f"{error.problem} Only Pixels dice need it.", error.fix)
        elif with_die:
            yield Finding("now", "pixels", f"Roll a Pixels die within {LISTEN_SECONDS} seconds.")
            yield _listen(pixels, deck)
        else:
            yield Finding("ok", "pixels", "Bluetooth can scan for Pixels dice.")


def _listen(pixels: PixelsDice, deck: DeckUnderTest) -> Finding:
    for now in deck.poll_times(LISTEN_SECONDS):
        for die, face, *_ in pixels.take(now):
            return Finding("ok", "pixels", f"The {die.kind} called {die.name} rolled {face}.")
    if pixels.fault:
        return fault("pixels", pixels.fault)
    return Finding("FAULT", "pixels", "No die was heard to roll.", _UNHEARD)
