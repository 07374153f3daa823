"""The campaign: the belongings that each hacker of a game's roster would bring to a new game.

Play writes nothing here. One note holds how things stood when the game in play was opened. The
campaign is that, with whatever the game has changed since, and it is saved as the game is left.
So an action that was undone, or a game that was only looked at, leaves no trace, and saving twice
around a power cut does no harm.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from hackdeck.rules import timers
from hackdeck.rules.lookahead import Lookahead
from hackdeck.rules.records import Arrival, Timer
from hackdeck.rules.registry import game_named
from hackdeck.rules.roster import belongings, owners
from hackdeck.rules.scene import Campaign, RealTime, Scene
from hackdeck.rules.state import changed
from hackdeck.rules.words import slug
from hackdeck.table.play.bug_guard import or_else
from hackdeck.table.play.history import History
from hackdeck.table.play.roster import roster
from hackdeck.table.saves.belongings import Belongings, as_text, decoded, encoded, from_text
from hackdeck.table.saves.database import SaveError
from hackdeck.table.saves.game_file import GameFile
from hackdeck.table.saves.record_rows import Mismatch
from hackdeck.table.saves.save_folder import SaveFolder

OPENED = "opened"
Entries = dict[str, Belongings]  # by the slug of a hacker's name
_Note: Any = tuple[int, dict[str, Any]] | None


class _HackerThen(Struct, frozen=True):
    """A hacker as the game was opened. Belongings are text here, and names are slugs."""

    name: str
    held: str
    arrived_as: str
    arrived_with: str


class _Opened(Struct, frozen=True):
    """The campaign, and a saved game's own hackers by id, as that game was opened."""

    saved_game: tuple[int, str, int]  # its number, game and start, since numbers are used again
    entries: dict[str, str]
    hackers: dict[int, _HackerThen]


class CampaignInPlay:
    """The campaign as the game in play changes it. A bug in the game's `pack` stops only this."""

    def __init__(self, save_folder: SaveFolder, history: History, number: int) -> None:
        self._save_folder, self._game = save_folder, history.file.header.game
        self._began, self._opened = history.file.header.began, self._noted()
        restarted = self._opened and self._opened.saved_game == self._saved_game(number)
        if not restarted:
            scene = history.scene()
            self._opened = or_else(lambda: self._opening(scene, number), None, "the campaign")

    def begin(self, number: int) -> None:
        """Note how things stand, once the game is in play under this number."""
        now = self._opened and structs.replace(self._opened, saved_game=self._saved_game(number))
        if now != self._noted():
            self._save_folder.keep(OPENED, now)

    def brought(self, scene: Scene, name: str) -> tuple[Belongings, str]:
        """Return what a hacker would bring, with the game in play as `scene` has it."""
        entries = self._entries(scene, only=slug(name)) or {}
        if slug(name) not in entries:  # a backup may have brought them since
            entries = _saved(self._save_folder, self._game) or {}
        return _with_text(self._game, entries.get(slug(name), ()))

    def save(self, scene: Scene) -> None:
        or_else(lambda: self._save(scene), None, "the campaign")

    def _save(self, scene: Scene) -> None:
        entries = self._entries(scene)
        if entries is not None and (saved := _saved(self._save_folder, self._game)) is not None:
            _keep(self._save_folder, self._game, saved | entries)

    def _saved_game(self, number: int) -> tuple[int, str, int]:
        return number, self._game, self._began

    def _noted(self) -> _Opened | None:
        kind: Any = _Opened
        noted: _Opened | None = self._save_folder.note(OPENED, kind, None)
        return noted

    def _opening(self, scene: Scene, number: int) -> _Opened | None:
        if (saved := _saved(self._save_folder, self._game)) is None:
            return None
        hackers = {}
        for hacker in owners(scene):
            arrival = scene.find(Arrival, hacker.id) or Arrival(hacker.name)
            held = as_text(self._game, belongings(scene, hacker))
            then = _HackerThen(slug(hacker.name), held, slug(arrival.name), arrival.saved)
            hackers[hacker.id] = then
        entries = {then.name: then.held for then in hackers.values()}
        entries |= {name: as_text(self._game, held) for name, held in saved.items()}
        return _Opened(self._saved_game(number), entries, hackers)

    def _entries(self, scene: Scene, only: str | None = None) -> Entries | None:
        """Return the campaign as it would be if the game were left now, or one name's part."""
        try:
            return dict(self._changed(self._opened, scene, only)) if self._opened else None
        except Mismatch as why:
            _tell(self._save_folder, why)
            return None

    def _changed(
        self, opened: _Opened, scene: Scene, only: str | None
    ) -> Iterator[tuple[str, Belongings]]:
        """Give names with their belongings. Of two with one name, the later is right."""

        def read(text: str) -> Belongings:
            return from_text(self._game, text)

        yield from ((n, read(text)) for n, text in opened.entries.items() if only in (None, n))
        here = {hacker.id: hacker for hacker in owners(scene)}
        for number, then in sorted(opened.hackers.items(), reverse=True):
            name = slug(here[number].name) if number in here else then.arrived_as
            if only in (None, name) and (name != then.name or number not in here):
                latest = read(opened.entries[then.name])
                # If their arrival is undone, so is all that followed, unless another game went on.
                undone = number not in here and latest == read(then.held)
                yield name, read(then.arrived_with) if undone else latest
        for number, hacker in here.items():
            if only in (None, name := slug(hacker.name)):
                held, before = belongings(scene, hacker), opened.hackers.get(number)
                if not before or held != read(before.held):
                    yield name, held


def saved_campaign(save_folder: SaveFolder, game: str) -> Campaign:
    """Return the campaign of a game that is not in play."""
    entries = _saved(save_folder, game) or {}
    return lambda scene, name: _with_text(game, entries.get(slug(name), ()))


def _with_text(game: str, held: Belongings) -> tuple[Belongings, str]:
    return held, as_text(game, held)


def _saved(save_folder: SaveFolder, game: str) -> Entries | None:
    """A campaign that does not fit the installed game is neither read nor changed."""
    if not game_named(game).pack:
        return None
    note: Any = save_folder.note(f"campaign {game}", _Note, None)
    if not note:
        _keep(save_folder, game, entries := _from_saved_games(save_folder, game))
        return entries
    try:
        return {slug(name): decoded(game, note[0], held) for name, held in note[1].items()}
    except Mismatch as why:
        _tell(save_folder, why)
        return None


def _keep(save_folder: SaveFolder, game: str, entries: Entries) -> None:
    """Save the entries of those who are in the roster, by its spelling of their names."""
    names = roster(save_folder, game)
    if names or not entries:  # an empty roster may be one that is not in use
        kept = {name: encoded(game, entries[slug(name)]) for name in names if slug(name) in entries}
        save_folder.keep(f"campaign {game}", (game_named(game).version, kept))


def _tell(save_folder: SaveFolder, why: Mismatch) -> None:
    save_folder.tell(f"hackers bring nothing from earlier games, because the campaign {why}")


def _from_saved_games(save_folder: SaveFolder, game: str) -> Entries:
    """Begin a campaign. Each hacker has what they held in the newest game where they held any."""
    wanted, entries = set(map(slug, roster(save_folder, game))), dict[str, Belongings]()
    for number, header in save_folder.games() if wanted else ():
        if header.game == game and wanted - entries.keys():
            with suppress(SaveError), save_folder.borrowed(number) as file:
                scene = _scene_of(file)
                for hacker in reversed(owners(scene)):
                    if slug(hacker.name) in wanted and (held := belongings(scene, hacker)):
                        entries.setdefault(slug(hacker.name), held)
    return entries


def _scene_of(file: GameFile) -> Scene:
    state = changed({}, file.records())
    real = RealTime({timer.id: file.spent(timer.id) for timer in state.get(Timer, {}).values()})
    scene = Scene(game_named(file.header.game), state, Lookahead(), real, file.header.serial)
    timers.end_due(scene)
    return scene
