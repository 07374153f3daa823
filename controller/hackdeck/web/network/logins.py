"""Checking a Wi-Fi name and password as the GM typed them, before the radio leaves its network."""

import re
from collections.abc import Sequence

from msgspec import Struct

from hackdeck.rules.refusal import Refusal
from hackdeck.web.network.wifi import Login, Nearby

LONGEST_NAME = 32  # bytes
WPA_PASSWORD = range(8, 64)  # bytes; 64 hexadecimal digits are the key itself
LONGEST_WPA3_PASSWORD = 128


class TypedLogin(Struct, forbid_unknown_fields=True):
    name: str
    password: str = ""


def check_login(typed: TypedLogin, nearby: Sequence[Nearby]) -> Login:
    """A name that differs from a nearby one only in letter case or outer spaces means that one."""
    seen = _find(typed.name, nearby)
    name, password = seen.name if seen else typed.name.strip(), typed.password
    kinds = set(seen.security.split()) if seen else set()
    only_wpa3 = kinds == {"WPA3"}
    if not name:
        raise Refusal("type the network's name")
    if len(name.encode()) > LONGEST_NAME:
        raise Refusal(f"a network's name has at most {LONGEST_NAME} bytes")
    if re.search(r"[\x00-\x1f]", name + password):
        raise Refusal("a name or password cannot hold a line break or another control character")
    if "802.1X" in kinds:
        raise Refusal(f"{name} asks for a user name too, which the deck cannot give")
    if "WEP" in kinds:
        raise Refusal(f"{name} uses WEP, which is too old for the deck")
    if seen and is_locked(seen) != bool(password):
        raise Refusal(f"{name} needs {'no' if password else 'a'} password")
    size = len(password.encode())
    if only_wpa3 and size > LONGEST_WPA3_PASSWORD:
        raise Refusal(f"a password has at most {LONGEST_WPA3_PASSWORD} characters")
    fits = size in WPA_PASSWORD or re.fullmatch("[0-9A-Fa-f]{64}", password)
    if password and not (fits or only_wpa3):
        raise Refusal(f"a Wi-Fi password has 8 to 63 characters, and that has {size}")
    return Login(name, password, only_wpa3, hidden=not seen)


def is_locked(network: Nearby) -> bool:
    return "WPA" in network.security or "WEP" in network.security


def _find(name: str, nearby: Sequence[Nearby]) -> Nearby | None:
    exact = [one for one in nearby if one.name == name]
    close = [one for one in nearby if one.name.strip().casefold() == name.strip().casefold()]
    return next(iter(exact or close), None)
