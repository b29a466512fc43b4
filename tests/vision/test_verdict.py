import numpy as np
import pytest

from vision import Doubt, Kind
from vision.contract import CLASSES, D6_EMBLEM, D10, NOTHING, NUMERALS, PIPS
from vision.dice import Spot
from vision.networks import Look
from vision.verdict import is_a_die, verdict

CLEAR, TORN = {PIPS + 3: 1}, {PIPS + 3: 0.55, PIPS + 4: 0.45}


def look(chances, tilt=5, hidden=0, glare=0):
    return Look(np.array([chances.get(n, 0) for n in range(CLASSES)], np.float32), tilt, hidden, glare, np.zeros(1))


def judged(look, x=300, size=60, overhead=False):
    return verdict(look, Spot(x, 300, size), (600, 800, 3), overhead=overhead)


@pytest.mark.parametrize(
    ("die", "doubt"),
    [
        (judged(look(CLEAR)), None),
        (judged(look(TORN)), Doubt.UNCLEAR),
        (judged(look(CLEAR, tilt=36)), None),
        (judged(look(CLEAR, tilt=36), overhead=True), Doubt.COCKED),
        (judged(look(CLEAR, tilt=45)), Doubt.COCKED),
        (judged(look(TORN, tilt=36)), Doubt.COCKED),
        (judged(look(CLEAR, hidden=0.95)), Doubt.HIDDEN),
        (judged(look(CLEAR), x=10), Doubt.EDGE),
        (judged(look(CLEAR), x=790), Doubt.EDGE),
        (judged(look(CLEAR, glare=0.6)), None),
        (judged(look(TORN, glare=0.6)), Doubt.GLARE),
        (judged(look(CLEAR), size=24), None),
        (judged(look(TORN), size=24), Doubt.SMALL),
        (judged(look(CLEAR), size=12), Doubt.SMALL),
        (judged(look({D10 + 5: 0.6, D10 + 8: 0.4})), Doubt.SIX_OR_NINE),
        (judged(look({D10 + 5: 0.9, D10 + 8: 0.1})), Doubt.SIX_OR_NINE),
        (judged(look({D10 + 4: 0.9, D10 + 8: 0.1})), None),
        (judged(look({D6_EMBLEM: 1})), Doubt.UNKNOWN_FACE),
    ],
)
def test_each_doubt_has_its_cause(die, doubt):
    assert die.doubt == doubt
    assert die.sure == (doubt is None)


def test_pips_and_a_numeral_of_one_value_do_not_compete():
    die = judged(look({PIPS: 0.5, NUMERALS: 0.5}))
    assert (die.kind, die.value, die.sure) == (Kind.D6, 1, True)


def test_a_faint_spot_needs_a_clear_face():
    faint, hot = Spot(0, 0, 60, heat=0.15), Spot(0, 0, 60, heat=0.9)
    assert is_a_die(look(CLEAR), faint)
    assert not is_a_die(look(TORN), faint)
    assert is_a_die(look(TORN), hot)
    assert not is_a_die(look({NOTHING: 0.9, PIPS: 0.1}), hot)
