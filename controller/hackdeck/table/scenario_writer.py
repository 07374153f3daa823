"""Writing a scene as a scenario file, which `scenarios.read_scenario` turns back into the scene."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from hackdeck.rules import items, roster, timers
from hackdeck.rules.checks_and_files import File
from hackdeck.rules.fields import Field, Number, fields_of, values_of
from hackdeck.rules.game import game_of
from hackdeck.rules.items import Item
from hackdeck.rules.records import Named, NotInRoster, Story, Timer
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import Pool, Usage
from hackdeck.rules.triggers import Line, Trigger
from hackdeck.rules.verbs import verbs_of
from hackdeck.rules.verbs.timer_verbs import timer_values
from hackdeck.rules.verbs.trigger_verbs import checked_line
from hackdeck.rules.verbs.turns import hackers
from hackdeck.rules.words import slug, written
from hackdeck.table.scenarios import LARGEST_FILE, STORY, read_scenario
from hackdeck.toml_file import TomlError, read_toml

Row = dict[str, Any]


class Written(NamedTuple):
    content: bytes
    left_out: list[str]  # a sentence for each trigger or line that the file could not hold
    from_roster: list[str]  # the hackers whose numbers the file leaves to the roster


def write_scenario(scene: Scene, game: str, *, use_roster: bool = True) -> Written:
    """Write the scene. With `use_roster`, a hacker who is as the roster has them is only named."""
    story, rules = scene.get(Story), game_of(scene)
    top: Row = {"game": game} | {key: text for key in STORY if (text := getattr(story, key))}
    if rules.assumed and (assumed := _changes(scene.get(rules.assumed), rules.assumed())):
        top["assumed"] = assumed
    from_roster = []
    for hacker in hackers(scene):
        row = _roster_row(scene, hacker) if use_roster else None
        from_roster += [hacker.name] * bool(row and roster.entry(scene, hacker.name))
        numbers = [f.attribute for f in fields_of(type(hacker)) if isinstance(f.kind, Number)]
        top.setdefault("hacker", []).append(row or _row(hacker, numbers))
    for table, row in _other_rows(scene):
        top.setdefault(table, []).append(row)
    name = story.title or "The scenario"
    loaded = read_scenario(_toml(top), name, rosters=lambda _: scene.roster()).scene
    left_out: list[str] = []
    for _, trigger in scene.each(Trigger):
        if row := _trigger_row(loaded, game, trigger, left_out):
            top.setdefault("when", []).append(row)
    return Written(_toml(top), left_out, from_roster)


def _other_rows(scene: Scene) -> Iterator[tuple[str, Row]]:
    rules = game_of(scene)
    for kind in filter(None, (rules.target, *rules.entries)):
        yield from (
            (rules.noun(kind), _row(one, ["preset"])) for one in scene.every(kind, later=True)
        )
    own = [timer for key, timer in timers.every(scene, later=True) if key[0] == timers.OWN]
    things: list[Item | Timer] = [*items.every(scene, Item, later=True), *own]
    for thing in sorted(things, key=lambda thing: thing.id):
        if isinstance(thing, Timer):
            yield "timer", _timer_row(thing)
        else:
            always = (fields_of(type(thing))[0].attribute, *thing.needs)
            yield rules.noun(type(thing)), _row(_loadable(scene, thing), always)


def _loadable(scene: Scene, item: Item) -> Item:
    """Fill what has run out, since no file can begin with that, and forget a removed target."""
    if isinstance(item, Pool):
        return replace(item, size=item.size or item.full or 1)
    if isinstance(item, Usage):
        return replace(item, die=item.die or item.full)
    kind = scene.rules.target
    if isinstance(item, File) and not (kind and scene.look_up(kind, item.target, later=True)):
        return replace(item, target="")
    return item


def _changes(record: object, usual: object) -> Row:
    values = ((field, getattr(record, field.attribute)) for field in fields_of(type(record)))
    return {f.name: value for f, value in values if value != getattr(usual, f.attribute)}


def _roster_row(scene: Scene, hacker: Named) -> Row | None:
    """Give a row with no numbers, if the roster or the defaults would supply the right ones."""
    kind = type(hacker)
    changes = _changes(hacker, roster.recall(scene, kind, hacker.name) or kind())
    own = scene.find(NotInRoster, hacker.id) is not None
    numbers = any(f.name in changes for f in fields_of(kind) if isinstance(f.kind, Number))
    return None if numbers or own else {"name": hacker.name} | changes


def _row(thing: Named, always: Collection[str]) -> Row:
    """Give a thing's name and values, without those that its defaults or its preset supply."""
    wanted = values_of(thing)

    def suffice(fields: list[Field]) -> bool:
        given = {field.attribute: getattr(thing, field.attribute) for field in fields}
        try:
            return values_of(replace(type(thing)(), **given).edited(given)) == wanted
        except Refusal:
            return False

    kept = [field for field in fields_of(type(thing)) if field.name in wanted]
    for field in kept[::-1] * 2:  # One value may be needed only while another is given.
        fewer = [other for other in kept if other is not field]
        if field.attribute not in always and len(fewer) < len(kept) and suffice(fewer):
            kept = fewer
    return {"name": thing.name} | {f.name: getattr(thing, f.attribute) for f in kept}


def _timer_row(timer: Timer) -> Row:
    values = timer_values(timer).items()
    given = {k: text == "yes" or text for k, text in values if text not in ("no", "live")}
    return {"name": timer.name} | given


def _trigger_row(loaded: Scene, game: str, trigger: Trigger, left_out: list[str]) -> Row | None:
    """Make the trigger in the scene that the file gives so far, with the lines that still fit."""
    verbs, cause = verbs_of(game), trigger.cause(loaded)
    lines: list[Line] = []
    lost = []
    for line in trigger.lines:
        try:
            lines.append(checked_line(loaded, verbs, line.text, lines))
        except Refusal as why:
            lost.append(f"A line of “{cause}” is left out: {why.reason}")
    row: Row = {"name": trigger.name, "event": trigger.event}
    if trigger.event == "reaches":
        row["reaches"] = f"{trigger.mark}s" if trigger.timed else trigger.mark
    row |= {"repeat": True} if trigger.repeat else {}
    texts = [line.text for line in lines]
    try:
        if texts:
            args = {key: written(value) for key, value in row.items()}
            verbs["when"].run(loaded, args | {"do": "\n".join(texts)})
    except Refusal as why:
        left_out.append(f"“{cause}” is left out: {why.reason}")
        return None
    left_out += lost
    return row | {"do": texts} if texts else None


def _toml(top: Mapping[str, Any]) -> bytes:
    return tomlkit.dumps(_readable(top)).encode()


def _readable(value: Any) -> Any:
    """Choose the plainest way for TOML to write each text and list."""
    if isinstance(value, Mapping):
        return {key: _readable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        inner = [_readable(one) for one in value]
        is_tables = any(isinstance(one, dict) for one in inner)
        return inner if is_tables else tomlkit.item(inner).multiline(len(inner) > 1)
    if isinstance(value, str):
        return _text(value)
    return written(value) if value is None else value


def _text(text: str) -> Any:
    string = tomlkit.string(text, literal='"' in text and "'" not in text, multiline="\n" in text)
    try:
        read_toml(f"text = {string.as_string()}".encode(), LARGEST_FILE)
    except TomlError:  # The reader takes a long run of dots before a "=" or "]" for a deep key.
        return tomlkit.value(tomlkit.string(text).as_string().replace(".", r"\u002E"))
    return string


def retitled(content: bytes, title: str) -> bytes:
    """Give a file another title, keeping its comments. One that is not TOML is left as it is."""
    try:
        read_toml(content, LARGEST_FILE)  # This refuses quickly what would take long to parse.
        document = tomlkit.parse(content.decode("utf-8-sig"))
    except (ValueError, RecursionError, TOMLKitError):
        return content
    document[next((key for key in document if slug(key) == "title"), "title")] = _readable(title)
    return tomlkit.dumps(document).encode()
