"""Dash: throw several d6, and the best one counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import checked
from rules.errors import RuleError


class Band(StrEnum):
    BAD = "bad"
    PARTIAL = "partial"
    FULL = "full"
    CRITICAL = "critical"


_BAND_BY_FACE = dict(enumerate([Band.BAD] * 3 + [Band.PARTIAL] * 2 + [Band.FULL], 1))
_GAIN = {Band.BAD: 0, Band.PARTIAL: 1, Band.FULL: 2, Band.CRITICAL: 3}


@dataclass(frozen=True)
class Outcome:
    dice: tuple[int, ...]
    counted: tuple[int, ...]  # places in `dice`
    band: Band
    gain: int  # of momentum


def resolve(dice: Sequence[int], *, zero_dice: bool = False) -> Outcome:
    """The best die counts; with no dice to their name, a player takes the worse of two."""
    dice = checked(dice, 6)
    if not dice or (zero_dice and len(dice) != 2):
        raise RuleError("With zero dice, throw two and take the lower." if zero_dice else "Throw at least one die.")
    face = min(dice) if zero_dice else max(dice)
    places = tuple(place for place, die in enumerate(dice) if die == face)
    band = Band.CRITICAL if face == 6 and len(places) > 1 and not zero_dice else _BAND_BY_FACE[face]
    return Outcome(dice, places[: 2 if band is Band.CRITICAL else 1], band, _GAIN[band])
