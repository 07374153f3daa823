"""Deciding which throws answer the roll that is waiting."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from hackdeck.devices.dice.reader_lines import Reading
from hackdeck.devices.pixels.throws import Throw

PERCENTILE = 100


class RollFiller:
    """The first dice to land fill the roll, and those that are left over fill no other."""

    def __init__(self) -> None:
        self._wanted: tuple[int, ...] = ()
        self._asked_at = self._filled_at = self._left_over_until = -math.inf
        self._halves: dict[str, int] = {}  # the face of a d00 or a d10 that waits for the other

    @property
    def lacking_half(self) -> str | None:
        """The kind of die that would complete a d100, of which one half has been thrown."""
        return next(("d10" if kind == "d00" else "d00" for kind in self._halves), None)

    def want(self, sides: tuple[int, ...], now: float) -> None:
        """Name the dice still wanted, and call this with () between rolls."""
        if not self._wanted:
            self._asked_at, self._left_over_until = now, self._filled_at
        if PERCENTILE not in sides:
            self._halves.clear()
        self._wanted = sides

    def readings(self, throws: Sequence[Throw], now: float) -> list[Reading]:
        """Return a reading for each size of die that fits, and then one of all the other faces."""
        room = Counter(self._wanted)
        fitting: defaultdict[int, list[int]] = defaultdict(list)
        spare = []
        # The d00s come first, so that a d10 that was thrown with one is taken as its other half.
        for throw in sorted(throws, key=lambda throw: throw.die.kind != "d00"):
            kind, face = throw.die.kind, throw.face
            sides = int(kind[1:])
            if throw.rolled < self._asked_at or throw.began < self._left_over_until:
                spare.append(face)
            elif room[PERCENTILE] and self._is_half(kind, room):
                self._halves[kind] = face
                if len(self._halves) == 2:
                    whole = self._halves.pop("d00") + self._halves.pop("d10") % 10
                    fitting[PERCENTILE].append(whole or PERCENTILE)
                    room[PERCENTILE] -= 1
            elif room[sides]:
                fitting[sides].append(face)
                room[sides] -= 1
            else:
                spare.append(face)
        if fitting:
            self._filled_at = now
        readings = [Reading(tuple(faces), sides) for sides, faces in fitting.items()]
        return [*readings, Reading(tuple(spare), asked=False)] if spare else readings

    def _is_half(self, kind: str, room: Counter[int]) -> bool:
        if kind in self._halves:
            return False
        return kind == "d00" or (kind == "d10" and ("d00" in self._halves or not room[10]))
