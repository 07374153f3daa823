"""The source's regular expressions work on every Python that we support."""

import re

from tests.test_imports import modules


def test_no_group_is_repeated_possessively():
    """Python before 3.11.5, as on Raspberry Pi OS Bookworm, matches those wrongly.

    An atomic group round the repeat means the same, and works there.
    """
    possessive = re.compile(r"\)(?:[*+?]|\{[0-9,]*\})\+")
    assert [name for name, path in modules() if possessive.search(path.read_text())] == []
