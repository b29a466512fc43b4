"""Is something over the tray, or has only the light changed?"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.dice import Spot
from vision.motion import Glance, Glancer
from vision.pictures import Picture

_DIE_RADIUS_SIZES = 0.8  # with its shadow
_OUTLINE_STEP = 0.1  # in log brightness, across three thumbnail pixels; light fades more gently
_SHARPER = 1.4  # times what the outline's place had before
_NEW_HUE = 0.09  # the spread of the change between the colours; a shadow dims all alike
_BLANKET_GAIN, _BLANKET_HUE = 0.5, 0.16
_NEAR = np.ones((3, 3), np.uint8)


class Cover:
    """What lies over the tray `now` that did not in the last clear view. `seen` and `missing` are dice."""

    def __init__(
        self, glancer: Glancer, now: Glance, clear: Glance, seen: Sequence[Spot], missing: Sequence[Spot]
    ) -> None:
        self._glancer, self._now, self._clear = glancer, now, clear
        self._gain = glancer.gain(now, clear)
        dice = self._discs([*seen, *missing], _DIE_RADIUS_SIZES)
        self._mask = np.zeros_like(dice)
        for bulk in glancer.bulks(now, clear, without=dice):
            if self._has_come(bulk, dice) and (self._has_new_hue(bulk) or any(self._under(bulk, at) for at in missing)):
                self._mask |= bulk
        # A lid, or darkness, has no outline: all that shows is that the dice went as the whole picture changed.
        if missing and not seen and (np.abs(self._gain).max() > _BLANKET_GAIN or np.ptp(self._gain) > _BLANKET_HUE):
            self._mask = glancer.inside

    @property
    def share(self) -> float:
        """Of the tray."""
        return cv2.countNonZero(self._mask) / cv2.countNonZero(self._glancer.inside)

    def reaches(self, spot: Spot) -> bool:
        return self._under(self._mask, spot)

    def _discs(self, spots: Iterable[Spot], radius_sizes: float) -> Picture:
        return self._glancer.discs([(spot.x, spot.y, spot.size * radius_sizes) for spot in spots])

    def _under(self, mask: Picture, spot: Spot) -> bool:
        return bool((mask & self._discs([spot], 1.5 * _DIE_RADIUS_SIZES)).any())

    def _has_come(self, bulk: Picture, dice: Picture) -> bool:
        """A thing that has come has its outline in the new picture. One that has gone has it in the old."""
        outline = cv2.subtract(cv2.morphologyEx(bulk, cv2.MORPH_GRADIENT, _NEAR), cv2.dilate(dice, _NEAR))
        now, before = (
            max(cv2.mean(cv2.morphologyEx(glance.logs, cv2.MORPH_GRADIENT, _NEAR), outline))
            for glance in (self._now, self._clear)
        )
        return now > max(_SHARPER * before, _OUTLINE_STEP)

    def _has_new_hue(self, bulk: Picture) -> bool:
        change = (self._now.logs - self._clear.logs)[bulk > 0] - self._gain
        return bool(np.median(np.ptp(change, axis=1)) > _NEW_HUE)
