"""Frames from a phone that is knocked, locked, carried off or replaced, through the real tracker and reader."""

import math

import numpy as np
import pytest

from benchmarks.knocks import Phone
from dicewell.runtime.phone import SILENT_SECONDS, AnotherPhoneError, PhoneFeed, PhoneFrame
from dicewell.simulator.drawing import draw_hand
from dicewell.simulator.players import FakeClock
from dicewell.simulator.tray import VirtualTray
from rules.engine.news import Message
from tests.pictures import faces, piece, plain, tray_with, wishes
from vision import Arrived, Covered, Lifted
from vision.reading.pose import Pose


@pytest.fixture
def tray():
    (tray := VirtualTray(1)).pieces = [piece("d6:2", 200, 180), piece("d6:5", 560, 380)]
    return tray


@pytest.fixture
def phone(data):
    return Phone(data)


def reads_only_the_next_throw(phone, tray):
    phone.film(tray.rest(1))
    assert phone.heard(Arrived, Lifted) == []
    phone.film(tray.throw(wishes("d6:6")))
    phone.film(tray.rest(0.5))
    return [faces(event.dice) for event in phone.heard(Arrived)] == ["d6:6"]


@pytest.mark.parametrize("cloth", [False, True])
def test_a_knock_is_no_roll_even_with_no_sensor(phone, tray, cloth):
    tray.ground = plain((60, 95, 40)) if cloth else tray.ground
    phone.film(tray.rest(0.5))
    phone.move(tray, (10, 20, 75, 0.85))
    assert (reads_only_the_next_throw(phone, tray), phone.feed.moves) == (True, 1)


@pytest.mark.parametrize("place", [(23, 2, 4.2, 1.04), (1, 33, 1.2, 1), (45, -1, -2.2, 1.01), (10, 22, 2.2, 1.01)])
def test_a_slight_knock_does_not_leave_an_empty_tray_looking_covered(phone, tray, place):
    tray.pieces, phone.place = [], place
    phone.film(tray.rest(0.5))
    phone.move(tray, (0, 0, 0, 1))
    assert (reads_only_the_next_throw(phone, tray), phone.feed.moves) == (True, 1)


@pytest.mark.parametrize("place", [(20.5, 12.8, 0.7, 0.97), (-60, -104, -1, 1.2)])
def test_a_knock_that_slides_the_walls_along_themselves_is_seen_at_once(phone, tray, place):
    phone.place = place
    phone.film(tray.rest(0.5))
    phone.move(tray, (0, 0, 0, 1))
    phone.film(tray.rest(0.5))
    (told,) = phone.heard(Covered, Arrived, Lifted, Message)
    assert (told.headline, phone.feed.moves) == ("PHONE MOVED", 1)


def test_a_knock_that_brings_a_die_into_view_on_plain_cloth_is_no_roll(phone, tray):
    tray.ground = plain((60, 95, 40))
    tray.pieces = [piece("d6:2", 130, 180)]
    phone.place = -220, 0, 0, 1
    phone.film(tray.rest(0.5))
    phone.move(tray, (0, 0, 0, 1))
    assert (reads_only_the_next_throw(phone, tray), phone.feed.moves) == (True, 1)


def test_dice_that_a_knock_sweeps_across_plain_cloth_do_not_pass_for_a_hand(phone, tray):
    tray.ground = plain((60, 95, 40))
    tray.pieces = [piece("d6:2", 302, 410), piece("d6:3", 386, 322), piece("d6:5", 572, 314)]
    phone.place = -118, 103, -31.6, 1.16
    phone.film(tray.rest(0.5))
    phone.move(tray, (0, 0, 0, 1))
    assert (reads_only_the_next_throw(phone, tray), phone.feed.moves) == (True, 1)


def test_a_hand_that_rests_in_the_tray_is_no_knock(phone, tray):
    phone.film(tray.rest(0.5))
    phone.film(draw_hand(picture, 400, 280) or picture for picture in tray.rest(1))
    assert phone.heard(Covered)
    assert (reads_only_the_next_throw(phone, tray), phone.feed.moves) == (True, 0)


@pytest.mark.parametrize("mishap", ["felt itself move", "was locked"])
def test_dice_that_came_while_it_was_not_looking_are_old_and_its_tray_is_forgotten(phone, tray, mishap):
    phone.film(tray.rest(0.5))
    phone.camera.set_up_tray([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)])
    tray.pieces.append(piece("d6:1", 400, 250))
    phone.view += mishap == "felt itself move"
    phone.seconds += 60 * (mishap == "was locked")
    assert (reads_only_the_next_throw(phone, tray), phone.camera.public_tray) == (True, None)


def test_a_phone_that_is_switched_on_in_the_hand_and_then_put_down_makes_no_roll(phone, tray):
    phone.place = 200, -100, 50, 0.7
    phone.move(tray, (0, 0, 0, 1), 8)
    assert reads_only_the_next_throw(phone, tray)


def test_a_late_frame_is_dropped_and_a_second_phone_must_take_over():
    feed = PhoneFeed(clock := FakeClock())

    def put(phone, seconds, **how):
        feed.put(PhoneFrame(np.zeros(0), phone, 0, seconds), **how)
        return bool(feed.take(0))

    assert [put("a", seconds) for seconds in (5, 7, 6, 8)] == [True, True, False, True]
    with pytest.raises(AnotherPhoneError):
        put("b", 1)
    assert put("b", 1, take_over=True)
    with pytest.raises(AnotherPhoneError):
        put("a", 9)
    clock.now += SILENT_SECONDS + 1
    assert put("a", 9)


@pytest.mark.parametrize("up", [(0, -0.7, 0.7), (0.5, 0.5, 0.7), (0, 0, 1)])
def test_the_tilt_becomes_the_readers_pose(phone, up):
    phone.camera.watch_from_a_new_place(object(), up)
    pose = phone.camera._reader.pose(tray_with())
    assert pose.slant_degrees(400, 280) == pytest.approx(math.degrees(math.acos(up[2] / math.hypot(*up))), abs=2.5)


def test_a_tilt_that_no_table_has_says_nothing():
    assert np.allclose(Pose.of_tilt((560, 800), (0, 0, -1)).belief, Pose.unknown((560, 800)).belief, atol=1e-6)
