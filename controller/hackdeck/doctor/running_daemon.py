"""The check of whether a daemon has the hardware, as the service or in a terminal."""

import fcntl
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path

from hackdeck.doctor.findings import DeckUnderTest, Finding

BETWEEN_RESTARTS_WITHIN = 15
_SHOW = ["systemctl", "show", "hackdeck", "--property=ActiveState,SubState,NRestarts"]
_RUNNING = "The daemon is already running and has the hardware."
_STOP = "Run `sudo systemctl stop hackdeck`, and `sudo systemctl start hackdeck` afterwards."
_JOURNAL = "`journalctl -u hackdeck -b` shows why it ended."


def check_daemon(
    folder: Path, deck: DeckUnderTest, held: ExitStack
) -> Generator[Finding, None, bool]:
    """Return whether the hardware is free. No daemon starts on this folder until `held` closes."""
    lines = deck.platform.run(_SHOW).stdout.splitlines()
    service = dict(line.partition("=")[::2] for line in lines)
    state, restarted = service.get("ActiveState"), service.get("NRestarts", "0") != "0"
    between_starts = service.get("SubState", "").startswith("auto-restart")
    if between_starts or (restarted and state == "activating"):
        problem = "The service keeps ending and starting again."
        yield Finding("FAULT", "daemon", problem, f"Mend any other fault here. {_JOURNAL} {_STOP}")
        return any(_lock(folder, held) for _ in deck.poll_times(BETWEEN_RESTARTS_WITHIN))
    # The service may have a data folder of its own, so the lock alone would not show it.
    if state in ("active", "activating", "deactivating"):
        history = f" It has had to restart: {_JOURNAL}" * restarted
        yield Finding("FAULT", "daemon", _RUNNING, _STOP + history)
        return False
    if not _lock(folder, held):
        fix = f"Stop the hackdeck that is using {folder}, with Ctrl-C in its terminal."
        yield Finding("FAULT", "daemon", _RUNNING, fix)
        return False
    history = f" The service failed when it last ran: {_JOURNAL}" * (state == "failed")
    yield Finding("ok", "daemon", f"Not running, so the hardware is free to test.{history}")
    return True


def _lock(folder: Path, held: ExitStack) -> bool:
    """Take the folder's lock, if it has one. Return False if a daemon holds it."""
    try:
        with ExitStack() as opened:
            file = opened.enter_context((folder / "lock").open("rb"))
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            held.push(opened.pop_all())
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True
