import pytest

from hackdeck.devices.pixels.advertisement import SERVICE, Advertisement, Motion, Pixel, decode

NEW, OLD = 1_704_150_001, 1_704_150_000


def heard(state, firmware=NEW, company=0x0D39, name="Lucky"):
    identity = bytes.fromhex("78563412") + firmware.to_bytes(4, "little")
    return decode(name, {company: bytes.fromhex(state)}, {SERVICE: identity})


@pytest.mark.parametrize("company", [0x0D39, 0xFFFF])
def test_each_field_is_read(company):
    die = Pixel(0x12345678, "d20", "Lucky")
    assert heard("14 73 01 10 b2", company=company) == Advertisement(
        die, Motion.LANDED, 17, 50, True
    )


@pytest.mark.parametrize(
    ("die_type", "firmware", "faces"),
    [
        (1, NEW, [1, 2, 3, 4, None]),
        (1, OLD, [1, None, 3, 2, None, 4]),
        (2, NEW, [1, 2, 3, 4, 5, 6, None]),
        (2, OLD, [1, 5, 4, 3, 2, 6, None]),
        (8, OLD, [1, 2, 3, 4, 5, 6, None]),
        (3, OLD, [*range(1, 9), None]),
        (4, NEW, [10, *range(1, 10), None]),
        (5, NEW, [*range(0, 100, 10), None]),
        (6, NEW, [*range(1, 13), None]),
        (7, OLD, [*range(1, 21), None]),
    ],
)
def test_each_index_gives_the_makers_face(die_type, firmware, faces):
    states = (f"06 {die_type}1 01 {index:02x} 50" for index in range(len(faces)))
    assert [heard(state, firmware).face for state in states] == faces


@pytest.mark.parametrize(
    "state",
    ["", "06 21 01 00", "06 21 01 00 50 00", "06 91 01 00 50", "06 01 01 00 50", "06 21 06 00 50"],
)
def test_what_is_not_a_numbered_die_is_passed_over(state):
    assert heard(state) is None


def test_another_company_or_a_missing_scan_response_is_passed_over():
    assert heard("06 21 01 00 50", company=0x004C) is None
    assert decode("Lucky", {0x0D39: bytes.fromhex("06 21 01 00 50")}, {}) is None


@pytest.mark.parametrize(
    ("name", "shown"), [(None, "12345678"), ("a\n\0b", "ab"), ("x" * 99, "x" * 16)]
)
def test_a_name_is_made_fit_to_show(name, shown):
    assert heard("06 21 01 00 50", name=name).die.name == shown
