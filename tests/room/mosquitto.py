"""A real mosquitto on loopback, and a client that notes all that it passes on."""

import getpass
import json
import signal
import socket
import subprocess
import threading
from contextlib import suppress

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from hackdeck.config import MqttConfig
from tests.firmware.pico import until
from tests.tools import need

HOST, USER, PASSWORD = "127.0.0.1", "deck", " pass word "


def free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


class Mosquitto:
    """`more` is added to its configuration file."""

    def __init__(self, folder, more=""):
        self._program = need("mosquitto", "/usr/sbin/mosquitto")
        self.port, self._file = free_port(), folder / "mosquitto.conf"
        self._passwords = folder / "passwords"
        self.set_password(PASSWORD)
        self._file.write_text(
            f"user {getpass.getuser()}\npassword_file {self._passwords}\nset_tcp_nodelay true\n"
            f"listener {self.port} {HOST}\n{more}"
        )
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def config(self, **changes):
        usual = {"host": HOST, "port": self.port, "user": USER, "password": PASSWORD}
        return MqttConfig(**usual | changes)

    def set_password(self, password):
        tool = need("mosquitto_passwd")
        subprocess.run([tool, "-b", "-c", self._passwords, USER, password], check=True)

    def start(self):
        command = [self._program, "-c", self._file]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        until(self._is_listening)

    def _is_listening(self):
        with suppress(ConnectionRefusedError), socket.create_connection((HOST, self.port)):
            return True

    def kill(self):
        self._process.kill()
        self._process.wait()

    def stall(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)


class Prop:
    """It hears every topic. `heard` has each message's topic and payload."""

    def __init__(self, mosquitto, password=PASSWORD):
        self.heard, self.retained, subscribed = [], set(), threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
        client.username_pw_set(USER, password)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe, client.on_message = lambda *_: subscribed.set(), self._hear
        client.connect(HOST, mosquitto.port)
        client.loop_start()
        assert subscribed.wait(20)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._client.disconnect()

    def _hear(self, client, _, message):
        if message.payload == b"{}":  # the deck's check that it may publish
            return
        if message.retain:
            self.retained.add(message.topic)
        self.heard.append((message.topic, message.payload))

    def publish(self, topic, payload="", retain=False):
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(20)

    def on(self, topic):
        return [payload for heard, payload in self.heard[:] if heard == topic]

    def json(self, topic):
        return [json.loads(payload) for payload in self.on(topic)]
