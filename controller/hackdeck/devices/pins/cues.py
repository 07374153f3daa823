"""What each cue sounds and looks like.

The tunes keep to 500-3,200 Hz, where a small piezo can be heard, and to the key of C, so that
one may follow another. A good outcome rises through the major chord, and a bad one falls.
"""

from itertools import accumulate

_SEMITONES = ("C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")

Track = tuple[tuple[float, float], ...]
"""The end time and level of each note or flash. A level is a pitch in hertz, 1 for lit, or 0."""


class Cue:
    def __init__(self, tune: str, flashes: str = "", *, minor: bool = False) -> None:
        self.tune, self.flashes = _track(tune), _track(flashes)
        self.minor = minor  # too slight to cut another cue short


def _track(score: str) -> Track:
    """Read words such as `C6:70`: a note, `*` for light or `-` for a rest, then milliseconds."""
    stretches = [word.split(":") for word in score.split()]
    ends = accumulate(int(length) / 1000 for _, length in stretches)
    return tuple(zip(ends, (_level(what) for what, _ in stretches), strict=True))


def _level(what: str) -> float:
    if what in "-*":
        return what == "*"
    above_a4 = _SEMITONES.index(what[:-1]) - 9 + 12 * (int(what[-1]) - 4)
    return round(440 * 2 ** (above_a4 / 12))


CUES = {
    "click": Cue("C7:12", minor=True),
    "tick": Cue("G6:45", "*:120 -:120", minor=True),
    "refuse": Cue("Eb5:70 -:40 Eb5:110"),
    "undo": Cue("G6:45 E6:45 C6:70"),
    # Knocks that spread out, like dice coming to rest.
    "tumble": Cue(
        "G6:14 -:26 C6:14 -:32 A6:14 -:40 D6:14 -:50 G6:14 -:64 E6:14 -:82 A6:14 -:104 C6:18"
    ),
    "burn": Cue("G7:25 E7:25 C7:25 G6:30 E6:30 C6:35 G5:60", "*:230 -:120"),
    "success": Cue("C6:70 E6:70 G6:150", "*:290 -:100"),
    "failure": Cue("Eb6:110 -:20 C6:110 -:20 F#5:240"),
    "granted": Cue(
        "G5:90 C6:90 E6:90 G6:90 C7:180 -:40 G6:90 -:20 C7:480", "*:180 -:180 *:180 -:180 *:900"
    ),
    "locked-out": Cue(
        "G5:220 -:60 F#5:220 -:60 F5:220 -:60 C5:700", "*:280 -:280 *:140 -:140 *:700 -:200"
    ),
    # A heartbeat.
    "last-die": Cue("G5:70 -:70 C5:110 -:380 " * 2, "*:250 -:380 " * 2),
    "alarm": Cue("C7:200 F#6:200 " * 3, "*:200 -:200 " * 3),
    "time-up": Cue("C7:140 -:60 " * 4 + "C6:800", "*:200 -:200 " * 2 + "*:800 -:200"),
    "fill": Cue("C6:40 G6:90", "*:150 -:200"),
    "step-down": Cue("G6:60 E6:60 C6:60 G5:140", "*:230 -:120"),
    # A die that drops into a bowl, and bounces.
    "add-die": Cue("-:130 D6:18 -:140 A6:14 -:50 A6:10"),
    "unveil": Cue("D6:80 -:30 A6:80 -:30 D7:200", "*:400 -:100"),
    "hand-over": Cue("C6:90 G6:90 C7:220", "*:400 -:100"),
    "take-back": Cue("C7:160 -:60 C7:160 -:60 G6:160 C6:400", "*:200 -:200 *:600 -:100"),
    "won": Cue(
        "G5:120 C6:120 E6:120 G6:240 E6:120 G6:480 -:60 A6:120 B6:120 C7:900",
        "*:180 -:180 " * 4 + "*:1000",
    ),
    "lost": Cue("G6:360 -:40 Eb6:360 -:40 C6:360 -:40 G5:300 F#5:300 C5:700", "*:2000 -:500"),
    # Three long, even beeps and flashes: slow enough to count, and like no other cue.
    "no-panel": Cue("A5:500 -:500 " * 3, "*:500 -:500 " * 3),
}
