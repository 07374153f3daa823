"""Starting deck_process.py, sending it instructions, and visiting its pages."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from bench.measure import scratch
from hackdeck.table.session import Session
from hackdeck.web.access.pairing import Pairing
from hackdeck.web.connections import LOOPBACK
from hackdeck_sim.port import READER_PORT
from tests.web.served import pair

# An installed program has its bytecode, whatever this shell says.
ENVIRONMENT = {name: value for name, value in os.environ.items() if "BYTECODE" not in name}
CHUNK = 1 << 16


class Live:
    def __init__(self, folder: Path, port: int, token: str, options: dict[str, str]) -> None:
        self.port, self._credential = port, f"Authorization: Bearer {token}\r\n"
        command = ["-m", "bench.deck_process", "run", "--data-dir", str(folder)]
        began = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, *command, "--config", str(folder / "config.toml")],
            env=ENVIRONMENT | {"BUS_HZ": "100000", "SEED": "1"} | options,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        lit, served, self.simulator = map(float, self._answer().split())
        self.first_frame, self.loop_to_frame = lit - began, lit - served
        self._gm: socket.socket | None = None

    def send(self, line: str) -> str:
        print(line, file=self.process.stdin, flush=True)
        return self._answer()

    def play(self, *lines: str) -> None:
        for line in lines:
            assert self.send(f"run {line}") == "True", line

    def press(self, button: str, seconds: float = 0.03) -> float:
        """Press and release a button, and give the time at which it went down."""
        edge = float(self.send(f"push {button}"))
        time.sleep(seconds)
        self.send(f"release {button}")
        time.sleep(seconds)
        return edge

    def ask(self, path: str, body: bytes = b"") -> bytes:
        """Ask as the GM, on a connection that is kept open. http.client would add 0.7 ms."""
        gm = self._gm = self._gm or self._connect()
        gm.sendall(_request(path, f"{self._credential}Content-Length: {len(body)}\r\n", body))
        head, _, answer = gm.recv(CHUNK).partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), f"{path}: {head!r}"
        length = int(re.findall(rb"content-length: (\d+)", head)[0])
        while len(answer) < length:
            answer += gm.recv(CHUNK)
        return answer

    def follow(self, gm: bool = False) -> socket.socket:
        """Open an event stream, and read it as far as its first state."""
        page = self._connect()
        page.sendall(_request("/api/events", self._credential * gm))
        read_state(page)
        return page

    def cpu(self) -> float:
        """Give the processor seconds that the deck's threads have used so far."""
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def close(self) -> None:
        if self._gm:
            self._gm.close()
        self.process.communicate()

    def _connect(self) -> socket.socket:
        for _ in range(100):
            with suppress(ConnectionRefusedError):
                return socket.create_connection((LOOPBACK, self.port), timeout=10)
            time.sleep(0.05)
        raise TimeoutError("the web server did not open")

    def _answer(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline().strip()


def _request(path: str, headers: str, body: bytes = b"") -> bytes:
    method = "POST" if body else "GET"
    return f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\n{headers}\r\n".encode() + body


def read_state(page: socket.socket) -> None:
    heard = b""
    while b"\n\n" not in heard.partition(b"data: {")[2]:
        heard += (more := page.recv(CHUNK))
        assert more, "the stream ended"


def press_in_turn(
    decks: Mapping[str, Live], button: str, presses: int, seconds: float
) -> dict[str, list[float]]:
    """Time each deck from a press to its first bus byte. Taking turns, all meet the same load."""
    waits: dict[str, list[float]] = {name: [] for name in decks}
    for _ in range(presses):
        for name, deck in decks.items():
            edge = deck.press(button, seconds)
            waits[name].append(float(deck.send("first_byte")) - edge)
    return waits


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as server:
        return int(server.getsockname()[1])


@contextmanager
def live(*saved: str, config: str = "", **options: str) -> Iterator[Live]:
    """Start a deck on the game that the `saved` lines made. `config` is added to its file."""
    with scratch() as folder:
        session, port = Session(folder, 1), _free_port()
        token = pair(Pairing(session.save_folder, time.monotonic))
        for line in saved:
            assert session.run(line)["ok"], line
        session.close()
        dice = f'[dice]\nport = "{READER_PORT}"\n' * ("SIMULATED_PORT" in options)
        (folder / "config.toml").write_text(f"[web]\nport = {port}\n{dice}{config}")
        deck = Live(folder, port, token, options)
        try:
            yield deck
        finally:
            deck.close()
