"""Asking systemd to turn the Pi off."""

import msgspec

from hackdeck.devices.platform import Run

LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
LIST_INHIBITORS = ("busctl", "--json=short", "call", *LOGIND, "ListInhibitors")


class _Inhibitors(msgspec.Struct):
    """Each has what it holds off, who holds it, why, a mode, a user and a process."""

    data: tuple[list[tuple[str, str, str, str, int, int]]]


def power_off(run: Run) -> str | None:
    """Begin to shut down, or say why the system will not. This blocks."""
    done = run(["systemctl", "poweroff"])
    if not done.returncode:
        return None
    # systemctl says only "Access denied" while a program, such as apt, holds off a shutdown.
    if busy := _busy_programs(run):
        return f"{' '.join(busy)} Try again when that has finished."
    return done.stderr.strip() or "systemctl poweroff failed"


def _busy_programs(run: Run) -> list[str]:
    listed = run(LIST_INHIBITORS)
    if listed.returncode:
        return []
    return [
        f"{who} is busy: {why.rstrip('.')}."
        for what, who, why, mode, _, _ in msgspec.json.decode(listed.stdout, type=_Inhibitors).data[
            0
        ]
        if "shutdown" in what.split(":") and mode.startswith("block")
    ]
