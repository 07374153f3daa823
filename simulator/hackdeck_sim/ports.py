"""The simulator's two ports, which it keeps from run to run so that open pages come back."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from hackdeck.web.connections import LOOPBACK, CannotListen
from hackdeck.web.host import Host

FILE = "sim-ports.json"
Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]


class Ports(msgspec.Struct, frozen=True):
    page: Port  # the simulator's page
    web: Port  # the big display, the console and the API


def last_ports(folder: Path) -> Ports | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((folder / FILE).read_bytes(), type=Ports)
    return None


def keep_ports(folder: Path, ports: Ports) -> None:
    with suppress(OSError):  # The deck itself reports a folder that cannot be written.
        (folder / FILE).write_bytes(msgspec.json.encode(ports))


def listen_anywhere(host: Host) -> None:
    """Listen on the host's port, or on any free one if that is taken."""
    try:
        host.listen(LOOPBACK)
    except CannotListen:
        host.port = 0
        host.listen(LOOPBACK)
