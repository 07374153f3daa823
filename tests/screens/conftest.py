import pytest

from tests.screens.hands import Hands


@pytest.fixture
def hands(deck):
    return Hands(deck)
