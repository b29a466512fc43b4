import cv2
import numpy as np
import pytest

from dicewell.simulator.drawing import draw_hand
from tests.pictures import faces, piece, plain, row_of, tray_with
from vision import Doubt, Kind, Reader
from vision.networks import SHIPPED, FaceNetwork


@pytest.mark.parametrize("style", range(3))
@pytest.mark.parametrize(
    "dice", ["d6:1 d6:2 d6:3 d6:4 d6:5 d6:6", "d10:1 d10:2 d10:3 d10:4 d10:5", "d10:6 d10:7 d10:8 d10:9 d10:10"]
)
def test_every_face_of_every_shipped_die_is_read(reader, dice, style):
    assert faces(reader.read(row_of(dice, style=style))) == dice


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_six_and_nine_are_told_apart_at_any_angle(reader, degrees):
    picture = tray_with(piece("d10:6", 250, 250, degrees=degrees), piece("d10:9", 500, 300, degrees=degrees))
    assert faces(reader.read(picture)) == "d10:6 d10:9"


@pytest.mark.parametrize("colour", [(235, 235, 235), (15, 15, 15), (40, 40, 190), (120, 160, 200)])
def test_the_ground_may_be_any_colour(reader, colour):
    assert faces(reader.read(row_of("d6:1 d6:5 d10:4", style=1, ground=plain(colour)))) == "d6:1 d6:5 d10:4"


def test_a_die_has_its_box_and_is_sure(reader):
    (die,) = reader.read(tray_with(piece("d6:5", 300, 200)))
    assert die.box == pytest.approx((267, 167, 66, 66), abs=8)
    assert die.sure
    assert 0.9 < die.confidence <= 1


def test_another_shape_is_other_and_has_no_value(reader):
    assert [(die.kind, die.value) for die in reader.read(row_of("d8:1 d8:3"))] == [(Kind.OTHER, None)] * 2


def test_an_empty_tray_and_a_hand_hold_no_dice(reader):
    picture = tray_with()
    assert reader.read(picture) == ()
    draw_hand(picture, 400, 280)
    assert reader.read(picture) == ()


def test_a_square_tray_with_one_die_is_not_taken_for_a_one(reader):
    ground = plain((200, 205, 210))
    cv2.rectangle(ground, (220, 100), (580, 460), (40, 40, 150), cv2.FILLED)
    assert [die.box.width < 100 for die in reader.read(tray_with(piece("runes:1", 400, 280), ground=ground))] == [True]


def test_a_close_up_is_read(reader):
    picture = tray_with(piece("d10:8", 400, 280, size=330), ground=plain((90, 120, 90)))
    assert faces(reader.read(picture)) == "d10:8"


def test_small_dice_get_a_closer_look(reader):
    picture = cv2.copyMakeBorder(row_of("d6:2 d6:6"), 700, 700, 1100, 1100, cv2.BORDER_REPLICATE)
    assert faces(reader.read(picture)) == "d6:2 d6:6"


def test_dice_face_to_face_are_all_found(reader):
    block = [piece(f"d6:{n + 1}", 300 + 56 * (n % 3), 250 + 56 * (n // 3), style=1, degrees=0) for n in range(6)]
    assert sorted(die.value for die in reader.read(tray_with(*block))) == [1, 2, 3, 4, 5, 6]


def test_a_die_cut_by_the_edge_is_unsure_not_missing(reader):
    assert [die.doubt for die in reader.read(tray_with(piece("d6:6", 14, 280, style=1)))] == [Doubt.EDGE]


def test_a_die_under_another_is_unsure_not_missing(reader):
    under, _ = reader.read(tray_with(piece("d6:6", 300, 280, style=1, degrees=0), piece("d6:2", 339, 290, degrees=0)))
    assert under.doubt == Doubt.HIDDEN


def test_a_rune_is_an_unknown_face(reader):
    doubts = [die.doubt for die in reader.read(row_of("runes:1 runes:2 runes:3 runes:4 runes:5 runes:6"))]
    assert len(doubts) == 6
    assert doubts.count(Doubt.UNKNOWN_FACE) >= 4


def test_cocked_dice_are_not_taken_for_one_large_die_and_nearly_all_are_doubted(reader):
    dice = reader.read(row_of("cocked:1 cocked:4 cocked:5 cocked:6 cocked:4 cocked:1"))
    assert len(dice) == 6
    assert [die.doubt for die in dice].count(Doubt.COCKED) >= 5


def test_only_a_die_in_doubt_costs_more_looks(monkeypatch):
    looks, look = [], FaceNetwork.look
    monkeypatch.setattr(FaceNetwork, "look", lambda self, crop: looks.append(crop) or look(self, crop))
    Reader().read(row_of("d6:5", style=1, ground=plain((90, 120, 90))))
    assert len(looks) == 1
    Reader().read(row_of("d6:5 runes:1", style=1, ground=plain((90, 120, 90))))
    assert len(looks) > 4


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (900, 3, 3)])
def test_odd_shapes_of_picture_hold_no_dice(reader, shape):
    assert reader.read(np.zeros(shape, np.uint8)) == ()


@pytest.mark.parametrize("picture", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)])
def test_what_is_no_picture_is_refused(reader, picture):
    with pytest.raises(ValueError, match="a picture is"):
        reader.read(picture)


def test_the_models_stay_under_eight_megabytes():
    assert 0 < sum(file.stat().st_size for file in SHIPPED.glob("*.onnx")) < 8_000_000
