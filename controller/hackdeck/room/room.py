"""Joining the game to the broker, the strip of lights and the props' signals."""

import time
from contextlib import suppress

from msgspec import json

from hackdeck.daemon import Daemon
from hackdeck.devices.worker import earliest
from hackdeck.room import payloads
from hackdeck.room.broker import Broker
from hackdeck.room.home_assistant import discovery
from hackdeck.room.pacing import Pacing, SceneEnd, Signal
from hackdeck.room.signal_limit import SignalLimit
from hackdeck.room.strip_looks import Looks, flash_for
from hackdeck.room.topics import Topics
from hackdeck.room.wled import Strip
from hackdeck.rules.parser import Command
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.controller import SLEEP_AFTER
from hackdeck.screens.drawing.text import SMALL
from hackdeck.screens.drawing.time_digits import next_tick
from hackdeck.screens.play.main_screen import running
from hackdeck.screens.screen import Row
from hackdeck.screens.widgets.menu import TextPages
from hackdeck.table.view import View, frozen

TITLE = "Lights and props"
AFTER_THE_FRAME = 0.005  # seconds, so that the panel's thread has the processor first


class Room:
    """Enter it on the daemon's loop."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon, self._stack, config = daemon, daemon.controller.stack, daemon.config.mqtt
        self._topics, self._limit = Topics(config.topic), SignalLimit()
        folder = daemon.session.save_folder
        self._pacing, self._looks = Pacing(self._stack), Looks(folder)
        self._published: View | None = None
        self._quiet_at = float("-inf")  # a game that was left open does not keep the strip
        self.broker = Broker(config, self._hear, daemon.wake)
        self._strip = Strip(self.broker, config.wled, folder) if config.wled else None

    def __enter__(self) -> "Room":
        self.broker.retain(*discovery(self._topics))
        self._daemon.session.listeners.append(self._pacing.add)
        self._daemon.watchers.append(self._watch)
        self._stack.add_ons.append(Row(TITLE, self._show_status))
        self._daemon.wake()
        return self

    def __exit__(self, *_: object) -> None:
        if self._strip:
            self._strip.give_back()
        self.broker.close()
        if self._strip:
            self._strip.record_last(self._stack.now)

    def _show_status(self) -> None:
        host, trouble = self._daemon.config.mqtt.host, self.broker.trouble
        words = f"The broker {host} {trouble or 'is connected'}."
        self._stack.open(TextPages(self._stack, TITLE, [words], SMALL))

    def _watch(self) -> float | None:
        now, broker, topics = self._stack.now, self.broker, self._topics
        if self._stack.moved_at == now:
            return now + AFTER_THE_FRAME
        for item in self._pacing.release():
            if isinstance(item, Signal):
                broker.send(f"{topics.signals_out}/{item.name}", item.name.encode())
                broker.send(topics.event, payloads.signal_event(item.name))
            elif isinstance(item, SceneEnd):
                self._quiet_at = now
            else:
                broker.send(topics.event, payloads.event(item))
                self._quiet_at = now + SLEEP_AFTER
                if self._strip and (colour := flash_for(item, self._stack.view)):
                    self._strip.flash(colour)
        view = self._pacing.view
        if (still := frozen(view)) != self._published:
            self._published = still
            broker.retain(topics.state, payloads.state(view))
        broker.retain(topics.summary, json.encode(payloads.summary(view)))
        ticks = [next_tick(timer, now) for timer in running(view)[:1]]
        return earliest(self._pacing.due, *ticks, self._light(view, now))

    def _light(self, view: View, now: float) -> float | None:
        if not self._strip:
            return None
        if running(view):
            self._quiet_at = now + SLEEP_AFTER
        look = self._looks.of(view) if now < self._quiet_at else None
        return earliest(self._strip.show(look, now), self._quiet_at if look else None)

    def _hear(self, name: str) -> None:
        """This is called on the broker's thread."""
        if self._limit.allows(name, time.monotonic()):
            self._daemon.call(lambda: self._receive(name))

    def _receive(self, name: str) -> None:
        session = self._daemon.session
        if not session.on_break:
            with suppress(Refusal):  # most often, no trigger waits for it
                session.do(Command("signalled", {"name": name}))
