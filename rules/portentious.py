"""Portentious: add two d10 and a trait."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import checked
from rules.errors import RuleError

STRUGGLE_FROM, PROGRESS_FROM = 12, 17


class Band(StrEnum):
    MISS = "miss"
    STRUGGLE = "struggle"
    PROGRESS = "progress"


@dataclass(frozen=True)
class Outcome:
    dice: tuple[int, ...]
    counted: tuple[int, ...]  # places in `dice`
    total: int
    band: Band


def band(total: int) -> Band:
    return Band.PROGRESS if total >= PROGRESS_FROM else Band.STRUGGLE if total >= STRUGGLE_FROM else Band.MISS


def resolve(dice: Sequence[int], *, disadvantage: bool = False) -> Outcome:
    """Of three dice the best two count, or with Disadvantage the worst two."""
    dice = checked(dice, 10)
    if len(dice) not in (2, 3):
        raise RuleError("Throw two d10, or three with Advantage or Disadvantage.")
    counted = sorted(sorted(range(len(dice)), key=dice.__getitem__, reverse=not disadvantage)[:2])
    total = sum(dice[place] for place in counted)
    return Outcome(dice, tuple(counted), total, band(total))
