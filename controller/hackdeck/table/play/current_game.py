"""The game in play: beginning, opening and changing it, and passing time in it."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TypeVar

from msgspec import structs

from hackdeck.rules import timers
from hackdeck.rules.answers import DiceRng
from hackdeck.rules.events import Account, Event
from hackdeck.rules.lookahead import Lookahead
from hackdeck.rules.records import Arrival, Story
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.registry import FREE, game_named
from hackdeck.rules.scene import Campaign, RealTime, Scene
from hackdeck.rules.state import State
from hackdeck.rules.verbs import verbs_of
from hackdeck.table.choices.situation import Situation
from hackdeck.table.play.action_runner import ActionRunner
from hackdeck.table.play.bug_guard import bug_words
from hackdeck.table.play.campaign import CampaignInPlay, saved_campaign
from hackdeck.table.play.history import History
from hackdeck.table.play.roster import roster
from hackdeck.table.saves.database import SaveError
from hackdeck.table.saves.game_file import Header, LogEntry, Step
from hackdeck.table.saves.save_folder import SaveFolder
from hackdeck.table.settings import Settings

T = TypeVar("T")
log = logging.getLogger(__name__)
HANDED_OVER = "handed over"
BACKLOG = 1000  # how many beats a reader of the web's events may fall behind and miss none


class CurrentGame:
    """The game in play. It is saved in `folder`, and a `seed` makes its dice repeatable."""

    def __init__(
        self,
        folder: Path | None = None,
        seed: int | None = None,
        save_folder: SaveFolder | None = None,
    ) -> None:
        self.save_folder = save_folder or SaveFolder(folder)
        self.scenario_folder = folder / "scenarios" if folder else None
        self.settings = self.save_folder.note("settings", Settings, Settings())
        self.handed_over = self.save_folder.note(HANDED_OVER, bool, False)
        self.dice_attached = False  # a pad or a reader is on the dice port
        self.on_break = False
        self.revision = 0  # counts changes, secret ones too, so it is the GM's alone
        self.beat = 0  # counts the changes that players saw
        self.beats: deque[tuple[int, list[Event]]] = deque(maxlen=4)
        self.backlog: deque[tuple[int, list[Event]]] = deque(maxlen=BACKLOG)  # they have no dice
        self.listeners: list[Callable[[list[Event]], object]] = []  # given each change's events
        rng = [SystemRandom() if seed is None else Random(f"{n} {seed}") for n in range(2)]
        self._rng = DiceRng(*rng)
        try:
            self.open(self.save_folder.note("current", int, 0) or self.save_folder.newest())
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("a bug stopped the last game from opening")
            self.begin(FREE)

    @property
    def number(self) -> int:
        """The number under which the game in play is saved."""
        return self.save_folder.current

    @property
    def history(self) -> History:
        return self.runner.history

    @property
    def game(self) -> str:
        return self.history.file.header.game

    @property
    def real_dice(self) -> bool:
        return self.settings.dice == "real" or (self.settings.dice == "auto" and self.dice_attached)

    def scene(self) -> Scene:
        """Return a draft of the game as it stands, for reading."""
        return self.history.scene()

    def situation(self, *, for_players: bool, game: str = "") -> Situation:
        """Return the game in play, or the start of a new `game`, for making moves and forms."""
        if game:
            known = partial(roster, self.save_folder, game)
            blank = Scene(game_named(game), {}, Lookahead(), RealTime(), 0, known)
            return Situation(blank, verbs_of(game), self.settings, None, for_players)
        busy = self.runner.busy() if self.runner.wait else None
        held = for_players and self.handed_over
        return Situation(self.scene(), self.runner.verbs, self.settings, busy, for_players, held)

    def change(self, work: Callable[[], list[Event]]) -> list[Event]:
        """Do some work that changes the game, and keep its public events for the screens."""
        events = self._guarded(work)
        self.revision += 1
        for listener in self.listeners:
            listener(events)
        if seen := [event for event in events if event.players]:
            self.beat += 1
            self.beats.append((self.beat, seen))
            brief = [event._replace(dice=(), called_dice=()) for event in seen]
            self.backlog.append((self.beat, brief))
        return events

    def pass_time(self, seconds: float) -> None:
        """Let real time pass. Timers end in order, and what a trigger starts runs from then."""
        try:
            while seconds > 0 and self.history.ticking and not self.on_break:
                seconds -= (step := min(seconds, self.history.until_next()))
                events = self._guarded(partial(self.history.pass_time, step))
                if events or self.history.file.header.due:
                    self.change(partial(self._follow_real_time, events))
        except Refusal as why:
            log.error("%s", why)

    def _follow_real_time(self, events: list[Event]) -> list[Event]:
        return events + self.runner.fire_due(self.real_dice) + self.runner.recheck()

    def hand_over(self, to_players: bool) -> list[Event]:
        """Give the deck to the players, or back to the GM. No undo reaches this."""
        if to_players == self.handed_over:
            raise Refusal(f"the {'players have' if to_players else 'GM has'} the deck already")
        event = Event.plain("The GM takes the deck back", "take-back")._replace(banner="GM'S DECK")
        if to_players:
            event = Event.plain("The players have the deck", "hand-over")._replace(
                banner="YOUR DECK"
            )
        self.history.checkpoint([event])
        self.save_folder.keep(HANDED_OVER, to_players)
        self.handed_over = to_players
        return [event]

    def load(self, source: Path | bytes, name: str) -> list[Event]:
        """Begin a game from a scenario file."""
        from hackdeck.table.scenarios import read_scenario

        rosters = partial(roster, self.save_folder)
        scenario = read_scenario(source, name, self._rng, rosters, self._campaign_of)
        return self.begin(scenario.game, scenario.scene.state, scenario.scene.serial)

    def _campaign_of(self, game: str) -> Campaign:
        """Return what hackers would bring to a new game, were this one left now."""
        if game != self.game:
            return saved_campaign(self.save_folder, game)
        return lambda scene, name: self._campaign.brought(self.scene(), name)

    def close(self) -> None:
        with suppress(Refusal):
            self._guarded(self.history.checkpoint)
        self.save_folder.close()

    def _guarded(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Refusal:
            raise
        except SaveError as why:
            self._rescue(why)
            raise Refusal(
                f"{why}; the game goes on in a new file, without its undo steps"
            ) from None
        except Exception as error:
            log.exception("a bug stopped a line")
            raise Refusal(f"{bug_words(error)}; the game stands as before") from None

    # Games

    def begin(self, game: str, state: State | None = None, serial: int = 0) -> list[Event]:
        state = state or {}
        story = state.get(Story, {}).get((), Story())
        header = Header(game, int(time.time()), story.title, serial=serial)
        text = f"New game: {header.name}" + (story.intro and f". {story.intro}")
        brought = filter(None, (arrival.told for arrival in state.get(Arrival, {}).values()))
        events = [Event.plain(text), *(Event(Account(told), None) for told in brought)]
        self._leave()
        self._begin(header, state, events)
        return events

    def open(self, saved_as: int) -> None:
        self._leave()
        self._open(saved_as)

    def save_campaign(self) -> None:
        """Bring the campaign's note up to date with the game in play. It is safe at any time."""
        self._campaign.save(self.scene())

    def _leave(self) -> None:
        if self.number:
            self.history.checkpoint()
            self.save_campaign()

    def _begin(self, header: Header, state: State, events: list[Event]) -> None:
        records = {(kind, key): r for kind, all_ in state.items() for key, r in all_.items()}
        saved_as, file = self.save_folder.new_game(header)
        file.save(header, records, [Step(0, [LogEntry.of(event, 1) for event in events], {})])
        self._open(saved_as)

    def _open(self, saved_as: int) -> None:
        try:
            history = History(self.save_folder.game(saved_as), self.save_folder)
            campaign = CampaignInPlay(self.save_folder, history, saved_as)
            history.campaign = campaign.brought
            runner = ActionRunner(history, self._rng)
            self.save_folder.pick(saved_as)
        except SaveError as why:
            if saved_as == self.number:
                raise
            raise Refusal(self.save_folder.discard(saved_as, why)) from None
        campaign.begin(self.number)
        self.runner, self._campaign, self.on_break = runner, campaign, False
        if history.file.header.due:  # the deck stopped before it had fired them
            runner.fire_due(self.real_dice)
            history.hold()

    def _rescue(self, why: SaveError) -> None:
        """Carry the game in memory over to a new file, because its own has gone bad."""
        scene, old, on_break = self.scene(), self.history.file.header, self.on_break
        for key, timer in timers.every(scene, later=True):
            scene.put(replace(timer, budget=timer.budget - scene.real.spent.get(timer.id, 0)), *key)
        header = Header(old.game, old.began, old.title, serial=scene.serial, pending=old.pending)
        header = structs.replace(header, label=old.label, origin=old.origin)
        self.save_folder.discard(self.number, why)
        self.save_campaign()
        self._begin(header, scene.state, [Event.plain("The game goes on in a new file")])
        self.history.release(but=scene.real.held)
        self.on_break = on_break
        self.revision += 1
