"""Virtual Pixels dice, and a scanner that hears the bytes that real ones would advertise."""

import math
import struct
from collections.abc import Callable
from dataclasses import dataclass, field

from hackdeck.devices.errors import HardwareError
from hackdeck.devices.pixels.advertisement import SERVICE, Motion
from hackdeck.devices.pixels.scanner import Listener
from hackdeck.devices.worker import WorkerThread

INTERVAL = 0.1875
IN_HAND, TUMBLE = 0.2, 0.8  # the seconds that each part of a throw takes
# Each kind's type, and its faces in the order of their indices.
KINDS = {
    "d4": (1, range(1, 5)),
    "d6": (2, range(1, 7)),
    "d8": (3, range(1, 9)),
    "d10": (4, (10, *range(1, 10))),
    "d00": (5, range(0, 100, 10)),
    "d12": (6, range(1, 13)),
    "d20": (7, range(1, 21)),
}
_OLD_INDICES = {"d4": (0, 3, 2, 5), "d6": (0, 4, 3, 2, 1, 5)}
_OLD_FIRMWARE, _NEW_FIRMWARE = 1_700_200_000, 1_732_000_000


@dataclass
class VirtualDie:
    """It sleeps until it is first moved. An `old` one has the firmware of 2023."""

    number: int
    kind: str
    old: bool = False
    battery: int = 80
    charging: bool = False
    awake: bool = False
    # What it will say from each of these times on, as a motion and a face.
    _plan: list[tuple[float, Motion, int]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"Pixel{self.number}"

    def state(self, now: float) -> tuple[Motion, int]:
        past = [(motion, face) for at, motion, face in self._plan if at <= now]
        return past[-1] if past else (self._at_rest(), KINDS[self.kind][1][0])

    def throw(self, face: int, now: float, tumble: float = TUMBLE, crooked: bool = False) -> None:
        if face not in KINDS[self.kind][1]:
            raise ValueError(f"a {self.kind} has no face {face}")
        before, self.awake = self.state(now)[1], True
        self._plan = [
            (now, Motion.HANDLED, before),
            (now + IN_HAND, Motion.ROLLING, before),
            (now + IN_HAND + tumble, Motion.CROOKED if crooked else Motion.LANDED, face),
        ]

    def set_down(self, face: int, now: float) -> None:
        """Pick it up, and put it down again with this face up."""
        before, self.awake = self.state(now)[1], True
        self._plan = [(now, Motion.HANDLED, before), (now + TUMBLE, self._at_rest(), face)]

    def advertisement(self, now: float) -> tuple[str, dict[int, bytes], dict[str, bytes]]:
        (motion, face), (die_type, faces) = self.state(now), KINDS[self.kind]
        index = faces.index(face)
        if self.old and self.kind in _OLD_INDICES:
            index = _OLD_INDICES[self.kind][index]
        power = self.battery | self.charging << 7
        state = bytes((max(len(faces), 6), die_type << 4 | 1, motion, index, power))
        identity = struct.pack("<II", self.number, _OLD_FIRMWARE if self.old else _NEW_FIRMWARE)
        return self.name, {0xFFFF if self.old else 0x0D39: state}, {SERVICE: identity}

    def _at_rest(self) -> Motion:
        return Motion.LANDED if self.old else Motion.SET_DOWN


class SimBluetooth:
    """A scanner, and a worker that has the dice advertise. Set `fault` to break it."""

    def __init__(self, clock: Callable[[], float], real_time: bool) -> None:
        self.dice: list[VirtualDie] = []
        self.fault: HardwareError | None = None
        self.listener: Listener | None = None
        self.poke: Callable[[], None] = lambda: None
        self._clock, self._real_time = clock, real_time
        self._thread: WorkerThread | None = None
        self._due = -math.inf

    def new_die(self, kind: str, old: bool = False) -> VirtualDie:
        if kind not in KINDS:
            raise ValueError(f"there is no Pixels {kind}: choose from {', '.join(KINDS)}")
        self.dice.append(die := VirtualDie(len(self.dice) + 1, kind, old))
        return die

    def some(self, kind: str, count: int) -> list[VirtualDie]:
        """Return the first dice of a kind, and make more if there are too few."""
        dice = [die for die in self.dice if die.kind == kind][:count]
        return [*dice, *(self.new_die(kind) for _ in range(count - len(dice)))]

    def listen(self, listener: Listener | None) -> None:
        self.listener = listener
        if listener:
            listener.report(self.fault)
        if listener and self._real_time and not self._thread:
            self._thread = WorkerThread(self, self._clock)
        self.poke()

    def close(self) -> None:
        self.listener = None
        if self._thread:
            self._thread.stop(1)
            self._thread = None

    def run_due(self, now: float) -> float | None:
        if not (listener := self.listener):
            return None
        if now >= self._due:
            self._due = now + INTERVAL
            listener.report(self.fault)
            for die in self.dice:
                if die.awake and not self.fault:
                    listener.hear(*die.advertisement(now))
        return self._due
