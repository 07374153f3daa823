"""Scanning with bleak, in an event loop of its own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bleak import BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.pixels.advertisement import SERVICE
from hackdeck.devices.pixels.scanner import (
    AdapterOffError,
    BluetoothDeniedError,
    Listener,
    NoAdapterError,
    NoBlueZError,
    ScanFailedError,
)

RETRY_AFTER = 3.0
QUIET = 5.0  # bleak is not told when BlueZ drops a scan, so one that is this quiet is begun again
ANSWER_WITHIN = 10.0
NOT_HEARD = -127  # the signal strength that bleak gives to what BlueZ merely remembers
# These are found by bleak's reason, or by the last word of D-Bus's name for the error.
_FAULTS: dict[str, Callable[[], HardwareError]] = {
    **dict.fromkeys(("NO_BLUETOOTH", "NO_BLE_CENTRAL_ROLE", "UnknownObject"), NoAdapterError),
    **dict.fromkeys(("POWERED_OFF", "NotReady"), AdapterOffError),
    **dict.fromkeys(("DENIED_BY_SYSTEM", "AccessDenied"), BluetoothDeniedError),
    **dict.fromkeys(
        ("ServiceUnknown", "NameHasNoOwner", "NoSuchUnit", "UnitMasked", "NoReply", "TimedOut"),
        NoBlueZError,
    ),
}


class BleakScan:
    """Scans while there is a listener. Call `interrupt` when either function's answer changes."""

    def __init__(self, listener: Callable[[], Listener | None], closed: Callable[[], bool]) -> None:
        self._listener, self._closed = listener, closed
        self._runner = asyncio.Runner()
        self._loop = self._runner.get_loop()
        self._interrupted = asyncio.Event()
        self._heard = False

    def run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    def interrupt(self) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._interrupted.set)

    async def _serve(self) -> None:
        while not self._closed():
            self._interrupted.clear()
            if not (listener := self._listener()):
                await self._rest(None)
                continue
            try:
                await self._scan(listener)
            except Exception as error:  # bleak passes on whatever D-Bus and its socket raise.
                listener.report(_explained(error))
                await self._rest(RETRY_AFTER)

    async def _scan(self, listener: Listener) -> None:
        def hear(_: BLEDevice, data: AdvertisementData) -> None:
            if data.rssi != NOT_HEARD:
                self._heard = True
                listener.hear(data.local_name, data.manufacturer_data, data.service_data)

        # Without DuplicateData, a die that lies still could not be told from one that has gone.
        scanner = BleakScanner(hear, [SERVICE], bluez={"filters": {"DuplicateData": True}})
        await asyncio.wait_for(scanner.start(), ANSWER_WITHIN)
        listener.report(None)
        self._heard = True
        while self._heard and not self._interrupted.is_set():
            self._heard = False
            await self._rest(QUIET)
        with suppress(Exception):  # If BlueZ has dropped the scan, the next start shows why.
            await asyncio.wait_for(scanner.stop(), ANSWER_WITHIN)

    async def _rest(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._interrupted.wait(), seconds)


def _explained(error: Exception) -> HardwareError:
    if isinstance(error, OSError):  # There is no system bus yet, or the time ran out.
        return NoBlueZError()
    word = ""
    if isinstance(error, BleakBluetoothNotAvailableError):
        word = error.reason.name
    elif isinstance(error, BleakDBusError):
        word = error.dbus_error.rpartition(".")[2]
    return _FAULTS[word]() if word in _FAULTS else ScanFailedError(error)
