"""The interface of whatever hears advertisements, and the faults that it may report."""

from collections.abc import Mapping
from typing import Protocol

from hackdeck.devices.errors import HardwareError, join_group_advice


class Listener(Protocol):
    """A scanner may call these from any thread."""

    def hear(
        self, name: str | None, makers: Mapping[int, bytes], services: Mapping[str, bytes]
    ) -> None:
        """Take an advertisement's name, manufacturer data and service data."""

    def report(self, fault: HardwareError | None) -> None:
        """Take the outcome of an attempt to scan."""


class Scanner(Protocol):
    def listen(self, listener: Listener | None) -> None:
        """Start to scan, or stop with None. It returns at once, and tries again after a fault."""

    def close(self) -> None: ...


class NoBleakError(HardwareError):
    def __init__(self) -> None:
        super().__init__(
            "The bleak library is missing.",
            "Run the installer again, or `pip install '.[pixels]'` in the project's folder.",
        )


class NoBlueZError(HardwareError):
    def __init__(self) -> None:
        super().__init__(
            "The Bluetooth service does not answer.",
            "Run `sudo apt install bluez` and `sudo systemctl enable --now bluetooth`. "
            "It does not start on a computer that has no Bluetooth adapter.",
        )


class NoAdapterError(HardwareError):
    def __init__(self) -> None:
        super().__init__(
            "There is no Bluetooth adapter.",
            "Take dtoverlay=disable-bt out of /boot/firmware/config.txt and reboot, or plug in "
            "a USB adapter for Bluetooth 4.0 or later.",
        )


class AdapterOffError(HardwareError):
    def __init__(self) -> None:
        super().__init__(
            "Bluetooth is blocked or turned off.",
            "Run `sudo rfkill unblock bluetooth`, then `bluetoothctl power on`.",
        )


class BluetoothDeniedError(HardwareError):
    def __init__(self) -> None:
        super().__init__("This user may not use Bluetooth.", join_group_advice("bluetooth"))


class ScanFailedError(HardwareError):
    def __init__(self, cause: Exception) -> None:
        super().__init__(
            f"Bluetooth cannot scan: {str(cause).rstrip('.') or type(cause).__name__}.",
            "Run `sudo systemctl restart bluetooth`. `journalctl -u bluetooth -b` may show why.",
        )
