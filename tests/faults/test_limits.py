"""Input past a stated limit is refused, by a process with little memory and little time."""

import json

import pytest

from hackdeck.rules.items import MOST_OF_A_KIND as MOST_POOLS
from hackdeck.rules.timers import MOST_TIMERS
from hackdeck.rules.verbs.participants import MOST_ENTRIES, MOST_OF_A_KIND
from hackdeck.table.session import Session
from tests.faults.processes import hackdeck
from tests.tools import need

LINES = {
    "pool p size=101": "outside 1 to 100",
    "pool p size=" + "9" * 8000: "not a whole number",
    f"pool {'n' * 41} size=1": "limit of 40",
    f"story reveal={'n' * 501}": "limit of 500",
    "timer t length=3651d": "limit of 3650 days",
    'timer t length="21d6 s"': "limit of 20 dice",
    'timer t length="1d101 s"': "of 100 sides",
    "timer t length=" + "1s" * 4000: "not a length",
    "log 10001": "limit of 10000",
    "odds pool name=p rounds=1000001": "outside",
    "end-round dice=" + "1," * 4000: "too many",
    "x" * 8193: "limit of 8192",
    " " * 9000 + "show": "limit of 8192",
    "x" * 30_000_000: "limit of 8192",
    # Each would take a backtracking pattern for ever.
    "show " + '"a"' * 2700 + '"': "never closed",
    "show " + "a =" + " " * 8000 + '"': "never closed",
    "show " + "1, " * 2700: "nothing after it",
    "show " + ", " * 4000: "nothing after it",
    "show " + "a " * 4000: "nothing after it",
    "show " + "=" * 8000: "begins with a verb",
}
FILES = {
    "large": (b"#" * 300_000, "limit of 262,144 bytes"),
    "deep lists": (b"a = " + b"[" * 200_000, "nested too deeply"),
    "deep key": (b"a" + b".a" * 100_000 + b" = 1", "nested too deeply"),
    "deep quoted key": (b"a = {a" + b" . 'a'.\"b\"" * 25_000 + b" = 1}", "nested too deeply"),
    "long number": (b"a = " + b"9" * 200_000, "not valid TOML"),
    "crowded": (
        b'game = "a5e"\n' + b"".join(b'[[hacker]]\nname = "%d"\n' % n for n in range(9000)),
        "the limit is 500 hackers",
    ),
}


@pytest.fixture
def capped():
    return need("prlimit"), f"--data={150 << 20}", "--cpu=10"


def test_lines_and_files_past_a_limit(capped, tmp_path):
    lines = LINES | {"load /dev/zero": "limit of 262,144 bytes"}
    for name, (content, why) in FILES.items():
        (tmp_path / name).write_bytes(content)
        lines[f'load "{tmp_path / name}"'] = why
    done = hackdeck("play", "--json", script="\n".join(lines).encode(), before=capped)
    errors = [json.loads(reply)["error"] for reply in done.stdout.splitlines()]
    for error, (line, why) in zip(errors, lines.items(), strict=True):
        assert why in error, line[:80]


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("pool n{} size=1", MOST_POOLS),
        ("timer n{} length=1h", MOST_TIMERS),
        ("hacker n{}", MOST_OF_A_KIND),
        ("define-maneuver n{}", MOST_ENTRIES),
    ],
)
def test_one_more_than_the_most_is_refused(line, most):
    verb, _, *fields = line.split()
    values = "".join('{} = "{}"\n'.format(*field.split("=")) for field in fields)
    table_name = verb.removeprefix("define-")
    rows = "".join(f'[[{table_name}]]\nname = "n{n}"\n{values}' for n in range(most - 1))
    session = Session()
    session.load(f'game = "a5e"\n{rows}'.encode(), "crowd.toml")
    assert session.run(line.format("last"))["ok"]
    assert "limit" in session.run(line.format("extra"))["error"]
