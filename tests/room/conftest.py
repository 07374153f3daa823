import pytest

from tests.room.lit_room import STRIP, LitRoom
from tests.room.mosquitto import Mosquitto


@pytest.fixture
def mosquitto(tmp_path):
    with Mosquitto(tmp_path) as mosquitto:
        yield mosquitto


@pytest.fixture
def room(mosquitto):
    with LitRoom(mosquitto, wled=STRIP) as room:
        yield room
