"""Worked cases, which are scripts that state what each line must give.

`## title` begins a case. After a line, `#> name=value ...` states facts or reply fields, and
`#> refused` states that the line is refused and changes nothing. Words after `refused` must be in
the error.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from hackdeck.table.session import Reply
from hackdeck_sim.kit.reports import require_same

STATE = ("facts", "clock", "timers", "pools", "trackers", "later", "ending", "waiting")
WORDS = {"yes": True, "no": False, "null": None}


def cases(*paths: Path) -> list[Any]:
    """Each case as a pytest parameter: its script."""
    return [
        pytest.param(script, id=f"{path.stem}: {title}")
        for path in paths
        for block in ("\n" + path.read_text("utf-8")).split("\n## ")[1:]
        for title, _, script in [block.partition("\n")]
    ]


def play(run: Callable[[str], Reply], script: str) -> Reply:
    """Play a script through `run` (a line gives a reply), checking it. Gives the last reply."""
    reply = run("show")
    for stated in filter(str.strip, script.splitlines()):
        line, _, wanted = (part.strip() for part in stated.partition("#>"))
        before, reply = reply, run(line)
        if wanted.startswith("refused"):
            assert not reply["ok"], f"{line}: it was not refused"
            words, error = wanted.removeprefix("refused").strip(), reply["error"]
            assert words in error and "a bug" not in error, f"{line}: the refusal is: {error}"
            was, now = ({key: one[key] for key in STATE} for one in (before, reply))
            require_same(was, now, f"{line}: it was refused, but changed the game")
            continue
        assert reply["ok"], f"{line}: {reply['error']}"
        for name, _, text in (pair.partition("=") for pair in wanted.split()):
            value = _look_up(reply, name)
            assert _matches(value, text), f"{line}: {name} is {value!r}, not {text}"
    return reply


def _look_up(reply: Reply, name: str) -> object:
    if name in reply["facts"]:
        return reply["facts"][name]
    group, _, member = name.partition(".")
    assert group in reply, f"{name} is none of {', '.join((*reply['facts'], *reply))}"
    if not member:
        return reply[group]
    return {key.replace(" ", "-"): value for key, value in reply[group].items()}.get(member)


def _matches(value: object, text: str) -> bool:
    if text in WORDS:
        return value is WORDS[text]
    if isinstance(value, list):
        return value == (text.split(",") if text else [])
    if isinstance(value, float):
        return value == pytest.approx(float(text), abs=1e-6)
    return str(value) == text
