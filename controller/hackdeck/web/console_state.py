"""What the console is told after each change, beyond the players' view. It has to stay cheap."""

from collections.abc import Iterable
from typing import Any

from hackdeck.rules import timers
from hackdeck.rules.game import Game
from hackdeck.rules.records import Named, Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.overrule import facts_of, is_secret, read_facts
from hackdeck.rules.words import slug, titled, written
from hackdeck.table.table import Table
from hackdeck.web.console_log import LogLine, latest


def sheet_kinds(game: Game) -> dict[str, type[Named]]:
    """The things that the GM makes and names, by the verb that makes each."""
    kinds = {"hacker": game.hacker, "target": game.target}
    kinds |= {f"define-{slug(entry.__name__)}": entry for entry in game.entries}
    return {verb: kind for verb, kind in kinds.items() if kind}


def gm_state(table: Table) -> dict[str, Any]:
    scene, header, wait = table.scene(), table.history.file.header, table.play.wait
    so_far = [LogLine.of(0, event.text, event.public) for event in wait.so_far] if wait else []
    story = scene.get(Story)
    return {
        "number": table.number,
        "sheets": [_sheets(scene, verb, kind) for verb, kind in sheet_kinds(scene.game).items()],
        "held": any(t.id in scene.real.held and not t.paused for _, t in timers.every(scene)),
        "assumes": bool(scene.game.assumed),
        "secret_target": is_secret(scene),
        "facts": list(_facts(scene)),
        "hidden_timers": list(_hidden_timers(table, scene)),
        "unrevealed": "" if story.reveal in story.revealed else story.reveal,
        "latest": [line._asdict() for line in so_far or latest(table)],
        "can_undo": header.head > 0,
        "can_redo": header.head < header.top,
        "real_dice": table.real_dice,
        "trouble": table.shelf.trouble,
        "notices": table.shelf.notices[-3:],
    }


def _sheets(scene: Scene, verb: str, kind: type[Named]) -> dict[str, Any]:
    names = [sheet.name for sheet in scene.every(kind)]
    return {"verb": verb, "what": slug(kind.__name__), "names": names}


def _facts(scene: Scene) -> Iterable[dict[str, Any]]:
    values = read_facts(scene)
    for name, fact in facts_of(scene.game).items():
        label = fact.kind.hints.get("label") or titled(name)
        yield {"name": name, "label": label, "value": written(values[name]), "secret": fact.secret}


def _hidden_timers(table: Table, scene: Scene) -> Iterable[dict[str, Any]]:
    for _, timer in timers.every(scene):
        if timer.hidden and (timer.loud or not timer.over):
            held = timer.live and (table.on_break or timer.id in scene.real.held)
            yield {
                "name": timer.name,
                "left": timers.remaining(scene, timer),
                "length": timer.length,
                "live": timer.live,
                "paused": timer.paused or held,
                "hidden": True,
            }
