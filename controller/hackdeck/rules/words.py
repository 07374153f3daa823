"""Names as people type them, and numbers as people say them."""

import re
import unicodedata
from functools import lru_cache

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Reduce a name for comparing: `Automated Turret` becomes `automated-turret`."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")  # as phones type it
    return re.sub(r"[\s_-]+", "-", plain.strip())


def script_name(python_name: str) -> str:
    """Spell a name as lines and files do: `max_ap` becomes `max-ap`, and `int_` becomes `int`."""
    return slug(python_name.rstrip("_"))


def titled(name: str) -> str:
    """Turn a name into a label: `open-panel` becomes `Open panel`."""
    return name.replace("-", " ").capitalize()


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    said = _SMALL[number] if number < len(_SMALL) else number
    return f"{said} {'die' if number == 1 else 'dice'}"


def written(value: object) -> str:
    """Write a value as a line would give it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(map(written, value))
    return "none" if value is None else str(value)
