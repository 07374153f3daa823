"""The check of the dice port."""

from collections.abc import Iterator
from contextlib import closing

from hackdeck.config import DiceConfig
from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.devices.dice.reader_lines import Ignored, Reading
from hackdeck.devices.errors import join_group_advice
from hackdeck.dice_pattern import EXAMPLE
from hackdeck.doctor.findings import DeckUnderTest, Finding

LISTEN_SECONDS = 10
_NO_ROLL_YET = "no roll yet"
# Each fix is found by a phrase in `DicePort.trouble`.
_FIXES = {
    "is busy": "Close the program that has it, such as Thonny, mpremote or a serial monitor; "
    "`sudo fuser -v` with the port's name finds it. ModemManager holds a new port for 10 s.",
    "no permission": join_group_advice("dialout"),
    "as a dice pad": "Flash the pad's firmware onto the Pico, then plug it in again.",
    _NO_ROLL_YET: "Check `baud` under [dice], and that the reader prints a line such as `d20 17`.",
}
_UNREAD = (
    "If that is garbled, check `baud` under [dice]. If it holds the face, set `pattern` there to "
    f"the line with {{face}} in place of the number, as in {EXAMPLE}."
)
_OTHERWISE = (
    "Plug it in with a cable that carries data, and check `port` under [dice] against "
    "`ls /dev/serial/by-id`."
)


def check_dice(config: DiceConfig, deck: DeckUnderTest) -> Iterator[Finding]:
    ports = deck.platform.ports
    if config.port is None and not ports.picos():
        yield Finding("skip", "dice", "No pad is plugged in and no reader is configured.")
        return
    with closing(DicePort(config.port, config.baud, ports, lambda: None, config.pattern)) as port:
        port.run_due(deck.platform.clock())
        if port.link == "reader":
            port.want((20,))  # Ignored lines are reported only while some die is wanted.
            yield Finding(
                "now", "dice", f"Roll a die on the reader within {LISTEN_SECONDS} seconds."
            )
        yield _listen(port, deck)


def _listen(port: DicePort, deck: DeckUnderTest) -> Finding:
    ignored = None
    for now in deck.poll_times(LISTEN_SECONDS):
        port.run_due(now)
        if port.trouble and _NO_ROLL_YET not in port.trouble:
            break
        if port.link == "pad":
            return Finding("ok", "dice", "The dice pad answers.")
        for heard in port.take():
            if isinstance(heard, Reading):
                return Finding("ok", "dice", f"The reader sent {' '.join(map(str, heard.faces))}.")
            if isinstance(heard, Ignored):
                ignored = heard.line
    if ignored and port.link == "reader":
        return Finding("FAULT", "dice", f'The reader sent "{ignored}", which is no roll.', _UNREAD)
    trouble = port.trouble or "The port is silent"
    fixes = [fix for phrase, fix in _FIXES.items() if phrase in trouble]
    return Finding("FAULT", "dice", f"{trouble}.", " ".join(fixes) or _OTHERWISE)
