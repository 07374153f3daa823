"""The deck's notes in a backup: which of them are copied, and how they join those of a deck."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec import ValidationError, convert

from hackdeck.rules.parser import Command
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import game_named, title_of, titles
from hackdeck.rules.words import slug, written
from hackdeck.table.backup.report import Report
from hackdeck.table.play import roster
from hackdeck.table.play.bug_guard import or_else
from hackdeck.table.play.campaign import saved_campaign
from hackdeck.table.saves import belongings
from hackdeck.table.saves.record_rows import Mismatch
from hackdeck.table.saves.save_folder import SaveFolder
from hackdeck.table.session import Session
from hackdeck.table.settings import SETTING, Settings

SETTINGS = "settings"
PLAY_SETTINGS = ("mute", "dice", "odds")  # The others describe one deck's panel.
MOST_NOTES = 100
LONGEST_NAME = 200
# The notes that hold a value for each hacker of a game, by the first word of their keys.
_BY_HACKER: dict[str, Any] = {"roster": roster.Roster, "campaign": dict[str, Any]}
_UNREAD: Any = Any


class Hackers(NamedTuple):
    version: int  # of the game
    entries: dict[str, Any]


class Notes(NamedTuple):
    games: dict[str, dict[str, Hackers]]  # by game, and then by the kind of note
    settings: Settings


def bring_up_to_date(session: Session) -> None:
    """A campaign's note lags behind the game in play, and is not made until it is first needed."""
    session.save_campaign()
    for game in titles():
        if f"roster {game}" in session.save_folder.note_keys():
            or_else(partial(saved_campaign, session.save_folder, game), None, "the campaign")


def to_back_up(session: Session) -> dict[str, Any]:
    """Only the notes that are named here are copied, since others hold credentials."""
    bring_up_to_date(session)
    save_folder = session.save_folder
    keys = (key for key in save_folder.note_keys() if key == SETTINGS or _kind_and_game(key))
    return {key: save_folder.note(key, _UNREAD, None) for key in keys}


def checked(notes: Mapping[str, Any]) -> Notes:
    """Read a backup's notes, and ignore any that a deck would not have put there."""
    if len(notes) > MOST_NOTES:
        raise Refusal(f"it holds {len(notes)} notes, and the limit is {MOST_NOTES}")
    games: dict[str, dict[str, Hackers]] = {}
    settings = Settings()
    for key, note in notes.items():
        try:
            if key == SETTINGS:
                settings = convert(note, Settings)
            elif found := _kind_and_game(key):
                kind, game = found
                games.setdefault(game, {})[kind] = _hackers(kind, note)
        except ValidationError as error:
            raise Refusal(f'its "{key[:80]}" is damaged ({str(error)[:80]})') from None
    return Notes(games, settings)


def add_hackers(game: str, theirs: Mapping[str, Hackers], report: Report, session: Session) -> None:
    """Add the hackers of one game who are not here. One who is here gets nothing from any note."""
    title, save_folder = title_of(game), session.save_folder
    try:
        ours = {kind: _saved(save_folder, kind, game) for kind in _BY_HACKER}
        pairs = {kind: _alike(kind, game, ours[kind], note) for kind, note in theirs.items()}
    except Mismatch as why:
        report.failed.append(f"The hackers of {title}, because their roster or campaign {why}")
        return
    here = {slug(name) for note in ours.values() if note for name in note.entries}
    merged = {}
    for kind, (old, new) in pairs.items():
        if added := {name: entry for name, entry in new.entries.items() if slug(name) not in here}:
            merged[f"{kind} {game}"] = (old.version, old.entries | added)
    save_folder.keep_all(merged)
    names = {slug(name): name for note in theirs.values() for name in note.entries}
    for key, name in names.items():
        if key in here:
            report.skipped.append(f"Hacker {name} ({title}) is here already, and stays as they are")
        else:
            report.added.append(f"Hacker {name} ({title})")


def take_settings(theirs: Settings, new_deck: bool, report: Report, session: Session) -> None:
    """Only a deck with no games takes any, and only those that it has at their defaults."""
    for name in PLAY_SETTINGS:
        mine, wanted = getattr(session.settings, name), getattr(theirs, name)
        if mine == wanted:
            continue
        label = SETTING.field(name).label
        free = new_deck and mine == getattr(Settings(), name)
        if free and session.run(Command("setting", {name: written(wanted)}))["ok"]:
            report.added.append(f"The setting {label}: {written(wanted)}")
        else:
            report.skipped.append(f"The setting {label} stays as it is")


def _kind_and_game(key: str) -> tuple[str, str] | None:
    kind, _, game = key.partition(" ")
    plain = game and game == slug(game) and len(game) <= LONGEST_NAME
    return (kind, game) if kind in _BY_HACKER and plain else None


def _hackers(kind: str, note: Any) -> Hackers:
    """Format 1 saved no game version with a roster."""
    version, entries = convert((1, note) if isinstance(note, dict) else note, tuple[int, Any])
    entries = convert(entries, _BY_HACKER[kind])
    names = {slug(name) for name in entries if name.strip() and len(name) <= LONGEST_NAME}
    if version < 1 or len(names) < len(entries):
        raise ValidationError("a name is blank, too long or given twice, or it has no version")
    return Hackers(version, entries)


def _saved(save_folder: SaveFolder, kind: str, game: str) -> Hackers | None:
    try:
        note = save_folder.note(f"{kind} {game}", _UNREAD, None)
        return None if note is None else _hackers(kind, note)
    except ValidationError:
        raise Mismatch("on this deck cannot be read") from None


def _alike(kind: str, game: str, ours: Hackers | None, theirs: Hackers) -> tuple[Hackers, Hackers]:
    """Bring both notes to one version of the game, or raise Mismatch."""
    ours = ours if ours and ours.entries else Hackers(theirs.version, {})
    if game in titles():
        ours, theirs = (_upgraded(kind, game, note) for note in (ours, theirs))
    if ours.version != theirs.version:
        raise Mismatch(f"was saved by version {theirs.version} of {game}, and not {ours.version}")
    return ours, theirs


def _upgraded(kind: str, game: str, note: Hackers) -> Hackers:
    if kind == "roster":
        return Hackers(game_named(game).version, roster.migrated(game, *note))
    entries = {
        name: belongings.encoded(game, belongings.decoded(game, note.version, held))
        for name, held in note.entries.items()
    }
    return Hackers(game_named(game).version, entries)
