"""Running the checks in turn, leaving out those that an earlier fault makes pointless."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from hackdeck.config import Config, ConfigError, default_config_file, load_config
from hackdeck.devices.device_set import Devices
from hackdeck.doctor.broker import check_broker
from hackdeck.doctor.dice import check_dice
from hackdeck.doctor.findings import DeckUnderTest, Finding
from hackdeck.doctor.host import check_data_folder, check_games
from hackdeck.doctor.manual_checks import check_pattern, walk_through
from hackdeck.doctor.pixels import check_pixels
from hackdeck.doctor.running_daemon import check_daemon
from hackdeck.doctor.wiring import await_panel, check_wiring


def run_checks(
    deck: DeckUnderTest, file: Path | None, folder: Path, *, pattern: bool, walk: bool, pixels: bool
) -> Generator[Finding, None, None]:
    file = file or default_config_file()
    try:
        config = load_config(file)
    except ConfigError as error:
        yield Finding("FAULT", "config", str(error), "Mend the file; every key in it is optional.")
        return
    yield Finding("ok", "config", f"Read {file}." if file else "No file, so the defaults apply.")
    yield check_data_folder(folder)
    yield from check_games()
    yield from check_broker(config.mqtt)
    yield from check_pixels(deck, with_die=pixels)  # BlueZ lets it scan beside the daemon.
    with ExitStack() as held:
        if not (yield from check_daemon(folder, deck, held)):
            yield Finding("skip", "hardware", "Not tested while the daemon has it.")
            return
        yield from check_wiring(config, deck)
        yield from check_dice(config.dice, deck)
        if pattern or walk:
            yield from _by_eye(config, deck, pattern=pattern, walk=walk)


def _by_eye(config: Config, deck: DeckUnderTest, *, pattern: bool, walk: bool) -> Iterator[Finding]:
    with closing(Devices(config, deck.platform, wake=lambda: None)) as devices:
        if pattern and not await_panel(devices.panel, deck):
            yield Finding("skip", "pattern", "Mend the panel first.")
        elif pattern:
            yield check_pattern(devices, config, deck)
        if walk and devices.pins.fault:
            yield Finding("skip", "walk", "Mend the pins first.")
        elif walk:
            yield from walk_through(devices, config, deck)
