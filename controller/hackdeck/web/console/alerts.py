"""The alerts that show on every tab of the console, which remembers dismissed ones by their ids."""

from collections.abc import Iterator

from hackdeck.rules import timers
from hackdeck.rules.scene import Scene
from hackdeck.table.saves.database import SaveError
from hackdeck.table.session import Session
from hackdeck.web.console.log import ENTRIES, PAGE

MOST_NOTICES, MOST_FROM_LOG = 3, 10
# An entry is saved as a list whose last value is `alert`, so most steps need no decoding.
_SIGN = b"true]"


def alerts(session: Session, scene: Scene) -> Iterator[dict[str, str]]:
    began = session.history.file.header.began
    for notice in session.save_folder.notices[-MOST_NOTICES:]:
        yield {"id": f"{session.number} {notice}", "text": notice}
    for _, timer in timers.every(scene):
        if timer.hidden and timer.over:
            mark = f"{began} {timer.id} {timer.budget}"
            yield {"id": mark, "text": f"{timer.name} has run out. It is hidden from the players"}
    for step, text in _from_log(session)[-MOST_FROM_LOG:]:
        yield {"id": f"{began} {session.number} {step} {text}", "text": text}


def _from_log(session: Session) -> list[tuple[int, str]]:
    """List each refused line and each end of a hidden tracker in the last steps, with its step."""
    head = session.history.file.header.head
    first, found = max(0, head - PAGE + 1), []
    try:
        logs = session.history.file.logs(first, head)
    except SaveError:
        return []
    for step, log in enumerate(logs, first):
        for entry in ENTRIES.decode(log) if _SIGN in log else ():
            if entry.alert and not entry.undone:
                found.append((step, f"{entry.text}. That is hidden from the players"))
    return list(dict.fromkeys(found))
