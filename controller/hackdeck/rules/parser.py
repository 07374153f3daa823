"""Reading a line of the script language."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hackdeck.rules.refusal import Refusal
from hackdeck.rules.words import slug

LONGEST_LINE = 8192
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")  # the latter stand for undecoded bytes
_COMMENT = r"#(?![0-9])[^\r\n]*+"
_NOTHING = re.compile(rf"(?>(?:\s|{_COMMENT})*)")

# The ways to quote text, in the order tried. Phones and word processors type curly quotes. A quote
# that follows `=` begins another value, so it is never taken as part of the text.
_DOUBLED = r'"(?>(?:[^"]|"")*)"'  # "a 5"" disk"
_PAIRS_INSIDE = (
    r'"(?>(?:[^"]|(?:(?<=\s)"(?=\S)|(?<![\w=])"(?=\w))[^"]*+"(?!\w))*)"'  # "say "run" now"
)
_CURLY = r'“(?>(?:(?!=")[^“”]|(?<!=)“[^“”]*+”)*)”'  # “say “run” or "hide" now”
_MISMATCHED = r'["“”][^"“”]*+["“”]'  # "Ada”
_QUOTED = rf"(?:{_DOUBLED}|{_PAIRS_INSIDE}|{_CURLY}|{_MISMATCHED})(?=[\s=]|,\S|\Z)"

_KEY = rf'(?>(?:{_QUOTED}|[^\s"“”=])+)'
_WORD = rf'(?>(?:(?<![^\s=,])[+-]?{_QUOTED}|,\s*+(?=[0-9])|[^\s"“”])+)'
_TOKEN = re.compile(
    rf'\s*+(?:(?P<comment>{_COMMENT})|(?P<key>{_KEY})\s*+=(?>(?:\s++(?![^\s"“”=]++\s*+=|#))?)'
    rf"(?P<value>{_WORD})?|(?P<word>{_WORD}))(?!\S)"
)


class Command(NamedTuple):
    verb: str
    args: Mapping[str, str] = {}
    words: tuple[str, ...] = ()  # those without a name


def says_nothing(line: str) -> bool:
    """Is it blank, or only a comment? An overlong line is neither, since it has to be refused."""
    return len(line) <= LONGEST_LINE and bool(_NOTHING.fullmatch(line))


def parse_line(line: str) -> Command | None:
    """Parse a line into a command, or return None for a blank line or a comment."""
    if says_nothing(line):
        return None
    if len(line) > LONGEST_LINE:
        raise Refusal(f"the line is past the limit of {LONGEST_LINE} characters")
    if _NOT_TEXT.search(line):
        raise Refusal("the line is not plain UTF-8 text; save the script again as UTF-8")
    words: list[str] = []
    args: dict[str, str] = {}
    for token in _tokens(line.strip()):
        if token["key"]:
            key = slug(_unquoted(token["key"]))
            if not words:
                raise Refusal(f"a line begins with a verb, not with {key}=")
            if key in args:
                raise Refusal(f"{key} is given twice")
            args[key] = _unquoted(token["value"] or "")
        elif token["comment"]:
            _check_comment(token, after_name=len(words) > 1 and not args)
        elif token["word"].startswith("#"):
            raise _name_or_comment(token["word"])
        elif args:  # `story reveal=Run now` must not make "now" the title
            raise Refusal(
                f'"{_unquoted(token["word"])[:40]}" is left over after {next(reversed(args))}=:'
                " put double quotes round a value with spaces, and a name before the values"
            )
        else:
            words.append(_unquoted(token["word"]))
    return Command(slug(words[0]), args, tuple(words[1:]))


def _tokens(line: str) -> list[re.Match[str]]:
    tokens, position = [], 0
    while position < len(line):
        if not (token := _TOKEN.match(line, position)):
            fault = "is never closed" if sum(map(line.count, '"“”')) % 2 else "is out of place"
            raise Refusal(
                f"a double quote {fault}: put quotes round the whole text, and write each quote"
                ' inside it twice, as in "a 5"" disk"'
            )
        tokens.append(token)
        position = token.end()
    return tokens


def _unquoted(word: str) -> str:
    def inside(quoted: re.Match[str]) -> str:
        escaped = '""' if re.fullmatch(_DOUBLED, quoted[0]) else '\\"'
        return quoted[0][1:-1].replace(escaped, '"')

    return re.sub(_QUOTED, inside, word)


def _check_comment(token: re.Match[str], after_name: bool) -> None:
    """Refuse a comment that would drop what seems meant to be played."""
    comment = token["comment"]
    if not says_nothing(token.string[token.end() :]):
        raise Refusal("there is more after the comment's line; send one line at a time")
    could_be_value = token.string[: token.start()].endswith("=")  # `reveal= #hash`
    could_be_name = after_name and re.match(r"[^\s=]++\s.*\w=", comment)  # `target Door #B dc=25`
    if comment[1:2].isalpha() and (could_be_value or could_be_name):
        raise _name_or_comment(comment.split()[0])


def _name_or_comment(word: str) -> Refusal:
    return Refusal(
        f'"{word[:40]}" could be text or a comment: put double quotes round a name or text that'
        ' holds it, as in "Door #3", or a space after the # for a comment'
    )


def quoted(text: str) -> str:
    """Quote a value as a line has to give it."""
    return '"' + text.replace('"', '""') + '"' if re.search(r'[\s"“”]', text) else text


def numbers(text: str, what: str) -> list[int]:
    """Read whole numbers, written as `6,1,3` or `6 1 3`."""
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
