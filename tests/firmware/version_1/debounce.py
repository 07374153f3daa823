"""Turns scans of a keypad's bouncing contacts into presses."""

STEADY_SCANS = 4


class Debouncer:
    """A key changes state once it has read the other way for several scans running."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._changing: dict[str, int] = {}

    def presses(self, closed: set[str]) -> list[str]:
        """The keys that went down, given the contacts that are closed in this scan."""
        if len(closed) > 2:  # Without diodes, three keys can close the circuit of a fourth.
            self._changing = {}
            return []
        self._changing = {key: self._changing.get(key, 0) + 1 for key in closed ^ self._down}
        settled = {key for key, scans in self._changing.items() if scans == STEADY_SCANS}
        for key in settled:
            del self._changing[key]
        self._down ^= settled
        return sorted(settled & closed)
