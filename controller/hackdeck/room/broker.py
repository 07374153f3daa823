"""The connection to the broker. It has threads of its own, and no method but `close` blocks."""

import logging
import socket
import ssl
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from hackdeck.config import MqttConfig
from hackdeck.room.topics import Topics

KEEP_ALIVE = 10  # seconds; the broker sends the last will after one and a half of these
ANSWER_WITHIN = 1.0  # seconds for the broker to show that it is reading
LONGEST_RETRY = 8
FRESH_FOR = 2.0  # seconds after which a message that is not retained is dropped
MOST_WAITING = 256
# Without `retainAsPublished`, a retained message that arrives live looks like any other.
NOTHING_RETAINED = SubscribeOptions(
    retainAsPublished=True, retainHandling=SubscribeOptions.RETAIN_DO_NOT_SEND
)
CONNECTING, SILENT = "has not answered yet", "does not answer"
TLS_HINT = "; check that tls suits its port"
log = logging.getLogger(__name__)


@dataclass
class Message:
    topic: str
    payload: bytes
    made: float = field(default_factory=time.monotonic)
    sent: bool | None = None  # None until it has been sent or dropped


def _send_at_once(client: Client, _: Any, opened: Any) -> None:
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


class Broker:
    """`trouble` says why the broker cannot be used, in words that follow "The broker".

    `hear` is given the name of each signal, and `wake` is called when `trouble` or a message's
    `sent` changes. Both are called on other threads. An observer that `announces` nothing, such
    as the doctor, leaves the deck's status alone.
    """

    def __init__(
        self,
        config: MqttConfig,
        hear: Callable[[str], object],
        wake: Callable[[], object],
        announces: bool = True,
    ) -> None:
        self._config, self._hear, self._wake = config, hear, wake
        self._topics, self._announces = Topics(config.topic), announces
        self.trouble: str | None = CONNECTING
        self._retained: dict[str, bytes] = {}
        self._unsent: dict[str, bytes] = {}  # the retained payloads that the broker lacks
        self._waiting: deque[Message] = deque()
        self._lock, self._work, self._answered = (
            threading.Lock(),
            threading.Event(),
            threading.Condition(),
        )
        self._answers: dict[int | None, ReasonCode] = {}  # by the number of each request
        self._unchecked: list[str] = []  # the topics that the broker may yet forbid
        self._closing = self._was_let_in = False
        self._client = client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
        client.on_connect, client.on_disconnect = self._connected, self._disconnected
        client.on_connect_fail = self._not_reached
        client.on_subscribe = client.on_publish = self._acknowledged
        client.on_message, client.on_socket_open = self._received, _send_at_once
        client.username_pw_set(config.user, config.password)
        client.reconnect_delay_set(1, LONGEST_RETRY)
        if announces:
            client.will_set(self._topics.status, b"offline", retain=True)
        self._sender = threading.Thread(target=self._run, name="broker", daemon=True)
        self._sender.start()

    def retain(self, topic: str, payload: bytes) -> None:
        """Have the broker hold this payload, now and after every reconnection."""
        if self._retained.get(topic) != payload:
            with self._lock:
                self._retained[topic] = self._unsent[topic] = payload
            self._work.set()

    def send(self, topic: str, payload: bytes) -> Message:
        """Send a message at once or never, so that no old alarm arrives late."""
        message = Message(topic, payload)
        if self.trouble or len(self._waiting) >= MOST_WAITING:
            message.sent = False
        else:
            self._waiting.append(message)
            self._work.set()
        return message

    def close(self) -> None:
        self._closing = True
        self._work.set()
        self._sender.join(0 if self.trouble else 2 * ANSWER_WITHIN)

    # The sending thread

    def _run(self) -> None:
        client, config = self._client, self._config
        try:
            if config.tls:
                trusted = config.tls if isinstance(config.tls, str) else None
                client.tls_set_context(ssl.create_default_context(cafile=trusted))
        except OSError as error:
            self._report(f"cannot be checked with {config.tls}: {error.strerror}")
            return
        port = config.port or (8883 if config.tls else 1883)
        client.connect_async(config.host or "", port, KEEP_ALIVE, clean_start=True)
        client.loop_start()
        while not self._closing:
            self._work.wait(ANSWER_WITHIN if self.trouble else None)
            self._work.clear()
            self._flush()
        if self._announces and not self.trouble:
            self.retain(self._topics.status, b"offline")
            self._flush()
        client.disconnect()
        client.loop_stop()

    def _flush(self) -> None:
        ready = self._is_ready()
        if ready:
            with self._lock:
                unsent, self._unsent = self._unsent, {}
            for topic, payload in unsent.items():
                self._client.publish(topic, payload, retain=True)
        had_messages = bool(self._waiting)
        while self._waiting:
            message = self._waiting.popleft()
            fresh = ready and time.monotonic() - message.made < FRESH_FOR
            message.sent = fresh and not self._client.publish(message.topic, message.payload).rc
        if had_messages:
            self._wake()

    def _is_ready(self) -> bool:
        """Subscribe again, and wait for the answer, which no other client sees.

        A stalled broker's kernel would accept an alarm, and the broker would pass it on later.
        """
        client, signals = self._client, f"{self._topics.signals_in}/+"
        if not client.is_connected():
            return False
        answer = self._ask(lambda: client.subscribe(signals, options=NOTHING_RETAINED)[1])
        trouble = SILENT if answer is None else self._denial()
        if client.is_connected():
            self._report(trouble)
        return not trouble

    def _denial(self) -> str | None:
        """A broker drops a forbidden message in silence, unless it is asked for a receipt."""
        while self._unchecked:
            topic = self._unchecked[0]
            answer = self._ask(lambda: self._client.publish(self._unchecked[0], b"{}", qos=1).mid)
            if answer is None or answer.is_failure:
                return SILENT if answer is None else f"does not let the deck publish to {topic}"
            self._unchecked = self._unchecked[1:]
        return None

    def _ask(self, request: Callable[[], int | None]) -> ReasonCode | None:
        number = request()
        with self._answered:
            self._answered.wait_for(lambda: number in self._answers, ANSWER_WITHIN)
            answers, self._answers = self._answers, {}
        return answers.get(number)

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            if self._announces and (trouble or self.trouble != CONNECTING):
                log.warning("the broker %s %s", self._config.host, trouble or "answers again")
            self.trouble = trouble
            self._wake()

    # paho's thread

    def _connected(self, client: Client, _: Any, flags: Any, code: ReasonCode, more: Any) -> None:
        if code.is_failure:
            credentials = code in ("Not authorized", "Bad user name or password")
            self._report(f"refuses the {'user or password' if credentials else f'deck: {code}'}")
            return
        self._was_let_in = True
        with self._lock:
            if self._announces:
                self._retained[self._topics.status] = b"online"
            self._unsent = dict(self._retained)  # a broker that has restarted may have lost them
        wled = self._config.wled
        self._unchecked = [self._topics.check, *([f"{wled}/api"] if wled else [])]
        self._work.set()

    def _disconnected(self, *_: Any) -> None:
        if not (self._closing or (self.trouble or "").startswith("refuses")):
            self._report("closed the connection" + TLS_HINT * (not self._was_let_in))

    def _not_reached(self, *_: Any) -> None:
        error = sys.exception()  # paho calls this while it handles the error, and does not pass it
        if isinstance(error, ssl.SSLCertVerificationError):
            self._report(f"has a certificate that is not trusted: {error.verify_message}")
        elif isinstance(error, ssl.SSLError | ConnectionResetError):
            self._report(f"closed the connection{TLS_HINT}")
        else:
            self._report(f"cannot be reached: {getattr(error, 'strerror', None) or error}")

    def _acknowledged(self, client: Client, _: Any, number: int, code: Any, more: Any) -> None:
        with self._answered:
            self._answers[number] = code[0] if isinstance(code, list) else code
            self._answered.notify_all()

    def _received(self, client: Client, _: Any, message: MQTTMessage) -> None:
        if not message.retain:
            self._hear(message.topic.rpartition("/")[2])
