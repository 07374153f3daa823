"""The clock, bus, pins, ports, radio and programs that the deck uses outside its process."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hackdeck.devices.dice.dice_port import Ports
from hackdeck.devices.dice.serial_ports import SerialPorts
from hackdeck.devices.panel.i2c import Bus, LinuxBus
from hackdeck.devices.pins.chips import Chips, LinuxChips
from hackdeck.devices.pixels.bluetooth import Bluetooth
from hackdeck.devices.pixels.scanner import Scanner

if TYPE_CHECKING:
    from subprocess import CompletedProcess

COMMAND_SECONDS = 60
Run = Callable[[Sequence[str]], "CompletedProcess[str]"]


@dataclass(frozen=True)
class Platform:
    clock: Callable[[], float]
    open_bus: Callable[[int], Bus]
    chips: Chips
    ports: Ports
    run: Run
    bluetooth: Scanner


def real_platform() -> Platform:
    return Platform(time.monotonic, LinuxBus, LinuxChips(), SerialPorts(), run_command, Bluetooth())


def run_command(argv: Sequence[str]) -> CompletedProcess[str]:
    """Run a program. One that is missing or hangs fails with the status that a shell gives."""
    import subprocess

    try:
        return subprocess.run(
            argv, input="", capture_output=True, errors="replace", timeout=COMMAND_SECONDS
        )
    except OSError as error:
        return subprocess.CompletedProcess(argv, 127, "", f"{argv[0]}: {error.strerror}")
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(argv, 124, "", f"{argv[0]} took too long")
