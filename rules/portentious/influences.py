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
