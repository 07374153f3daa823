"""The session, through which every line goes, whichever way it arrived."""

from hackdeck.rules import items, timers
from hackdeck.rules.dice import notation
from hackdeck.rules.durations import whole
from hackdeck.rules.parser import Command, parse_line
from hackdeck.rules.records import Ending
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.trackers import Pool, Tracker
from hackdeck.rules.verbs.item_verbs import waiting_things
from hackdeck.rules.verbs.overrule import read_facts
from hackdeck.table.play.bug_guard import or_else
from hackdeck.table.play.current_game import CurrentGame
from hackdeck.table.script.commands import CHANGES, QUERIES, TAKE_NOTHING, Reply, act, list_triggers

__all__ = ["Reply", "Session"]


class Session(CurrentGame):
    """The game in play, taking lines and giving replies."""

    def run(self, line: str | Command, *, files: bool = True, typed: bool = True) -> Reply:
        """Play a line and reply with the GM's view. Without `files`, no line may name a path.

        A line that was not `typed`, but sent by a form, is refused in the form's own words.
        """
        try:
            command = parse_line(line) if isinstance(line, str) else line
            if command and command.verb == "load" and not files:
                raise Refusal("load reads a file by its path, which is not allowed from here")
            return self.reply(**self.do(command or Command("show")))
        except Refusal as why:
            return self.reply(ok=False, error=str(why) if typed else why.reason)

    def do(self, command: Command) -> Reply:
        """Play a command and return what it adds to a reply, or raise a Refusal."""
        if command.verb in TAKE_NOTHING and (command.words or command.args):
            raise Refusal(f"{command.verb} takes nothing after it")
        if command == Command("when"):
            return list_triggers(self)
        if command.verb in QUERIES:
            return self._guarded(lambda: QUERIES[command.verb](self, command))
        events = self.change(lambda: CHANGES.get(command.verb, act)(self, command))
        return {"events": [event.text for event in events]}

    def reply(self, **more: object) -> Reply:
        scene, wait = self.scene(), self.runner.wait
        trackers, ending = items.every(scene, Tracker), scene.find(Ending)
        unknown: Reply = {}
        reply: Reply = {
            "ok": True,
            "facts": or_else(lambda: read_facts(scene), unknown, "the facts"),
            "clock": scene.clock,
            "timers": {t.name: whole(timers.remaining(scene, t)) for _, t in timers.every(scene)},
            "pools": {pool.name: pool.size for pool in scene.every(Pool)},
            "trackers": {t.name: t.value for t in trackers if not isinstance(t, Pool)},
            "later": [name for _, name in waiting_things(scene, found_files=False)],
            "ending": ending and ("won" if ending.won else "lost"),
            "waiting": notation(wait.wanted.values()) if wait and wait.roll else None,
            "events": [],
        }
        if wait and wait.options:
            reply["choices"] = list(wait.options)
        if trouble := self.save_folder.trouble:
            reply["unsaved"] = trouble
        return reply | more
