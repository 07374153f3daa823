"""Scenario files: a scene prepared as TOML, in the same names as lines use."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from hackdeck.rules.answers import Answers, DiceRng
from hackdeck.rules.fields import Kind, Name, Number, Paragraphs, Text
from hackdeck.rules.game import Action
from hackdeck.rules.records import Focus, NotInRoster, RosterChange
from hackdeck.rules.refusal import Refusal, unknown
from hackdeck.rules.registry import game_named, titles
from hackdeck.rules.scene import Campaign, RealTime, Roster, Scene, no_campaign
from hackdeck.rules.verbs import verbs_of
from hackdeck.rules.verbs.item_verbs import KINDS
from hackdeck.rules.words import slug, titled, written
from hackdeck.toml_file import TomlError, read_toml

LARGEST_FILE = 256 * 1024
MOST_ERRORS = 20
WITHOUT_RULES = Path(__file__).parents[1] / "scenarios"  # the shipped ones that need no rule book
STORY = ("title", "intro", "reveal")
# Hidden files, editors' backups and locks, and what file managers leave in a folder.
LITTER = re.compile(r"\..*|~\$.*|.*~|#.*#|.*\.bak|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)


class Scenario(NamedTuple):
    game: str
    scene: Scene


class Listed(NamedTuple):
    path: Path
    title: str
    game: str  # "" if the file cannot be read


def listing(folder: Path | None) -> list[Listed]:
    """List the GM's own files, whatever their endings, and then the shipped scenarios."""
    own = list(files_in(folder)) if folder else []
    folders = [WITHOUT_RULES, *filter(None, (game_named(game).folder for game in titles()))]
    shipped = [path for folder in folders for path in sorted(folder.glob("*.toml"))]
    return [_listed(path) for path in own + shipped]


def files_in(folder: Path) -> Iterator[Path]:
    """List a folder's files. An unreadable folder is listed itself, so loading it says why."""
    try:
        for path in sorted(path for path in folder.iterdir() if not LITTER.fullmatch(path.name)):
            yield from files_in(path) if not path.is_symlink() and path.is_dir() else [path]
    except FileNotFoundError:
        pass
    except OSError:
        yield folder


def _listed(path: Path) -> Listed:
    try:
        top = _read(path) if path.is_file() else {}
    except (OSError, Refusal):
        top = {}
    title = " ".join(str(top.get("title") or titled(path.stem.removesuffix(".toml"))).split())
    return Listed(path, title[:60], slug(str(top.get("game", ""))[:60]))


def _read(source: Path | bytes) -> dict[str, Any]:
    try:
        return _keyed(read_toml(source, LARGEST_FILE))
    except TomlError as why:
        raise Refusal(str(why)) from None


def read_scenario(
    source: Path | bytes,
    name: str,
    rng: DiceRng | None = None,
    rosters: Callable[[str], Roster] = lambda game: {},
    campaigns: Callable[[str], Campaign] = lambda game: no_campaign,
) -> Scenario:
    """Return the scene that a file sets. A refusal lists each error by its key."""
    try:
        top = _read(source)
        if "game" not in top:
            raise Refusal(
                f'it needs game = "…" above its first table, one of {", ".join(titles())}'
            )
        game_name = slug(_text(top.pop("game"), "game"))
        game = game_named(game_name)
    except Refusal as why:
        raise Refusal(f"{name}: {why}") from None
    rolls = Answers(rng or DiceRng(Random(), Random()))
    scene = Scene(game, {}, rolls, RealTime(), 0, partial(rosters, game_name), campaigns(game_name))
    if errors := list(islice(_causes(_set_scene(scene, game_name, top)), MOST_ERRORS + 1)):
        more = ["and more"] if len(errors) > MOST_ERRORS else []
        raise Refusal("\n".join(f"{name}: {error}" for error in errors[:MOST_ERRORS] + more))
    if game.hacker and game.target:
        firsts = (scene.every(game.hacker), scene.every(game.target))
        scene.put(Focus(*(named[0].id if named else 0 for named in firsts)))
    scene.drop(RosterChange)
    return Scenario(game_name, scene)


def _causes(errors: Iterator[str]) -> Iterator[str]:
    """Leave out each error that only says that a table with an error of its own is missing."""
    missing: set[str] = set()
    for error in errors:
        if not any(f'called "{name}"' in error.casefold() for name in missing):
            yield error
        if table := re.match(r'\[\[(?!when)\w+]] "(.+?)": ', error):
            missing.add(table[1].casefold())


def _set_scene(scene: Scene, game: str, top: dict[str, Any]) -> Iterator[str]:
    verbs = verbs_of(game)
    tables = {"assumed": "assume"} | {v.removeprefix("define-"): v for v in verbs if "define-" in v}
    in_file_order = sorted(("timer", *KINDS), key=lambda verb: [*top, verb].index(verb))
    tables |= {verb: verb for verb in ("target", "hacker", *in_file_order, "when")}
    tables = {table: verb for table, verb in tables.items() if verb in verbs}
    story: dict[str, Any] = {key: top.pop(key) for key in STORY if key in top}
    for key in (key for key in top if key not in tables):
        yield str(unknown("key", key, ("game", *STORY, *tables)))
    yield from _apply(scene, game, "story", story, "")
    for table, verb in tables.items():
        rows = top.get(table, [])
        seen: set[str] = set()
        for place, row in enumerate(rows if isinstance(rows, list) else [rows], 1):
            if not isinstance(row, dict):
                yield f"{table}: write it as a table, under [[{table}]]"
            elif verb == "assume":
                yield from _apply(scene, game, verb, row, "[assumed]: ")
            elif not (name := str({slug(k): v for k, v in row.items()}.get("name", "")).strip()):
                yield (where := f"[[{table}]] number {place}: ") + "it needs a name"
                yield from _apply(scene.copy(), game, verb, row, where)
            elif slug(name) in seen and verb != "when":
                yield f'[[{table}]] "{name[:40]}": name: it is used twice'
            else:
                seen.add(slug(name))
                yield from _apply(scene, game, verb, row, f'[[{table}]] "{name[:40]}": ')


def _apply(scene: Scene, game: str, verb: str, row: dict[str, Any], where: str) -> Iterator[str]:
    """Run one table as a line. Each bad key is reported, not only the first."""
    action, args, sound = verbs_of(game)[verb], {}, True
    try:
        for key, value in _keyed(row).items():
            try:
                if key in STORY and key not in action.fields:
                    raise Refusal(f"{key}: it belongs above the first table")
                field = action.field(key)
                args[key] = _text(value, key, field.kind)
                field.parse(args[key], scene)
            except Refusal as why:
                sound = False
                yield f"{where}{why}"
        if sound and verb == "hacker":
            _add_hacker(scene, action, args)
        elif sound:
            action.run(scene, args)
    except Refusal as why:
        yield f"{where}{why}"


def _add_hacker(scene: Scene, action: Action, args: dict[str, str]) -> None:
    """Add a hacker. One with numbers is the file's own, and any other is the roster's."""
    own = any(isinstance(action.field(name).kind, Number) for name in args)
    roster, scene.roster = scene.roster, dict if own else scene.roster
    try:
        action.run(scene, args | {"select": "yes"})
    finally:
        scene.roster = roster
    if own:
        scene.put(NotInRoster(), scene.get(Focus).hacker)


def _keyed(table: dict[str, Any]) -> dict[str, Any]:
    keyed: dict[str, Any] = {}
    for key, value in table.items():
        if slug(key) in keyed:
            raise Refusal(f"{slug(key)} is given twice")
        keyed[slug(key)] = value
    return keyed


def _text(value: Any, key: str, kind: Kind | None = None) -> str:
    if isinstance(value, list) and (kind is None or type(kind) in (Text, Name)):
        raise Refusal(f"{key}: it takes one value, not a list")
    if any(isinstance(v, dict | list) for v in (value if isinstance(value, list) else [value])):
        raise Refusal(f"{key}: it takes a plain value, not a table")
    by_lines = isinstance(value, list) and isinstance(kind, Paragraphs)
    return "\n".join(map(written, value)) if by_lines else written(value)
