"""Showing what a move made happen: animations in a queue, and notices for the rest.

Dice may be skipped, but an outcome never is. One whose animation is cut becomes a notice.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from hackdeck.screens.canvas import Canvas
from hackdeck.screens.notices import Notices
from hackdeck.screens.reels import Banner, PoolRoll, Reel, reels_for
from hackdeck.table.view import Happening

MOST_REELS = 6
MOST_OLD_BANNERS = 2  # that a new roll waits behind


class Show:
    def __init__(self) -> None:
        self.notices = Notices()
        self._reels: deque[tuple[float, Reel]] = deque()
        self._cues: deque[tuple[float, str]] = deque()

    def begin(self, events: Sequence[Happening], pool_height: int, now: float) -> None:
        """New dice replace old ones, so that the table never waits for old news."""
        reels = [reel for event in events for reel in reels_for(event, pool_height)]
        if len(reels) > MOST_REELS:
            banners = [reel for reel in reels[2:] if isinstance(reel, Banner)]
            reels = (reels[:2] + banners)[:MOST_REELS]
        self.notices.make_way(now)
        if reels:
            unseen = self._unseen(now)
            waiting = [reel for reel in unseen if isinstance(reel, Banner)][-MOST_OLD_BANNERS:]
            self._tell(reel for reel in unseen if reel not in waiting)
            now = self._queue([*waiting, *reels], now)
        self._tell_the_rest(events, reels)
        plain = [event.cue for event in events if event.cue and not (event.banner or event.working)]
        self._cues.extend((now, cue) for cue in plain[-1:])

    def skip(self, now: float) -> None:
        """The main screen shows what is left of a pool, so its roll needs no notice."""
        self._tell(reel for reel in self._unseen(now) if not isinstance(reel, PoolRoll))
        self._queue([], now)

    def clear(self) -> None:
        """Drop all, for what is no longer so."""
        self._queue([], 0)
        self.notices.clear()

    def _queue(self, reels: Iterable[Reel], now: float) -> float:
        self._reels.clear()
        self._cues.clear()
        for reel in reels:
            self._reels.append((now, reel))
            self._cues.extend((now + at, cue) for at, cue in reel.cues)
            now += reel.length
        return now

    def _unseen(self, now: float) -> list[Reel]:
        return [reel for start, reel in self._reels if now < start + reel.read_by]

    def _tell(self, cut: Iterable[Reel]) -> None:
        """An event that was not drawn whole has its notice already."""
        for event in {id(reel.event): reel.event for reel in cut if reel.whole}.values():
            self.notices.add(event.brief, lasting=True)

    def _tell_the_rest(self, events: Sequence[Happening], reels: Sequence[Reel]) -> None:
        """A detail comes with the outcomes of its move, so that it never stands in their place."""
        drawn = {id(reel.event) for reel in reels if reel.whole}
        told = [event for event in events if not (event.quiet or event.reveals)]
        has_detail = any(event.weight == "detail" and id(event) not in drawn for event in told)
        for event in told:
            again = has_detail and event.working and not (event.countdown or event.banner)
            if again or id(event) not in drawn:
                self.notices.add(event.brief, lasting=event.weight == "outcome" and not again)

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
