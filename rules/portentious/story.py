"""The parts of a sheet that are words alone."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Response:
    """It interrupts an Action or a Reaction."""

    trigger: str
    effect: str


class PursuitKind(StrEnum):
    GM = "gm"
    SHARED = "shared"
    CHOSEN = "chosen"


@dataclass(frozen=True)
class Pursuit:
    goal: str
    kind: PursuitKind = PursuitKind.CHOSEN
    abandoned: bool = False


@dataclass(frozen=True)
class Portent:
    """A misfortune, listed in advance, that its player invokes to advance a Pursuit."""

    misfortune: str
    used: bool = False
