"""Fit the calibrator: read labelled photos, note the evidence at every step, and learn what it was worth."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.photos import Photo, RealDie
from vision import ALL_KINDS, USUAL_KINDS, Kind, Reader
from vision.dice import Spot
from vision.reading.answers import glyphs_of
from vision.reading.calibrator import Calibrator, strength
from vision.reading.candidates import Candidate
from vision.reading.contract import BLANK, GLYPHS, SHAPES
from vision.reading.inspection import Inspection
from vision.reading.networks import Floats, sigmoid
from vision.reading.verdicts import Verdict

_HIDDEN_UNITS = 16
_STEPS = 1500
_DECAY = 1e-3  # which did best on scenes that were left out of the fit
_CARRY_ON = 0.45  # the chance that a candidate gets another look, whatever its evidence


class Example(NamedTuple):
    evidence: list[float]
    is_a_die: bool
    is_right: bool | None  # not known of a die whose label gives no value


class _Undecided(Calibrator):
    """Stands in for the calibrator. It ends the looking at random, so that every step is sampled fairly."""

    def chances(self, rows: Floats) -> Floats:
        carries_on = np.random.random((len(rows), 1)) < _CARRY_ON
        return sigmoid(np.where(carries_on, 0, 9).repeat(2, 1).astype(np.float32))


def _owners(candidates: Iterable[Candidate], dice: Sequence[RealDie]) -> dict[Candidate, RealDie]:
    """Each die is the strongest candidate that lies on it and is of its size."""
    owners = {}
    free = list(dice)
    for candidate in sorted(candidates, key=strength, reverse=True):
        die = min(free, key=lambda die: die.spot.sizes_from(candidate.spot), default=None)
        if die and die.spot.is_same_die(candidate.spot):
            owners[candidate] = die
            free.remove(die)
    return owners


def _is_second_sight(spot: Spot, die: Spot) -> bool:
    """The reader leaves such a spot to its die by rule, so the calibrator need not learn to doubt it."""
    return die.holds(spot) or die.is_same_die(spot)


def _is_right(verdict: Verdict, die: RealDie, kinds: Collection[Kind]) -> bool | None:
    kind = Kind(SHAPES[die.shape])
    answer = verdict.answer
    if kind not in kinds:
        return answer.kind == Kind.OTHER
    if answer.kind != kind or answer.value is None:
        return False
    return None if die.glyph == BLANK else GLYPHS[die.glyph] in glyphs_of(kind, answer.value)


def examples(models: Path, photos: Iterable[Photo]) -> Iterator[Example]:
    readers = [Reader(models=models, kinds=kinds) for kinds in (USUAL_KINDS, ALL_KINDS)]
    for photo in photos:
        reader = random.choice(readers)
        *_, scene = reader.scenes(photo.picture)
        inspection = Inspection(replace(reader.judges, calibrator=_Undecided(*reader.judges.calibrator)), scene)
        verdicts: dict[Verdict, None] = {}
        while not inspection.is_done:
            inspection.step()
            verdicts |= dict.fromkeys(inspection.verdicts.values())
        owners = _owners(inspection.verdicts, photo.dice)
        for verdict in verdicts:
            spot = verdict.candidate.spot
            if die := owners.get(verdict.candidate):
                yield Example(verdict.evidence, True, _is_right(verdict, die, reader.kinds))
            elif not any(_is_second_sight(spot, die.spot) for die in photo.dice):
                yield Example(verdict.evidence, False, None)


def fitted(found: Sequence[Example]) -> Calibrator:
    evidence = torch.tensor([each.evidence for each in found], dtype=torch.float32)
    wanted = torch.tensor([[each.is_a_die, bool(each.is_right)] for each in found], dtype=torch.float32)
    known = torch.tensor([[True, each.is_right is not None] for each in found])
    mean = evidence.mean(0)
    spread = evidence.std(0) + 1e-3
    rows = (evidence - mean) / spread
    hidden = nn.Linear(rows.shape[1], _HIDDEN_UNITS)
    output = nn.Linear(_HIDDEN_UNITS, 2, bias=False)
    straight = nn.Linear(rows.shape[1], 2)
    layers = nn.ModuleList([hidden, output, straight])
    optimiser = torch.optim.Adam(layers.parameters(), 0.02, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        logits = output(hidden(rows).tanh()) + straight(rows)
        losses = F.binary_cross_entropy_with_logits(logits, wanted, reduction="none") * known
        optimiser.zero_grad()
        (losses.sum(0) / known.sum(0).clamp(min=1)).sum().backward()
        optimiser.step()
        schedule.step()

    def of_raw_evidence(layer: nn.Linear) -> tuple[Tensor, Tensor]:
        weights = layer.weight / spread
        return weights.T, layer.bias - weights @ mean

    parts = *of_raw_evidence(hidden), output.weight.T, *of_raw_evidence(straight)
    return Calibrator(*(part.detach().numpy() for part in parts))
