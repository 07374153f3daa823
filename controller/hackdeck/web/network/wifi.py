"""Asking NetworkManager where the deck is, and running its own hotspot. Every call blocks."""

from typing import NamedTuple

from hackdeck.devices.platform import Run

CONNECTION = "hackdeck"
SSID = "deck"  # any longer, and the Wi-Fi code would lose its quiet zone on a 64-pixel panel
NO_SUCH_CONNECTION, NOT_INSTALLED = 10, 127
DEVICE, KIND, PROFILE = "GENERAL.DEVICE", "GENERAL.TYPE", "GENERAL.CONNECTION"
FIELDS, ADDRESS = f"{DEVICE},{KIND},{PROFILE},IP4.ADDRESS", "IP4.ADDRESS[1]"
# These are spelled out because `nmcli device wifi hotspot` may fall back to WEP or allow TKIP.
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
    """The network cannot be used as asked. The message is fit to show to the GM."""


class Network(NamedTuple):
    name: str
    address: str
    own: bool = False  # the deck's hotspot


def find_network(run: Run) -> Network | None:
    """Give the network that a phone is likeliest to be on: the hotspot, Wi-Fi, or else a cable."""
    joined = [one for one in _devices(run) if ADDRESS in one and one[KIND] in ("wifi", "ethernet")]
    if not joined:
        return None
    best = max(joined, key=lambda one: (one[PROFILE] == CONNECTION, one[KIND] == "wifi"))
    address = best[ADDRESS].partition("/")[0]
    if best[KIND] == "ethernet":
        return Network("Ethernet", address)
    field = "802-11-wireless.ssid"  # a connection's own name may be just "preconfigured"
    ssid = _nmcli(run, "--get-values", field, "connection", "show", "id", best[PROFILE])
    return Network(ssid.partition("\n")[0], address, best[PROFILE] == CONNECTION)


def start_hotspot(run: Run, password: str) -> None:
    """The hotspot is never written to disk, so a Pi that boots at home joins the network there."""
    radio = next((one[DEVICE] for one in _devices(run) if one[KIND] == "wifi"), None)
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
        why = done.stderr.strip().partition("\n")[0].removeprefix("Error: ")
        raise NetworkError(why or f"nmcli failed with status {done.returncode}")
    return done.stdout
