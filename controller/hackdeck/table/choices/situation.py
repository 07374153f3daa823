"""The game at one moment, as the GM or the players know it. Moves and forms are made from it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from hackdeck.rules.checks_and_files import OwnCheck
from hackdeck.rules.game import Action
from hackdeck.rules.lookahead import chance, first_check, objection
from hackdeck.rules.refusal import Refusal, SecretRefusal, unknown
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.item_verbs import is_on_a_timer
from hackdeck.rules.verbs.overrule import is_secret
from hackdeck.rules.verbs.ticks import try_
from hackdeck.table.settings import SETTING, Settings

Values = Mapping[str, str]


class Verdict(Struct, frozen=True):
    """Why the rules refuse some arguments, or else the chance that they succeed, if it is known."""

    refusal: str | None = None
    chance: float | None = None


class Situation(NamedTuple):
    """A copy of the game, from which slow odds can be worked out off the daemon's loop."""

    scene: Scene
    verbs: Mapping[str, Action]
    settings: Settings
    busy: Refusal | None  # a line is waiting, so only timers and settings can be worked
    for_players: bool
    handed_over: bool = False  # the players hold the deck, so only their own moves are offered

    def action(self, verb: str) -> Action:
        if verb == SETTING.name:
            return SETTING
        if verb not in self.verbs:
            raise unknown("verb", verb, self.verbs)
        return self.verbs[verb]

    def verdict(self, action: Action, args: Values) -> Verdict:
        refusal = self.refusal(action, args)
        return Verdict(refusal, None if refusal else self.chance(action, args))

    def refusal(self, action: Action, args: Values) -> str | None:
        """Say why the arguments are refused. Players learn of a secret reason only by trying."""
        on_a_timer = is_on_a_timer(self.scene, action, args.get("name", ""))
        busy = None if on_a_timer or action is SETTING else self.busy
        if not (why := busy or objection(self.scene, action, args)):
            return None
        if self.for_players:
            return None if isinstance(why, SecretRefusal) else why.public
        return why.reason

    def chance(self, action: Action, args: Values) -> float | None:
        """Return the odds. Players get them only by a setting, and never from a secret."""
        if action.decides and not (self.for_players and self._withholds_odds(action, args)):
            with suppress(Refusal):
                return chance(self.scene, action, args)
        return None

    def _withholds_odds(self, action: Action, args: Values) -> bool:
        check = self.scene.look_up(OwnCheck, args.get("name", "")) if action is try_ else None
        secret = check.secret if check else is_secret(self.scene)
        return not self.settings.odds or secret or action.secret_odds(self.scene)

    def with_difficulty(self, label: str, action: Action, args: Values) -> str:
        """Add to a label the number that the check is against, if the action names it."""
        if not action.names_difficulty or (self.for_players and is_secret(self.scene)):
            return label
        check = first_check(self.scene, action, args)
        known = check and not (self.for_players and check.secret_dc)
        return f"{label} ({check.dc})" if check and known else label
