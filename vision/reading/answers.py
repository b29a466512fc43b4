"""From the networks' chances for a candidate to the best guess at its kind and value."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from vision.dice import ALL_KINDS, Kind
from vision.reading.candidates import Candidate
from vision.reading.contract import EMBLEM, GLYPHS, NOTHING, PIPS, SHAPES
from vision.reading.marks import Mark, Side
from vision.reading.networks import FaceLook, Floats
from vision.reading.pose import Top

_RIVAL = 0.03  # the chance of being the top that earns a side a close look

# The powers at which each network's chances are multiplied together.
_SHAPE_FROM_CLOSE = 0.5
_GLYPH_FROM_AFAR = 0.45
_MISMATCH = 0.02  # the weight of a glyph that the shape never bears
_TINY = 1e-30

_FACES = [(kind, value) for kind in ALL_KINDS for value in kind.faces]
_SHAPE_OF_FACE = np.array([SHAPES.index(kind) for kind, _ in _FACES])


def glyphs_of(kind: Kind, value: int) -> list[str]:
    """A 4 is a 4, in pips or in ink."""
    if kind == Kind.D6:
        return [str(value), f"{value} pips"]
    if kind == Kind.D10 and value == 10:
        return ["0", "10"]
    return [f"{value:02}" if kind == Kind.D100 else str(value)]


def _bearing() -> Floats:
    """For each face, a table of shapes by glyphs with a 1 for each pair that means it."""
    table = np.zeros((len(_FACES), len(SHAPES), len(GLYPHS)), np.float32)
    for row, (kind, value) in zip(table, _FACES, strict=True):
        row[SHAPES.index(kind), [GLYPHS.index(glyph) for glyph in glyphs_of(kind, value)]] = 1
    return table


_BEARS = _bearing()
_PAIR_WEIGHTS = np.maximum(_BEARS.sum(0), _MISMATCH)
_PAIR_WEIGHTS[:, :PIPS] = 1
_PAIR_WEIGHTS[NOTHING] = 0


@dataclass(frozen=True)
class Answer:
    """What a candidate is if it is a die. The chances are the networks' own, which the calibrator corrects."""

    kind: Kind
    value: int | None
    chance: float
    kind_chance: float
    emblem_chance: float
    six_or_nine: bool  # the next best guess is the other of those
    side: Side | None = None  # that is up, if any was seen
    side_chance: float = 0
    tilt_degrees: float = 0  # of that side, from level
    close: FaceLook | None = None  # at that side's clearest mark, if it has had a close look


def marks_that_count(candidate: Candidate, top: Top | None) -> list[Mark]:
    """Those on each side that may be up."""
    if top is None:
        return []
    least = min(_RIVAL, top.chances.max())
    sides = (side for side, chance in zip(candidate.sides, top.chances, strict=True) if chance >= least)
    return [mark for side in sides for mark in side.marks]


def _pairs(candidate: Candidate, side: Side) -> Floats:
    """The chance of each shape with each glyph, if this side is up."""
    shapes = candidate.shapes
    glyphs = side.marks[0].glyphs
    close = {mark: FaceLook.vote(looks) for mark in side.marks if (looks := candidate.close_looks(mark))}
    if close:
        shapes = shapes * FaceLook.vote(list(close.values())).shapes ** _SHAPE_FROM_CLOSE
        each = [mark.glyphs**_GLYPH_FROM_AFAR * look.glyphs for mark, look in close.items()]
        glyphs = np.prod(each, 0, float) ** (len(each) ** -0.5)  # marks of one die share their faults
    pairs = shapes[:, None] * glyphs * _PAIR_WEIGHTS
    return np.asarray(pairs / (pairs.sum() + _TINY))


class Answerer:
    """Gives answers among some kinds of die. A die of any other kind is `other`."""

    def __init__(self, kinds: Collection[Kind]) -> None:
        self._wanted = np.array([shape in kinds for shape in SHAPES], np.float32)
        self._bears = _BEARS.reshape(len(_FACES), -1) * self._wanted[_SHAPE_OF_FACE, None]

    def answer(self, candidate: Candidate, top: Top | None) -> Answer:
        if top is None:
            any_face = candidate.shapes[:, None] * _PAIR_WEIGHTS / _PAIR_WEIGHTS.sum(1, keepdims=True).clip(1)
            return Answer(*self._best(any_face / (any_face.sum() + _TINY)))
        shares = (top.chances / top.chances.sum()).tolist()
        sides = zip(candidate.sides, shares, strict=True)
        pairs = np.add.reduce([share * _pairs(candidate, side) for side, share in sides if share > _RIVAL / 30])
        best = top.chances.argmax()
        side = candidate.sides[best]
        looks = candidate.close_looks(side.marks[0])
        close = FaceLook.vote(looks) if looks else None
        return Answer(*self._best(pairs), side, float(top.chances[best]), top.tilt_degrees, close)

    def _best(self, pairs: Floats) -> tuple[Kind, int | None, float, float, float, bool]:
        of_shapes = pairs.sum(1)
        emblems = pairs[:, EMBLEM] * self._wanted
        other = 1 - float(of_shapes @ self._wanted)
        if other > 0.5:
            return Kind.OTHER, None, other, other, 0, False
        faces = self._bears @ pairs.ravel()
        runner_up, best = faces.argsort()[-2:].tolist()
        if emblems.max() > faces[best]:  # a logo most often stands for the highest face
            best = np.flatnonzero(emblems.argmax() == _SHAPE_OF_FACE)[-1]
        kind, value = _FACES[best]
        six_or_nine = {_FACES[best], _FACES[runner_up]} == {(kind, 6), (kind, 9)}
        return kind, value, float(faces[best]), float(of_shapes[SHAPES.index(kind)]), float(emblems.sum()), six_or_nine
