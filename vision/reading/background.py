"""A picture set against an earlier one with no dice in it: what has changed, and which changes are things."""

import math
import statistics
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.dice import Spot
from vision.pictures import Picture, resized, turned
from vision.templates import was_there

DIE_PX = 24  # that a die is scaled to, which is just large enough for the finder
_MOST_SIDE = 1152  # px, once scaled
_UNKNOWN_DIE_SHARE = 0.075  # of the picture's long side: the size that is expected before any die has been seen

_DARK = 24  # levels added before a logarithm or a ratio, to keep down the grain of dark parts
_LOGS = np.log(np.arange(256, dtype=np.float32) + _DARK)
_CHANGE = 0.13  # in log brightness
_LIGHT_CELL_PX = 20  # the light at a place is the median of five such cells each way
_PRINT_LEVELS = 7  # of 255: how far the middle of a printed liner strays from its blurred self, on average
_SLIP_PX = 12
_NEAR = np.ones((3, 3), np.uint8)
_AROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))

_OWN_SIZES = 0.72  # around a die's centre, with the start of its shadow
_SHADOW_SIZES = 1.6  # from a die to the middle of its shadow
_THING_SIZES = 0.55, 1.9  # times that of the dice; it may be two that touch
_UNKNOWN_SIZES = 0.45, 3.0  # times the size that is expected
_TWO_DICE_SIZES = 1.65  # the length of two cubes, face to face
_LONGEST = 2.4  # times its width; a pencil is longer
_ROOM_A_DIE = 2.5  # squared die sizes of change that a die and its shadow account for; a hand is far more
_SHARPER = 1.25  # times the edges that its place had before
_MOVED_SIZES = 1.5  # how far a thing may have been pushed, and still be known as the same
_NOT_LIGHT = 0.045  # how far its pixels stray from a dimmer or a brighter background, as a share of their brightness
_THING_HEAT = 0.6  # being new and of a die's size says as much as the finder would of a plain die


class Background:
    """`die_size` is in the pixels of `picture`. Both it and later pictures are compared at a scale that suits that."""

    def __init__(self, picture: Picture, die_size: float | None) -> None:
        self.whole = picture
        self._die_size = die_size
        long_side = max(picture.shape)
        self.scale = min(DIE_PX / (die_size or _UNKNOWN_DIE_SHARE * long_side), _MOST_SIDE / long_side)
        self._size = max(1, round(picture.shape[1] * self.scale)), max(1, round(picture.shape[0] * self.scale))
        self._picture = resized(picture, *self._size)
        self._logs = cv2.LUT(self._picture, _LOGS)

    @cached_property
    def _is_printed(self) -> bool:
        rows, columns = (slice(side // 5, side - side // 5) for side in self._picture.shape[:2])
        detail = cv2.absdiff(self._picture, cv2.blur(self._picture, (15, 15)))[rows, columns]
        return bool(detail.max(2).mean() > _PRINT_LEVELS) and min(self._size) > 4 * _SLIP_PX

    def unprinted(self, picture: Picture) -> Picture:
        """The picture, scaled, with whatever is as it was made one flat colour. Print hides dice from the finder."""
        small = resized(picture, *self._size)
        if not self._is_printed:
            return small
        changed, _ = self._compared(small)
        kept = cv2.blur(cv2.dilate(changed, _AROUND).astype(np.float32), (3, 3))
        return cv2.blendLinear(small, np.full_like(small, cv2.mean(small)[:3]), kept, 1 - kept)

    def things(self, picture: Picture, dice: Sequence[Spot]) -> list[Spot]:
        """What has come that is of a die's size, and is neither one of these dice, nor light, nor a thing moved."""
        small = resized(picture, *self._size)
        changed, before = self._compared(small)
        unexplained = changed.copy()
        for die in dice:
            if self._die_size and die.size > _THING_SIZES[1] * self._die_size:  # it may be print, with a die on it
                continue
            middle = round(die.x * self.scale), round(die.y * self.scale)
            cv2.circle(unexplained, middle, round(_OWN_SIZES * die.size * self.scale), [0], cv2.FILLED)
        outlines, _ = cv2.findContours(
            cv2.morphologyEx(unexplained, cv2.MORPH_OPEN, _AROUND), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        things = []
        for outline in outlines:
            spot = self._die_sized(outline)
            if not spot or self._is_part_of_more(outline, changed, dice):
                continue
            beside_a_die = any(spot.sizes_from(die) < _SHADOW_SIZES for die in dice)
            has_come = _has_come(outline, small, before, beside_a_die=beside_a_die)
            if has_come and not was_there(spot, picture, self.whole, _MOVED_SIZES):
                things += self._parted(spot, outline)
        return things

    def _compared(self, small: Picture) -> tuple[Picture, Picture]:
        """A mask of what has changed, other than by a broad change of light, and the background where it now lies."""
        before = self._picture
        logs = self._logs
        if any(slip := self._slip(small)):
            before = np.roll(before, slip, (0, 1))
            logs = np.roll(logs, slip, (0, 1))
        now = cv2.LUT(small, _LOGS)
        cells = resized(cv2.subtract(now, logs), *(max(1, side // _LIGHT_CELL_PX) for side in self._size))
        relit = cv2.subtract(now, cv2.resize(cv2.medianBlur(cells, 5), self._size))
        excess = cv2.max(cv2.subtract(relit, cv2.dilate(logs, _NEAR)), cv2.subtract(cv2.erode(logs, _NEAR), relit))
        blue, green, red = cv2.split(excess)
        changed = (cv2.max(cv2.max(blue, green), red) > _CHANGE).astype(np.uint8)
        return cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _AROUND), before

    def _slip(self, small: Picture) -> tuple[int, int]:
        """How far down and right the print has moved. A plain floor has nothing to tell by, or to hide."""
        if not self._is_printed:
            return 0, 0
        now, before = (cv2.pyrDown(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)) for each in (small, self._picture))
        reach = _SLIP_PX // 2
        x, y = cv2.minMaxLoc(cv2.matchTemplate(now, before[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED))[3]
        return 2 * (y - reach), 2 * (x - reach)

    def _die_sized(self, outline: Picture) -> Spot | None:
        (x, y), sides, _ = cv2.minAreaRect(outline)
        size = 1.22 * math.sqrt(cv2.contourArea(outline))
        least, most = _THING_SIZES if self._die_size else _UNKNOWN_SIZES
        if not least < size / DIE_PX < most or max(sides) > _LONGEST * min(sides):
            return None
        return Spot((x + 0.5) / self.scale, (y + 0.5) / self.scale, self._die_size or size / self.scale, _THING_HEAT)

    def _parted(self, spot: Spot, outline: Picture) -> list[Spot]:
        """The thing or, if it is as long as two dice, each half of it."""
        _, (width, height), degrees = cv2.minAreaRect(outline)
        length = max(width, height)
        if not self._die_size or length < _TWO_DICE_SIZES * DIE_PX:
            return [spot]
        across, down = turned(length / 4 / self.scale, degrees)
        x, y = across if width > height else down
        return [spot.moved(-x, -y), spot.moved(x, y)]

    def _is_part_of_more(self, outline: Picture, changed: Picture, dice: Sequence[Spot]) -> bool:
        """Whether it is joined to more change than the dice there account for, as a fingertip is to its hand."""
        height, width = changed.shape
        x, y, across, down = cv2.boundingRect(outline)
        if min(x, y, width - x - across, height - y - down) == 0:  # the rest of it may be out of sight
            return True
        whole = changed.copy()
        area, *_ = cv2.floodFill(whole, None, outline[0, 0].tolist(), [2], flags=8)
        places = ((min(int(die.y * self.scale), height - 1), min(int(die.x * self.scale), width - 1)) for die in dice)
        joined = sum(whole[place] == 2 for place in places)
        return bool(area > 1.5 * cv2.contourArea(outline) + (joined + 0.5) * _ROOM_A_DIE * DIE_PX**2)


def usual_size(dice: Sequence[Spot]) -> float | None:
    return statistics.median(die.size for die in dice) if dice else None


def _has_come(outline: Picture, now: Picture, before: Picture, *, beside_a_die: bool) -> bool:
    """A thing that has come brings its edges, and hides the ground. Light only makes the ground dimmer or brighter.

    The shadow of a die may also be tinted, by the die's own colour.
    """
    x, y, width, height = cv2.boundingRect(outline)
    window = np.s_[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]
    inside = cv2.drawContours(np.zeros(now.shape[:2], np.uint8), [outline], 0, [1], cv2.FILLED)[window]
    parts = now[window], before[window]
    edges_now, edges_before = (
        max(cv2.mean(cv2.morphologyEx(part, cv2.MORPH_GRADIENT, _NEAR), cv2.dilate(inside, _NEAR))) for part in parts
    )
    if edges_now < _SHARPER * edges_before:
        return False
    core = cv2.erode(inside, _NEAR, iterations=2) > 0
    pixels, ground = (part.astype(np.float32) for part in parts)
    light_now, light_before = (cv2.blur(part, (5, 5)) + 1 for part in (pixels, ground))
    if beside_a_die and pixels[core].mean() < ground[core].mean():
        relit = ground * light_now / light_before
    else:
        relit = ground * light_now.sum(2, keepdims=True) / light_before.sum(2, keepdims=True)
    return bool(np.abs(pixels - relit)[core].mean() > _NOT_LIGHT * (pixels[core].mean() + _DARK))
