"""Did a die fly across the tray? The still tray cannot always tell a throw from a bump, or a die from a fingertip."""

from collections import deque
from collections.abc import Sequence

from vision.dice import Spot
from vision.reading.background import Background
from vision.tracking.stillness import Frame

_KEPT_FRAMES = 8
_KEPT_APART_SECONDS = 0.12
_AWAY_SIZES = 1.6  # from each end of a slide; just over half of the longest that a bump makes


class Flights:
    """Keeps frames of the last second of motion. They are searched only when the still tray leaves a doubt."""

    def __init__(self) -> None:
        self._frames: deque[Frame] = deque(maxlen=_KEPT_FRAMES)

    def add(self, frame: Frame) -> None:
        if not self._frames or frame.seconds - self._frames[-1].seconds >= _KEPT_APART_SECONDS:
            self._frames.append(frame)

    def forget(self) -> None:
        self._frames.clear()

    def any_seen(self, at_rest: Background, dice: Sequence[Spot]) -> bool:
        """Whether any frame shows a thing of a die's size that is not there `at_rest`, away from these places."""
        things = (thing for frame in reversed(self._frames) for thing in at_rest.things(frame.picture, dice))
        return any(all(thing.sizes_from(die) > _AWAY_SIZES for die in dice) for thing in things)
