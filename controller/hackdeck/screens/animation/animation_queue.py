"""Showing what a move made happen: animations in a queue, and notices for the rest.

Dice may be skipped, but an outcome never is. One whose animation is cut becomes a notice.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from hackdeck.screens.animation.animations import Animation, Banner, PoolRoll, animations_for
from hackdeck.screens.animation.notices import Notices
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.table.view import EventView

MOST_ANIMATIONS = 6
MOST_OLD_BANNERS = 2  # that a new roll waits behind


class AnimationQueue:
    def __init__(self) -> None:
        self.notices = Notices()
        self._animations: deque[tuple[float, Animation]] = deque()
        self._cues: deque[tuple[float, str]] = deque()

    def begin(self, events: Sequence[EventView], pool_height: int, now: float) -> None:
        """New dice replace old ones, so that the table never waits for old news."""
        animations = [
            animation for event in events for animation in animations_for(event, pool_height)
        ]
        if len(animations) > MOST_ANIMATIONS:
            banners = [animation for animation in animations[2:] if isinstance(animation, Banner)]
            animations = (animations[:2] + banners)[:MOST_ANIMATIONS]
        self.notices.make_way(now)
        if animations:
            unseen = self._unseen(now)
            waiting = [animation for animation in unseen if isinstance(animation, Banner)][
                -MOST_OLD_BANNERS:
            ]
            self._tell(animation for animation in unseen if animation not in waiting)
            now = self._queue([*waiting, *animations], now)
        self._tell_the_rest(events, animations)
        plain = [event.cue for event in events if event.cue and not (event.banner or event.working)]
        self._cues.extend((now, cue) for cue in plain[-1:])

    def skip(self, now: float) -> None:
        """The main screen shows what is left of a pool, so its roll needs no notice."""
        self._tell(
            animation for animation in self._unseen(now) if not isinstance(animation, PoolRoll)
        )
        self._queue([], now)

    def clear(self) -> None:
        """Drop all, for what is no longer so."""
        self._queue([], 0)
        self.notices.clear()

    def _queue(self, animations: Iterable[Animation], now: float) -> float:
        self._animations.clear()
        self._cues.clear()
        for animation in animations:
            self._animations.append((now, animation))
            self._cues.extend((now + at, cue) for at, cue in animation.cues)
            now += animation.length
        return now

    def _unseen(self, now: float) -> list[Animation]:
        return [
            animation for start, animation in self._animations if now < start + animation.read_by
        ]

    def _tell(self, cut: Iterable[Animation]) -> None:
        """An event that was not drawn whole has its notice already."""
        for event in {
            id(animation.event): animation.event for animation in cut if animation.whole
        }.values():
            self.notices.add(event.brief, lasting=True)

    def _tell_the_rest(self, events: Sequence[EventView], animations: Sequence[Animation]) -> None:
        """A detail comes with the outcomes of its move, so that it never stands in their place."""
        drawn = {id(animation.event) for animation in animations if animation.whole}
        told = [event for event in events if not (event.quiet or event.reveals)]
        has_detail = any(event.weight == "detail" and id(event) not in drawn for event in told)
        for event in told:
            again = has_detail and event.working and not (event.countdown or event.banner)
            if again or id(event) not in drawn:
                self.notices.add(event.brief, lasting=event.weight == "outcome" and not again)

    def playing(self, now: float) -> bool:
        while (
            self._animations
            and self._animations[0][0] + self._animations[0][1].length <= now + 1e-6
        ):
            self._animations.popleft()
        return bool(self._animations)

    def cues(self, now: float) -> Iterator[str]:
        while self._cues and self._cues[0][0] <= now + 1e-6:
            at, cue = self._cues.popleft()
            if now - at < 1:
                yield cue

    def draw(self, canvas: Canvas) -> None:
        start, animation = self._animations[0]
        canvas.since = start
        following = animation.draw(canvas, canvas.now - start + 1e-6)
        canvas.again_at(start + min(following, animation.length))
        if self._cues:
            canvas.again_at(self._cues[0][0])
