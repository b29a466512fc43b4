"""Portentious at the table."""

from collections.abc import Sequence

from dicewell.games.game import Ruling
from display import Arc, Colour, Face, Result
from rules.portentious import PROGRESS_FROM, STRUGGLE_FROM, resolve

NAME = "portentious"
DIE = "d10"


def rule(dice: Sequence[int]) -> Ruling:
    """No trait is known yet, so the screen gives the sum and the modifier that each band needs."""
    outcome = resolve(dice)
    struggle, progress = STRUGGLE_FROM - outcome.total, PROGRESS_FROM - outcome.total
    title, words = "WHO?", f"{outcome.total}, {outcome.band.upper()} before modifiers"
    words += f" (Struggle needs {struggle:+}, Progress {progress:+})"
    if len(dice) == 3:
        worst = resolve(dice, disadvantage=True).total
        title, words = f"Advantage (Disadv {worst})", f"{words}; {worst} with Disadvantage"
    faces = tuple(Face(die, place in outcome.counted) for place, die in enumerate(dice))
    screen = Result(title, str(outcome.total), faces, f"Struggle {struggle:+} Prog {progress:+}")
    ring = Arc(1, Colour.WHITE, steady=True)
    return Ruling(outcome.band, words, outcome.counted, {"total": outcome.total}, screen, ring)


def stake(dice: Sequence[int]) -> object:
    """The modifiers are still to come, so every pip matters."""
    return sorted(dice)
