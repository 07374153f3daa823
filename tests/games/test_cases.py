"""Every worked example in cases/, played through the whole simulated deck."""

import pytest

from tests.cases import FOLDER, cases, play


@pytest.mark.parametrize("script", cases(*sorted(FOLDER.glob("*.deck"))))
def test_case(deck, script):
    play(deck.run, script)
