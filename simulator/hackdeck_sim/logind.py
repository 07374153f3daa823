"""A stand-in for systemd's answers when the deck asks to shut down."""

import json
from collections.abc import Callable, Sequence
from subprocess import CompletedProcess


class Logind:
    """It is called as `Platform.run` is. An inhibitor has a `what`, `who`, `why` and `mode`."""

    def __init__(self, power_off: Callable[[], object]) -> None:
        self._power_off = power_off
        self.inhibitors = [("sleep", "NetworkManager", "Networks must be turned off", "delay")]
        self.permitted = True  # whether polkit has the deck's rule

    def __call__(self, argv: Sequence[str]) -> CompletedProcess[str]:
        if argv[-1] == "ListInhibitors":
            listed = [[*inhibitor, 0, 1] for inhibitor in self.inhibitors]
            return CompletedProcess(
                argv, 0, json.dumps({"type": "a(ssssuu)", "data": [listed]}), ""
            )
        if list(argv) == ["systemctl", "poweroff"]:
            held = any("shutdown" in what and mode == "block" for what, *_, mode in self.inhibitors)
            if held or not self.permitted:
                return CompletedProcess(argv, 1, "", "Call to PowerOff failed: Access denied\n")
            self._power_off()
        return CompletedProcess(argv, 0, "", "")
