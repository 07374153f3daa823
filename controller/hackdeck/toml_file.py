"""Reading the TOML files that people write by hand."""

import io
import re
import tomllib
from pathlib import Path
from typing import Any

# tomllib takes time and memory that grow with the square of the number of parts in a key.
_PARTS = re.compile(
    rb"""((?>(?:\.[ \t]*+(?:[\w-]++|"(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+')[ \t]*+){32,}))([=\]]?)"""
)
_LONGEST_RUN = 4096  # the bytes in such a run that may be text, such as Morse code, and not a key


class TomlError(ValueError):
    """Why a file cannot be read. The caller adds the file's name."""


def read_toml(source: Path | bytes, limit: int) -> dict[str, Any]:
    """The tables in a file or an upload of at most `limit` bytes."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise TomlError(f"it cannot be read: {error.strerror}") from None
    if len(content) > limit:
        raise TomlError(f"it is larger than the limit of {limit:,} bytes")
    if content.startswith((rb"{\rtf", b"PK\3\4", b"%PDF")):
        raise TomlError("it is a formatted document; save it again as plain text")
    if any(end or len(run) > _LONGEST_RUN for run, end in _PARTS.findall(content)):
        raise TomlError("it is nested too deeply")
    try:
        return tomllib.loads(io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read())
    except UnicodeDecodeError:
        raise TomlError("it is not UTF-8 text; save it again as UTF-8") from None
    except RecursionError:
        raise TomlError("it is nested too deeply") from None
    except ValueError as error:
        quoted = _line_at_fault(content, str(error))
        raise TomlError(f"it is not valid TOML: {error}{quoted}") from None


def plain_key(key: str) -> str:
    """A key with letter case, `_`, `-` and spaces taken out, for comparing."""
    return re.sub(r"[\s_-]+", "", key).casefold()


def _line_at_fault(content: bytes, error: str) -> str:
    """Quote the line, so that an invisible character such as a no-break space shows."""
    if not (place := re.search(r"at line (\d+), column \d+\)$", error)):
        return ""
    line = b"".join(content.splitlines()[int(place[1]) - 1 :][:1]).decode("utf-8-sig")
    if plain_key(line.partition("=")[0]) == "password":  # the message is logged
        return "; put single quotes (') round the password"
    return f": {line[:60]!r}{_advice_on_quotes(line.partition('=')[2].strip())}"


def _advice_on_quotes(value: str) -> str:
    if re.match(r'[“”\u2018’]|"[^"]*[“”]$', value):
        return '; put straight quotes (") round text, not curly ones'
    if re.fullmatch(r"0[0-9]+", value):
        return f'; put quotes round digits that begin with 0, as in "{value}"'
    if value.startswith('"') and value.count('"') > 2:
        return "; put three single quotes (''') round text that holds double quotes"
    return ""
