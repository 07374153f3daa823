"""A deck in virtual time that is connected to a real broker."""

from contextlib import ExitStack
from itertools import count

from hackdeck.config import Config
from hackdeck.room.room import Room
from hackdeck_sim import Deck
from hackdeck_sim.kit.cases import play
from tests.firmware.pico import until
from tests.room.mosquitto import Prop

STRIP = "wled/table"


class LitRoom(ExitStack):
    """Virtual time stands still until the prop has heard all that was sent.

    `timed` has the virtual time, the topic and the payload of each message.
    """

    def __init__(self, mosquitto, folder=None, seed=1, connects=True, **changes):
        super().__init__()
        self.prop = self.enter_context(Prop(mosquitto))
        config = Config(mqtt=mosquitto.config(**changes))
        self.deck = self.enter_context(Deck(seed, folder, config=config))
        self.room = self.enter_context(Room(self.deck.daemon))
        self.broker, self.timed, self._marks = self.room.broker, [], count()
        self.in_step, self._said = True, 0
        for name in ("send", "retain"):
            self._count_calls(name)
        self.deck.daemon.watchers.append(self._keep_in_step)
        if connects:
            self.until(lambda: not self.broker.trouble)
            self.deck.wait(0.1)
            self.catch_up()

    def _count_calls(self, name):
        method, last = getattr(self.broker, name), {}

        def counting(topic, payload):
            self._said += name == "send" or last.get(topic) != payload
            last[topic] = payload
            return method(topic, payload)

        setattr(self.broker, name, counting)

    def _keep_in_step(self):
        if self._said and self.in_step and not self.broker.trouble:
            self.catch_up()

    def catch_up(self):
        for _ in range(2):  # the second follows whatever was retained while the first was sent
            mark = b"%d" % next(self._marks)
            self.broker.send("mark", mark)
            until(lambda mark=mark: mark in self.prop.on("mark"))
        heard = [message for message in self.prop.heard if message[0] != "mark"]
        self.timed += [(self.deck.clock.now, *message) for message in heard[len(self.timed) :]]
        self._said = 0

    def until(self, condition):
        return until(lambda: self.deck.wait(0) or condition(), 40)

    def play(self, lines, wait=0):
        play(self.deck.run, lines.replace("; ", "\n"))
        self.deck.wait(wait, frames=True)

    def signal(self, name, **options):
        """Send a signal as a prop does, and let the deck deal with it."""
        self.prop.publish(f"hackdeck/signal/in/{name}", **options)
        self.catch_up()
        self.deck.wait(0)

    def times(self, topic):
        return [at for at, heard, _ in self.timed if heard == topic]

    @property
    def events(self):
        return [event["event_type"] for event in self.prop.json("hackdeck/event")]

    @property
    def summary(self):
        return self.prop.json("hackdeck/summary")[-1]
