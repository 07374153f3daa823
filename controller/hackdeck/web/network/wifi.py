"""Asking NetworkManager to find, share and join networks. Every call blocks."""

from collections.abc import Mapping
from typing import NamedTuple

from hackdeck.devices.platform import Run

CONNECTION = "hackdeck"
SSID = "deck"  # any longer, and the Wi-Fi code would lose its quiet zone on a 64-pixel panel
NO_SUCH_CONNECTION, NOT_INSTALLED = 10, 127
DEVICE, KIND, PROFILE = "GENERAL.DEVICE", "GENERAL.TYPE", "GENERAL.CONNECTION"
FIELDS, ADDRESS = f"{DEVICE},{KIND},{PROFILE},IP4.ADDRESS", "IP4.ADDRESS[1]"
NAME, PASSWORD = "802-11-wireless.ssid", "802-11-wireless-security.psk"
KEY_KIND = "802-11-wireless-security.key-mgmt"
# These are spelled out because `nmcli device wifi hotspot` may fall back to WEP or allow TKIP.
HOTSPOT = {
    NAME: SSID,
    "802-11-wireless.mode": "ap",
    "802-11-wireless.band": "bg",
    KEY_KIND: "wpa-psk",
    "802-11-wireless-security.proto": "rsn",
    "802-11-wireless-security.pairwise": "ccmp",
    "802-11-wireless-security.group": "ccmp",
    "802-11-wireless-security.pmf": "disable",  # with it, some Pi radios fail to start
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
}


class NetworkError(Exception):
    """The network cannot be used as asked. The message is fit to show to the GM."""


class Network(NamedTuple):
    name: str
    address: str
    own: bool = False  # the deck's hotspot


class Nearby(NamedTuple):
    name: str
    security: str  # as nmcli gives it, such as "WPA2 WPA3"; it is empty for an open network


class Login(NamedTuple):
    name: str
    password: str = ""
    only_wpa3: bool = False
    hidden: bool = False


def find_network(run: Run) -> Network | None:
    """Give the network that a phone is likeliest to be on: the hotspot, Wi-Fi, or else a cable."""
    joined = [one for one in _devices(run) if ADDRESS in one and one[KIND] in ("wifi", "ethernet")]
    if not joined:
        return None
    best = max(joined, key=lambda one: (one[PROFILE] == CONNECTION, one[KIND] == "wifi"))
    address = best[ADDRESS].partition("/")[0]
    if best[KIND] == "ethernet":
        return Network("Ethernet", address)
    # A connection's own name may be just "preconfigured".
    ssid = _nmcli(run, "--get-values", NAME, "connection", "show", "id", best[PROFILE])
    return Network(ssid.partition("\n")[0], address, best[PROFILE] == CONNECTION)


def start_hotspot(run: Run, password: str) -> None:
    """The hotspot is never written to disk, so a Pi that boots at home joins the network there."""
    radio = _radio(run)[DEVICE]
    stop_hotspot(run)
    _add(run, CONNECTION, radio, {**HOTSPOT, PASSWORD: password})
    try:
        _connect(run, "id", CONNECTION)
    except NetworkError:
        stop_hotspot(run)
        raise


def stop_hotspot(run: Run) -> None:
    _nmcli(run, "connection", "delete", "id", CONNECTION, harmless=NO_SUCH_CONNECTION)


def list_nearby(run: Run) -> list[Nearby]:
    """List the networks in range, strongest first. The radio cannot look while it is a hotspot."""
    found: dict[str, Nearby] = {}
    listed = _nmcli(run, "--terse", "--fields", "SECURITY,SSID", "device", "wifi", "list")
    for line in listed.split("\n"):
        security, _, name = line.partition(":")
        if name:
            found.setdefault(name, Nearby(name, security.strip()))
    return list(found.values())


def join(run: Run, login: Login) -> None:
    """Join a network and remember it, or else go back to the one that the radio was on.

    Nothing is written to disk until the network has let the deck in, so a wrong password never
    replaces a right one.
    """
    from uuid import uuid4

    radio, profile, uuid = _radio(run), f"{CONNECTION} {login.name}", str(uuid4())
    show = ("--get-values", "connection.uuid", "connection", "show", "id", profile)
    replaced = _nmcli(run, *show, harmless=NO_SUCH_CONNECTION).split()
    settings = {"connection.uuid": uuid, NAME: login.name}
    if login.password:
        settings |= {KEY_KIND: "sae" if login.only_wpa3 else "wpa-psk", PASSWORD: login.password}
    if login.hidden:
        settings["802-11-wireless.hidden"] = "yes"
    _add(run, profile, radio[DEVICE], settings)
    try:
        _connect(run, "uuid", uuid)
    except NetworkError:
        _nmcli(run, "connection", "delete", "uuid", uuid)
        if radio[PROFILE]:
            _connect(run, "id", radio[PROFILE])
        raise
    _nmcli(run, "connection", "modify", "uuid", uuid, "connection.autoconnect", "yes")  # saves it
    run(["sync"])  # NetworkManager does not, so a power cut would leave its file empty
    for old in replaced:
        _nmcli(run, "connection", "delete", "uuid", old)
    stop_hotspot(run)


def _radio(run: Run) -> dict[str, str]:
    if radios := [one for one in _devices(run) if one[KIND] == "wifi"]:
        return radios[0]
    raise NetworkError("This Pi has no Wi-Fi")


def _add(run: Run, profile: str, radio: str, settings: Mapping[str, str]) -> None:
    """Add a connection that is only in memory, and is never started unless the deck asks."""
    add = ("connection", "add", "save", "no", "type", "wifi", "con-name", profile, "ifname", radio)
    pairs = {"connection.autoconnect": "no", **settings}.items()
    _nmcli(run, *add, *(word for pair in pairs for word in pair))


def _connect(run: Run, *which: str) -> None:
    _nmcli(run, "--wait", "40", "connection", "up", *which)


def _devices(run: Run) -> list[dict[str, str]]:
    """Read each device's fields, using only those that nmcli does not translate."""
    found: list[dict[str, str]] = []
    for line in _nmcli(run, "--terse", "--fields", FIELDS, "device", "show").splitlines():
        field, _, value = line.partition(":")
        if field == DEVICE:
            found.append({KIND: "", PROFILE: ""})
        if found and value:
            found[-1][field] = value
    return found


def _nmcli(run: Run, *words: str, harmless: int = 0) -> str:
    done = run(["nmcli", "--escape", "no", *words])
    if done.returncode == NOT_INSTALLED:
        raise NetworkError("NetworkManager is not installed")
    if done.returncode not in (0, harmless):
        if "up" in words[:4] and PASSWORD in done.stderr + done.stdout:  # it asks for another
            raise NetworkError("The password is wrong")
        why = done.stderr.strip().partition("\n")[0].removeprefix("Error: ")
        raise NetworkError(why or f"nmcli failed with status {done.returncode}")
    return done.stdout
