"""The queue of animations for a move's events, with notices for what they do not show.

The dice may be skipped, but an outcome never is. If its animation is cut, it becomes a notice.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from hackdeck.screens.animation.animations import Animation, Banner, CheckRoll
from hackdeck.screens.animation.finale import Finale
from hackdeck.screens.animation.notices import Notices
from hackdeck.screens.animation.pool_rolls import PoolRoll, PoolsRoll, pool_dice
from hackdeck.screens.animation.tracker_animations import tracker_animation
from hackdeck.screens.drawing.canvas import Canvas
from hackdeck.table.view import EventView

MOST_ANIMATIONS = 6
MOST_OLD_BANNERS = 2  # the most unseen banners that a new roll waits behind


def animations_for(events: Sequence[EventView]) -> Iterator[Animation]:
    """Every pool rolls when the first does. A check that follows the pools is left to a notice."""
    pools = [event for event in events if _is_pool_roll(event)]
    pools_rolled = False
    for event in events:
        change = tracker_animation(event)
        if pools and event is pools[0]:
            yield PoolsRoll(pools) if pools[1:] else PoolRoll(event)
            pools_rolled = True
        shows_its_dice = change and event.after and event.after.kind != "clock"
        if event.working and not (pools_rolled or shows_its_dice):
            yield CheckRoll(event)
        if change:
            yield change
        if event.banner:
            yield Finale(event) if event.cue in ("won", "lost") else Banner(event)


def _is_pool_roll(event: EventView) -> bool:
    return bool(pool_dice(event)) and not tracker_animation(event)


class AnimationQueue:
    def __init__(self) -> None:
        self.notices = Notices()
        self._animations: deque[tuple[float, Animation]] = deque()
        self._cues: deque[tuple[float, str]] = deque()

    def begin(self, events: Sequence[EventView], now: float) -> None:
        """Queue these events. New dice replace old ones, so nobody waits for an earlier roll."""
        animations = list(animations_for(events))
        if len(animations) > MOST_ANIMATIONS:
            banners = [animation for animation in animations[2:] if isinstance(animation, Banner)]
            animations = animations[:2] + banners[2 - MOST_ANIMATIONS :]
        self.notices.make_way(now)
        if ends := any(isinstance(animation, Finale) for animation in animations):
            self.notices.clear()  # the ending's text and summary take their place
        if animations:
            unseen = self._unseen(now)
            waiting = [each for each in unseen if isinstance(each, Banner)][-MOST_OLD_BANNERS:]
            self._note_cut(animation for animation in unseen if animation not in waiting)
            now = self._queue([*waiting, *animations], now)
        if not ends:
            self._note_the_rest(events, animations)
        unsounded = (e for e in events if not (e.banner or e.working or e.after))
        plain = [event.cue for event in unsounded if event.cue]
        self._cues.extend((now, cue) for cue in plain[-1:])

    def skip(self, now: float) -> None:
        """The main screen shows what is left of a lone pool, so its roll needs no notice."""
        self._note_cut(each for each in self._unseen(now) if not isinstance(each, PoolRoll))
        self._queue([], now)

    def clear(self) -> None:
        """Drop every animation and notice, because what they show is no longer true."""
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
        return [each for start, each in self._animations if now < start + each.read_by]

    def _note_cut(self, cut: Iterable[Animation]) -> None:
        """Replace cut animations with notices. A partly drawn event already has its notice."""
        for event in {id(event): event for each in cut for event in each.told}.values():
            self.notices.add(event.brief, lasting=True)

    def _note_the_rest(self, events: Sequence[EventView], animations: Sequence[Animation]) -> None:
        """Add the events that are not drawn. A detail repeats the outcomes that it would hide."""
        drawn = {id(event) for animation in animations for event in animation.told}
        told = [event for event in events if not (event.quiet or event.reveals)]
        has_detail = any(event.weight == "detail" and id(event) not in drawn for event in told)
        for event in told:
            again = (
                has_detail
                and event.working
                and not (pool_dice(event) or event.banner or event.after)
            )
            if again or id(event) not in drawn:
                self.notices.add(event.brief, lasting=event.weight == "outcome" and not again)

    def shown_at(self, event: EventView) -> float | None:
        """Give the time at which the last of an event's animations makes its outcome known."""
        queued = self._animations
        times = (start + one.lands for start, one in queued if event in (one.event, *one.told))
        return max(times, default=None)

    def playing(self, now: float) -> bool:
        queue = self._animations
        while queue and queue[0][0] + queue[0][1].length <= now + 1e-6:
            queue.popleft()
        return bool(queue)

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
