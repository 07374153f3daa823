"""The queue of animations that a line's events set going."""

from collections import deque
from collections.abc import Iterator, Sequence

from hackdeck.screens.canvas import Canvas
from hackdeck.screens.reels import Banner, Reel, reels_for
from hackdeck.table.view import Happening

MOST_REELS = 6


class Show:
    def __init__(self) -> None:
        self._reels: deque[tuple[float, Reel]] = deque()
        self._cues: deque[tuple[float, str]] = deque()

    def begin(self, events: Sequence[Happening], pool_height: int, now: float) -> None:
        """Replaces what is playing: the table never waits for old news."""
        reels = [reel for event in events for reel in reels_for(event, pool_height)]
        if len(reels) > MOST_REELS:
            banners = [reel for reel in reels[2:] if isinstance(reel, Banner)]
            reels = (reels[:2] + banners)[:MOST_REELS]
        if reels:
            self.skip()
        for reel in reels:
            self._reels.append((now, reel))
            self._cues.extend((now + at, cue) for at, cue in reel.cues)
            now += reel.length
        plain = [event.cue for event in events if event.cue and not (event.banner or event.why)]
        self._cues.extend((now, cue) for cue in plain[-1:])

    def skip(self) -> None:
        self._reels.clear()
        self._cues.clear()

    def playing(self, now: float) -> bool:
        while self._reels and self._reels[0][0] + self._reels[0][1].length <= now + 1e-6:
            self._reels.popleft()
        return bool(self._reels)

    def cues(self, now: float) -> Iterator[str]:
        while self._cues and self._cues[0][0] <= now + 1e-6:
            at, cue = self._cues.popleft()
            if now - at < 1:
                yield cue

    def draw(self, canvas: Canvas) -> None:
        start, reel = self._reels[0]
        canvas.since = start
        following = reel.draw(canvas, canvas.now - start + 1e-6)
        canvas.again_at(start + min(following, reel.length))
        if self._cues:
            canvas.again_at(self._cues[0][0])
