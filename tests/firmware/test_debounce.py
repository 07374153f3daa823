import pytest

from firmware.debounce import Debouncer


@pytest.mark.parametrize(
    ("scans", "presses"),
    [
        ("1 - 1 - 1 1 1 1 1 - 1 - - - -", "1"),
        ("1 1 1 - - - -", ""),
        ("1 1 1 1 - - - 1 1 1 1", "1"),
        ("1 1 1 1 - - - - 1 1 1 1", "11"),
        ("1 " * 1000, "1"),
        ("1 1 1 1 17 17 7 7 7 7", "17"),
        ("1 1 1 1 12 12 12 12 1245 1245 1245 1245 1245 - - - -", "12"),
    ],
    ids=["bounce", "glitch", "drop-out", "twice", "held", "rolled-over", "ghost"],
)
def test_presses(scans, presses):
    debouncer = Debouncer()
    found = [debouncer.presses(set(scan) - {"-"}) for scan in scans.split()]
    assert "".join(key for keys in found for key in keys) == presses
