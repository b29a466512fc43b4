"""Did a die fly across the tray? The still tray cannot always tell a throw from a bump, or a die from a fingertip."""

import math
from collections import deque
from collections.abc import Sequence

from vision.dice import Spot
from vision.pictures import Picture, resized
from vision.reading.background import Background
from vision.tracking.stillness import Frame

_KEPT_FRAMES = 8
_KEPT_APART_SECONDS = 0.12
_AWAY_SIZES = 1.6  # from each end of a slide; just over half of the longest that a bump makes


class Flights:
    """Keeps frames of the last second of motion, at half their size to spare memory.

    They are searched only when the still tray leaves a doubt.
    """

    def __init__(self) -> None:
        self._halved: deque[Picture] = deque(maxlen=_KEPT_FRAMES)
        self._kept_at = -math.inf

    def add(self, frame: Frame) -> None:
        if frame.seconds - self._kept_at >= _KEPT_APART_SECONDS:
            height, width = frame.picture.shape[:2]
            self._halved.append(resized(frame.picture, (width + 1) // 2, (height + 1) // 2))
            self._kept_at = frame.seconds

    def forget(self) -> None:
        self._halved.clear()
        self._kept_at = -math.inf

    def any_seen(self, at_rest: Background, dice: Sequence[Spot]) -> bool:
        """Whether any frame shows a thing of a die's size that is not there `at_rest`, away from these places."""
        height, width = at_rest.whole.shape[:2]
        pictures = (resized(halved, width, height) for halved in reversed(self._halved))
        things = (thing for picture in pictures for thing in at_rest.things(picture, dice))
        return any(all(thing.sizes_from(die) > _AWAY_SIZES for die in dice) for thing in things)
