import pytest

from tests.screens.panel_user import PanelUser


@pytest.fixture
def user(deck):
    return PanelUser(deck)
