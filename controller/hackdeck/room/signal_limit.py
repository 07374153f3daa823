"""Thinning out signals, so that a bouncing switch counts once and a flood delays no press."""

from hackdeck.rules.words import slug

SAME_AGAIN_AFTER = 0.5  # seconds
MOST_AT_ONCE = 10  # different signals within that time
LONGEST_NAME = 40


class SignalLimit:
    def __init__(self) -> None:
        self._heard: dict[str, float] = {}

    def allows(self, name: str, now: float) -> bool:
        recent = {key: at for key, at in self._heard.items() if now - at < SAME_AGAIN_AFTER}
        allowed = (
            len(name) <= LONGEST_NAME and len(recent) < MOST_AT_ONCE and slug(name) not in recent
        )
        self._heard = recent | {slug(name): now} if allowed else recent
        return allowed
