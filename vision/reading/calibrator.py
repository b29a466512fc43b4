"""The chance that a candidate is a die, and that its answer is right, from all the evidence about it.

This is a very small network, which `python -m training calibrate` fits to the other three. So the limits that are
set on these two chances are costs at the table, and hold for any weights.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self, SupportsFloat

import numpy as np

from vision.dice import LIKE_SIZES, Kind
from vision.reading.answers import Answer
from vision.reading.candidates import Candidate
from vision.reading.contract import BLANK, NOTHING, NUMERALS, PIPS
from vision.reading.networks import Floats, sigmoid

FILE = "calibrator.npz"

_LEAST_CHANCE = 1e-4
_AMPLE_PX = 64  # a larger die is no easier to read


def _logit(chance: SupportsFloat) -> float:
    bounded = min(max(float(chance), _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return math.log(bounded / (1 - bounded))


class Company(NamedTuple):
    """How a candidate stands to the others in its picture. Each part but the last is the strength of another."""

    overlapping: float  # of about its size, and as far as they overlap
    within: float  # a smaller one that it holds
    alike: float  # of about its size, and apart from it
    oddness: float  # of its size among the strong ones, as a logarithm


def strength(candidate: Candidate) -> float:
    """How like a die the finder and the shape network together think it, from 0 to 1."""
    return candidate.spot.heat * (1 - float(candidate.shapes[NOTHING]))


def companies(candidates: Sequence[Candidate]) -> list[Company]:
    x, y, sizes, strengths = np.array([(c.spot.x, c.spot.y, c.spot.size, strength(c)) for c in candidates]).T
    others = strengths * (1 - np.eye(len(candidates)))
    apart = np.hypot(x - x[:, None], y - y[:, None]) / np.maximum(sizes, sizes[:, None])
    larger = np.log(sizes / sizes[:, None])
    is_alike = np.abs(larger) < math.log(LIKE_SIZES)
    is_within = ~is_alike & (larger < 0) & (apart < 0.5)
    nearness = np.clip(2 - 2.2 * apart, 0, 1)
    parts = (
        (others * is_alike * nearness).max(1),
        (others * is_within).max(1),
        (others * is_alike * (1 - nearness)).max(1),
        np.abs(larger @ strengths**3) / ((strengths**3).sum() + 1e-3),
    )
    return [Company(*each) for each in np.transpose(parts).tolist()]


def evidence(candidate: Candidate, answer: Answer, company: Company) -> list[float]:
    """The calibrator's inputs. A change here needs it to be fitted again."""
    spot = candidate.spot
    of_die = [
        _logit(spot.heat),
        _logit(candidate.shapes[NOTHING]),
        _logit(candidate.hidden),
        math.log(candidate.looks),
        math.log(min(spot.size, _AMPLE_PX)),
        min(spot.sizes_inside(candidate.picture.shape), 0.7),
        math.log1p(sum(side.presence for side in candidate.sides)),
    ]
    of_answer = [
        _logit(answer.chance),
        _logit(answer.kind_chance),
        _logit(answer.side_chance),
        min(answer.tilt_degrees, 30),
        answer.kind == Kind.OTHER,
        answer.kind == Kind.D6,
        answer.kind != Kind.D6 and answer.value in (6, 9),
    ]
    of_mark = [0.0] * 4
    of_close_look = [0.0] * 7
    if answer.side:
        mark = answer.side.marks[0]
        of_mark = [mark.presence, mark.normal[2], _logit(mark.glyphs.max()), mark.glyphs[PIPS:NUMERALS].sum()]
        if close := answer.close:
            chances = close.glyphs.max(), close.glyphs @ mark.glyphs, close.glyphs[BLANK], close.shapes[NOTHING]
            of_close_look = [1, *map(_logit, chances), _logit(close.hidden), close.glare]
    return [*of_die, *of_answer, *of_mark, *of_close_look, *company]


class Calibrator(NamedTuple):
    """One hidden layer, beside a straight path from the evidence to the two logits."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    straight: Floats
    bias: Floats

    @classmethod
    def load(cls, models: Path) -> Self:
        with np.load(models / FILE) as arrays:
            return cls(**arrays)

    def save(self, models: Path) -> None:
        np.savez(models / FILE, **self._asdict())

    def chances(self, rows: Floats) -> Floats:
        """For each row of evidence: the chance that it is a die, and that its answer is right if so."""
        return sigmoid(np.tanh(rows @ self.hidden + self.hidden_bias) @ self.output + rows @ self.straight + self.bias)
