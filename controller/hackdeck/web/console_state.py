"""What the console is told after each change, beyond the players' view. It has to stay cheap."""

from collections.abc import Iterable
from typing import Any

from hackdeck.rules import timers
from hackdeck.rules.records import Named, Story
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.cast import sheet_kinds
from hackdeck.rules.verbs.overrule import facts_of, is_secret, read_facts, secret_facts
from hackdeck.rules.words import slug
from hackdeck.table.secrets import Secrets
from hackdeck.table.table import Table
from hackdeck.web.console_log import LogLine, latest
from hackdeck.web.encoding import plain

MOST_NOTICES = 3


def gm_state(table: Table) -> dict[str, Any]:
    scene, header, wait = table.scene(), table.history.file.header, table.play.wait
    so_far = [LogLine.of(0, event.text, event.public) for event in wait.so_far] if wait else []
    story, secrets = scene.get(Story), Secrets(table)
    return {
        "number": table.number,
        "sheets": [_sheets(scene, verb, kind) for verb, kind in sheet_kinds(scene.game).items()],
        "held": table.history.holding,
        "board": plain(secrets.board()._replace(go=None)),
        "assumes": bool(scene.game.assumed),
        "secret_target": is_secret(scene),
        "facts": list(_facts(scene)),
        "hidden_timers": [plain(timer) | {"hidden": True} for timer in secrets.hidden_timers()],
        "unrevealed": "" if story.reveal in story.revealed else story.reveal,
        "latest": [line._asdict() for line in so_far or latest(table)],
        "question": table.play.questions,
        "can_undo": header.head > 0,
        "can_redo": header.head < header.top,
        "real_dice": table.real_dice,
        "trouble": table.shelf.trouble,
        "notices": table.shelf.notices[-MOST_NOTICES:],
        "alerts": list(_alerts(table, scene)),
    }


def _sheets(scene: Scene, verb: str, kind: type[Named]) -> dict[str, Any]:
    names = [sheet.name for sheet in scene.every(kind)]
    return {"verb": verb, "what": slug(kind.__name__), "names": names}


def _facts(scene: Scene) -> Iterable[dict[str, Any]]:
    values, secret = read_facts(scene), secret_facts(scene)
    for name, fact in facts_of(scene.game).items():
        value = fact.in_words(values[name], scene)
        yield {"name": name, "label": fact.label, "value": value, "secret": name in secret}


def _alerts(table: Table, scene: Scene) -> Iterable[dict[str, str]]:
    """What the GM must notice on any tab. Each has an id, by which the page puts it away."""
    for notice in table.shelf.notices[-MOST_NOTICES:]:
        yield {"id": f"{table.number} {notice}", "text": notice}
    for _, timer in timers.every(scene):
        if timer.hidden and timer.over:
            mark = f"{table.history.file.header.began} {timer.id} {timer.budget}"
            yield {"id": mark, "text": f"{timer.name} has run out. It is hidden from the players"}
