"""Finding throws in advertisements, any of which may be lost or repeated.

A die has no counter of its rolls, so a throw is a die that was heard rolling and then landed.
"""

from typing import NamedTuple

from hackdeck.devices.pixels.advertisement import Advertisement, Motion, Pixel

LONGEST_GAP = 2.0  # After a longer silence, nobody knows what became of a rolling die.
SETTLE = 0.5  # A die that rolls again within this time was knocked, and has not been thrown twice.
LONGEST_SETTLE = 2.0  # It may be knocked for this long, while another die is still rolling.


class Throw(NamedTuple):
    die: Pixel
    face: int
    began: float  # when it was first heard rolling
    rolled: float  # when it was last heard rolling
    landed: float


class Throws:
    def __init__(self) -> None:
        self._rolling: dict[int, tuple[float, float]] = {}  # `began` and `rolled`, by die
        self._landed: dict[int, Throw] = {}  # in the order in which they landed

    def hear(self, heard: Advertisement, now: float) -> bool:
        """Return whether the die has stopped rolling, which may make a throw due."""
        number = heard.die.number
        rolling = self._rolling.pop(number, None)
        if rolling and now - rolling[1] > LONGEST_GAP:
            rolling = None
        if (landed := self._landed.get(number)) and _is_upset(landed, heard):
            del self._landed[number]
        if heard.motion == Motion.ROLLING:
            earlier = rolling[0] if rolling else landed.began if landed else now
            self._rolling[number] = (earlier, now)
            return False
        if rolling and heard.motion == Motion.LANDED and heard.face is not None:
            self._landed[number] = Throw(heard.die, heard.face, *rolling, now)
        return rolling is not None

    def deadline(self) -> float | None:
        """Return when the dice that have landed will have settled."""
        if not self._landed:
            return None
        landings = [throw.landed for throw in self._landed.values()]
        gaps = (rolled + LONGEST_GAP for _, rolled in self._rolling.values())
        return min(max([landings[-1] + SETTLE, *gaps]), landings[0] + LONGEST_SETTLE)

    def take(self, now: float) -> list[Throw]:
        """Return the throws that have settled, in the order in which they landed."""
        if (due := self.deadline()) is None or now < due:
            return []
        settled = [throw for throw in self._landed.values() if throw.landed + SETTLE <= now]
        return [self._landed.pop(throw.die.number) for throw in settled]


def _is_upset(throw: Throw, heard: Advertisement) -> bool:
    """A die that has landed keeps its face when it is picked up, but not when it is tipped over."""
    if heard.motion in (Motion.ROLLING, Motion.CROOKED):
        return True
    return heard.motion != Motion.HANDLED and heard.face != throw.face
