import errno
import fcntl
import os
import sys

import pytest

from hackdeck.config import Config, Pins
from hackdeck.devices.errors import NoChipError, NoPermissionError
from hackdeck.devices.pins.chips import CHIP_INFO, LinuxChips, header_chip
from hackdeck.devices.pins.pin_claims import RETRY
from hackdeck_sim import Deck
from tests.devices.driven_board import Bench

PI_5 = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


def pins_with(**state):
    return lambda board: vars(board.pins).update(state)


def pressed(bench, *buttons):
    bench.events.clear()
    for button in buttons:
        bench.board.push(button)
        bench.board.release(button)
        bench.wait(0.1)
    return [event.button for event in bench.events if event.phase == "down"]


@pytest.mark.parametrize(
    "labels", [PI_5, {0: "cp210x", 1: "pinctrl-bcm2711"}, {0: "cp210x", 4: "pinctrl-bcm2835"}]
)
def test_the_chip_is_found_whatever_its_number_and_whichever_others_are_forbidden(labels):
    bench = Bench(before=pins_with(labels=labels, forbidden={0, 11}))
    assert (bench.devices.pins.fault, pressed(bench, "go")) == (None, ["go"])


@pytest.mark.parametrize(
    ("state", "fault"),
    [
        ({"labels": {}}, NoChipError),
        ({"labels": {0: "cp210x"}}, NoChipError),
        ({"labels": PI_5, "forbidden": {15}}, NoPermissionError),
    ],
)
def test_missing_is_told_from_forbidden_and_each_ends_by_itself(state, fault):
    bench = Bench(before=pins_with(**state))
    bench.wait(60)
    assert (type(bench.devices.pins.fault), bench.wakes) == (fault, 0)
    pins_with(labels=PI_5, forbidden=set())(bench.board)
    bench.wait(RETRY)
    assert (bench.devices.pins.fault, bench.wakes) == (None, 1)
    assert bench.devices.pins.run_due(bench.clock.now) is None
    bench.devices.buzzer_and_lamp.play("alarm", bench.clock.now)
    assert (pressed(bench, "go"), bench.board.lamp, bench.board.tone) == (["go"], True, 2093)


def test_a_busy_pin_is_named_and_costs_only_its_own_part():
    bench = Bench(Config(Pins(encoder_a=5, encoder_b=6)), pins_with(busy={22, 6}))
    bench.wait(3 * RETRY)
    assert "GPIO 22 (ok) is in use" in bench.devices.pins.fault.problem
    assert pressed(bench, "ok", "go") == ["go"]
    bench.board.pins.busy = {6}
    bench.wait(RETRY)
    assert "(encoder) is in use" in bench.devices.pins.fault.problem
    bench.board.pins.busy = set()
    bench.wait(RETRY)
    assert (bench.devices.pins.fault, pressed(bench, "ok", "go")) == (None, ["ok", "go"])


def test_real_chips_are_read_in_order_and_one_that_is_no_chip_is_passed_over(tmp_path, monkeypatch):
    def ioctl(file, request, buffer):
        if not (label := os.read(file, 32)):
            raise OSError(errno.ENOTTY, "not a chip")
        return CHIP_INFO.pack(b"gpiochip", label, 54)

    for number, label in {2: "", "-old": "", **PI_5}.items():
        (tmp_path / f"gpiochip{number}").write_text(label)
    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    chips = LinuxChips(str(tmp_path))
    assert (chips.numbers(), header_chip(chips)) == ([2, 11, 12, 15], 15)


def test_a_missing_lgpio_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.delitem(sys.modules, "hackdeck.devices.pins.lgpio_factory", raising=False)
    bench = Bench(before=pins_with(open=LinuxChips().open))
    assert "lgpio library" in bench.devices.pins.fault.problem
    assert "hackdeck sim" in bench.devices.pins.fault.fix


@pytest.mark.parametrize(
    "state",
    [
        {"labels": {}},
        {"forbidden": {0}},
        {"busy": {22}},
        {"missing": ImportError()},
        {"missing": FileNotFoundError(".lgd-nfy-3")},
    ],
)
def test_the_panel_says_why_on_one_page_and_the_phone_plays_on(state, caplog):
    with Deck(1, prepare=pins_with(**state)) as deck, Deck(1) as sound:
        deck.wait(30)
        problem, screen = deck.daemon.devices.pins.fault.problem, deck.daemon.controller.stack.top
        (page,) = screen.pages
        assert problem in " ".join(page)
        assert deck.screen().getbbox()
        assert caplog.text.count(problem) == 1
        for each in (deck, sound):
            each.run("pool doom size=5")
            each.wait(9)
        assert deck.screen() == sound.screen()


@pytest.mark.parametrize("mended", [True, False])
def test_the_fault_leaves_the_panel_when_it_is_mended_or_at_a_press(mended):
    with Deck(1, prepare=pins_with(busy={18})) as deck, Deck(1) as sound:
        assert deck.screen() != sound.screen()
        deck.board.pins.busy.clear() if mended else deck.press("go")
        deck.wait(3 * RETRY)
        assert deck.screen() == sound.screen()
