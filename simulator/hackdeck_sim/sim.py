"""`hackdeck sim`: the real daemon on a simulated board, which is played in a browser."""

import socket
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hackdeck.cli import config_option, data_dir_option, open_config, open_session
from hackdeck.web.connections import LOOPBACK, CannotListen
from hackdeck.web.host import Host
from hackdeck_sim.logind import Logind
from hackdeck_sim.nmcli import Nmcli, Router
from hackdeck_sim.ports import Ports, keep_ports, last_ports, listen_anywhere

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from hackdeck.daemon import Daemon
    from hackdeck.devices.platform import Run

USUAL_PORT = 8000


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"For the simulator's page. [default: the last one used, {USUAL_PORT}, or any free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@config_option
@data_dir_option
def sim(
    port: int | None, no_browser: bool, config_file: Path | None, data_dir: Path | None
) -> None:
    """Run the deck with no hardware, in a browser."""
    import webbrowser

    from hackdeck.config import Config, default_data_dir
    from hackdeck.daemon import Daemon
    from hackdeck.service import serve
    from hackdeck.web.server import WebServer
    from hackdeck_sim.board import Board

    config = open_config(config_file) if config_file else Config()
    board, folder = Board(config, bus_hz=400_000), data_dir or default_data_dir()
    daemon = Daemon(board.config, board.platform, open_session(folder))
    board.run = _system(daemon)

    def started(stack: ExitStack) -> None:
        def page_app() -> "ASGIApp":
            from hackdeck_sim.page import make_page_app

            return make_page_app(board, web.links)

        last = last_ports(folder)
        wanted = last or Ports(USUAL_PORT if port is None else port, board.config.web.port)
        web, page = WebServer(daemon, wanted.web), Host(page_app, port or wanted.page)
        stack.callback(page.close)
        try:
            if port:
                page.listen(LOOPBACK)
            else:
                listen_anywhere(page)
        except CannotListen as why:
            raise click.ClickException(f"{why}; choose another with --port") from None
        listen_anywhere(web.host)
        stack.enter_context(web)
        keep_ports(folder, Ports(page.port, web.host.port))
        click.echo(f"The deck:    {page.url}\nBig display: {web.links()['screen']}")
        click.echo(f"Games are saved in {folder}. Ctrl-C stops.")
        if last and (web.host.port != last.web or page.port != (port or last.page)):
            click.echo("A port of the last run is taken, so open the pages again from here.")
        if web.phone_and_tv.choices.on:
            click.echo('"Phone and TV" is still on, so the network can see the big display.')
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()

    serve(daemon, started)


def _system(daemon: "Daemon") -> "Run":
    """Stand in for system commands. Shutting down ends the simulator, and no network is changed."""
    nmcli = Nmcli(_own_address, in_range="this computer is on")
    nmcli.routers["Pretend network"] = Router("password")
    logind = Logind(daemon.stop)
    return lambda argv: nmcli(argv) if argv[0] == "nmcli" else logind(argv)


def _own_address() -> str:
    """Give this computer's address on its default route. A UDP `connect` sends no packet."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for examples
        return str(probe.getsockname()[0])
    return LOOPBACK
