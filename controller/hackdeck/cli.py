"""The `hackdeck` command. Each subcommand imports only what it needs, to start quickly."""

import logging
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

    from hackdeck.config import Config
    from hackdeck.daemon import Daemon
    from hackdeck.table.session import Session

config_option = click.option(
    "--config", "config_file", type=click.Path(path_type=Path), help="A TOML file."
)
data_dir_option = click.option(
    "--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Where games are saved."
)


class Commands(click.Group):
    """The simulator's commands arrive by entry point, so the controller never imports it."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, "doctor", *_added().names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if sys.platform == "win32":
            raise click.ClickException("hackdeck does not run on Windows itself. Run it in WSL.")
        if cmd_name == "doctor":
            from hackdeck.doctor.command import doctor

            return doctor
        return self.commands.get(cmd_name) or next(
            (point.load() for point in _added().select(name=cmd_name)), None
        )


def _added() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group="hackdeck.commands")


class _OneLine(logging.Formatter):
    """A bug is logged with the place where it happened, and no traceback."""

    def formatException(self, ei: "logging._SysExcInfoType") -> str:
        import traceback

        place = traceback.extract_tb(ei[2])[-1]
        return f"  {ei[1]!r} in {place.name}, {Path(place.filename).name}:{place.lineno}"


@click.group(cls=Commands)
@click.version_option(package_name="hackdeck")
def main() -> None:
    """Run the hacking scenes of tabletop role-playing games."""
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine("hackdeck: %(message)s"))
    logging.basicConfig(handlers=[handler])


def open_config(file: Path | None) -> "Config":
    from hackdeck.config import ConfigError, load_config

    try:
        return load_config(file)
    except ConfigError as why:
        raise click.ClickException(str(why)) from None


def open_session(folder: Path | None, seed: int | None = None) -> "Session":
    from hackdeck.table.saves.database import SaveError
    from hackdeck.table.session import Session

    try:
        return Session(folder, seed)
    except SaveError as why:
        raise click.ClickException(str(why)) from None


@main.command()
@config_option
@data_dir_option
@click.option("--keep-trying", is_flag=True, help="Run on even without the panel or the pins.")
def run(config_file: Path | None, data_dir: Path | None, keep_trying: bool) -> None:
    """Run the deck on real hardware."""
    from hackdeck.config import default_data_dir
    from hackdeck.daemon import Daemon
    from hackdeck.devices.errors import HardwareError, NoAnswerError
    from hackdeck.devices.platform import real_platform
    from hackdeck.service import serve

    config = open_config(config_file)
    session = open_session(data_dir or default_data_dir())
    try:
        daemon = Daemon(config, real_platform(), session)
        daemon.devices.panel.connect()
        fault = daemon.devices.pins.fault or daemon.devices.panel.fault
        if fault and not (keep_trying or isinstance(fault, NoAnswerError)):
            daemon.devices.close()
            raise fault
    except HardwareError as why:
        session.close()
        raise click.ClickException(
            f"{why}" + f"\n{WITHOUT_HARDWARE}" * ("hackdeck sim" not in str(why))
        ) from None
    if fault or not daemon.devices.panel.address:
        click.echo(WITHOUT_HARDWARE, err=True)
    serve(daemon, lambda stack: Thread(target=_open_web, args=(daemon, stack), daemon=True).start())


def _open_web(daemon: "Daemon", stack: ExitStack) -> None:
    """This runs on a thread, since even its import would hold up a Pi's first press."""
    from hackdeck.rules.refusal import Refusal
    from hackdeck.web.server import WebServer

    with suppress(Refusal):  # the deck was stopped as soon as it had started
        daemon.call(lambda: stack.enter_context(WebServer(daemon, daemon.config.web.port))).result()


WITHOUT_HARDWARE = "`hackdeck doctor` checks the wiring. `hackdeck sim` plays with no hardware."


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Check a scenario file and print what it holds."""
    from hackdeck.rules.refusal import Refusal
    from hackdeck.table.scenario_story import contents
    from hackdeck.table.scenarios import read_scenario

    try:
        click.echo("\n".join(contents(read_scenario(file, str(file)))))
    except Refusal as why:
        click.echo(str(why), err=True)
        raise SystemExit(1) from None
