"""Saying no, with the reason."""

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
    """Players may learn of this one only by trying, so menus offer the action all the same."""


def unknown(what: str, name: str, known: Iterable[str]) -> Refusal:
    """The refusal for a name that matches nothing, with the nearest one that does."""
    import difflib

    names = list(known)
    plain = f'no {what} called "{name[:40]}"'
    if near := difflib.get_close_matches(name[:40].casefold(), names, n=1):
        return Refusal(f'{plain}; did you mean "{near[0]}"?', plain)
    if 0 < len(names) <= 24:
        return Refusal(f"{plain}; choose from {', '.join(names)}", plain)
    return Refusal(plain)
