"""Checks that both games make on a throw."""

from collections.abc import Sequence

from rules.errors import RuleError


def checked(dice: Sequence[int], sides: int) -> tuple[int, ...]:
    for face in dice:
        if face not in range(1, sides + 1):
            raise RuleError(f"A d{sides} has no {face}." + (" Its 0 counts as 10." if (sides, face) == (10, 0) else ""))
    return tuple(dice)
