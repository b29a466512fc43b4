"""A tray's floor set against its empty self: what lies on it, and how it would look with no print."""

from functools import cached_property

import cv2
import numpy as np

from vision.pictures import Picture, resized

_LOGS = np.log(np.arange(256, dtype=np.float32) + 24)  # the offset keeps down the grain of dark parts
_CHANGE = 0.13  # in log brightness
_LIGHT_CELL_PX = 20  # the light at a place is the median of five such cells each way
_PRINT_LEVELS = 7  # of 255: how far the middle of a printed liner strays from its blurred self, on average
_SLIP_PX = 12
_THING_AREAS = 0.15, 2.5  # of a die's size squared
_NEAR, _AROUND = np.ones((3, 3), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


class EmptyFloor:
    """The empty tray at one scale, at which a die is some 24 px across."""

    def __init__(self, empty: Picture, scale: float) -> None:
        self.scale, self.size = scale, (max(1, round(empty.shape[1] * scale)), max(1, round(empty.shape[0] * scale)))
        self.picture = resized(empty, *self.size)
        self.logs = cv2.LUT(self.picture, _LOGS)
        self.least, self.most = cv2.erode(self.logs, _NEAR), cv2.dilate(self.logs, _NEAR)
        rows, columns = (slice(side // 5, side - side // 5) for side in self.picture.shape[:2])
        detail = cv2.absdiff(self.picture, cv2.blur(self.picture, (15, 15)))[rows, columns]
        self.is_printed = bool(detail.max(2).mean() > _PRINT_LEVELS) and min(self.size) > 4 * _SLIP_PX

    def slip(self, now: Picture) -> tuple[int, int]:
        """How far right and down the print has moved. A plain floor has nothing to tell by, or to hide."""
        if not self.is_printed:
            return 0, 0
        half, was = (cv2.pyrDown(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)) for each in (now, self.picture))
        reach = _SLIP_PX // 2
        x, y = cv2.minMaxLoc(cv2.matchTemplate(half, was[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED))[3]
        return 2 * (x - reach), 2 * (y - reach)


class Floor:
    """One picture of the tray. Places and sizes are in the pixels of the `empty` floor."""

    def __init__(self, picture: Picture, empty: EmptyFloor) -> None:
        self._empty, self._picture = empty, resized(picture, *empty.size)

    @cached_property
    def _changed(self) -> Picture:
        empty, (x, y) = self._empty, self._empty.slip(self._picture)
        logs = cv2.LUT(np.roll(self._picture, (-y, -x), (0, 1)) if x or y else self._picture, _LOGS)
        cells = resized(cv2.subtract(logs, empty.logs), *(max(1, side // _LIGHT_CELL_PX) for side in empty.size))
        relit = cv2.subtract(logs, cv2.resize(cv2.medianBlur(cells, 5), empty.size))
        blue, green, red = cv2.split(cv2.max(cv2.subtract(relit, empty.most), cv2.subtract(empty.least, relit)))
        changed = (cv2.max(cv2.max(blue, green), red) > _CHANGE).astype(np.uint8)
        return np.roll(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _AROUND), (y, x), (0, 1))

    def unprinted(self) -> Picture:
        """Whatever is as it was in the empty tray becomes one flat colour. Print hides dice from the finder."""
        if not self._empty.is_printed:
            return self._picture
        kept = cv2.blur(cv2.dilate(self._changed, _AROUND).astype(np.float32), (3, 3))
        flat = np.full_like(self._picture, cv2.mean(self._picture)[:3])
        return cv2.blendLinear(self._picture, flat, kept, 1 - kept)

    def things(self, size: float, apart_from: list[tuple[float, float, float]]) -> list[tuple[float, float]]:
        """The middles of new things about `size` across, outside some circles given as x, y and radius."""
        changed = self._changed.copy()
        for x, y, radius in apart_from:
            cv2.circle(changed, (round(x), round(y)), round(radius), [0], cv2.FILLED)
        solid = cv2.morphologyEx(changed, cv2.MORPH_OPEN, _AROUND)
        if not cv2.countNonZero(solid):
            return []
        _, _, stats, middles = cv2.connectedComponentsWithStats(solid)
        return [
            (float(x), float(y))
            for (_, _, width, height, area), (x, y) in zip(stats[1:], middles[1:], strict=True)
            if _THING_AREAS[0] < area / size**2 < _THING_AREAS[1] and max(width, height) < 2 * size
        ]
