import numpy as np
import pytest

from vision.dice import Spot
from vision.templates import SHAKE_SIZES, UNTOUCHED, seek, template_of


@pytest.mark.parametrize("size", [15, 27, 28, 29, 66, 181])
def test_a_thing_of_any_size_and_fine_detail_matches_itself_where_it_lies(size):
    grain = max(1, size // 28)
    picture = np.random.default_rng(0).integers(256, size=(300 // grain, 300 // grain, 3), dtype=np.uint8)
    picture, spot = picture.repeat(grain, 0).repeat(grain, 1), Spot(150, 150.5, size)
    score, place = seek(template_of(picture, spot), picture, spot, SHAKE_SIZES)
    assert score > UNTOUCHED
    assert place == spot
