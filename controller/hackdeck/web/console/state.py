"""The GM's part of the state. It is made after each change, so it has to stay cheap."""

from collections.abc import Iterable
from typing import Any

from hackdeck.rules import items, timers
from hackdeck.rules.game import game_of
from hackdeck.rules.records import Story
from hackdeck.rules.registry import title_of
from hackdeck.rules.scene import Scene
from hackdeck.rules.verbs.overrule import is_secret, shown_facts
from hackdeck.rules.verbs.participants import named_kinds
from hackdeck.table.gm_access import GmAccess
from hackdeck.table.session import Session
from hackdeck.web.console.alerts import MOST_NOTICES, alerts
from hackdeck.web.console.log import all_shown, shown
from hackdeck.web.live.encoding import plain


def gm_state(session: Session) -> dict[str, Any]:
    scene, header, wait = session.scene(), session.history.file.header, session.runner.wait
    so_far = [shown(0, event.text, event.public) for event in wait.so_far] if wait else []
    story, secrets = scene.get(Story), GmAccess(session)
    return {
        "number": session.number,
        "game": title_of(session.game),
        "lists": list(_lists(scene)),
        "held": session.history.holding,
        "overview": plain(secrets.overview()._replace(go=None)),
        "assumes": bool(scene.rules.assumed),
        "secret_target": is_secret(scene),
        "facts": list(_facts(scene)),
        "hidden_timers": [plain(timer) | {"hidden": True} for timer in secrets.hidden_timers()],
        "unrevealed": "" if story.reveal in story.revealed else story.reveal,
        "latest": so_far or all_shown(session.history.file.last_entries(1)),
        "options": dict(wait.options) if wait else {},
        "blank": not (
            timers.every(scene, later=True) or items.every(scene, items.Item, later=True)
        ),
        "question": session.runner.questions,
        "can_undo": header.head > 0,
        "can_redo": header.head < header.top,
        "real_dice": session.real_dice,
        "trouble": session.save_folder.trouble,
        "notices": session.save_folder.notices[-MOST_NOTICES:],
        "alerts": list(alerts(session, scene)),
    }


def _lists(scene: Scene) -> Iterable[dict[str, Any]]:
    for verb, kind in named_kinds(game_of(scene)).items():
        every = scene.every(kind, later=True)
        yield {
            "verb": verb,
            "what": scene.rules.noun(kind),
            "names": [record.name for record in every if record.in_play],
            "later": [record.name for record in every if not record.in_play],
        }


def _facts(scene: Scene) -> Iterable[dict[str, Any]]:
    for fact, value, secret in shown_facts(scene):
        yield {"name": fact.name, "label": fact.label, "value": value, "secret": secret}
