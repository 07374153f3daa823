"""The verbs that belong to the deck rather than to a game, such as undo, load and setting."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from hackdeck.rules import triggers
from hackdeck.rules.events import Account, Event
from hackdeck.rules.parser import Command, number, numbers, only_word
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.registry import game_named, titles
from hackdeck.rules.words import count, slug
from hackdeck.table.play.current_game import CurrentGame
from hackdeck.table.saves.game_file import LogEntry
from hackdeck.table.script.odds import odds
from hackdeck.table.settings import SETTING

Reply = dict[str, Any]
LONGEST_LOG = 10_000


def _game(current: CurrentGame, command: Command) -> list[Event]:
    name = only_word(command, f"one of {', '.join(titles())}")
    game_named(name)
    return current.begin(slug(name))


def _load(current: CurrentGame, command: Command) -> list[Event]:
    path = Path(only_word(command, "the path of a scenario file"))
    return current.load(path, path.name)


def _reopen(current: CurrentGame, command: Command) -> list[Event]:
    current.open(number(only_word(command, "the number of a saved game"), "open"))
    return [Event.plain(f"Back to {current.history.file.header.name}")]


def _games(current: CurrentGame, command: Command) -> Reply:
    return {
        "games": [
            {"number": n, "game": h.game, "title": h.label or h.title}
            | {"steps": h.head, "began": h.began}
            for n, h in current.save_folder.games()
        ]
    }


def act(current: CurrentGame, command: Command) -> list[Event]:
    if command.verb in ("hacker", "target") and not current.history.game.hacker:
        raise Refusal(f"{current.game} play has no {command.verb}s: begin another with game NAME")
    if command.verb not in current.runner.verbs:
        raise unknown(f"{current.game} verb", command.verb, (*current.runner.verbs, *VERBS))
    events = current.runner.begin(command, current.real_dice)
    if command.verb == "resume" and events and current.history.ticking:
        current.on_break = False  # the other timers stay paused
    return events


def _undo(current: CurrentGame, command: Command) -> list[Event]:
    if current.runner.wait:
        return current.runner.abandon()
    entries, events = current.history.undo()
    return _caption("Undid", entries) + events + current.runner.fire_due(current.real_dice)


def _redo(current: CurrentGame, command: Command) -> list[Event]:
    if current.runner.wait:
        raise current.runner.busy()
    entries, events = current.history.redo()
    return _caption("Redid", entries) + events + current.runner.fire_due(current.real_dice)


def _roll(current: CurrentGame, command: Command) -> list[Event]:
    if command.args and not command.words:
        return current.runner.call({name: number(v, name) for name, v in command.args.items()})
    words = " ".join(command.words)
    if command.args or not words:
        raise Refusal("roll takes faces, a call such as total=17 or lost=2, rest, or back")
    if slug(words) == "rest":
        return current.runner.throw_rest()
    if slug(words) == "back":
        return current.runner.rub_out()
    return current.runner.enter(numbers(words, "roll"))


def _break(current: CurrentGame, command: Command) -> list[Event]:
    current.history.hold()
    current.on_break = True
    return []


def _continue(current: CurrentGame, command: Command) -> list[Event]:
    current.history.release()
    current.on_break = False
    return []


def _setting(current: CurrentGame, command: Command) -> list[Event]:
    if command.words or not command.args:
        raise Refusal("setting takes name=value, such as dice=real")
    current.settings = replace(current.settings, **SETTING.parse(current.scene(), command.args))
    current.save_folder.keep("settings", current.settings)
    return []


def _log(current: CurrentGame, command: Command) -> Reply:
    steps = number(" ".join(command.words) or "50", "log")
    if command.args or not 0 <= steps <= LONGEST_LOG:
        raise Refusal(f"log takes a number of steps, up to the limit of {LONGEST_LOG}")
    return {"log": [entry.for_gm for entry in current.history.file.last_entries(steps)]}


def list_triggers(current: CurrentGame) -> Reply:
    scene = current.scene()
    numbered = enumerate(triggers.waiting(scene), 1)
    return {"triggers": [f"{number}. {trigger.told(scene)}" for number, trigger in numbered]}


def _help(current: CurrentGame, command: Command) -> Reply:
    lines = [
        f"{' '.join((verb.name, *(name + '=' for name in verb.fields)))}: {verb.summary}"
        for verb in current.runner.verbs.values()
    ]
    return {"help": [*lines, f"also {', '.join(VERBS)}"]}


def _caption(done: str, log: list[LogEntry]) -> list[Event]:
    """Say what was undone or redone, by the entry that best tells how the step turned out."""
    entries = sorted((entry for entry in log if not entry.later), key=lambda e: not e.decisive)
    told = ("a text to read" if entry.reveals else entry.for_players for entry in entries)
    public = next(filter(None, told), None)
    text = entries[0].text if entries else "a change"
    others = sum(bool(entry.rolled) for entry in entries) - 1
    more = f", and {count(others, 'other roll')}" if others > 0 else ""
    players = Account(f"{done}: {public}{more}") if public else None
    return [Event(Account(f"{done}: {text}{more}"), players, cue="undo")]


CHANGES: Mapping[str, Callable[[CurrentGame, Command], list[Event]]] = {
    "game": _game,
    "load": _load,
    "open": _reopen,
    "undo": _undo,
    "redo": _redo,
    "roll": _roll,
    "choose": lambda current, command: current.runner.choose(
        only_word(command, "one of the choices"), current.real_dice
    ),
    "break": _break,
    "continue": _continue,
    "setting": _setting,
    "hand-over": lambda current, command: current.hand_over(True),
    "take-back": lambda current, command: current.hand_over(False),
}
QUERIES: Mapping[str, Callable[[CurrentGame, Command], Reply]] = {
    "show": lambda current, command: {},
    "odds": lambda current, command: {"chance": odds(current.scene(), command)},
    "games": _games,
    "log": _log,
    "help": _help,
}
VERBS = (*CHANGES, *QUERIES)
TAKE_NOTHING = ("games", "undo", "redo", "break", "continue", "show", "hand-over", "take-back")
