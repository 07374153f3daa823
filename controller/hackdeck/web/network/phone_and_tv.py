"""The "Phone and TV" menu: opening the deck to the network, its hotspot, and pairing."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import Struct, structs

from hackdeck.devices.platform import Platform
from hackdeck.devices.worker import earliest
from hackdeck.rules.refusal import Refusal
from hackdeck.screens.controller import Controller
from hackdeck.screens.drawing.text import SMALL, Sprite
from hackdeck.screens.menus.phone_and_tv import (
    Address,
    Busy,
    PairingCode,
    WifiCode,
    pairing_qr_code,
    qr_code,
)
from hackdeck.screens.screen import Row
from hackdeck.screens.widgets.menu import Menu, TextPages
from hackdeck.table.saves.save_folder import SaveFolder
from hackdeck.web.access.pairing import Offer, Pairing, new_code
from hackdeck.web.connections import LOOPBACK, CannotListen
from hackdeck.web.host import Host
from hackdeck.web.network import wifi
from hackdeck.web.network.background_jobs import BackgroundJobs
from hackdeck.web.network.logins import TypedLogin
from hackdeck.web.network.radio import Radio
from hackdeck.web.network.wifi import SSID, Network, NetworkError

T = TypeVar("T")
TITLE, NOTE = "Phone and TV", "sharing"
TIME_TO_JOIN = 45.0  # seconds for a known network to appear before the hotspot is restarted
log = logging.getLogger(__name__)


class Choices(Struct, frozen=True):
    on: bool = False
    hotspot: bool = False
    password: str = ""  # kept, so that a TV need only be told it once


class PhoneAndTv:
    """It runs on the daemon's loop. `wide` holds the addresses to listen on while it is on."""

    def __init__(
        self,
        controller: Controller,
        save_folder: SaveFolder,
        platform: Platform,
        host: Host,
        pairing: Pairing,
        jobs: BackgroundJobs,
        wide: Sequence[str],
    ) -> None:
        stack, self._keep_awake = controller.stack, controller.keep_awake
        self._stack, self._run, self._clock = stack, platform.run, platform.clock
        self._host, self._pairing, self._jobs, self._wide = host, pairing, jobs, wide
        self._save_folder = save_folder
        self.choices = save_folder.note(NOTE, Choices, Choices())
        self._menu = Menu(stack, TITLE, self._rows)
        self.radio = Radio(self._run)
        self._showing: tuple[PairingCode, Offer] | None = None
        self._resume_at = self._clock() + TIME_TO_JOIN if self.choices.hotspot else None
        stack.add_ons.append(Row(TITLE, self._open_menu))

    def start(self) -> None:
        try:
            self._listen()
        except NetworkError as why:
            self.choices = structs.replace(self.choices, on=False)
            log.warning("%s; it plays on without its web pages", why)

    def _listen(self) -> None:
        """Listen as the GM last chose, or else on loopback. Giving up an address blocks."""
        try:
            self._host.listen(*self._wide if self.choices.on else (LOOPBACK,))
        except CannotListen as why:
            with suppress(CannotListen):
                self._host.listen(LOOPBACK)
            raise NetworkError(f"The deck {why}") from None

    def watch(self) -> float | None:
        if self._resume_at is not None and self._clock() >= self._resume_at:
            self._resume_at = None
            self._resume_hotspot()
        return earliest(self._expire_offer(), self._resume_at)

    # The menu

    def _open_menu(self) -> None:
        self._menu = Menu(self._stack, TITLE, self._rows)
        self._stack.open(self._menu)

    def _rows(self) -> Iterator[Row]:
        if self.choices.on:
            yield Row("Address for the TV", lambda: self._find(self._show_address))
            another = "another" if self._pairing.paired else "a"
            yield Row(f"Pair {another} phone", lambda: self._find(self._offer))
            if self.choices.hotspot:
                yield Row("Wi-Fi password", self._start_hotspot)
                yield Row("Stop the hotspot", self._stop_hotspot)
            else:
                yield Row("Use own hotspot", self._start_hotspot)
            yield Row("Turn off", self._turn_off)
        else:
            yield Row("Turn on", self._turn_on)
        if self._pairing.paired:
            yield Row("Unpair the phone", self._unpair)

    def _choose(self, **changes: object) -> None:
        self.choices = structs.replace(self.choices, **changes)
        self._save_folder.keep(NOTE, self.choices)
        self._menu.refresh()
        self._menu.cursor = 0

    def _turn_on(self) -> None:
        self._choose(on=True)
        self._await(
            "Finding the network",
            self._listen,
            lambda _: self._go_on(),
            lambda _: self._choose(on=False),
        )

    def _turn_off(self) -> None:
        self._choose(on=False)
        self._host.connections.allow(LOOPBACK)  # at once, since the job may wait behind nmcli
        self._jobs.submit(self._listen, lambda _: None, log.warning)
        if self.choices.password:  # a hotspot may be up even after a start that seemed to fail
            self._stop_hotspot()
        self._finish("Phone and TV is off")

    def _unpair(self) -> None:
        self._pairing.revoke()
        self._finish("The phone is unpaired")

    def _finish(self, message: str) -> None:
        """Leave the menu, where a double tap could land on "Turn on"."""
        self._stack.close()
        self._stack.notify(message)

    # The network

    def _find(self, then: Callable[[Network], object]) -> None:
        self._await(
            "Finding the network",
            self.radio.network,
            lambda network: then(network) if network else self._offer_hotspot(),
        )

    def _go_on(self) -> None:
        """Pair a phone, or show the address for the TV if one is paired already."""
        self._find(self._show_address if self._pairing.paired else self._offer)

    def _site(self, network: Network) -> str:
        return f"{network.address}:{self._host.port}"

    def _show_address(self, network: Network) -> None:
        self._stack.open(Address(self._stack, network.name, self._site(network)))

    def _offer_hotspot(self) -> None:
        def start() -> None:
            self._stack.close()
            self._start_hotspot()

        rows = [Row("Use own hotspot", start), Row("Not now", self._stack.close)]
        self._stack.open(Menu(self._stack, "No network here", lambda: rows))

    def _start_hotspot(self) -> None:
        self._choose(hotspot=True, password=self.choices.password or new_code().lower())
        password = self.choices.password

        def start() -> Sprite:
            network = self.radio.network()
            if not (network and network.own):
                self.radio.start_hotspot(password)
            return qr_code(f"WIFI:T:WPA;S:{SSID};P:{password};;")

        def show(code: Sprite) -> None:
            self._stack.open(WifiCode(self._stack, code, SSID, password, self._go_on))

        self._await("Starting hotspot", start, show, lambda _: self._choose(hotspot=False))

    def _stop_hotspot(self) -> None:
        self._choose(hotspot=False)
        self._jobs.submit(lambda: wifi.stop_hotspot(self._run), lambda _: None, self._stack.notify)

    def _resume_hotspot(self) -> None:
        """Restart the hotspot, unless that would take the Pi off a known network."""
        password = self.choices.password

        def resume() -> bool:
            if not (network := self.radio.network()):
                self.radio.start_hotspot(password)
            return not network or network.own

        def record(running: bool) -> None:
            if not running:
                self._choose(hotspot=False)

        if self.choices.on and self.choices.hotspot:
            self._jobs.submit(resume, record, lambda why: log.warning("no hotspot: %s", why))

    # Joining a network

    def join(self, typed: TypedLogin) -> str:
        """Begin to join a network, and give its name. The panel then offers to pair again."""
        if self._stack.view.handed_over:
            raise Refusal("take the deck back first, because its panel will show a pairing code")
        login = self.radio.begin_attempt(typed)

        def ended(error: str | None = None) -> None:
            self.radio.end_attempt(error)
            self._keep_awake()
            if not error:
                self._choose(hotspot=False)

        def go_on(network: Network | None) -> None:
            if network and self.choices.on:  # a browser keeps a pairing for one address only
                self._offer(network)
            else:
                self._stack.notify(f"Joined {login.name}")

        self._stack.home()  # an address or an earlier failure would be out of date
        self._keep_awake()
        self._await("Joining Wi-Fi", partial(self.radio.join, login), go_on, ended, ended)
        return login.name

    # Pairing

    def _offer(self, network: Network) -> None:
        stack, site, secret = self._stack, self._site(network), new_code()

        def show(code: Sprite) -> None:
            offer = self._pairing.offer(secret)
            self._show_address(network)  # beneath the code, so that it comes next
            self._showing = PairingCode(stack, code, site, secret, offer.until), offer
            stack.open(self._showing[0])

        self._await("Making a code", lambda: pairing_qr_code(site, secret), show)

    def _expire_offer(self) -> float | None:
        """A code is good only while it is on the panel."""
        if not self._showing:
            return None
        stack, (screen, offer) = self._stack, self._showing
        if stack.top is screen and not offer.token and self._clock() < offer.until:
            return offer.until
        self._showing = None
        self._pairing.withdraw()
        self._menu.refresh()
        screen.spent = True
        if stack.top is screen:
            stack.close()
            stack.notify("A phone is paired" if offer.token else "The code ran out")
        return self._clock()

    # Waiting

    def _await(
        self,
        doing: str,
        work: Callable[[], T],
        then: Callable[[T], object],
        otherwise: Callable[[str], object] = lambda why: None,
        record: Callable[[], object] = lambda: None,
    ) -> None:
        """Show that slow work is under way. If the GM leaves that screen, `then` is skipped.

        Whether or not the GM waits, `record` is called on success and `otherwise` on failure.
        """
        stack, busy = self._stack, Busy(self._stack, doing)

        def done(result: T) -> None:
            record()
            if stack.top is busy:
                stack.close()
                then(result)

        def failed(why: str) -> None:
            otherwise(why)
            if stack.top is busy:
                stack.close()
                stack.open(TextPages(stack, TITLE, [why], SMALL))
            else:
                stack.notify(why)

        stack.open(busy)
        self._jobs.submit(work, done, failed)
