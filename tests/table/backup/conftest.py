from contextlib import closing

import pytest

from hackdeck.table.session import Session
from tests.table.backup.backups import HEIST, add_scenario, play


@pytest.fixture
def old(tmp_path):
    """A deck with two games. The one in play has a step to redo and a roll that waits."""
    with closing(Session(tmp_path / "old", seed=1)) as session:
        play(session, "game a5e", "hacker Ada int=3", "hacker Bo int=1", "target Door")
        play(session, "setting dice=real mute=yes flip=yes panel=sh1106 brightness=1")
        play(session, "game free", "pool doom size=4", "pool doom size=3", "pool doom size=9")
        play(session, "undo", "end-round", "roll 6")
        add_scenario(session, "heist.toml", HEIST)
        add_scenario(session, "Tuesday/Café draft.txt", b"not TOML yet")
        yield session


@pytest.fixture
def new(tmp_path):
    with closing(Session(tmp_path / "new", seed=1)) as session:
        yield session
