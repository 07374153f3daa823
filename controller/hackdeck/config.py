"""Reading and checking the config file, which says how this deck is wired and connected."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct, structs

from hackdeck.dice_pattern import Pattern
from hackdeck.toml_file import TomlError, plain_key, read_toml

Model = Literal["ssd1306", "ssd1309", "sh1106"]
MODELS: tuple[Model, ...] = get_args(Model)
BUTTONS = ("up", "down", "ok", "back", "go")
ADDRESSES = (0x3C, 0x3D)
SYSTEM_FILE = Path("/etc/hackdeck/config.toml")
SIZE_LIMIT = 64 * 1024
I2C_PINS = {0: (0, 1), 1: (2, 3)}


class ConfigError(ValueError):
    """A config file that cannot be used, with the key at fault and the cause."""


class Pins(Struct, frozen=True):
    """BCM pin numbers. None means that the part is not fitted."""

    up: int = 17
    down: int = 27
    ok: int = 22
    back: int = 23
    go: int = 24
    buzzer: int | None = 18
    lamp: int | None = 25
    reset: int | None = 4
    encoder_a: int | None = None
    encoder_b: int | None = None
    encoder_push: int | None = None

    def fitted(self) -> dict[str, int]:
        """Each pin in use, by its key in the file."""
        pins = structs.asdict(self).items()
        return {name.replace("_", "-"): pin for name, pin in pins if pin is not None}


class PanelConfig(Struct, frozen=True):
    bus: int = 1
    address: int | None = None
    model: Model = "ssd1306"


class DiceConfig(Struct, frozen=True):
    port: str | None = None
    baud: int = 9600
    pattern: str | None = None


class WebConfig(Struct, frozen=True):
    port: int = 8080


class MqttConfig(Struct, frozen=True):
    """With no `host`, the deck uses no broker. `tls` may name a file of trusted certificates."""

    host: str | None = None
    port: int | None = None
    user: str | None = None
    password: str | None = None
    tls: bool | str = False
    topic: str = "hackdeck"
    wled: str | None = None


class Config(Struct, frozen=True):
    pins: Pins = Pins()
    panel: PanelConfig = PanelConfig()
    dice: DiceConfig = DiceConfig()
    web: WebConfig = WebConfig()
    mqtt: MqttConfig = MqttConfig()


def load_config(path: Path | None = None) -> Config:
    """The config in `path`, else in the default file, else the defaults."""
    path = path or default_config_file()
    if path is None:
        return Config()
    try:
        config = _config(read_toml(path, SIZE_LIMIT))
        _check_wiring(config)
        _check_broker(config.mqtt)
    except (TomlError, ConfigError) as error:
        raise ConfigError(f"{path}: {error}") from None
    return config


def default_config_file() -> Path | None:
    if named := os.environ.get("HACKDECK_CONFIG"):
        return Path(named)
    from platformdirs import user_config_path

    places = (user_config_path("hackdeck") / "config.toml", SYSTEM_FILE)
    # Unlike Path.exists, this takes a folder that we may not enter as holding nothing.
    return next(filter(os.path.exists, places), None)


def default_data_dir() -> Path:
    if named := os.environ.get("HACKDECK_DATA_DIR"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("hackdeck")


def _config(document: dict[str, Any]) -> Config:
    for key in document:
        plain = plain_key(key)
        if headings := [name for name, keys in _PARSERS.items() if plain in map(plain_key, keys)]:
            raise ConfigError(f"{key} belongs under the heading [{'] or ['.join(headings)}]")
    tables = _by_known_key(document, _PARSERS, "the file")
    return Config(**{name: _table(name, table) for name, table in tables})


def _table(name: str, table: object) -> Any:
    if not isinstance(table, dict):
        raise ConfigError(f"{name} must be a table, under the heading [{name}]")
    entries = _by_known_key(table, _PARSERS[name], f"[{name}]")
    values = {key.replace("-", "_"): _value(name, key, value) for key, value in entries}
    return structs.replace(getattr(Config(), name), **values)


def _value(table: str, key: str, value: object) -> object:
    if isinstance(value, list | dict) or (isinstance(value, int) and value.bit_length() > 64):
        raise ConfigError(
            f"[{table}] {key} must be one word, one text in quotes or one small number"
        )
    try:
        return _PARSERS[table][key](str(value) if key == "password" else str(value).strip())
    except ValueError as error:
        raise ConfigError(f"[{table}] {key} = {value!r:.60}: {error}") from None


def _by_known_key(
    table: dict[str, Any], keys: Iterable[str], where: str
) -> Iterator[tuple[str, Any]]:
    known = {plain_key(key): key for key in keys}
    seen = set()
    for written, value in table.items():
        key = known.get(plain_key(written))
        if key is None:
            raise ConfigError(f"unknown key {written!r:.60} in {where}; {_hint(written, known)}")
        if key in seen:
            raise ConfigError(f"{key} is given twice in {where}")
        seen.add(key)
        yield key, value


def _hint(written: str, known: dict[str, str]) -> str:
    from difflib import get_close_matches

    if nearest := get_close_matches(plain_key(written), known, n=1):
        return f"did you mean {known[nearest[0]]}?"
    return f"the keys are {', '.join(known.values())}"


def _check_wiring(config: Config) -> None:
    """Refuse a pin that is used twice or belongs to the panel's bus, and half an encoder."""
    owners: dict[int, str] = {}
    for name, pin in config.pins.fitted().items():
        if pin in I2C_PINS.get(config.panel.bus, ()):
            raise ConfigError(f"[pins] {name} = {pin}: GPIO {pin} is an I2C pin of the panel")
        if pin in owners:
            raise ConfigError(f"[pins] GPIO {pin} is used twice, by {owners[pin]} and by {name}")
        owners[pin] = name
    if (config.pins.encoder_a is None) != (config.pins.encoder_b is None):
        raise ConfigError("[pins] an encoder needs both encoder-a and encoder-b")


def _check_broker(mqtt: MqttConfig) -> None:
    if not mqtt.host and mqtt != MqttConfig():
        raise ConfigError("[mqtt] needs a host, which is the broker's name or address")
    if mqtt.password and not mqtt.user:
        raise ConfigError("[mqtt] a password needs a user")


def _within(lowest: int, highest: int, what: str = "a whole number") -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise ValueError(f"expected {what} from {lowest} to {highest}")
        return int(text)

    return parse


def _pin(text: str) -> int:
    number = re.sub(r"^(gpio|bcm)\s*", "", text.casefold())
    return _within(0, 27, "a GPIO (BCM) number")(number)


def _or_none(parse: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: None if text.casefold() in ("none", "false", "") else parse(text)


def _address(text: str) -> int | None:
    if text.casefold() in ("find", "auto"):
        return None
    for address in ADDRESSES:
        # Boards print the address doubled, as it goes over the wire: 0x78 for 0x3C.
        spellings = (f"{n:{form}}" for n in (address, 2 * address) for form in ("d", "x", "#x"))
        if text.casefold() in spellings:
            return address
    raise ValueError('expected 0x3C, 0x3D or "find"')


def _model(text: str) -> str:
    if plain_key(text) not in MODELS:
        raise ValueError(f"expected one of {', '.join(MODELS)}")
    return plain_key(text)


def _port(text: str) -> str:
    if not text.startswith("/") or "\0" in text:
        raise ValueError('expected a device, such as "/dev/ttyUSB0"')
    return text


def _pattern(text: str) -> str:
    Pattern(text)
    return text


def _host(text: str) -> str:
    is_name = re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", text)
    if not (is_name or re.fullmatch(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*", text)):
        raise ValueError('expected only a name or an address, such as "homeassistant.local"')
    return text


def _tls(text: str) -> bool | str:
    if text.casefold() in ("true", "yes", "on", "false", "no", "off", "none"):
        return text.casefold() in ("true", "yes", "on")
    if not text.startswith("/") or "\0" in text:
        raise ValueError("expected true, false or the full path of a certificate file")
    return text


def _topic(text: str) -> str:
    if not re.fullmatch(r"[^\x00-\x1f#+$]{1,200}", topic := text.rstrip("/")):
        raise ValueError("expected a topic of up to 200 letters, without #, + or $")
    return topic


_BAUD = _within(300, 4_000_000)
_PARSERS: dict[str, dict[str, Callable[[str], object]]] = {
    "pins": {
        **dict.fromkeys(BUTTONS, _pin),
        **dict.fromkeys(("buzzer", "lamp", "reset"), _or_none(_pin)),
        **dict.fromkeys(("encoder-a", "encoder-b", "encoder-push"), _or_none(_pin)),
    },
    "panel": {"bus": _within(0, 255), "address": _or_none(_address), "model": _model},
    "dice": {"port": _or_none(_port), "baud": _BAUD, "pattern": _or_none(_pattern)},
    "web": {"port": _within(1, 65535)},
    "mqtt": {
        "host": _or_none(_host),
        "port": _within(1, 65535),
        **dict.fromkeys(("user", "password"), lambda text: text or None),
        "tls": _tls,
        "topic": _topic,
        "wled": _or_none(lambda text: _topic(text).removesuffix("/api")),
    },
}
