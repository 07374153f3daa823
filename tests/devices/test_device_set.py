import sys
import threading
import time

import pytest

from hackdeck.devices import worker
from hackdeck.devices.device_set import Devices
from hackdeck.devices.platform import real_platform
from hackdeck_sim.board import Board
from tests.devices.driven_board import Bench, picture

LONG_ENOUGH = 20
FREE, SECOND = picture((0, 0, 50, 63)), picture((70, 0, 127, 63))


def test_closing_blanks_silences_and_frees_the_pins():
    bench = Bench()
    bench.show(FREE)
    bench.devices.buzzer_and_lamp.glow(True)
    bench.devices.buzzer_and_lamp.play("alarm", bench.clock.now)
    bench.devices.close()
    bench.devices.close()
    assert (bench.board.panel.lit, bench.board.tone, bench.board.lamp) == (False, None, False)
    bench.devices = Devices(bench.board.config, bench.board.platform, lambda: None)
    bench.board.push("go")
    assert [event.button for event in bench.devices.poll(0.3)] == ["go"]


def test_closing_with_the_panel_gone_is_quiet():
    bench = Bench()
    bench.show(FREE)
    bench.bus.unplug()
    bench.devices.close()
    assert bench.panel.run_due(1) is None


def test_a_command_that_is_not_installed_fails_as_in_a_shell(tmp_path):
    run = real_platform().run
    assert run([str(tmp_path / "absent")]).returncode == 127
    assert run([sys.executable, "-c", "print('hello')"]).stdout == "hello\n"


def test_a_reading_comes_out_of_poll():
    bench = Bench()
    bench.board.port.send("d20 17")
    bench.wait(1)
    assert [(reading.faces, reading.sides) for reading in bench.events] == [((17,), 20)]


def test_a_stalling_bus_holds_up_only_the_picture():
    bench = Bench()
    bench.show(FREE)
    bench.bus.stall = 1
    bench.show(SECOND, 0.5)
    bench.panel.show(FREE)
    bench.board.push("back")
    bench.wait(3.2)
    assert [(event.phase, round(event.at, 3)) for event in bench.events] == [
        ("down", 0.7),
        ("held", 1.3),
    ]
    assert bench.shows(SECOND)
    bench.bus.stall = 0
    bench.wait(1)
    assert bench.shows(FREE)


def test_in_real_time_a_write_that_hangs_blocks_neither_show_nor_poll():
    board, hanging, go_on, right = Board(), threading.Event(), threading.Event(), threading.Event()

    def watch():
        if threading.current_thread() is not threading.main_thread() and board.bus.log:
            hanging.set()
            go_on.wait(LONG_ENOUGH)
        if board.panel.image().tobytes() == SECOND.tobytes():
            right.set()

    devices = Devices(board.config, board.platform, lambda: None)
    board.watch(watch)
    devices.panel.show(FREE)
    devices.start()
    assert hanging.wait(LONG_ENOUGH)
    devices.panel.show(SECOND)
    board.push("go")
    assert devices.poll(time.monotonic())[0].phase == "down"
    assert len(board.bus.log) == 1
    go_on.set()
    assert right.wait(LONG_ENOUGH)
    devices.close()
    assert not board.panel.lit
    assert "Panel" not in [thread.name for thread in threading.enumerate()]


def test_a_halt_stops_all_but_the_frame_in_hand():
    bench = Bench()
    bench.show(FREE)
    bench.board.watch(bench.panel.halt)
    assert bench.show(SECOND)
    assert bench.show(FREE, 5) == []


@pytest.mark.logs_errors
def test_a_bug_in_a_worker_is_logged_and_its_thread_goes_on(caplog, monkeypatch):
    monkeypatch.setattr(worker, "REST_AFTER_A_BUG", 0)
    recovered = threading.Event()

    class Clumsy:
        def run_due(self, now):
            self.run_due = lambda now: recovered.set()
            raise RuntimeError("dropped it")

    thread = worker.WorkerThread(Clumsy(), time.monotonic)
    assert recovered.wait(LONG_ENOUGH)
    thread.stop(LONG_ENOUGH)
    assert "dropped it" in caplog.text
