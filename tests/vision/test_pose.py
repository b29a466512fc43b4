"""Which way is up, from geometry alone. The virtual camera's own projection is the witness."""

import math

import numpy as np
import pytest

from dicewell.simulator.drawing import HEIGHT, WIDTH
from dicewell.simulator.viewpoint import Viewpoint
from vision.reading.marks import in_space
from vision.reading.pose import Pose

SHAPE, MIDDLE = (HEIGHT, WIDTH, 3), (WIDTH / 2, HEIGHT / 2)
PLACES = [(120, 130), (690, 150), (400, 280), (150, 440), (660, 420)]


def leaning(degrees, turn=0):
    lean, turn = math.sin(math.radians(degrees)), math.radians(turn)
    return -lean * math.sin(turn), -lean * math.cos(turn)


def taught_by(viewpoint, pose=None, places=PLACES):
    return (pose or Pose.unknown(SHAPE)).given_tops((place, leaning(*viewpoint.lean(*place))) for place in places)


def top(pose, place, *ups):
    return pose.top_of(pose.fit(place, [in_space(up) for up in ups], [1] * len(ups)))


@pytest.mark.parametrize("slant", [15, 30, 50])
@pytest.mark.parametrize("lens", [0.55, 1.4])
def test_a_few_dice_give_the_slant(slant, lens):
    assert taught_by(Viewpoint(slant, lens)).slant_degrees(*MIDDLE) == pytest.approx(slant, abs=2)


def test_a_trays_corners_say_which_way_is_up_before_any_die_is_seen():
    """They leave the lens in doubt, and so the slant, but not the way that the dice will lean."""
    upside_down = [(WIDTH - x, HEIGHT - y) for x, y in Viewpoint(40, 1).corners]
    assert top(Pose.of_tray(SHAPE, upside_down), MIDDLE, leaning(40, 180), leaning(50)).chances[0] > 0.9
    assert Pose.of_tray(SHAPE, Viewpoint(0).corners).slant_degrees(*MIDDLE) < 3


def test_with_nothing_known_the_top_is_the_side_towards_the_top_of_the_picture():
    assert top(Pose.unknown(SHAPE), MIDDLE, leaning(48), leaning(42, 180)).chances[0] > 0.95


def test_a_camera_on_its_side_is_learnt():
    pose = Pose.unknown(SHAPE).given_tops((place, leaning(40, 90)) for place in PLACES[:3])
    assert top(pose, MIDDLE, leaning(40, 90), leaning(30)).chances[0] > 0.99


def test_at_the_edge_of_a_wide_lens_the_top_is_not_the_side_that_faces_the_camera():
    viewpoint, corner = Viewpoint(0, 0.45), (30, 30)
    assert viewpoint.lean(*corner)[0] > 40
    assert top(taught_by(viewpoint), corner, leaning(*viewpoint.lean(*corner)), (0, 0)).chances[0] > 0.99


@pytest.mark.parametrize("slant", [0, 40])
def test_a_cocked_die_is_as_far_from_level_as_it_leans(slant):
    pose = taught_by(Viewpoint(slant), places=PLACES * 3)
    assert top(pose, MIDDLE, leaning(slant)).tilt_degrees < 4
    assert top(pose, MIDDLE, leaning(slant - 28)).tilt_degrees == pytest.approx(28, abs=4)


def test_one_cocked_die_does_not_move_the_camera_but_a_throw_that_agrees_does():
    pose = taught_by(Viewpoint(0), places=PLACES * 20).later()
    assert top(pose, MIDDLE, leaning(35)).tilt_degrees > 25
    assert top(pose.given_tops([(MIDDLE, leaning(35))]).later(), MIDDLE, leaning(0)).tilt_degrees < 4
    assert taught_by(Viewpoint(40), pose, PLACES[:3]).slant_degrees(*MIDDLE) == pytest.approx(40, abs=4)


def test_a_long_evening_leaves_the_belief_whole():
    belief = taught_by(Viewpoint(30), places=PLACES * 200).belief
    assert np.isfinite(belief).all()
    assert belief.sum() == pytest.approx(1)


def test_a_faint_level_side_does_not_excuse_a_cocked_die():
    pose = Pose.unknown((480, 640)).given_tops([((x, 240), (0, 0)) for x in (200, 320, 440)])
    ups = [in_space(up) for up in ((0.46, 0.33), (-0.64, -0.46), (0, 0))]
    assert pose.top_of(pose.fit((320, 240), ups, [1, 0.8, 0.1])).chances[2] < 0.5
    assert pose.top_of(pose.fit((320, 240), ups[2:], [0.1])).chances.sum() > 0.9
