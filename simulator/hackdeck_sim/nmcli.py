"""A stand-in for NetworkManager's nmcli on a Pi with one radio. It changes no real network."""

from collections.abc import Callable, Sequence
from subprocess import CompletedProcess
from typing import NamedTuple

BAD_INPUT, ACTIVATION_FAILED, NOT_FOUND = 2, 4, 10
SSID, PSK = "802-11-wireless.ssid", "802-11-wireless-security.psk"
MODE, KEY_KIND = "802-11-wireless.mode", "802-11-wireless-security.key-mgmt"
RADIO, KNOWN = "wlan0", "preconfigured"
WITH_A_VALUE = ("--escape", "--fields", "--get-values", "--wait")
ALIASES = ("save", "type", "con-name", "ifname")
SETTINGS = ("connection", "802-11-wireless", "802-11-wireless-security", "ipv4", "ipv6")
KEYS = {"id": "con-name", "uuid": "connection.uuid"}
FAILED = "Error: Connection activation failed:"

Profile = dict[str, str]


class Router(NamedTuple):
    password: str = ""
    security: str = "WPA2"
    hidden: bool = False


class _Failure(Exception):
    pass


class Nmcli:
    """It is called as `Platform.run` is. `in_range` names the known network, if one is near.

    `routers` are the other networks that are on the air, by name.
    """

    def __init__(self, address: Callable[[], str], in_range: str | None = None) -> None:
        self.address, self.in_range = address, in_range
        self.has_radio = self.radio_on = True
        self.routers: dict[str, Router] = {}
        self.profiles: list[Profile] = []
        self.on_disk: list[Profile] = []  # those that would outlast a power cut
        self._active: Profile | None = None

    @property
    def hotspot(self) -> Profile | None:
        """The settings of the access point, while one is on the air."""
        return self._active if self._active and self._active.get(MODE) == "ap" else None

    def __call__(self, argv: Sequence[str]) -> CompletedProcess[str]:
        if list(argv) == ["sync"]:
            self.on_disk = [one.copy() for one in self.profiles if one["save"] == "yes"]
            return CompletedProcess(argv, 0, "", "")
        words, options = list(argv[1:]), {}
        while words and words[0].startswith("--"):
            option = words.pop(0)
            options[option] = words.pop(0) if option in WITH_A_VALUE else ""
        try:
            lines = self._answer(words, options)
        except _Failure as failure:
            return CompletedProcess(argv, failure.args[0], "", f"{failure.args[1]}\n")
        return CompletedProcess(argv, 0, "".join(f"{line}\n" for line in lines), "")

    def _answer(self, words: list[str], options: dict[str, str]) -> list[str]:
        match words:
            case ["device", "show"] if "--terse" in options:
                return self._devices(options["--fields"].split(","))
            case ["device", "wifi", "list"] if options.get("--fields") == "SECURITY,SSID":
                return self._scan()
            case ["connection", "show", key, name] if "--get-values" in options:
                return [profile[options["--get-values"]] for profile in self._find(key, name)]
            case ["connection", "add", *pairs] if len(pairs) % 2 == 0:
                return self._add(dict(zip(pairs[::2], pairs[1::2], strict=True)))
            case ["connection", "modify", key, name, setting, value]:
                self._find(key, name)[0].update({setting: value, "save": "yes"})
                return []
            case ["connection", "up", key, name]:
                return self._up(self._find(key, name)[0])
            case ["connection", "delete", key, name]:
                return [self._delete(profile) for profile in self._find(key, name)]
        raise _Failure(BAD_INPUT, f"Error: the simulator has no nmcli {' '.join(words)}")

    def _devices(self, fields: list[str]) -> list[str]:
        known = KNOWN if self.in_range and self.radio_on else ""
        joined = self._active["con-name"] if self._active else known
        devices = [("lo", "loopback", "lo", "127.0.0.1")]
        if self.has_radio:
            devices += [(RADIO, "wifi", joined, joined and self.address())]
            devices += [(f"p2p-dev-{RADIO}", "wifi-p2p", "", "")]
        lines = []
        for name, kind, connection, address in devices:
            values = {"GENERAL.DEVICE": name, "GENERAL.TYPE": kind}
            values |= {"GENERAL.CONNECTION": connection}
            values |= {"IP4.ADDRESS[1]": f"{address}/24"} if address else {}
            lines += [f"{k}:{v}" for k, v in values.items() if k.removesuffix("[1]") in fields]
            lines += [""]
        return lines[:-1]

    def _scan(self) -> list[str]:
        if self.hotspot:  # NetworkManager does not scan then, and lists only the hotspot itself
            return [f"WPA2:{self.hotspot[SSID]}"]
        return [
            f"{one.security}:{'' if one.hidden else name}" for name, one in self.routers.items()
        ]

    def _find(self, key: str, name: str) -> list[Profile]:
        known = {"con-name": KNOWN, "ifname": RADIO, SSID: self.in_range or ""}
        if found := [one for one in (known, *self.profiles) if one.get(KEYS[key]) == name]:
            return found
        raise _Failure(NOT_FOUND, f"Error: unknown connection '{name}'.")

    def _add(self, settings: Profile) -> list[str]:
        for name in settings:
            if name not in ALIASES and name.partition(".")[0] not in SETTINGS:
                raise _Failure(BAD_INPUT, f"Error: invalid <setting>.<property> '{name}'.")
        if settings.get(KEY_KIND) == "wpa-psk" and not 8 <= len(settings[PSK].encode()) <= 64:
            raise _Failure(BAD_INPUT, f"Error: {PSK}: property is invalid")
        self.profiles.append(settings)
        return [f"Connection '{settings['con-name']}' successfully added."]

    def _up(self, profile: Profile) -> list[str]:
        if profile.get("ifname") != RADIO or not self.radio_on:
            why = "No suitable device found for this connection."
            raise _Failure(ACTIVATION_FAILED, f"{FAILED} {why}")
        self._active = None  # the one radio leaves its network before it tries another
        if profile["con-name"] != KNOWN:
            if profile.get(MODE) != "ap":
                self._log_in(profile)
            self._active = profile
        return ["Connection successfully activated"]

    def _log_in(self, profile: Profile) -> None:
        router = self.routers.get(profile[SSID])
        kind = {"": None, "WPA3": "sae"}.get(router.security, "wpa-psk") if router else None
        unseen = not router or router.hidden > ("802-11-wireless.hidden" in profile)
        if not router or unseen or profile.get(KEY_KIND) != kind:
            raise _Failure(ACTIVATION_FAILED, f"{FAILED} The Wi-Fi network could not be found")
        if profile.get(PSK, "") != router.password:
            warning = f"Warning: password for '{PSK}' not given in 'passwd-file'."
            why = f"{warning}\n{FAILED} Secrets were required, but not provided"
            raise _Failure(ACTIVATION_FAILED, why)

    def _delete(self, profile: Profile) -> str:
        self.profiles.remove(profile)
        if self._active is profile:
            self._active = None
        return f"Connection '{profile['con-name']}' successfully deleted."
