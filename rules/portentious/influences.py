"""The four influences. They change dice, never numbers."""

from collections.abc import Iterable
from enum import StrEnum

from rules.errors import one_of


class Influence(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    SECURE = "secure"
    SLIP = "slip"

    @property
    def helps(self) -> bool:
        return self in (Influence.ADVANTAGE, Influence.SECURE)


def in_force(declared: Iterable[Influence]) -> tuple[Influence, ...]:
    """Any one For and any one Against cancel them all, however many are on each side. Duplicates count once."""
    each = {one_of(Influence, influence) for influence in declared}
    return () if len({influence.helps for influence in each}) > 1 else tuple(sorted(each))


def found_late(used: Iterable[Influence], late: Influence) -> tuple[Influence, ...]:
    """Those in force once another is remembered after the throw. It is void if it opposes one that was `used`."""
    used = in_force(used)
    return in_force([*used, late]) or used
