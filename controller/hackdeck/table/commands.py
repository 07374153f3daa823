"""The verbs that belong to the table rather than to a game's rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hackdeck.rules.events import Account, Event
from hackdeck.rules.games import GAMES, game_named
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.words import slug
from hackdeck.table.game_file import Line
from hackdeck.table.lines import Command, nothing_more, number, numbers, only_word
from hackdeck.table.odds import odds
from hackdeck.table.settings import SETTING

if TYPE_CHECKING:
    from hackdeck.table.table import Table

Reply = dict[str, Any]
LONGEST_LOG = 10_000


def _game(table: "Table", command: Command) -> list[Event]:
    name = only_word(command, f"one of {', '.join(GAMES)}")
    game_named(name)
    return table.begin(slug(name))


def _load(table: "Table", command: Command) -> list[Event]:
    path = Path(only_word(command, "the path of a scenario file"))
    return table.load(path, path.name)


def _reopen(table: "Table", command: Command) -> list[Event]:
    table.open(number(only_word(command, "the number of a saved game"), "open"))
    text = f"Back to {table.history.file.header.title or GAMES[table.game]}"
    return [Event.plain(text)]


def _games(table: "Table", command: Command) -> Reply:
    nothing_more(command)
    return {
        "games": [
            {"number": n, "game": h.game, "title": h.title, "steps": h.head, "began": h.began}
            for n, h in table.shelf.games()
        ]
    }


def act(table: "Table", command: Command) -> list[Event]:
    if command.verb in ("hacker", "target") and not table.history.game.hacker:
        raise Refusal(f"{table.game} play has no {command.verb}s: begin another with game NAME")
    if command.verb not in table.play.verbs:
        raise unknown(f"{table.game} verb", command.verb, (*table.play.verbs, *VERBS))
    events = table.play.begin(command, table.real_dice)
    if command.verb == "resume" and events:
        table.on_break = False  # the other timers stay paused
    return events


def _undo(table: "Table", command: Command) -> list[Event]:
    nothing_more(command)
    if table.play.wait:
        return table.play.abandon()
    lines, events = table.history.undo()
    return _caption("Undid", lines) + events


def _redo(table: "Table", command: Command) -> list[Event]:
    nothing_more(command)
    if table.play.wait:
        raise table.play.busy()
    lines, events = table.history.redo()
    return _caption("Redid", lines) + events


def _roll(table: "Table", command: Command) -> list[Event]:
    if command.args and not command.words:
        return table.play.call({name: number(v, name) for name, v in command.args.items()})
    words = " ".join(command.words)
    if command.args or not words:
        raise Refusal("roll takes faces, a call such as total=17 or lost=2, rest, or back")
    if special := {"rest": table.play.throw_rest, "back": table.play.rub_out}.get(slug(words)):
        return special()
    return table.play.enter(numbers(words, "roll"))


def _choose(table: "Table", command: Command) -> list[Event]:
    return table.play.choose(only_word(command, "one of the choices"), table.real_dice)


def _break(table: "Table", command: Command) -> list[Event]:
    nothing_more(command)
    table.history.hold()
    table.on_break = True
    return []


def _continue(table: "Table", command: Command) -> list[Event]:
    nothing_more(command)
    table.history.release()
    table.on_break = False
    return []


def _setting(table: "Table", command: Command) -> list[Event]:
    if command.words or not command.args:
        raise Refusal("setting takes name=value, such as dice=real")
    table.settings = replace(table.settings, **SETTING.parse(table.scene(), command.args))
    table.shelf.keep("settings", table.settings)
    return []


def _log(table: "Table", command: Command) -> Reply:
    steps = number(" ".join(command.words) or "50", "log")
    if command.args or not 0 <= steps <= LONGEST_LOG:
        raise Refusal(f"log takes a number of steps, up to the limit of {LONGEST_LOG}")
    return {"log": [line.for_gm for line in table.history.file.last_lines(steps)]}


def _show(table: "Table", command: Command) -> Reply:
    nothing_more(command)
    return {}


def _help(table: "Table", command: Command) -> Reply:
    lines = [
        f"{' '.join((verb.name, *(name + '=' for name in verb.fields)))}: {verb.summary}"
        for verb in table.play.verbs.values()
    ]
    return {"help": [*lines, f"also {', '.join(VERBS)}"]}


def _caption(done: str, lines: list[Line]) -> list[Event]:
    lines = sorted((line for line in lines if not line.later), key=lambda line: not line.decisive)
    told = ("a text to read" if line.reveals else line.for_players for line in lines)
    public = next(filter(None, told), None)
    text = lines[0].text if lines else "a change"
    players = Account(f"{done}: {public}") if public else None
    return [Event(Account(f"{done}: {text}"), players, cue="undo")]


CHANGES: Mapping[str, Callable[["Table", Command], list[Event]]] = {
    "game": _game,
    "load": _load,
    "open": _reopen,
    "undo": _undo,
    "redo": _redo,
    "roll": _roll,
    "choose": _choose,
    "break": _break,
    "continue": _continue,
    "setting": _setting,
}
QUERIES: Mapping[str, Callable[["Table", Command], Reply]] = {
    "show": _show,
    "odds": lambda table, command: {"chance": odds(table.scene(), command)},
    "games": _games,
    "log": _log,
    "help": _help,
}
VERBS = (*CHANGES, *QUERIES)
