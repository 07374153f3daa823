"""After a wanted change to a screen, `python -m tests.screens.scenes` rewrites the frames."""

import pytest
from PIL import Image

from tests.screens.scenes import GOLDEN_FRAMES, SCENES, deck_showing, file_name


@pytest.mark.parametrize("caption", SCENES)
def test_the_panel_matches_its_golden_frame(caption):
    with deck_showing(caption) as deck, Image.open(GOLDEN_FRAMES / file_name(caption)) as golden:
        assert (golden.mode, golden.size) == ("1", (128, 64))
        assert deck.screen().tobytes() == golden.tobytes()


def test_each_golden_frame_has_one_scene():
    assert sorted(file.name for file in GOLDEN_FRAMES.iterdir()) == sorted(map(file_name, SCENES))
