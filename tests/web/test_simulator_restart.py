"""Real simulators with their pages open in one browser."""

import socket

from playwright.sync_api import expect

from hackdeck.web.connections import LOOPBACK
from hackdeck_sim.ports import Ports, keep_ports
from tests.hackdeck_sim.test_sim import end, launch, ports
from tests.web.served import Client

__all__ = ["launch"]


def test_two_run_at_once_and_the_pages_of_a_restarted_one_come_back(launch, browser, tmp_path):
    (other := tmp_path / "other").mkdir()
    with socket.create_server((LOOPBACK, 0)) as taken:  # so that neither has a usual port
        port = taken.getsockname()[1]
        for folder in (tmp_path, other):
            keep_ports(folder, Ports(port, port))
        first, second = launch("--no-browser"), launch(f"--no-browser --data-dir {other}")
        (page, web), (other_page, _) = ports(first), ports(second)
    with browser.new_context() as context:
        tabs = deck, screen, console, other_console = [context.new_page() for _ in range(4)]
        places = (f"{page}/", f"{page}/screen", f"{page}/gm", f"{other_page}/gm")
        for tab, place in zip(tabs, places, strict=True):
            tab.goto(f"http://{LOOPBACK}:{place}")
        end(first)
        expect(deck.locator("#error")).to_contain_text("has stopped")
        expect(console.locator("#lost")).to_be_visible()

        assert ports(launch("--no-browser")) == [page, web]
        gm = Client(web, (tmp_path / "api-key").read_text().strip())
        assert gm.command("pool Doom size=7").json["ok"]
        expect(deck.locator("#error")).to_be_hidden()
        expect(screen.locator("body")).to_contain_text("Doom")
        expect(console.locator("#things")).to_contain_text("Doom")
        other_console.reload()
        expect(other_console.locator("#play")).to_be_visible()
