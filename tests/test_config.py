import re
from pathlib import Path

import pytest

from hackdeck import config as config_module
from hackdeck.config import Config, ConfigError, MqttConfig, default_data_dir, load_config


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "config.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return load_config(path)

    return load


def test_the_manuals_example_is_the_defaults(load):
    manual = (Path(__file__).parents[1] / "docs" / "configuration.md").read_text()
    assert load(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]) == load("") == Config()


def test_a_file_as_people_type_it(load):
    clean = load(
        '[pins]\ngo = 16\nlamp = "none"\nencoder-a = 5\nencoder-b = 6\n'
        '[panel]\naddress = 0x3D\nmodel = "sh1106"\n[dice]\nport = "/dev/ttyUSB0"\nbaud = 115200'
    )
    assert (clean.pins.go, clean.pins.lamp, clean.pins.encoder_b) == (16, None, 6)
    assert (clean.panel.address, clean.dice.baud) == (0x3D, 115200)
    assert clean == load(
        '\ufeff[Pins]\r\nGO="GPIO 16"\r\nLamp = false\r\n"Encoder A" = "5"\r\nencoder_b = 6\r\n'
        '[ PANEL ]\r\naddress = "0x7A"\r\nmodel = " SH-1106"\r\n'
        '[dice]\r\nport = "/dev/ttyUSB0 "\rbaud = "115200"\r\n'
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pins]\nbuzer = 5", "unknown key 'buzer' in [pins]; did you mean buzzer?"),
        ("[pin]\nup = 5", "did you mean pins?"),
        ("[web]\nzzz = 5", "the keys are port"),
        ("go = 5", "go belongs under the heading [pins]"),
        ("pins = 5", "pins must be a table"),
        ("[pins]\ngo = 5\nGO = 6", "go is given twice"),
        ("[pins]\ngo = 17", "GPIO 17 is used twice, by up and by go"),
        ("[pins]\nok = 3", "ok = 3: GPIO 3 is an I2C pin"),
        ("[pins]\nok = 36", "ok = 36: expected a GPIO (BCM) number from 0 to 27"),
        ("[pins]\nok = -5", "ok = -5"),
        ("[pins]\nok = true", "ok = True"),
        ('[pins]\nok = "none"', "ok = 'none'"),
        ("[pins]\nencoder-a = 5", "needs both encoder-a and encoder-b"),
        ("[panel]\naddress = 0x27", "expected 0x3C, 0x3D"),
        ('[panel]\nmodel = "st7735"', "expected one of ssd1306"),
        ("[dice]\nport = 3", "expected a device"),
        ('[dice]\npattern = "value:"', "with {face} in place of the number"),
        ('[dice]\npattern = "value: {number}"', "{number} is unknown; expected {face}"),
        ("[dice]\npattern = 'value: (\\d+)'", "not a regular expression"),
        ("[dice]\npattern = '.*: {face}'", "not a regular expression"),
        ("[dice]\npattern = 'still\\n{face}'", "\\n needs double quotes"),
        ('[dice]\npattern = "a\\nb\\n{face}"', "one line, or two"),
        ('[dice]\npattern = "{face}\\n{face}"', "only the last line"),
        ('[dice]\npattern = "{sides} {sides} {face}"', "{sides} may come only once"),
        (f'[dice]\npattern = "{"x" * 200}{{face}}"', "at most 200 letters"),
        ("[web]\nport = 70000", "from 1 to 65535"),
        ("[pins]\nlamp = none", "not valid TOML: Invalid value (at line 2"),
        ("[pins]".encode("utf-16"), "not UTF-8"),
        pytest.param("#" * 70_000, "larger than the limit", id="large"),
        pytest.param("a = " + "[" * 30_000, "nested", id="deep"),
        pytest.param("a = " + "9" * 30_000, "not valid TOML", id="long-number"),
        pytest.param("[pins]\nup = 0x" + "f" * 30_000, "[pins] up", id="long-hex"),
    ],
)
def test_refusals_name_the_file_and_the_cause(load, text, cause):
    with pytest.raises(ConfigError, match=f"config.toml: .*{re.escape(cause)}"):
        load(text)


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(ConfigError, match="cannot be read"):
        load_config(tmp_path / "absent.toml")


def test_the_order_of_default_files(tmp_path, monkeypatch):
    monkeypatch.delenv("HACKDECK_CONFIG", raising=False)
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path)
    monkeypatch.setattr(config_module, "SYSTEM_FILE", tmp_path / "system.toml")
    assert load_config(None) == Config()
    for port, name in enumerate(("system.toml", "config.toml", "named.toml"), 1):
        (tmp_path / name).write_text(f"[web]\nport = {port}")
        if name == "named.toml":
            monkeypatch.setenv("HACKDECK_CONFIG", str(tmp_path / name))
        assert load_config(None).web.port == port


def test_the_data_folder_can_be_named(monkeypatch):
    monkeypatch.setenv("HACKDECK_DATA_DIR", "/srv/deck")
    assert default_data_dir() == Path("/srv/deck")


def test_the_brokers_keys_as_people_type_them(load):
    typed = (
        'Host=" Home.local"\r\nUSER="deck"\r\npassword=" none "\r\nTLS="Yes"\r\nwled="wled/a/api/"'
    )
    mqtt = load(f"\ufeff[MQTT]\r\n{typed}").mqtt
    assert mqtt == MqttConfig("Home.local", None, "deck", " none ", True, "hackdeck", "wled/a")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('wled = "wled/a"', "needs a host"),
        ('host = "mqtt://broker:1883"', "only a name or an address"),
        ('host = "broker:1883"', "only a name or an address"),
        ('host = "a"\npassword = "hunter2"', "a password needs a user"),
        ('host = "a"\ntopic = "decks/#"', "without #"),
        ('host = "a"\ntls = "ca.pem"', "the full path"),
        ("password = hunter2", "put single quotes"),
        ('password = "hunter2\\q"', "put single quotes"),
    ],
)
def test_a_mistake_about_the_broker_is_named_but_the_password_never_is(load, keys, cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        load(f"[mqtt]\n{keys}")
    assert "hunter2" not in str(refusal.value)
