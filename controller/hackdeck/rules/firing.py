"""Playing a line, and then every trigger that it sets off, all in one scene."""

from collections.abc import Mapping
from contextlib import suppress

from hackdeck.rules import timers, triggers
from hackdeck.rules.answers import Waiting
from hackdeck.rules.game import Action
from hackdeck.rules.records import Ending, Focus
from hackdeck.rules.refusal import LineRefusal, Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.triggers import Line, Trigger

MOST_FIRINGS = 1000
MOST_NESTED = 40  # triggers that pass time, during which others do the same
_PLAIN_TO_SEE = ("cancel", "remove")  # a new stage clears much away, and need not announce each


class _SceneEnded(Exception):
    """Stops a rule that was passing time when a trigger ended the scene."""


class Firing:
    """Plays one line. A line with no `verb` only fires the triggers of the scene's happenings."""

    def __init__(self, verbs: Mapping[str, Action]) -> None:
        self._verbs = verbs
        self._firings = self._nested = 0

    def play(self, scene: Scene, verb: str, args: Mapping[str, str]) -> None:
        if verb:
            self._run(scene, verb, args)
        self._fire_due(scene)

    def _run(self, scene: Scene, verb: str, args: Mapping[str, str]) -> None:
        selected: list[Focus] = []

        def while_time_passes(scene: Scene) -> None:
            """The rule goes on with its own hacker and target, whoever a trigger selects."""
            focus = scene.get(Focus)
            self._fire_due(scene)
            if scene.find(Ending):
                raise _SceneEnded
            if scene.get(Focus) != focus:
                selected.append(scene.get(Focus))
                scene.put(focus)

        scene.run_triggers = while_time_passes
        with suppress(_SceneEnded):
            self._verbs[verb].run(scene, args)
        if selected:
            scene.put(selected[-1])

    def _fire_due(self, scene: Scene) -> None:
        self._nested += 1
        timers.end_due(scene)
        while scene.happenings:
            due, scene.happenings = triggers.set_off(scene, scene.happenings), []
            declared: list[Trigger] = []  # one of these fires once, however often it is set off
            for trigger, at in due:
                if scene.find(Trigger, trigger.id) or not (trigger.id or trigger in declared):
                    declared += [trigger] * (not trigger.id)
                    self._fire(scene, trigger, at)
            if due:
                timers.end_due(scene)
        self._nested -= 1

    def _fire(self, scene: Scene, trigger: Trigger, at: int) -> None:
        verbs = {line.verb for line in trigger.lines}
        if scene.find(Ending) and ("finish" in verbs or "signal" not in verbs):
            return  # Signals outlast an ending, unless they belong to another ending.
        self._firings += 1
        if self._firings > MOST_FIRINGS or self._nested > MOST_NESTED:
            limit = f"{MOST_FIRINGS:,} firings"
            if self._nested > MOST_NESTED:
                limit = f"{MOST_NESTED} triggers that pass time inside one another"
            reason = f"that would go past the limit of {limit} ({trigger.cause(scene)})"
            raise LineRefusal(reason, "that cannot be done")
        if trigger.id:
            scene.say(f"A trigger fires ({trigger.cause(scene)})", public=None)
            if not trigger.repeat:
                scene.drop(Trigger, trigger.id)
        late = at - scene.clock
        for line in trigger.lines:
            if line.verb == "signal" or not scene.find(Ending):
                self._play_line(scene, line, late)

    def _play_line(self, scene: Scene, line: Line, late: int) -> None:
        """A line that the rules refuse changes nothing, and the rest go on."""
        draft, nested = scene.copy(), self._nested
        draft.timer_delay = late
        try:
            self._run(draft, line.verb, line.args)
        except Waiting:
            scene.events += draft.events
            raise
        except LineRefusal:
            raise
        except Refusal as why:
            self._nested = nested
            what = f"{self._verbs[line.verb].label} {line.args.get('name', '')}".strip()
            text = f"A trigger's line is refused ({what}): {why.reason}"
            scene.say(text, public=None, cue="failure")
            scene.alert_gm()
        else:
            if line.verb in _PLAIN_TO_SEE:
                draft.events[:1] = [event._replace(weight="quiet") for event in draft.events[:1]]
            scene.absorb(draft)
