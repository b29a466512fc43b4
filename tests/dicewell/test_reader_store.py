"""`tests/released/reader-1` holds a set-up and a taught set that dfdae94 wrote, and a photo of the taught die.

`tests/released/reader-2` holds a set-up that cb50feb made from `large_photo()`, with `LARGE_CORNERS` and `DICE`.
"""

import shutil
from pathlib import Path

import cv2
import pytest

from dicewell.reading.store import ReaderStore
from tests.pictures import piece, plain, thrown_at, tray_with
from vision import ALL_KINDS, Kind, Lesson, Reader, TaughtSet, Tray

RELEASED = Path(__file__).parents[1] / "released" / "reader-1"
LARGE_CORNERS = "480,360 3600,360 3600,3000 480,3000"
DICE = [piece("d6:2", 200, 200), piece("d6:5", 400, 350), piece("d6:3", 720, 300)]  # the last is outside the corners


def large_photo(file, *pieces):
    """Of 16 megapixels, with sides that do not halve."""
    cv2.imwrite(str(file), cv2.resize(tray_with(*pieces, ground=plain((50, 90, 40))), (4801, 3361)))
    return file


@pytest.fixture
def released(data):
    return ReaderStore(shutil.copytree(RELEASED, data))


def test_a_set_up_and_a_taught_set_of_format_1_still_read_their_dice(dicewell, released):
    (line,) = dicewell("read", "--json", "--tray", RELEASED / "runes.jpg").lines
    assert [die["value"] for die in line["dice"]] == [1, 2, 3, 4, 5, 6]
    assert sum(die["sure"] for die in line["dice"]) >= 5
    tray, camera = released.tray()
    assert (camera, tray.outline[0], tray.die_size) == ("0", (70, 60), pytest.approx(66, abs=3))


def test_a_set_up_that_was_kept_at_16_megapixels_still_reads_such_photos(dicewell, data, tmp_path):
    shutil.copytree(RELEASED.with_name("reader-2"), data)
    photo = large_photo(tmp_path / "dice.jpg", *DICE)
    first, second = dicewell("read", "--json", "--tray", photo, photo).lines
    assert first["dice"] == second["dice"]
    assert [(die["value"], die["sure"]) for die in first["dice"]] == [(2, True), (5, True)]
    left, top, width, height = first["dice"][1]["box"]
    assert (left + width / 2, top + height / 2) == pytest.approx((2400, 2100), abs=40)
    assert "tray has moved" not in str(dicewell("tray", "check", "--json", "--tray", photo).lines[0])
    assert ReaderStore(data).tray()[0].empty.shape == (3361, 4801, 3)  # as a clip of that size needs it


def test_a_set_up_from_a_large_photo_speaks_in_the_photos_own_pixels(dicewell, tmp_path):
    empty = large_photo(tmp_path / "empty.jpg")
    assert f"corners are {LARGE_CORNERS}." in dicewell("tray", "set-up", empty, "--corners", LARGE_CORNERS).out
    refused = dicewell("tray", "set-up", empty, "--corners", LARGE_CORNERS.replace("3600", "9000"))
    assert "1/2 of its width" in refused.err


def test_a_set_of_format_1_keeps_every_lesson_when_it_is_added_to(released):
    before = released.taught("Sky runes")
    released.save_taught(before.plus([Lesson(Kind.D100, 0, before.lessons[0].patch, (0.1, -0.5))]))
    *kept, added = released.taught("Sky runes").lessons
    assert len(kept) == 24
    assert all(
        (old.patch == new.patch).all() and old.face == new.face for old, new in zip(before.lessons, kept, strict=True)
    )
    assert (added.face, added.up) == ((Kind.D100, 0), (0.1, -0.5))


def test_a_set_up_keeps_the_slant_that_its_dice_showed(data, reader):
    picture, store = thrown_at(40, "d6:2 d6:3 d6:5"), ReaderStore(data)
    store.save_tray(Tray.set_up(picture * 0).sized_by(reader.read(picture)), "0")
    assert store.tray()[0].pose.slant_degrees(400, 280) == pytest.approx(40, abs=7)


@pytest.mark.parametrize("slant", [0, 40])
def test_any_kind_can_be_taught_to_mean_another_number(slant):
    reader, pictures = Reader(kinds=ALL_KINDS), [thrown_at(slant, "d12:7", seed) for seed in range(5)]
    before = reader.read(another := thrown_at(slant, "d12:5"))
    reader.learn(TaughtSet("own").plus(Lesson.of(each, reader.read(each)[0], Kind.D12, 12) for each in pictures[1:]))
    assert [die.value for die in reader.read(pictures[0])] == [12]
    assert [die.value for die in reader.read(another)] == [die.value for die in before]
