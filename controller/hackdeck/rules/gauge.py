"""Gauges, which are what the panel and the big display draw large."""

from typing import Literal, NamedTuple


class Gauge(NamedTuple):
    """A number or a word that the panel and the big display show in large type.

    "dice" is `value` dice; "number" is `value`; "marks" is `value` of `limit` filled; "word" is
    `text`, of about seven letters. The other kinds are the pictures of trackers: a "clock" with
    `value` of `limit` segments filled, a "usage" die of `value` sides that began with `limit`, a
    "tension" pool with `value` of `limit` dice, and a "code" with `value` of `limit` tries left.
    """

    label: str
    kind: Literal["dice", "number", "marks", "word", "clock", "usage", "tension", "code"]
    value: int = 0
    limit: int = 0
    text: str = ""
    danger: bool = False
    timer: str = ""  # the name of a timer that this shows already
    faces: tuple[int, ...] = ()  # what each of the dice shows, and 0 for one that has no known face
    sides: int = 6  # of each of the dice
