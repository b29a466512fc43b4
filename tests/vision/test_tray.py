import cv2
import numpy as np
import pytest

from tests.pictures import CORNERS, faces, piece, plain, row_of, thrown_at, tray_with
from vision import Advice, Reader, Tray, TrayError, advise, camera_slant
from vision.reading import advice
from vision.reading.networks import Finder


def test_the_tray_is_found():
    assert Tray.set_up(tray_with()).box == pytest.approx((44, 34, 712, 492), abs=30)


def test_a_round_tray_is_found():
    picture = cv2.circle(plain((150, 170, 190)), (400, 280), 230, (40, 90, 40), cv2.FILLED)
    assert Tray.set_up(picture).box == pytest.approx((170, 50, 460, 460), abs=16)


def test_with_no_tray_to_be_seen_the_whole_picture_is_it():
    assert Tray.set_up(plain((60, 90, 60))).box == pytest.approx((0, 0, 800, 560), abs=1)
    assert [Tray.set_up(each).is_whole_picture for each in (plain((60, 90, 60)), tray_with())] == [True, False]


def test_corners_may_come_in_any_order():
    crossed = [CORNERS[0], CORNERS[2], CORNERS[1], CORNERS[3]]
    assert Tray.set_up(tray_with(), crossed).outline == Tray.set_up(tray_with(), CORNERS).outline


@pytest.mark.parametrize(
    ("corners", "cause"), [([(0, 0), (900, 0), (9, 9), (0, 9)], "900,0 lies outside"), ([(5, 5)] * 4, "almost nothing")]
)
def test_corners_that_make_no_tray_are_refused(corners, cause):
    with pytest.raises(TrayError, match=cause):
        Tray.set_up(tray_with(), corners)


def test_dice_outside_the_tray_are_ignored(reader):
    picture = tray_with(piece("d6:3", 200, 280), piece("d6:5", 560, 280))
    tray = Tray.set_up(tray_with(), [(70, 60), (450, 60), (450, 500), (70, 500)])
    assert faces(reader.read(picture)) == "d6:3 d6:5"
    assert faces(Reader(tray=tray).read(picture)) == "d6:3"


@pytest.mark.parametrize("light", [1, 0.6])
def test_a_liner_printed_with_dice_gives_no_phantoms(reader, light):
    liner = row_of("d6:1 d6:4 d10:7 d6:6")
    picture = cv2.convertScaleAbs(np.roll(tray_with(piece("d6:2", 620, 420), ground=liner), 5, 1), alpha=light)
    assert len(reader.read(picture)) == 5
    assert faces(Reader(tray=Tray.set_up(liner, CORNERS)).read(picture)) == "d6:2"


def test_a_die_that_the_finder_misses_shows_against_the_empty_tray(reader, monkeypatch):
    tray = Tray.set_up(tray_with(), CORNERS).sized_by(reader.read(row_of("d6:2 d6:3")))
    assert tray.die_size == pytest.approx(66, abs=6)
    monkeypatch.setattr(Finder, "spots", lambda *_, scale: [])
    assert faces(Reader(tray=tray).read(row_of("d6:5", style=1))) == "d6:5"


def test_a_picture_of_another_size_is_refused():
    with pytest.raises(TrayError, match="800x560, and this one is 400x280"):
        Reader(tray=Tray.set_up(tray_with())).read(cv2.resize(tray_with(), (400, 280)))


GOOD = row_of("d6:2 d6:5 d6:4", style=1)


@pytest.mark.parametrize(
    ("picture", "troubles"),
    [
        (GOOD, []),
        (tray_with(), [Advice.NO_DICE]),
        (cv2.convertScaleAbs(GOOD, alpha=0.2), [Advice.DARK]),
        (cv2.GaussianBlur(GOOD, (0, 0), 2.6), [Advice.BLURRED]),
        (cv2.circle(GOOD.copy(), (600, 300), 60, (255, 255, 255), cv2.FILLED), [Advice.GLARE]),
        (cv2.resize(GOOD, (320, 224), interpolation=cv2.INTER_AREA), [Advice.SMALL]),
        (thrown_at(40, "d6:2 d6:5 d6:4"), []),
    ],
)
def test_advice_names_what_is_wrong(reader, picture, troubles):
    assert advise(reader, picture) == troubles


@pytest.mark.parametrize("slant", [0, 20, 40, 50])
def test_a_few_dice_show_the_cameras_slant(reader, slant):
    assert camera_slant(reader, thrown_at(slant, "d6:2 d6:5 d10:4 d6:6")) == pytest.approx(slant, abs=7)


def test_an_empty_tray_shows_no_slant(reader):
    assert camera_slant(reader, tray_with()) is None


def test_a_camera_past_the_limit_is_too_oblique(reader, monkeypatch):
    monkeypatch.setattr(advice, "_MOST_SLANT_DEGREES", 35)  # the virtual camera goes no further than the real limit
    assert advise(reader, thrown_at(50, "d6:2 d6:5 d6:4")) == [Advice.OBLIQUE]


def test_advice_notices_that_the_tray_has_moved():
    reader = Reader(tray=Tray(tray_with(), tuple(CORNERS), 66))
    assert advise(reader, GOOD) == []
    assert advise(reader, np.roll(GOOD, (30, 40), (0, 1))) == [Advice.MOVED]
