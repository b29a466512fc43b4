"""Dash at the table."""

from collections.abc import Sequence

from dicewell.games.game import Ruling
from display import Arc, Colour, Face, Result
from rules.dash import Band, resolve

NAME = "dash"
DIE = "d6"

_RING = {
    Band.BAD: Arc(1 / 4, Colour.VERMILION),
    Band.PARTIAL: Arc(1 / 2, Colour.AMBER),
    Band.FULL: Arc(1, Colour.BLUE),
    Band.CRITICAL: Arc(1, Colour.BLUE, spin=True),
}


def rule(dice: Sequence[int]) -> Ruling:
    outcome = resolve(dice)
    headline, gain = outcome.band.upper(), f"+{outcome.gain}" if outcome.gain else ""
    note = f"0 dots: {resolve(dice, zero_dice=True).band.upper()}" if len(dice) == 2 else ""
    faces = tuple(Face(die, place in outcome.counted) for place, die in enumerate(dice))
    words = headline + (f", momentum {gain}" if gain else "") + (f" ({note})" if note else "")
    screen = Result(f"{gain} WHO?".strip(), headline, faces, note)
    return Ruling(outcome.band, words, outcome.counted, {"gain": outcome.gain}, screen, _RING[outcome.band])


def stake(dice: Sequence[int]) -> object:
    """Two dice may turn out to be a zero-dice roll."""
    return resolve(dice).band, len(dice) == 2 and resolve(dice, zero_dice=True).band
