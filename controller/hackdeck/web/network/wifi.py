"""Asking NetworkManager where the deck is, and running its own hotspot. Every call blocks."""

from typing import NamedTuple

from hackdeck.devices.platform import Run

CONNECTION = "hackdeck"
SSID = "deck"  # any longer, and the Wi-Fi code would lose its quiet zone on a 64-pixel panel
NO_SUCH_CONNECTION, NOT_INSTALLED = 10, 127
FIELDS = "GENERAL.DEVICE,GENERAL.TYPE,GENERAL.CONNECTION,IP4.ADDRESS"
# Not `device wifi hotspot`, which may settle for WEP or allow TKIP.
HOTSPOT = {
    "connection.autoconnect": "no",
    "802-11-wireless.ssid": SSID,
    "802-11-wireless.mode": "ap",
    "802-11-wireless.band": "bg",
    "802-11-wireless-security.key-mgmt": "wpa-psk",
    "802-11-wireless-security.proto": "rsn",
    "802-11-wireless-security.pairwise": "ccmp",
    "802-11-wireless-security.group": "ccmp",
    "802-11-wireless-security.pmf": "disable",  # with it, some Pi radios fail to start
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
}


class NetworkError(Exception):
    """Says why in plain words."""


class Network(NamedTuple):
    name: str
    address: str
    own: bool = False  # the deck's hotspot


class _Device(NamedTuple):
    name: str
    kind: str
    connection: str
    address: str


def find_network(run: Run) -> Network | None:
    """Where a phone is likeliest to find the deck: its hotspot, else Wi-Fi, else a cable."""
    joined = [one for one in _devices(run) if one.address and one.kind in ("wifi", "ethernet")]
    if not joined:
        return None
    best = max(joined, key=lambda one: (one.connection == CONNECTION, one.kind == "wifi"))
    if best.kind == "ethernet":
        return Network("Ethernet", best.address)
    field = "802-11-wireless.ssid"  # a connection's own name may be just "preconfigured"
    ssid = _nmcli(run, "--get-values", field, "connection", "show", "id", best.connection)
    return Network(ssid.partition("\n")[0], best.address, best.connection == CONNECTION)


def start_hotspot(run: Run, password: str) -> None:
    """It is kept in memory only, so a Pi that boots at home joins the network there."""
    radio = next((one.name for one in _devices(run) if one.kind == "wifi"), None)
    if not radio:
        raise NetworkError("This Pi has no Wi-Fi")
    stop_hotspot(run)
    settings = {**HOTSPOT, "802-11-wireless-security.psk": password}
    add = ("connection", "add", "save", "no", "type", "wifi", "con-name", CONNECTION)
    _nmcli(run, *add, "ifname", radio, *(word for pair in settings.items() for word in pair))
    try:
        _nmcli(run, "--wait", "40", "connection", "up", "id", CONNECTION)
    except NetworkError:
        stop_hotspot(run)
        raise


def stop_hotspot(run: Run) -> None:
    _nmcli(run, "connection", "delete", "id", CONNECTION, harmless=NO_SUCH_CONNECTION)


def _devices(run: Run) -> list[_Device]:
    """From fields that nmcli does not translate."""
    found: list[dict[str, str]] = []
    for line in _nmcli(run, "--terse", "--fields", FIELDS, "device", "show").splitlines():
        field, _, value = line.partition(":")
        if field == "GENERAL.DEVICE":
            found.append({})
        if found:
            found[-1][field] = value
    return [
        _Device(
            one["GENERAL.DEVICE"],
            one.get("GENERAL.TYPE", ""),
            one.get("GENERAL.CONNECTION", ""),
            one.get("IP4.ADDRESS[1]", "").partition("/")[0],
        )
        for one in found
    ]


def _nmcli(run: Run, *words: str, harmless: int = 0) -> str:
    done = run(["nmcli", "--escape", "no", *words])
    if done.returncode == NOT_INSTALLED:
        raise NetworkError("NetworkManager is not installed")
    if done.returncode not in (0, harmless):
        why = done.stderr.strip().partition("\n")[0].removeprefix("Error: ")
        raise NetworkError(why or f"nmcli failed with status {done.returncode}")
    return done.stdout
