"""Refusing what the rules do not allow, with the reason."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something that the rules do not allow.

    `reason` is for people at menus and forms, so it holds no word of the script language. `public`
    is the same with any secret left out. `typed` is for someone who types lines, and may say what
    to type; it is the exception's message.
    """

    def __init__(self, reason: str, public: str | None = None, *, typed: str = "") -> None:
        super().__init__(typed or reason)
        self.reason = reason
        self.public = reason if public is None else public


class SecretRefusal(Refusal):
    """A refusal that players may learn of only by trying, so menus still offer the action."""


class UnknownName(Refusal):
    """A refusal of a name that matches nothing."""


class LineRefusal(Refusal):
    """A refusal of the whole line, even if it arises in a trigger that the line set off."""


def unknown(what: str, name: str, known: Iterable[str]) -> Refusal:
    """Make the refusal for a name that matches nothing, and suggest the nearest name."""
    import difflib

    names = list(known)
    plain = f'no {what} called "{name[:40]}"'
    if near := difflib.get_close_matches(name[:40].casefold(), names, n=1):
        return UnknownName(f'{plain}; did you mean "{near[0]}"?', plain)
    if 0 < len(names) <= 24:
        return UnknownName(f"{plain}; choose from {', '.join(names)}", plain)
    return UnknownName(plain)
