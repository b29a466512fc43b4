"""The story on a sheet: Responses and Portents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Response:
    """It interrupts an Action or a Reaction."""

    trigger: str
    effect: str


@dataclass(frozen=True)
class Portent:
    """A misfortune, listed in advance, that its player invokes to advance a Pursuit. `pursuit` is that one's id."""

    misfortune: str
    used: bool = False
    pursuit: int | None = None
