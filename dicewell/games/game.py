"""What the application needs of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from display import Pattern, Result


@dataclass(frozen=True)
class Ruling:
    """What a throw means before anyone has claimed it."""

    band: str
    words: str  # one line, for a terminal or a page
    counted: tuple[int, ...]  # places among the dice
    figures: Mapping[str, int]  # the game's own, for JSON
    screen: Result
    ring: Pattern


class Game(Protocol):
    NAME: str
    DIE: str  # "d6" or "d10"

    def rule(self, dice: Sequence[int]) -> Ruling:
        """Raises RuleError if the dice make no roll."""

    def stake(self, dice: Sequence[int]) -> object:
        """All that the table would act on. A doubt that cannot change this is not worth a question."""
