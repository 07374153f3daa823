"""The real daemon and web server on a simulated board, and plain clients for them."""

import http.client
import json
import threading
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from hackdeck.config import Config
from hackdeck.daemon import Daemon
from hackdeck.table.session import Session
from hackdeck.web.access.auth import COOKIE
from hackdeck.web.access.pairing import new_code
from hackdeck.web.connections import LOOPBACK
from hackdeck.web.server import WebServer
from hackdeck_sim.board import Board
from hackdeck_sim.nmcli import Nmcli

LAN = "127.0.0.2"  # stands for the deck's address on a network, and is still loopback
TIMEOUT = 20


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, port, token=None, address=LOOPBACK):
        self.address, self.port = address, port
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.address, self.port, timeout=TIMEOUT)
        connection.request(method, path, body, {**self.headers, "Connection": "close", **headers})
        return connection.getresponse()

    def ask(self, method, path, body=None, **headers):
        with self.send(method, path, body, **headers) as response:
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def command(self, line=None, **more):
        return self.ask("POST", "/api/command", json.dumps({"line": line, **more}))

    def follow(self, query=""):
        return Events(self.send("GET", f"/api/events{query}"))


class Events:
    def __init__(self, response):
        self.response = response

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def __iter__(self):
        """Each state as it comes, until the stream ends."""
        for line in self.response:
            if line.startswith(b"data: {"):
                yield json.loads(line.removeprefix(b"data: "))

    def next(self):
        return next(iter(self), None)


class Served:
    """Runs on a thread, in real time. `token` is a paired phone's, and `gm` a client with it.

    `platform` replaces some of the board's, and `config` its configuration.
    """

    def __init__(self, folder=None, seed=1, port=0, config=None, **platform):
        self.board = Board(config or Config())
        self._platform = replace(self.board.platform, **platform)
        self.board.run = self.nmcli = Nmcli(lambda: LAN, in_range="Home")
        self._ready = threading.Event()
        self._thread = threading.Thread(target=self._serve, args=(folder, seed, port), daemon=True)
        self._thread.start()
        assert self._ready.wait(TIMEOUT), "the daemon did not start"
        self.port, self.url = self.web.host.port, self.web.host.url
        self.token = self.call(lambda: pair(self.web.pairing))
        self.gm, self.player = Client(self.port, self.token), Client(self.port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _serve(self, folder, seed, port):
        self.daemon = Daemon(self.board.config, self._platform, Session(folder, seed))
        with ExitStack() as stack:
            stack.callback(self.daemon.close)

            def started():
                self.web = stack.enter_context(WebServer(self.daemon, port, (LOOPBACK, LAN)))
                self._ready.set()

            self.daemon.run(started)

    def call(self, work):
        return self.daemon.call(work).result(TIMEOUT)

    def run(self, line):
        return self.call(lambda: self.daemon.session.run(line))

    def pair(self, context):
        """Make a Playwright context the GM's."""
        cookie = {"name": COOKIE, "value": self.token, "httpOnly": True, "sameSite": "Strict"}
        context.add_cookies([{**cookie, "url": self.url}])

    def close(self):
        self.daemon.stop()
        self._thread.join(TIMEOUT)


def pair(pairing):
    return pairing.redeem(pairing.offer(new_code()).code)
