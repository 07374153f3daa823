import pytest

from hackdeck_sim.board import Board
from hackdeck_sim.clock import VirtualClock


def test_a_write_costs_nine_clocks_a_byte_and_leaves_the_clock_alone():
    clock = VirtualClock(5)
    bus = Board(clock=clock, bus_hz=400_000).bus
    bus.writeto(0x3C, b"\x40" + bytes(98))
    assert (clock.now, bus.busy_until) == (5, pytest.approx(5 + 100 * 9 / 400_000))


def test_a_broken_write_delivers_its_first_bytes():
    board = Board(clock=VirtualClock())
    board.bus.fail_after(3)
    with pytest.raises(OSError, match="121"):
        board.bus.writeto(0x3C, b"\x00\x81\x05\x81\x06")
    board.bus.writeto(0x3C, b"\x00\xe3")
    assert (board.panel.contrast, board.bus.log) == (5, [b"\x00\x81\x05", b"\x00\xe3"])


def test_commands_are_noted_and_never_run(tmp_path):
    board, command = Board(), ["touch", str(tmp_path / "ran")]
    assert board.platform.run(command).returncode == 0
    assert (board.commands, list(tmp_path.iterdir())) == ([command], [])
