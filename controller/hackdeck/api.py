"""All that a game imports from hackdeck. docs/writing-a-game.md shows how to use it."""

from hackdeck.rules import migrations, timers
from hackdeck.rules.consequences import breach, call_off, call_off_all, respond, show_text
from hackdeck.rules.dice import (
    Call,
    Check,
    Checked,
    Countdown,
    Die,
    Incidental,
    Roll,
    Sum,
    Symbol,
    Symbols,
)
from hackdeck.rules.durations import DAY, HOUR, MINUTE, MONTH, WEEK, whole
from hackdeck.rules.events import Account, Event
from hackdeck.rules.facts import Fact, Selected
from hackdeck.rules.fields import (
    Choice,
    Flag,
    Hints,
    Kind,
    Name,
    Number,
    Seconds,
    Several,
    Span,
    Text,
    fields_of,
)
from hackdeck.rules.game import (
    ASK,
    Action,
    BaseTarget,
    Game,
    Overview,
    Suggestion,
    action,
)
from hackdeck.rules.gauge import Gauge
from hackdeck.rules.lookahead import Lookahead, offers
from hackdeck.rules.records import LONGEST_TEXT, Focus, Named, Timer, record
from hackdeck.rules.refusal import Refusal, SecretRefusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import RecordKey
from hackdeck.rules.timers import numbered
from hackdeck.rules.trackers import MOST_DICE, faces_for
from hackdeck.rules.verbs.participants import add
from hackdeck.rules.verbs.ticks import roll_pool, tell_dice_left
from hackdeck.rules.words import count, dice_count, slug, titled, written

__all__ = [
    "ASK", "DAY", "HOUR", "LONGEST_TEXT", "MINUTE", "MONTH", "MOST_DICE", "WEEK",
    "Account", "Action", "BaseTarget", "Call", "Check", "Checked", "Choice", "Countdown", "Die",
    "Event", "Fact", "Flag", "Focus", "Game", "Gauge", "Hints", "Incidental", "Kind", "Lookahead",
    "Name", "Named", "Number", "Overview", "RecordKey", "Refusal", "Roll", "Scene",
    "Seconds", "SecretRefusal", "Selected", "Several", "Span", "Suggestion", "Sum", "Symbol",
    "Symbols", "Text", "Timer", "action", "add", "breach", "call_off", "call_off_all", "count",
    "dice_count", "faces_for", "fields_of", "migrations", "numbered", "offers", "record",
    "respond", "roll_pool", "show_text", "slug", "tell_dice_left", "timers", "titled", "whole",
    "written",
]  # fmt: skip
