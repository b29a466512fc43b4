"""Clocks, which both games use."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from rules.errors import MOST, RuleError, clamped, one_of, within

SIZES = (4, 6, 8)


class ClockKind(StrEnum):
    GOAL = "goal"  # Dash calls it progress
    DANGER = "danger"


@dataclass(frozen=True)
class Clock:
    """A full clock stays until it is removed."""

    kind: ClockKind
    size: int = 6
    filled: int = 0
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", one_of(ClockKind, self.kind))
        if self.size not in SIZES:
            raise RuleError(f"A clock has 4, 6 or 8 segments, not {self.size}.")
        within("The count of filled segments", self.filled, 0, self.size)

    @property
    def full(self) -> bool:
        return self.filled == self.size

    def tick(self, ticks: int = 1) -> Self:
        """Ticks past either end are lost."""
        return replace(self, filled=clamped(self.filled + within("The count of ticks", ticks, -MOST), 0, self.size))
