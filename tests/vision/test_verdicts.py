"""The networks' numbers are made up here and are taken at their word, so these tests hold for any weights."""

from dataclasses import replace

import numpy as np
import pytest

from vision import ALL_KINDS, USUAL_KINDS, Doubt, Kind
from vision.dice import Spot
from vision.reading.answers import Answerer
from vision.reading.candidates import Candidate
from vision.reading.contract import GLYPHS, SHAPES
from vision.reading.marks import Mark, Side, in_space
from vision.reading.networks import FaceLook
from vision.reading.pose import Top
from vision.reading.verdicts import Verdict

CLEAR, TORN = {"4": 1}, {"4": 0.55, "5": 0.45}


def chances(names, given):
    return np.array([given.get(name, 1e-5) for name in names], np.float32)


def seen(*sides, shapes=None, x=300, size=60, hidden=0, glare=0, looks=1):
    """A die on each of whose sides both networks see the same glyphs."""
    candidate, up = Candidate(np.zeros((600, 800, 3)), Spot(x, 300, size)), in_space((0, 0))
    marks = [Mark(50 * place, 0, up, up, 20, chances(GLYPHS, glyphs), 1) for place, glyphs in enumerate(sides)]
    candidate.shapes, candidate.hidden, candidate.cells = chances(SHAPES, shapes or {"d6": 1}), hidden, [None] * looks
    candidate.sides = [Side.of([mark]) for mark in marks]
    candidate.face_looks = [(mark, FaceLook(mark.glyphs, candidate.shapes, hidden, glare, None)) for mark in marks]
    return candidate


def verdict(*sides, tops=(1,), tilt=3, kinds=USUAL_KINDS, is_a_die=1, **look):
    candidate = seen(*sides, **look)
    answer = Answerer(kinds).answer(candidate, Top(np.array(tops), tilt) if sides else None)
    return Verdict(candidate, answer, [], is_a_die, answer.chance)


def judged(*sides, **look):
    return verdict(*sides, **look).die()


@pytest.mark.parametrize(
    ("die", "doubt"),
    [
        (judged(CLEAR), None),
        (judged(TORN), Doubt.UNCLEAR),
        (judged(), Doubt.UNCLEAR),
        (judged(CLEAR, is_a_die=0.5), Doubt.UNCLEAR),
        (judged(CLEAR, tilt=25), Doubt.COCKED),
        (judged(CLEAR, {"2": 1}, tops=(0.7, 0.3)), Doubt.UNCLEAR),
        (judged(CLEAR, hidden=0.95), Doubt.HIDDEN),
        (judged(CLEAR, x=10), Doubt.EDGE),
        (judged(CLEAR, x=790), Doubt.EDGE),
        (judged(CLEAR, glare=0.6), None),
        (judged(TORN, glare=0.6), Doubt.GLARE),
        (judged(CLEAR, size=24), None),
        (judged(TORN, size=24), Doubt.SMALL),
        (judged(CLEAR, size=12), Doubt.SMALL),
        (judged({"6": 0.6, "9": 0.4}, shapes={"d10": 1}), Doubt.SIX_OR_NINE),
        (judged({"6": 0.6, "9": 0.4}, shapes={"d20": 1}, kinds=ALL_KINDS), Doubt.SIX_OR_NINE),
        (judged({"6": 0.6, "9": 0.4}), None),
        (judged(CLEAR, shapes={"d10": 0.6, "d8": 0.4}), Doubt.UNCLEAR),
        (judged({"emblem": 1}), Doubt.UNKNOWN_FACE),
    ],
)
def test_each_doubt_has_its_cause(die, doubt):
    assert die.doubt == doubt
    assert die.sure == (doubt is None)


@pytest.mark.parametrize(
    ("shape", "glyphs", "face"),
    [
        ("d6", {"1 pips": 0.5, "1": 0.5}, (Kind.D6, 1)),
        ("d10", {"0": 0.5, "10": 0.5}, (Kind.D10, 10)),
        ("d100", {"00": 1}, (Kind.D100, 0)),
        ("d100", {"10": 1}, (Kind.D100, 10)),
        ("d20", {"20": 1}, (Kind.D20, 20)),
    ],
)
def test_a_glyph_means_what_it_does_on_that_shape(shape, glyphs, face):
    die = judged(glyphs, shapes={shape: 1}, kinds=ALL_KINDS)
    assert (die.kind, die.value, die.sure) == (*face, True)


def test_the_calibrator_cannot_be_sure_where_the_networks_are_torn():
    assert not replace(verdict(TORN), is_right=0.999).die().sure


def test_the_side_that_is_up_is_read_however_clear_another_is():
    assert judged({"2": 1}, {"5": 0.9, "3": 0.1}, tops=(0.001, 0.999)).value == 5


def test_a_die_that_is_surely_of_no_wanted_kind_is_no_question():
    die = judged(TORN, shapes={"d12": 0.5, "d20": 0.5}, tilt=30)
    assert (die.kind, die.value, die.sure) == (Kind.OTHER, None, True)


@pytest.mark.parametrize(
    ("given", "needed"),
    [
        pytest.param(verdict(CLEAR), False, id="plain"),
        pytest.param(verdict(TORN), True, id="torn"),
        pytest.param(verdict(CLEAR, tilt=25), True, id="perhaps cocked"),
        pytest.param(verdict(TORN, looks=5), False, id="seen from every side"),
        pytest.param(verdict(TORN, is_a_die=0.01), False, id="no die"),
        pytest.param(verdict({"emblem": 1}), False, id="beyond reading"),
    ],
)
def test_another_look_is_taken_only_if_it_could_matter(given, needed):
    assert given.needs_a_look() == needed


def test_a_face_that_may_have_been_taught_is_not_given_up():
    assert verdict({"emblem": 1}).needs_a_look(may_be_taught=True)
