import gc
import itertools
import math
import random
import weakref
from dataclasses import replace

import cv2
import numpy as np
import pytest

from dicewell.simulator.drawing import draw_hand
from dicewell.simulator.tray import FRAME_RATE, VirtualTray
from tests.pictures import CORNERS, faces, piece, plain, tray_with, wishes
from vision import Arrived, Covered, Die, Doubt, Kind, Lifted, Moving, Reader, Settled, Tracker, Tray
from vision.dice import Spot
from vision.reading.networks import Finder
from vision.templates import template_of
from vision.tracking.inventory import Inventory, Lying, Surroundings, dice_of


class Film:
    """A virtual tray in front of a tracker, on a clock of frames."""

    def __init__(self, reader, spoil=lambda picture, frame: picture, pieces=(), slant=0):
        self.tray, self.tracker, self.spoil, self.frame = VirtualTray(3, slant=slant), Tracker(reader), spoil, 0
        self.tray.pieces = list(pieces)
        self.opening = self.show()

    def show(self, *actions, rest=0.4):
        events = []
        for picture in itertools.chain(*actions, self.tray.rest(rest)):
            self.frame += 1
            if (picture := self.spoil(picture, self.frame)) is not None:
                events += self.tracker.see(picture, self.frame / FRAME_RATE)
        return events

    def throw(self, dice):
        return self.show(self.tray.throw(wishes(dice)))


def values(events, kind=Arrived):
    return [sorted(die.value for die in event.dice) for event in events if isinstance(event, kind)]


def kinds(events):
    return [type(event) for event in events]


@pytest.fixture(params=["as found", "set up"])
def film(request, reader):
    return Film(reader if request.param == "as found" else Reader(tray=Tray(tray_with(), tuple(CORNERS), 66)))


@pytest.fixture
def thrown(film):
    film.throw("d6:2 d6:5 d6:6")
    return film


def test_one_throw_is_one_event_within_four_tenths_of_a_second(film):
    events = film.throw("d6:2 d6:5 d6:6")
    assert kinds(events) == [Moving, Arrived, Settled]
    assert values(events) == [[2, 5, 6]]
    assert film.show(rest=1) == []


def test_dice_that_lie_there_at_the_start_are_old(reader):
    film = Film(reader, pieces=[piece("d6:4", 150, 430)])
    assert kinds(film.opening) == [Settled]
    assert values(film.opening, Settled) == [[4]]
    (throw,) = (event for event in film.throw("d6:3") if isinstance(event, Arrived))
    assert ([die.value for die in throw.dice], [die.value for die in throw.old]) == ([3], [4])


def test_a_throw_counts_even_if_the_tray_was_never_seen_still(reader):
    tray, tracker = VirtualTray(1), Tracker(reader)
    frames = enumerate(itertools.chain(tray.throw(wishes("d10:3 d10:8")), tray.rest(0.4)))
    assert values(event for n, picture in frames for event in tracker.see(picture, n / FRAME_RATE)) == [[3, 8]]


def test_black_frames_at_the_start_do_not_leave_the_tray_covered(reader):
    film = Film(reader, lambda picture, frame: picture // 50 if frame < 3 else picture, [piece("d6:4", 150, 430)])
    assert set(kinds(film.opening)) <= {Moving, Settled}
    assert values(film.opening, Settled) == [[4]]


@pytest.mark.parametrize("y", [3, 556])
def test_a_die_cut_by_the_pictures_edge_is_asked_about_at_once_and_only_once(reader, y):
    film = Film(reader)
    film.tray.pieces = [piece("d6:4", 400, y, style=1, degrees=261)]
    (throw,) = (event for event in film.show() if isinstance(event, Arrived))
    assert [die.doubt for die in throw.dice] == [Doubt.EDGE]
    film.tray.pieces.append(piece("d6:1", 600, 200))
    assert values(film.show()) == [[1]]


def landing(tray, die, *, leaving=()):
    """A die tumbles to its place from the tray's far corner, and then only those that it is `leaving` lie with it."""
    for step, picture in zip(range(12, 0, -1), tray.rest(1), strict=False):
        x, y = np.interp(step, (0, 12), (die.x, 680)), np.interp(step, (0, 12), (die.y, 450))
        yield tray_with(replace(die, x=x, y=y, degrees=die.degrees + 30 * step), ground=picture)
    tray.pieces = [*leaving, die]


def throws(events):
    """How many dice each has, and how many of them may be old."""
    return [(len(event.dice), event.knocked) for event in events if isinstance(event, Arrived)]


@pytest.mark.parametrize("place", [(400, -8), (-4, 200), (200, 560)])
def test_a_die_that_rolls_half_out_of_the_picture_is_asked_about_though_the_finder_misses_it(
    reader, monkeypatch, place
):
    monkeypatch.setattr(Finder, "spots", lambda *_, **__: [])
    film = Film(reader)
    events = film.show(landing(film.tray, piece("d6:4", *place)))
    assert [[die.doubt for die in event.dice] for event in events if isinstance(event, Arrived)] == [[Doubt.EDGE]]
    assert values(film.show(film.tray.reach(600, 400))) == []


def test_a_fingertip_at_the_pictures_edge_is_no_roll(reader):
    film = Film(reader, pieces=[piece("d6:4", 300, 280)])

    def resting():
        for picture in film.tray.rest(0.5):
            yield cv2.circle(picture, (0, 280), 28, (128, 160, 214), cv2.FILLED)

    assert values(film.show(film.tray.reach(300, 280, taking=film.tray.pieces), resting(), rest=0)) == []


@pytest.mark.parametrize("die", ["d6:2", "d6:5"], ids=["the same face", "another"])
@pytest.mark.parametrize("others", [0, 1], ids=["knocked out of sight", "and it moves a second"])
def test_a_die_that_takes_an_old_ones_place_is_a_question_and_no_bump(reader, die, others):
    film = Film(reader, pieces=[piece("d6:2", 250, 200), piece("d6:6", 150, 300)][: 1 + others])
    moved = [piece("d6:6", 130, 340, degrees=50)][:others]
    events = film.show(landing(film.tray, piece(die, 255, 204, degrees=65), leaving=moved))
    assert throws(events) == [(1 + others, 1)]


def under_a_hand(reader, seconds, then):
    tray = VirtualTray(3)
    tray.pieces = [piece("d6:4", 450, 280)]
    tray.covered = True
    tracker = Tracker(reader)
    pictures = itertools.chain(tray.rest(seconds), tray.uncover(), then(tray), tray.rest(0.4))
    return [event for frame, picture in enumerate(pictures) for event in tracker.see(picture, frame / FRAME_RATE)]


@pytest.mark.parametrize("seconds", [0.04, 0.5], ids=["that is leaving", "at rest"])
def test_dice_under_a_hand_at_the_start_are_old(reader, seconds):
    events = under_a_hand(reader, seconds, lambda tray: [])
    assert values(events) == []
    assert values(events, Settled)[-1] == [4]


@pytest.mark.parametrize("place", [(650, 110), (360, 280)], ids=["elsewhere", "where it was"])
def test_a_throw_as_a_hand_first_uncovers_dice_is_a_question(reader, place):
    events = under_a_hand(reader, 0.5, lambda tray: landing(tray, piece("d6:1", *place), leaving=tray.pieces))
    ((count, old),) = throws(events)
    assert count == 2
    assert old > 0


def test_a_shadow_whose_edge_crosses_a_die_does_not_hide_a_throw(reader):
    film = Film(reader, pieces=[piece("d6:3", 250, 200, style=1)])
    gain = np.ones((560, 800, 3), np.float32)
    gain[:, :250] = 0.4
    film.spoil = lambda picture, _: cv2.multiply(picture, gain, dtype=cv2.CV_8U)
    assert kinds(film.show()) == [Moving, Settled]
    film.tray.pieces.append(piece("d6:4", 150, 400))
    assert values(film.show()) == [[4]]


def test_a_passing_hand_is_no_throw(thrown):
    assert kinds(thrown.show(thrown.tray.reach(600, 280))) == [Moving, Settled]


@pytest.mark.parametrize("seconds", [1, 4])
def test_hidden_dice_are_not_lifted(thrown, seconds):
    die = thrown.tray.pieces[0]
    events = thrown.show(thrown.tray.reach(die.x, die.y, stay=seconds))
    assert kinds(events) == [Moving, Covered, Moving, Settled]
    assert values(events, Settled) == [[2, 5, 6]]


@pytest.mark.parametrize("lid", [(3, 3, 3), (230, 230, 230), (40, 40, 160)])
def test_a_lid_or_darkness_covers_the_tray(thrown, lid):
    grain = np.random.default_rng(0)
    covered = (cv2.add(plain(lid), grain.integers(5, size=plain(lid).shape, dtype=np.uint8)) for _ in range(110))
    assert kinds(thrown.show(covered)) == [Moving, Covered, Moving, Settled]


def test_dice_on_an_open_palm_are_not_thrown(film):
    def held():
        for picture in film.tray.rest(1):
            draw_hand(picture, 400, 280)
            yield tray_with(piece("d6:3", 400, 280), ground=picture)

    assert kinds(film.show(held())) == [Moving, Covered, Moving, Settled]


def test_a_thing_left_on_the_rim_does_not_stop_play(film):
    cv2.rectangle(film.tray.ground, (640, 0), (800, 130), (30, 30, 200), cv2.FILLED)
    assert kinds(film.show(rest=3.5))[-1] == Settled
    assert values(film.throw("d6:4")) == [[4]]


def chequered(ground, x, y):
    """A thing of a die's size that no network would take for one."""
    squares = (np.indices((56, 56)) // 14).sum(0) % 2
    ground[y - 28 : y + 28, x - 28 : x + 28] = np.where(squares[..., None], (200, 40, 220), (30, 220, 240))


@pytest.mark.parametrize("dice", ["", "d6:2 d6:5"], ids=["alone", "among dice"])
def test_a_new_thing_of_a_dies_size_is_a_question(film, dice):
    list(film.tray.throw(wishes(dice)))
    x, y = map(round, film.tray.free_place(film.tray.pieces))
    chequered(film.tray.ground, x, y)
    (throw,) = (event for event in film.show() if isinstance(event, Arrived))
    (thing,) = (die for die in throw.dice if not die.sure)
    assert math.dist(Spot.of(thing.box).centre, (x, y)) < 15
    assert len(throw.dice) == len(dice.split()) + 1


def test_dice_that_the_finder_misses_are_still_read(film, monkeypatch):
    monkeypatch.setattr(Finder, "spots", lambda *_, **__: [])
    assert values(film.throw("d6:2 d6:5") + film.show(film.tray.sweep()) + film.throw("d10:7")) == [[2, 5], [7]]


def test_two_touching_dice_that_the_finder_misses_are_two(thrown, monkeypatch):
    thrown.show(thrown.tray.sweep())
    monkeypatch.setattr(Finder, "spots", lambda *_, **__: [])
    thrown.tray.pieces = [piece("d6:3", 300, 280, degrees=0), piece("d6:4", 362, 280, degrees=0)]
    assert values(thrown.show(thrown.tray.reach(600, 280))) == [[3, 4]]


@pytest.mark.parametrize("is_found", [True, False], ids=["by the finder", "as a new thing"])
def test_a_die_that_lands_on_print_which_was_taken_for_a_large_die_is_read(reader, monkeypatch, is_found):
    picture = tray_with(piece("d6:1", 400, 280, size=330))
    large = Die(Kind.D6, 1, Spot(400, 280, 330).box, 0.1, Doubt.UNCLEAR)
    thrown_on = tray_with(piece("d10:7", 490, 370, style=1), ground=picture)
    lying = [Lying(large, template_of(thrown_on, Spot.of(large.box)))]
    if not is_found:
        monkeypatch.setattr(Finder, "spots", lambda *_, **__: [])
    known = Surroundings(reader.pose(picture), picture, picture, 66)
    inventory = Inventory(reader, known, thrown_on, lying)
    inventory.finish([])
    assert (dice_of(inventory.untouched), faces(dice_of(inventory.come))) == ((large,), "d10:7")


def test_a_die_that_the_finder_misses_is_seen_where_another_lay(thrown, monkeypatch):
    monkeypatch.setattr(Finder, "spots", lambda *_, **__: [])
    old = thrown.tray.pieces[0]
    thrown.tray.pieces = [piece("d10:7", old.x + 6, old.y)]
    assert values(thrown.show(thrown.tray.reach(600, 280))) == [[7]]


@pytest.mark.parametrize("light", [0.4, 0.7, 1.5])
@pytest.mark.parametrize("blur", [1, 8])
def test_a_shadow_or_a_spot_of_light_of_a_dies_size_is_no_roll(thrown, light, blur):
    place = tuple(map(round, thrown.tray.free_place(thrown.tray.pieces)))
    gain = cv2.GaussianBlur(cv2.circle(np.ones((560, 800, 3), np.float32), place, 30, (light,) * 3, -1), (0, 0), blur)
    thrown.spoil = lambda picture, _: cv2.multiply(picture, gain, dtype=cv2.CV_8U)
    events = thrown.show()
    assert set(kinds(events)) <= {Moving, Settled}
    assert values(events, Settled) in ([], [[2, 5, 6]])


@pytest.mark.parametrize("move", [(45, 0), (0, 40), (150, 90)], ids=["along itself", "aside", "far"])
def test_a_pencil_that_is_put_down_moved_and_taken_is_no_roll(film, move):
    bare = film.tray.ground.copy()
    events = []
    for x, y in (150, 200), np.add((150, 200), move).tolist():
        film.tray.ground = bare.copy()
        cv2.line(film.tray.ground, (x, y), (x + 380, y + 12), (30, 190, 235), 26)
        cv2.line(film.tray.ground, (x, y), (x + 30, y + 1), (170, 150, 240), 26)
        events += film.show()
    film.tray.ground = bare
    assert kinds(events + film.show()) == [Moving, Settled] * 3


@pytest.mark.parametrize(("place", "rise"), [(0, 0), (2, 12)])
def test_a_pencil_that_is_laid_across_a_die_and_taken_is_no_roll(thrown, place, rise):
    def with_a_pencil(picture, _):
        x, y = round(die.x), round(die.y) - rise
        return cv2.line(picture, (x - 110, y - 6), (x + 110, y + 6), (30, 190, 235), 26)

    die = thrown.tray.pieces[place]
    thrown.spoil = with_a_pencil
    events = thrown.show(thrown.tray.reach(die.x, die.y))
    thrown.spoil = lambda picture, _: picture
    events += thrown.show(thrown.tray.reach(die.x, die.y))
    assert set(kinds(events)) == {Moving, Settled}
    assert values(events, Settled) == [[2, 5, 6]] * 2


def test_picking_up_is_a_lift_and_no_throw(thrown):
    die = thrown.tray.pieces[1]
    events = thrown.show(thrown.tray.reach(die.x, die.y, taking=[die]))
    assert kinds(events) == [Moving, Lifted, Settled]
    assert (values(events, Lifted), values(events, Settled)) == ([[5]], [[2, 6]])


def test_a_bump_keeps_the_faces_even_of_a_die_that_tips(thrown):
    thrown.tray.pieces[0] = replace(thrown.tray.pieces[0], sprite=piece("d6:3", 0, 0).sprite)
    events = thrown.show(thrown.tray.bump())
    assert kinds(events) == [Moving, Settled]
    assert values(events, Settled) == [[2, 5, 6]]


def test_a_die_that_slides_half_its_size_cornerwise_is_not_lifted(reader):
    film = Film(reader, pieces=[piece("d6:4", 300, 200)])
    film.tray.pieces = [piece("d6:4", 324, 224)]
    assert kinds(film.show()) == [Moving, Settled]


def test_a_tray_pushed_aside_with_its_dice_is_no_throw(reader):
    film = Film(reader)
    film.throw("d6:2 d6:5")
    film.spoil = lambda picture, _: np.roll(picture, (22, 35), (0, 1))
    events = film.show()
    assert kinds(events) == [Moving, Settled]
    assert values(events, Settled) == [[2, 5]]


@pytest.mark.parametrize(
    "light",
    [
        0.4,
        1.7,
        np.array([0.7, 1, 1.3]),
        np.linspace(0.4, 1.3, 800)[:, None],
        (np.arange(800) > 350)[:, None] * 0.4 + 0.6,
    ],
)
def test_a_change_of_light_is_no_throw_and_play_goes_on(thrown, light):
    gain = np.ascontiguousarray(np.broadcast_to(light, (560, 800, 3)), np.float32)
    thrown.spoil = lambda picture, _: cv2.multiply(picture, gain, dtype=cv2.CV_8U)
    assert set(kinds(thrown.show())) <= {Moving, Settled}
    assert values(thrown.throw("d6:4")) == [[4]]


@pytest.mark.parametrize("seen_empty", [True, False])
def test_the_same_faces_again_are_a_new_throw(thrown, seen_empty):
    tray = thrown.tray
    clearing = tray.sweep() if seen_empty else tray.reach(600, 280, taking=tray.pieces)
    assert values(thrown.show(clearing, tray.throw(wishes("d6:2 d6:5 d6:6")))) == [[2, 5, 6]]


def test_a_die_knocked_by_a_new_one_is_reported_with_it(thrown):
    thrown.tray.pieces[0] = piece("d6:1", *thrown.tray.free_place(thrown.tray.pieces))
    assert values(thrown.throw("d6:4")) == [[1, 4]]


def test_a_camera_frozen_in_mid_throw_gives_no_throw_until_it_thaws(film):
    flight = list(film.tray.throw(wishes("d6:2 d6:5")))
    assert kinds(film.show(flight[:12], [flight[12]] * 60, rest=0)) == [Moving]
    assert values(film.show()) == [[2, 5]]


def test_video_with_no_grain_is_not_taken_for_frozen(reader):
    pictures = [tray_with()] * 15 + [tray_with(piece("d6:3", x, 280)) for x in (100, 200, 300, *[400] * 12)]
    tracker = Tracker(reader)
    assert values(event for n, each in enumerate(pictures) for event in tracker.see(each, n / FRAME_RATE)) == [[3]]


def test_a_die_that_spins_on_the_spot_is_waited_for(film):
    def spinning():
        for frame, picture in enumerate(film.tray.rest(1)):
            yield tray_with(piece("d10:7", 400, 280, degrees=47 * frame, size=40), ground=picture)

    assert values(film.show(spinning(), rest=0)) == []
    film.tray.pieces = [piece("d10:4", 400, 280, size=40)]
    assert values(film.show()) == [[4]]


def test_dice_scooped_up_at_once_are_still_read(film):
    tray = film.tray

    def scoop():
        yield from tray.throw(wishes("d6:4"))
        yield from tray.rest(0.1)
        yield from tray.reach(-100, 280)
        yield from tray.sweep()

    assert values(film.show(scoop())) == [[4]]


@pytest.mark.parametrize("step", [1, 2], ids=["30 frames a second", "15"])
@pytest.mark.parametrize("phase", range(2))
def test_a_throw_that_lay_still_while_the_hand_was_on_its_way_is_read(reader, phase, step):
    """The hand is in the tray, and moving, for the whole of the 0.17 s that the dice lie there."""
    film = Film(reader, lambda picture, frame: None if frame % step else picture)
    tray, film.frame = film.tray, film.frame + phase

    def brisk():
        tray.pieces = [piece("d6:4", 250, 200), piece("d6:6", 330, 300, style=1)]
        yield from (tray_with(*(replace(each, x=each.x + 45 * n) for each in tray.pieces)) for n in range(6, 0, -1))
        hands = [-180, -140, -100, -60, -20]
        for x, picture in zip(hands, tray.rest(1), strict=False):
            draw_hand(picture, x, 260)
            yield picture
        yield from itertools.islice(tray.reach(300, 260, taking=tray.pieces), 2, None)

    events = film.show(brisk())
    assert values(events) == [[4, 6]]
    assert values(events, Settled) == [[]]


def brief_rest(film, *, hands, light=1, last_turn=0):
    """Two dice land, and lie for a frame at each place of the hand. Then they are gone, and so is the hand."""
    dice = [piece("d6:4", 430, 200), piece("d6:6", 510, 300, style=1)]
    yield from (tray_with(*(replace(each, x=each.x + 35 * n) for each in dice)) for n in range(6, 0, -1))
    for frame, (x, picture) in enumerate(zip(hands, film.tray.rest(1), strict=False)):
        picture = tray_with(replace(dice[0], degrees=20 + last_turn * (frame == 0)), dice[1], ground=picture)
        shade = cv2.blur(
            cv2.rectangle(np.ones(picture.shape, np.float32), (0, 110), (620, 390), (light,) * 3, -1), (41, 41)
        )
        picture = cv2.multiply(picture, shade, dtype=cv2.CV_8U)
        draw_hand(picture, x, 260)
        yield picture
    for x, picture in zip((150, 0, -150), film.tray.rest(1), strict=False):
        draw_hand(picture, x, 260)
        yield picture


@pytest.mark.parametrize(
    "trouble",
    [{}, {"light": 0.6}, {"last_turn": 35}],
    ids=["taken between two frames", "in the shadow of the arm", "one die only just stopped"],
)
def test_a_throw_that_rests_a_third_of_a_second_between_two_scoops_is_read(reader, trouble):
    film = Film(reader)
    film.throw("d6:1 d6:2")
    events = film.show(film.tray.sweep(), brief_rest(film, hands=range(-150, 150, 30), **trouble))
    assert values(events) == [[4, 6]]
    assert values(events, Settled)[-1] == []


def test_a_throw_comes_with_the_frame_that_shows_it(film):
    (throw,) = (event for event in film.throw("d6:3") if isinstance(event, Arrived))
    assert [die.value for die in Reader().read(throw.picture)] == [3]


@pytest.mark.parametrize("slant", [30, 50])
def test_throws_are_read_from_a_slant_with_no_set_up(reader, slant):
    film = Film(reader, slant=slant)
    assert values(film.throw("d6:1 d6:6") + film.show(film.tray.sweep()) + film.throw("d10:9 d10:2")) == [
        [1, 6],
        [2, 9],
    ]


def test_a_lone_cocked_die_is_doubted_once_plain_throws_have_shown_which_way_is_up(reader):
    film = Film(reader)
    for dice in ("d6:1 d6:6", "d6:3 d6:4"):
        film.show(film.tray.sweep(), film.tray.throw(wishes(dice)))
    film.show(film.tray.sweep())
    (throw,) = (event for event in film.throw("cocked:4") if isinstance(event, Arrived))
    assert [die.doubt for die in throw.dice] == [Doubt.COCKED]


def test_a_camera_that_is_lowered_between_throws_is_learnt_anew(reader):
    film = Film(reader)
    film.throw("d6:1 d6:6 d6:3")
    film.show(film.tray.sweep())
    film.tray = VirtualTray(4, slant=40)
    film.show(rest=3.5)
    film.throw("d6:2 d6:3 d6:5")
    (throw,) = (each for each in film.show(film.tray.sweep()) + film.throw("d6:4") if isinstance(each, Arrived))
    assert [(die.value, die.sure) for die in throw.dice] == [(4, True)]


def shaken(picture, frame):
    shake = random.Random(frame)
    move = np.array([[1, 0, shake.uniform(-4, 4)], [0, 1, shake.uniform(-4, 4)]])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda picture, _: cv2.convertScaleAbs(picture, alpha=0.35),
        lambda picture, frame: cv2.convertScaleAbs(picture, alpha=1 + 0.2 * math.sin(2.1 * frame)),
        lambda picture, frame: picture if frame % 2 else None,
        shaken,
    ],
    ids=["dim", "flickering", "half rate", "shaken"],
)
def test_a_poor_camera_still_gives_each_throw_once(reader, spoil):
    film = Film(reader, spoil)
    assert values(film.throw("d6:1 d6:6") + film.show(film.tray.sweep()) + film.throw("d10:9")) == [[1, 6], [9]]


def test_the_networks_run_only_once_the_tray_has_settled(film, monkeypatch):
    searches, spots = [], Finder.spots
    monkeypatch.setattr(Finder, "spots", lambda *given, **named: searches.append(1) or spots(*given, **named))
    film.show(film.tray.rest(1), film.tray.throw(wishes("d6:2")), rest=0)
    assert not searches
    film.show(rest=1)
    assert searches
    searches.clear()
    film.show(rest=2)
    assert not searches


def test_a_new_size_of_picture_starts_afresh(reader):
    film = Film(reader)
    film.throw("d6:2")
    film.spoil = lambda picture, _: cv2.resize(picture, (640, 448))
    assert kinds(film.show()) == [Settled]


@pytest.mark.parametrize("rest", [0.4, 0.1], ids=["read", "swept while it is being read"])
def test_a_throws_frames_are_let_go_without_a_collection(film, rest):
    frames = []
    film.spoil = lambda picture, frame: frames.append(weakref.ref(picture)) or picture
    gc.disable()
    try:
        film.show(film.tray.throw(wishes("d6:2 d6:5 d6:6 d6:1")), rest=rest)
        of_the_throw = list(frames)
        film.show(film.tray.sweep())
        film.throw("d6:3")
        assert of_the_throw
        assert not [frame for frame in of_the_throw if frame() is not None]
    finally:
        gc.enable()
