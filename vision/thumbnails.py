"""Frame differencing on thumbnails: cheap enough for every frame, and blind to flicker, grain and tremor.

Thumbnails hold the logarithm of each colour, so that a change of light is an offset, which can be taken away.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import cv2
import numpy as np

from vision.dice import Spot
from vision.pictures import Picture, halved_to

_PIXELS = 160 * 120
_LEVELS = np.arange(256, dtype=np.float32)
_FLOOR_SHARE = 0.25  # a floor is added before the logarithm, to keep down the grain of dark parts
_FLOOR_LEVELS = 8
_PALER = np.eye(3) * 0.55 + 0.15  # or on green felt the faint red would swing with every shadow
_CHANGE = 0.06  # in log brightness: about 6%
_BLANK_SPREAD = 0.2  # from the darkest pixel to the brightest
_GRAIN_FACTOR = 7  # times the mean difference
_LIGHT_PX = 9  # a change broader than this is light
_COMPANY_PX = 4  # of the nine around a pixel; a lone speck or a thin line is grain
MOVING_PX = 3
_TREMOR_PX = 4
_OUTSKIRTS_PX = 25
_WALL_PX = 9  # that a jolt may bring the tray's wall in
_BULK_CHANGE = 0.15
_NEW_HUE = 0.09  # the spread of the change between the colours
_BULK_PX = 5  # across, at least
_BULK_SHARE = 0.02  # of the tray
_HAND_BULKS = 4  # a change this large needs no arm: a sleeve may be the tray's own colour
_NEAR = np.ones((3, 3), np.uint8)


class Motion(Enum):
    NONE = auto()
    AT_THE_RIM = auto()
    WITHIN = auto()


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """A frame's thumbnail."""

    logs: Picture

    @cached_property
    def range_nearby(self) -> tuple[Picture, Picture]:
        """The least and most that each pixel could be, were the picture to move by up to half a pixel."""
        least = cv2.erode(self.logs, _NEAR)
        most = cv2.dilate(self.logs, _NEAR)
        return cv2.addWeighted(least, 0.5, self.logs, 0.5, 0), cv2.addWeighted(most, 0.5, self.logs, 0.5, 0)

    @cached_property
    def edges(self) -> Picture:
        """In grey, with the light taken away."""
        grey = cv2.cvtColor(self.logs, cv2.COLOR_BGR2GRAY)
        return cv2.subtract(grey, cv2.blur(grey, (_LIGHT_PX, _LIGHT_PX)))

    @cached_property
    def is_blank(self) -> bool:
        return bool(np.ptp(self.logs[..., 1]) < _BLANK_SPREAD and np.ptp(self.logs, axis=(0, 1)).max() < _BLANK_SPREAD)

    def shifted(self, x: float, y: float) -> "Thumbnail":
        move = np.array([[1, 0, x], [0, 1, y]], np.float32)
        return Thumbnail(cv2.warpAffine(self.logs, move, self.logs.shape[1::-1], borderMode=cv2.BORDER_REPLICATE))


def _strongest(channels: Picture) -> Picture:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


class Thumbnailer:
    """Compares frames of one shape, inside an outline if there is one. A mask is a thumbnail of 0 and 1."""

    def __init__(self, shape: tuple[int, ...], outline: Sequence[tuple[float, float]] = ()) -> None:
        self.shape = shape
        corners = np.array(outline or [(0, 0), (shape[1], 0), (shape[1], shape[0]), (0, shape[0])], np.float32)
        left, top = np.floor(corners.min(0)).astype(int).tolist()
        right, bottom = np.ceil(corners.max(0)).astype(int).tolist()
        self._origin = np.array([left, top])
        self._window = np.s_[top:bottom, left:right]
        self._scale = float((_PIXELS / ((right - left) * (bottom - top))) ** 0.5)
        self._size = max(8, round((right - left) * self._scale)), max(8, round((bottom - top) * self._scale))
        self.inside = np.zeros(self._size[::-1], np.uint8)
        cv2.fillConvexPoly(self.inside, np.rint((corners - self._origin) * self._scale).astype(np.int32), [1])
        inner = cv2.erode(self.inside, _NEAR, iterations=3, borderValue=[0])
        self._rim = self.inside - inner
        self._outskirts = self.inside - cv2.erode(self.inside, _NEAR, iterations=_OUTSKIRTS_PX, borderValue=[0])
        self._middle = cv2.erode(self.inside, _NEAR, iterations=_WALL_PX, borderValue=[0])
        self._taper = cv2.createHanningWindow(self._size, cv2.CV_32F) ** 0.5

    def thumbnail(self, frame: Picture) -> Thumbnail:
        small = halved_to(frame[self._window], *self._size, halvings=2 if self._scale < 1 / 6 else 1)
        small = cv2.transform(cv2.GaussianBlur(small, (3, 3), 0.7), _PALER)
        floor = _FLOOR_SHARE * float(cv2.mean(small)[1]) + _FLOOR_LEVELS
        return Thumbnail(cv2.LUT(small, np.log(_LEVELS + floor)))

    def grain(self, now: Thumbnail, before: Thumbnail) -> float:
        """How much two frames differ at all. A live camera never gives 0."""
        return float(cv2.norm(now.logs, before.logs, cv2.NORM_L1)) / now.logs.size

    def motion(self, now: Thumbnail, before: Thumbnail) -> Motion:
        changes = self.changes(now, before)
        if (count := cv2.countNonZero(changes)) < MOVING_PX or (now.is_blank and before.is_blank):
            return Motion.NONE
        return Motion.AT_THE_RIM if count == cv2.countNonZero(changes & self._outskirts) else Motion.WITHIN

    def changes(self, now: Thumbnail, before: Thumbnail) -> Picture:
        """Where something is different, other than by light or a shaking camera."""
        changes = self._sharp_changes(now, before)
        if (count := cv2.countNonZero(changes)) >= MOVING_PX and (steadied := self._steadied(now, before)) is not now:
            fewer = self._sharp_changes(steadied, before)
            fewer[:_TREMOR_PX] = fewer[-_TREMOR_PX:] = fewer[:, :_TREMOR_PX] = fewer[:, -_TREMOR_PX:] = 0
            return fewer if cv2.countNonZero(fewer) < count / 2 else changes
        return changes

    def has_changed_at_the_rim(self, now: Thumbnail, before: Thumbnail) -> bool:
        """`changes` may put this down to a shaking camera."""
        return bool((self._sharp_changes(now, before) & self._rim).any())

    def _sharp_changes(self, now: Thumbnail, before: Thumbnail) -> Picture:
        light = cv2.blur(cv2.subtract(now.logs, before.logs), (_LIGHT_PX, _LIGHT_PX))
        relit = cv2.subtract(now.logs, light)
        least, most = before.range_nearby
        excess = _strongest(cv2.max(cv2.subtract(relit, most), cv2.subtract(least, relit)))
        sample = np.abs(relit[::7, ::7] - before.logs[::7, ::7]).ravel()
        grain = float(np.partition(sample, len(sample) // 2)[len(sample) // 2])
        changed: Picture = (excess > max(_CHANGE, _GRAIN_FACTOR * grain)) & self.inside
        in_company: Picture = changed & (cv2.boxFilter(changed, -1, (3, 3), normalize=False) >= _COMPANY_PX)
        return in_company

    def _steadied(self, now: Thumbnail, before: Thumbnail) -> Thumbnail:
        first = before.edges * self._taper
        second = now.edges * self._taper
        reach = _TREMOR_PX + 1
        if min(first.shape) <= 3 * reach:
            return now
        scores = cv2.matchTemplate(second, first[reach:-reach, reach:-reach], cv2.TM_CCORR)
        _, _, _, (column, row) = cv2.minMaxLoc(scores)
        if not (0 < column < 2 * reach and 0 < row < 2 * reach):
            return now
        x, y = _peak(scores[row, column - 1 : column + 2]), _peak(scores[row - 1 : row + 2, column])
        return now.shifted(reach - column - x, reach - row - y)

    def gain(self, now: Thumbnail, before: Thumbnail) -> Picture:
        """How much brighter most of the tray is, in the log of each colour."""
        gain: Picture = np.median((now.logs[::5, ::5] - before.logs[::5, ::5])[self.inside[::5, ::5] > 0], 0)
        return gain

    def _beyond_gain(self, now: Thumbnail, before: Thumbnail) -> Picture:
        """How each pixel has changed, other than as most of the tray has."""
        return cv2.subtract(cv2.subtract(now.logs, before.logs), np.append(self.gain(now, before), 0).astype(float))

    def bulks(self, now: Thumbnail, before: Thumbnail, without: Picture | None = None) -> list[Picture]:
        """A mask for each large change that reaches in from the rim, as an arm does."""
        changed: Picture = (_strongest(np.abs(self._beyond_gain(now, before))) > _BULK_CHANGE) & self.inside
        if without is not None:
            changed &= 1 - without
        least = _BULK_SHARE * cv2.countNonZero(self.inside)
        if cv2.countNonZero(changed) < least:
            return []
        solid = cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((_BULK_PX, _BULK_PX), np.uint8))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
        large = ((labels == n).astype(np.uint8) for n in range(1, count) if stats[n, cv2.CC_STAT_AREA] > least)
        return [mask for mask in large if (mask & self._rim).any() or cv2.countNonZero(mask) > _HAND_BULKS * least]

    def new_hues(self, now: Thumbnail, before: Thumbnail) -> Picture:
        """A mask of where the colour has changed. A shadow dims all colours alike."""
        change = self._beyond_gain(now, before)
        return (_strongest(change) + _strongest(-change) > _NEW_HUE).astype(np.uint8)

    def is_arm(self, bulk: Picture) -> bool:
        """As against the tray's own wall, after a jolt."""
        return bool(cv2.countNonZero(bulk & self._middle))

    def from_the_rim(self, mask: Picture) -> Picture:
        """The parts of a mask that are joined to the tray's rim."""
        _, labels = cv2.connectedComponents(mask)
        return np.isin(labels, labels[(mask & self._rim) > 0]).astype(np.uint8)

    def is_under(self, mask: Picture, spot: Spot, radius_sizes: float) -> bool:
        """Whether a mask comes within so many die sizes of a spot's centre."""
        return bool((self.discs([spot], radius_sizes) & mask).any())

    def discs(self, spots: Iterable[Spot], radius_sizes: float) -> Picture:
        """A mask of a circle around each spot."""
        mask = np.zeros_like(self.inside)
        for spot in spots:
            middle = np.rint((spot.centre - self._origin) * self._scale).astype(int).tolist()
            cv2.circle(mask, middle, round(radius_sizes * spot.size * self._scale), [1], cv2.FILLED)
        return mask


def _peak(three: Picture) -> float:
    """Where a parabola through three scores peaks, from the middle one."""
    before, middle, after = three.tolist()
    return float((before - after) / min(2 * (before - 2 * middle + after), -1e-9))
