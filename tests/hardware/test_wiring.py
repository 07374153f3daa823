"""The diagram, the pin table, the parts list and the daemon all describe the same deck."""

import re

import pytest
import yaml
from gpiozero.pins.mock import MockFactory
from wireviz import wireviz

from hackdeck.config import BUTTONS, Config, load_config
from tests.hardware.scratch_pi import HARDWARE

GUIDE = HARDWARE.parent / "docs/build.md"
DIAGRAM = (HARDWARE / "wiring.yml").read_text()
PARTS = (HARDWARE / "parts.md").read_text()
CONFIG_KEYS = {
    **{f"Buttons {button}": button for button in BUTTONS},
    "Panel RES": "reset",
    "Buzzer plus": "buzzer",
    "Lamp long leg": "lamp",
    "Encoder A": "encoder-a",
    "Encoder B": "encoder-b",
    "Encoder switch": "encoder-push",
}


def rows(markdown):
    lines = re.findall(r"^\|(.*)\|$", markdown, re.MULTILINE)
    return [[cell.strip(" *`") for cell in line.split("|")] for line in lines]


@pytest.fixture(scope="module")
def header():
    """What is at each position of the Pi's header, according to gpiozero."""
    with MockFactory() as factory:
        return {at: pin.name for at, pin in factory.board_info.headers["J8"].pins.items()}


@pytest.fixture(scope="module")
def harness():
    return wireviz.parse(yaml.safe_load(DIAGRAM), return_types="harness")


@pytest.fixture(scope="module")
def platform(harness):
    """For each leg of each part, the header position that it reaches and what is in between."""
    beyond = {mate.from_name: f"{mate.to_name} {mate.to_pin}" for mate in harness.mates}
    return {
        beyond.get(wire.to_name, f"{wire.to_name} {wire.to_pin}"): (
            wire.from_pin,
            harness.connectors[wire.to_name].type if wire.to_name in beyond else "",
        )
        for cable in harness.cables.values()
        for wire in cable.connections
    }


@pytest.fixture(scope="module")
def drawn_pins(platform, header):
    return {
        key: int(header[platform[leg][0]].removeprefix("GPIO")) for leg, key in CONFIG_KEYS.items()
    }


def test_the_diagram_has_the_daemons_default_pins(drawn_pins):
    standard = {key: pin for key, pin in drawn_pins.items() if not key.startswith("encoder")}
    assert standard == Config().pins.fitted()


def test_the_installed_config_suggests_the_diagrams_pins(drawn_pins, tmp_path):
    suggested = tmp_path / "config.toml"
    template = (HARDWARE / "pi/config.toml").read_text()
    suggested.write_text(re.sub(r"^# (?=\S+ = )", "", template, flags=re.MULTILINE))
    assert load_config(suggested).pins.fitted() == drawn_pins


def test_the_diagram_labels_the_header_rightly(harness, header):
    pi = harness.connectors["Pi"]
    assert pi.pinlabels == [header[position] for position in pi.pins]


def test_the_panel_is_on_bus_1_at_3_3_volts_and_the_rest_is_ground(platform, header):
    others = {leg: header[at] for leg, (at, _) in platform.items() if leg not in CONFIG_KEYS}
    assert Config().panel.bus == 1
    assert [others.pop(f"Panel {leg}") for leg in ("SDA", "SCL", "VCC")] == [
        "GPIO2",
        "GPIO3",
        "3V3",
    ]
    assert set(others.values()) == {"GND"}


def test_no_two_wires_share_a_position(platform):
    assert len({position for position, _ in platform.values()}) == len(platform)


def test_the_guides_pin_table_is_the_diagram(platform, header):
    table = [row for row in rows(GUIDE.read_text()) if len(row) == 5 and row[2].isdecimal()]
    assert {f"{part} {leg}": (int(at), via) for part, leg, at, _, via in table} == platform
    assert all(header[int(at)] == name for _, _, at, name, _ in table)


@pytest.mark.parametrize("leg", ["Buzzer plus", "Lamp long leg"])
def test_even_a_shorted_output_stays_within_a_pins_8_ma(platform, leg):
    resistor = platform[leg][1]
    assert 3.3 / int(resistor.removesuffix(" Ω")) <= 0.008
    assert f"| 2 | {resistor} resistor" in PARTS


def test_the_parts_list_has_a_button_for_each_of_the_daemons():
    assert sum(int(row[0]) for row in rows(PARTS) if "button" in row[1]) == len(BUTTONS)


def test_the_prices_add_up():
    tables = [rows(table) for table in PARTS.split("\n\n") if "**Total**" in table]
    assert len(tables) == 2
    for heading, _, *parts, total in tables:
        for column in range(2, len(heading) - 1):
            assert sum(int(part[column] or 0) for part in parts) == int(total[column])


def test_the_guide_shows_every_picture_and_no_missing_one():
    shown = {GUIDE.parent / link for link in re.findall(r"!\[.*?\]\((.*?)\)", GUIDE.read_text())}
    assert all(picture.exists() for picture in shown)
    assert shown >= set((GUIDE.parent / "images/build").iterdir())
