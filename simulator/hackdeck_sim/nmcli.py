"""A stand-in for NetworkManager's nmcli on a Pi with one radio. It changes no real network."""

from collections.abc import Callable, Sequence
from subprocess import CompletedProcess

BAD_INPUT, ACTIVATION_FAILED, NOT_FOUND = 2, 4, 10
SSID, PSK = "802-11-wireless.ssid", "802-11-wireless-security.psk"
RADIO, KNOWN = "wlan0", "preconfigured"
WITH_A_VALUE = ("--escape", "--fields", "--get-values", "--wait")
ALIASES = ("save", "type", "con-name", "ifname")
SETTINGS = ("connection", "802-11-wireless", "802-11-wireless-security", "ipv4", "ipv6")


class _Failure(Exception):
    pass


class Nmcli:
    """It is called as `Platform.run` is. `in_range` names the known network, if one is near."""

    def __init__(self, address: Callable[[], str], in_range: str | None = None) -> None:
        self.address, self.in_range = address, in_range
        self.has_radio = self.radio_on = True
        self.profiles: dict[str, dict[str, str]] = {}
        self._active: str | None = None

    @property
    def hotspot(self) -> dict[str, str] | None:
        """The settings of the access point, while one is on the air."""
        return self.profiles[self._active] if self._active else None

    def __call__(self, argv: Sequence[str]) -> CompletedProcess[str]:
        words, options = list(argv[1:]), {}
        while words and words[0].startswith("--"):
            option = words.pop(0)
            options[option] = words.pop(0) if option in WITH_A_VALUE else ""
        try:
            lines = self._answer(words, options)
        except _Failure as failure:
            return CompletedProcess(argv, failure.args[0], "", f"Error: {failure.args[1]}\n")
        return CompletedProcess(argv, 0, "".join(f"{line}\n" for line in lines), "")

    def _answer(self, words: list[str], options: dict[str, str]) -> list[str]:
        match words:
            case ["device", "show"] if "--terse" in options:
                return self._devices(options["--fields"].split(","))
            case ["connection", "show", "id", name] if "--get-values" in options:
                return [self._profile(name)[options["--get-values"]]]
            case ["connection", "add", *pairs] if len(pairs) % 2 == 0:
                return self._add(dict(zip(pairs[::2], pairs[1::2], strict=True)))
            case ["connection", "up", "id", name]:
                return self._up(name)
            case ["connection", "delete", "id", name]:
                return self._delete(name)
        raise _Failure(BAD_INPUT, f"the simulator has no nmcli {' '.join(words)}")

    def _devices(self, fields: list[str]) -> list[str]:
        joined = self._active or (KNOWN if self.in_range and self.radio_on else "")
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

    def _profile(self, name: str) -> dict[str, str]:
        profiles = {KNOWN: {SSID: self.in_range or ""}, **self.profiles}
        if name not in profiles:
            raise _Failure(NOT_FOUND, f"unknown connection '{name}'.")
        return profiles[name]

    def _add(self, settings: dict[str, str]) -> list[str]:
        for name in settings:
            if name not in ALIASES and name.partition(".")[0] not in SETTINGS:
                raise _Failure(BAD_INPUT, f"invalid <setting>.<property> '{name}'.")
        if not 8 <= len(settings.get(PSK, "")) <= 63:
            raise _Failure(BAD_INPUT, f"{PSK}: property is invalid")
        self.profiles[settings["con-name"]] = settings
        return [f"Connection '{settings['con-name']}' successfully added."]

    def _up(self, name: str) -> list[str]:
        if self._profile(name).get("ifname") != RADIO or not self.radio_on:
            why = "No suitable device found for this connection."
            raise _Failure(ACTIVATION_FAILED, f"Connection activation failed: {why}")
        self._active = name
        return ["Connection successfully activated"]

    def _delete(self, name: str) -> list[str]:
        self._profile(name)
        del self.profiles[name]
        if self._active == name:
            self._active = None
        return [f"Connection '{name}' successfully deleted."]
