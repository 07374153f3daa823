"""Reading a line of the script language."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import slug

LONGEST_LINE = 8192
_QUOTES = str.maketrans("“”", '""')  # as phones and word processors type them
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")  # the latter stand for undecoded bytes
_WORD = r'(?:"[^"]*+"|,\s*+(?=[0-9])|[^\s"])++'
_TOKEN = re.compile(
    rf'\s*+(?:#.*|(?P<key>(?:"[^"]*+"|[^\s"=])++)\s*+=(?:\s++(?![^\s"=]++\s*+=|#))?'
    rf"(?P<value>{_WORD})?|(?P<word>{_WORD}))",
    re.DOTALL,
)


class Command(NamedTuple):
    verb: str
    args: Mapping[str, str] = {}
    words: tuple[str, ...] = ()  # those without a name


def parse_line(line: str) -> Command | None:
    """None for a blank line or a comment."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"the line is past the limit of {LONGEST_LINE} characters")
    if _NOT_TEXT.search(line):
        raise Refusal("the line is not plain UTF-8 text; save the script again as UTF-8")
    line, position = line.translate(_QUOTES).strip(), 0
    words: list[str] = []
    args: dict[str, str] = {}
    while position < len(line):
        if not (token := _TOKEN.match(line, position)):
            raise Refusal("a double quote is never closed")
        position = token.end()
        if token["word"]:
            words.append(token["word"].replace('"', ""))
        elif token["key"]:
            key = slug(token["key"].replace('"', ""))
            if key in args:
                raise Refusal(f"{key} is given twice")
            args[key] = (token["value"] or "").replace('"', "")
    if args and not words:
        raise Refusal(f"a line begins with a verb, not with {next(iter(args))}=")
    return Command(slug(words[0]), args, tuple(words[1:])) if words else None


def numbers(text: str, what: str) -> list[int]:
    """`6,1,3` or `6 1 3`."""
    parts = text.replace(",", " ").split()
    if bad := [part for part in parts if not re.fullmatch(r"[+-]?[0-9]{1,6}", part)]:
        raise Refusal(f'{what}: "{bad[0][:20]}" is not a whole number')
    return list(map(int, parts))


def number(text: str, what: str) -> int:
    if len(found := numbers(text, what)) != 1:
        raise Refusal(f"{what} takes one whole number")
    return found[0]


def only_word(command: Command, what: str) -> str:
    if len(command.words) != 1 or command.args:
        raise Refusal(f"{command.verb} takes {what}")
    return command.words[0]


def nothing_more(command: Command) -> None:
    if command.words or command.args:
        raise Refusal(f"{command.verb} takes nothing after it")
