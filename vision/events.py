"""What happens on a tray. A throw gives Moving, then Lifted if dice have gone, then Arrived, then Settled.

A throw that was scooped up before the tray was still gives its Arrived late, and has no Settled of its own.
"""

from dataclasses import dataclass, field

from vision.dice import Die
from vision.pictures import Picture


@dataclass(frozen=True)
class Moving:
    """Something has begun to move."""


@dataclass(frozen=True)
class Covered:
    """The tray is still, but a hand or something else is over it. Hidden dice have not been lifted."""


@dataclass(frozen=True)
class Lifted:
    """These dice are no longer where they lay."""

    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Arrived:
    """A throw: every die that came or moved, and the `old` ones that lay there untouched.

    So many of the `dice`, perhaps all, may be old ones: `knocked` there by the others, or uncovered as they landed.
    `picture` is the frame that they were read in, which is seldom the latest.
    """

    dice: tuple[Die, ...]
    old: tuple[Die, ...] = ()
    knocked: int = 0
    picture: Picture | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Settled:
    """The tray is still and in view, and holds these dice."""

    dice: tuple[Die, ...]


TrayEvent = Moving | Covered | Lifted | Arrived | Settled
