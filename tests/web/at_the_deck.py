"""A GM at the deck's buttons, in virtual time, with real sockets on loopback."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import zxingcpp
from PIL import ImageOps

from hackdeck.web.connections import LOOPBACK
from hackdeck.web.server import WebServer
from hackdeck_sim import Deck
from hackdeck_sim.nmcli import Nmcli
from tests.firmware.pico import until
from tests.screens.panel_user import PanelUser
from tests.web.served import LAN, Client


def scan(image):
    """What a reader finds in a picture of the panel, with the dark case around it."""
    found = zxingcpp.read_barcodes(ImageOps.expand(image.convert("L"), 16))
    return found[0].text if found else None


class AtTheDeck(ExitStack):
    def __init__(self, folder=None, nmcli=None, port=0):
        super().__init__()
        self.deck = self.enter_context(Deck(1, folder))
        self.deck.board.run = self.nmcli = nmcli or Nmcli(lambda: LAN, in_range="Home")
        self.web = self.enter_context(WebServer(self.deck.daemon, port, (LOOPBACK, LAN)))
        self.user = PanelUser(self.deck)
        self.deck.run("pool doom size=5")
        self.deck.wait(5)

    def open_menu(self):
        self.deck.daemon.controller.stack.home()
        self.deck.press("back")
        self.pick("Phone and TV")

    def pick(self, label):
        self.user.pick(label)
        self.wait_for_jobs()

    def press(self, button):
        self.deck.press(button)
        self.wait_for_jobs()

    def turn_on(self):
        self.open_menu()
        self.pick("Turn on")

    def wait_for_jobs(self):
        until(lambda: self.deck.wait(0) or not self.web.jobs.under_way)

    def meanwhile(self, work):
        """Keep the deck's loop going while a client waits on it."""
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            until(lambda: self.deck.wait(0) or future.done())
        self.deck.wait(0)
        return future.result()

    def phone(self, token=None):
        return Client(self.web.host.port, token, LAN)

    def ask(self, method, path, body=None, token=None, **headers):
        return self.meanwhile(lambda: self.phone(token).ask(method, path, body, **headers))

    def scan(self):
        return scan(self.deck.screen())

    def scan_path(self):
        return urlsplit(self.scan()).path

    def pair(self):
        return token_in(self.ask("POST", self.scan_path()))

    def is_gm(self, token):
        return "gm" in self.ask("GET", "/api/state", token=token).json


def token_in(answer):
    return answer.headers.get("set-cookie", "").partition(";")[0].partition("=")[2]
