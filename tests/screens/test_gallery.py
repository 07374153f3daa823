"""The gallery's pictures are the golden frames. After a wanted change, run `make pictures`."""

import pytest
from PIL import Image

from docs.make_gallery import SECTIONS, file_of, glowing, staged

SCREENS = {caption: steps for screens in SECTIONS.values() for caption, steps in screens.items()}


@pytest.mark.parametrize("caption", SCREENS)
def test_the_panel_matches_its_picture(caption):
    for deck in staged(SCREENS[caption]):
        with Image.open(file_of(caption)) as picture:
            drawn = glowing(deck.screen())
            assert drawn.convert("RGB").tobytes() == picture.convert("RGB").tobytes()
