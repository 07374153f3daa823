"""What the deck remembers of its Wi-Fi: the networks nearby, and its latest try at joining one."""

from contextlib import suppress

from msgspec import Struct

from hackdeck.devices.platform import Run
from hackdeck.rules.refusal import Refusal
from hackdeck.web.network import wifi
from hackdeck.web.network.logins import TypedLogin, check_login
from hackdeck.web.network.wifi import Login, Nearby, Network, NetworkError


class Attempt(Struct):
    name: str
    under_way: bool = True
    error: str | None = None


class Radio:
    """Attempts begin and end on the daemon's loop. The other methods block, and are kept off it."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._nearby: list[Nearby] = []  # as last seen, since a hotspot cannot look
        self.attempt: Attempt | None = None

    def begin_attempt(self, typed: TypedLogin) -> Login:
        if self.attempt and self.attempt.under_way:
            raise Refusal(f"the deck is still trying to join {self.attempt.name}")
        login = check_login(typed, self._nearby)
        self.attempt = Attempt(login.name)
        return login

    def end_attempt(self, error: str | None) -> None:
        self.attempt = self.attempt and Attempt(self.attempt.name, False, error)

    def network(self) -> Network | None:
        return wifi.find_network(self._run)

    def nearby(self) -> list[Nearby]:
        network = self.network()
        if not (network and network.own):
            self._nearby = wifi.list_nearby(self._run)
        return self._nearby

    def start_hotspot(self, password: str) -> None:
        with suppress(NetworkError):  # without the list, the GM can still type a name
            self._nearby = wifi.list_nearby(self._run)
        wifi.start_hotspot(self._run, password)

    def join(self, login: Login) -> Network | None:
        wifi.join(self._run, login)
        return self.network()
