"""The command `hackdeck play`, which plays script lines and prints their replies."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import click

from hackdeck.cli import data_dir_option
from hackdeck.rules.durations import digits
from hackdeck.rules.parser import LONGEST_LINE, says_nothing
from hackdeck.rules.words import count, written
from hackdeck.table.saves.database import SaveError
from hackdeck.table.session import Reply


@click.command()
@click.argument(
    "file", type=click.File(encoding="utf-8-sig", errors="surrogateescape"), default="-"
)
@click.option("--json", "as_json", is_flag=True, help="Reply to each line with a line of JSON.")
@click.option("--seed", type=int, help="Make the deck's dice repeatable.")
@data_dir_option
def play(file: TextIO, as_json: bool, seed: int | None, data_dir: Path | None) -> None:
    """Play lines from FILE or standard input, headless, on virtual time."""
    from hackdeck_sim.deck import Deck

    try:
        deck = Deck(seed, data_dir)
    except SaveError as why:
        raise click.ClickException(str(why)) from None
    refused = False
    with deck:
        for number, line in enumerate(_lines(file), 1):
            if not says_nothing(line):
                reply = deck.run(line)
                refused |= not reply["ok"]
                if as_json:
                    click.echo(json.dumps(reply))
                elif reply["ok"]:
                    click.echo("\n".join(_in_words(reply)))
                else:
                    click.echo(f"line {number}: {reply['error']}", err=True)
    raise SystemExit(refused)


def _lines(file: TextIO) -> Iterator[str]:
    """Yield the lines. One that is too long is cut short to be refused, and its rest is skipped."""
    while line := file.readline(LONGEST_LINE + 2):
        yield line.rstrip("\n")
        while line and not line.endswith("\n"):
            line = file.readline(1 << 16)


def _in_words(reply: Reply) -> Iterator[str]:
    yield from (*reply["events"], *reply.get("log", ()), *reply.get("help", ()))
    if "triggers" in reply:
        yield from reply["triggers"] or ["no trigger is waiting"]
    for game in reply.get("games", ()):
        yield f"{game['number']}: {game['title'] or game['game']}, {count(game['steps'], 'step')}"
    if "chance" in reply:
        yield f"chance {reply['chance']:.2%}"
    if reply["waiting"] or "choices" in reply:
        yield f"waiting for {reply['waiting'] or ' or '.join(reply['choices'])}"
    if not (reply["events"] or reply.keys() & {"log", "help", "games", "chance", "triggers"}):
        state = {
            name: written(value) for name, value in reply["facts"].items() if value is not None
        }
        state |= reply["pools"] | reply["trackers"]
        state |= {name: digits(left) for name, left in reply["timers"].items()}
        yield " ".join(f"{name}={value}" for name, value in state.items()) or "ok"
