"""The exact chance that a tracker comes to an end within some ticks."""

from collections import defaultdict
from functools import cache

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.trackers import Pool, Tick, Tracker

MOST_STEPS = 2_000_000  # of the sum, which is about a quarter of a second
NEGLIGIBLE = 1e-15


def chance_to_end(tracker: Tracker, tick: Tick, ticks: int) -> float:
    if tracker.ended:
        return 1.0
    tracker.check_tick()
    if isinstance(tracker, Pool) and not 0 < tracker.most < tracker.size:
        return tracker.throw(tick).empty_within(ticks)

    @cache
    def ways(value: int) -> tuple[float, list[tuple[int, float]]]:
        """Return the chance that one tick from this value ends it, and where the others lead."""
        ready = tracker.with_value(value).readied(tick)
        throw = ready.throw(tick)
        ends, onward = 0.0, defaultdict[int, float](float)
        for outcome, odds in throw.branches() if throw else [(0, 1.0)]:
            if ready.ends(after := ready.rolled(tick, outcome, ()), outcome):
                ends += odds
            else:
                onward[after.value] += odds
        return ends, list(onward.items())

    chance, steps, now = 0.0, 0, {tracker.value: 1.0}
    for _ in range(ticks):
        following: dict[int, float] = defaultdict(float)
        for value, weight in now.items():
            ends, onward = ways(value)
            chance, steps = chance + weight * ends, steps + 1 + len(onward)
            for after, odds in onward:
                following[after] += weight * odds
            if steps > MOST_STEPS:
                raise Refusal("those odds take too long to work out: ask about fewer ticks")
        before, now = now, {value: w for value, w in following.items() if w > NEGLIGIBLE}
        if not now or now == before:
            break
    return min(1.0, chance)
