"""Worked examples as scripts.

`## title` begins a case. After a line, `#> name=value ...` states facts or reply fields, and
`#> refused` states that the line is refused and changes nothing. Words after `refused` must be in
the error.
"""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "games" / "cases"
STATE = ("facts", "clock", "timers", "pools", "waiting")
WORDS = {"yes": True, "no": False, "null": None}


def cases(*paths):
    """Each case as a pytest parameter: its script."""
    return [
        pytest.param(script, id=f"{path.stem}: {title}")
        for path in paths
        for block in ("\n" + path.read_text()).split("\n## ")[1:]
        for title, _, script in [block.partition("\n")]
    ]


def play(run, script):
    """Play a script through `run` (a line gives a reply), checking it. Gives the last reply."""
    reply = run("show")
    for step in filter(str.strip, script.splitlines()):
        line, _, wanted = (part.strip() for part in step.partition("#>"))
        before, reply = reply, run(line)
        if wanted.startswith("refused"):
            assert not reply["ok"], line
            assert wanted.removeprefix("refused").strip() in reply["error"], line
            assert "a bug" not in reply["error"], line
            assert [reply[key] for key in STATE] == [before[key] for key in STATE], line
            continue
        assert reply["ok"], f"{line}: {reply['error']}"
        for name, _, text in (pair.partition("=") for pair in wanted.split()):
            value = _look_up(reply, name)
            assert _matches(value, text), f"{line}: {name} is {value!r}, not {text}"
    return reply


def _look_up(reply, name):
    if name in reply["facts"]:
        return reply["facts"][name]
    group, _, member = name.partition(".")
    if not member:
        return reply[group]
    return {key.replace(" ", "-"): value for key, value in reply[group].items()}.get(member)


def _matches(value, text):
    if text in WORDS:
        return value is WORDS[text]
    if isinstance(value, list):
        return value == (text.split(",") if text else [])
    if isinstance(value, float):
        return value == pytest.approx(float(text), abs=1e-6)
    return str(value) == text
