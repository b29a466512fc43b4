"""Has the camera itself moved? To the tracker, dice that a knocked phone sees in new places have been thrown."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision import Arrived, Covered, Lifted, Picture, Settled, TrayEvent
from vision.dice import Spot
from vision.thumbnails import Thumbnail, Thumbnailer

_PIXELS = 240 * 135  # of the small grey picture that is cut into tiles
_TILE_PX = 16
_SLACK_PX = 3  # the tracker allows for a shift as small as this
_DETAIL_LEVELS = 1.5  # of 255; with a smaller spread, a tile shows only grain
_MATCH = 0.6  # a correlation
_ROUNDNESS = 0.15  # of a tile's gradients; under this it holds only lines, which look the same when they slide
_ENOUGH_TILES = 4
_ANCHORED_SHARE = 0.3
_CHANGED_SHARE = 0.35  # less than half, since a tray's walls and a table's grain still match after they slide
_ALIGNING_BLUR_PX = 21
_ALIGNING_STEPS = 30
_DIE_RADIUS_SIZES = 0.9
_SAME_PLACE_SIZES = 0.25
_THROW_SECONDS = 0.55  # the least from a throw's first motion to its reading, of which 0.22 s is stillness


@dataclass(frozen=True, eq=False)
class _Rest:
    grey: Picture
    thumbnail: Thumbnail
    dice: list[Spot]


@dataclass
class _Tiles:
    """Counts of the background's tiles.

    Some of the `matched` are `anchored`: they could not have slid. Some of the `blank` are now `filled` with detail.
    """

    matched: int = 0
    anchored: int = 0
    changed: int = 0
    blank: int = 0
    filled: int = 0

    @property
    def show_no_move(self) -> bool:
        return self.anchored >= max(_ENOUGH_TILES, _ANCHORED_SHARE * (self.anchored + self.changed))

    @property
    def show_a_move(self) -> bool:
        return self.changed >= max(_ENOUGH_TILES, _CHANGED_SHARE * (self.matched + self.changed))


class MoveDetector:
    """Call `has_moved` with each frame and its events. On True, drop them and restart this and the tracker."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._thumbnailer = Thumbnailer(shape)
        self._scale = math.sqrt(_PIXELS / (shape[0] * shape[1]))
        self._rest: _Rest | None = None
        self._busy_since: float | None = None
        self._hand_seen = False

    def has_moved(self, picture: Picture, seconds: float, events: Sequence[TrayEvent]) -> bool:
        if events and self._busy_since is None:
            self._busy_since = seconds
        if self._busy_since is None:
            return False
        if self._rest and not self._hand_seen:
            bulks = self._thumbnailer.bulks(self._thumbnailer.thumbnail(picture), self._rest.thumbnail)
            self._hand_seen = any(map(self._thumbnailer.is_arm, bulks))
        if not any(isinstance(event, Covered | Lifted | Arrived | Settled) for event in events):
            return False

        grey = self._grey(picture)
        dice = _dice_in(events)
        at_rest = isinstance(events[-1], Settled)
        if self._rest:
            is_sudden = seconds - self._busy_since < _THROW_SECONDS
            has_moved = self._differs(self._rest, grey, dice, at_rest=at_rest, is_sudden=is_sudden)
        else:  # it has never been at rest, so nothing says that any dice are new
            has_moved = not at_rest or any(isinstance(event, Arrived) for event in events)
        if at_rest:
            self._rest = _Rest(grey, self._thumbnailer.thumbnail(picture), dice)
            self._busy_since = None
            self._hand_seen = False
        return has_moved

    def _grey(self, picture: Picture) -> Picture:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        return cv2.resize(grey, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA).astype(np.float32)

    def _differs(self, rest: _Rest, grey: Picture, dice: list[Spot], *, at_rest: bool, is_sudden: bool) -> bool:
        """The background decides if it can. On plain cloth the dice do."""
        under_dice = self._under(rest.dice + dice, grey.shape)
        tiles = _tiles(rest.grey, grey, under_dice)
        # After a small turn, the tiles near its centre still match. No alignment brings back what a hand covers.
        aligned = _aligned(grey, rest.grey) if tiles.changed >= _ENOUGH_TILES else None
        if aligned is not None and _tiles(rest.grey, aligned, under_dice).changed < tiles.changed / 2:
            return True
        stayed = [spot for spot in rest.dice if any(spot.sizes_from(other) < _SAME_PLACE_SIZES for other in dice)]
        if len(stayed) > 1 or tiles.show_no_move:
            return False
        if tiles.show_a_move:
            return True
        if not at_rest:
            return False
        if tiles.filled > tiles.blank / 2:
            return True
        if stayed:
            return False
        if dice and is_sudden:
            return True
        return bool(rest.dice) and not self._hand_seen  # only a hand can have taken them all

    def _under(self, dice: Sequence[Spot], shape: tuple[int, ...]) -> Picture:
        mask = np.zeros(shape, np.uint8)
        for spot in dice:
            middle = round(spot.x * self._scale), round(spot.y * self._scale)
            radius = round(spot.size * _DIE_RADIUS_SIZES * self._scale)
            cv2.circle(mask, middle, radius + _SLACK_PX, [1], cv2.FILLED)
        return mask


def _dice_in(events: Sequence[TrayEvent]) -> list[Spot]:
    for event in reversed(events):
        if isinstance(event, Settled):
            return [Spot.of(die.box) for die in event.dice]
        if isinstance(event, Arrived):
            return [Spot.of(die.box) for die in event.dice + event.old]
    return []


def _tiles(before: Picture, now: Picture, under_dice: Picture) -> _Tiles:
    before = _detail(before)
    now = _detail(now)
    tiles = _Tiles()
    reach = _TILE_PX + _SLACK_PX
    tops, lefts = (range(_SLACK_PX, side - reach + 1, _TILE_PX) for side in before.shape)
    for top, left in itertools.product(tops, lefts):
        place = np.s_[top : top + _TILE_PX, left : left + _TILE_PX]
        if under_dice[place].any():
            continue
        tile = before[place]
        if tile.std() < _DETAIL_LEVELS:
            tiles.blank += 1
            tiles.filled += bool(now[place].std() > 2 * _DETAIL_LEVELS)
            continue
        around = now[top - _SLACK_PX : top + reach, left - _SLACK_PX : left + reach]
        _, match, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, tile, cv2.TM_CCOEFF_NORMED))
        if match > _MATCH:
            tiles.matched += 1
            tiles.anchored += _is_anchored(tile, around[y : y + _TILE_PX, x : x + _TILE_PX])
        else:
            tiles.changed += 1
    return tiles


def _detail(grey: Picture) -> Picture:
    return cv2.subtract(cv2.GaussianBlur(grey, (0, 0), 0.8), cv2.GaussianBlur(grey, (0, 0), 4))


def _aligned(grey: Picture, before: Picture) -> Picture | None:
    """The picture, shifted and turned to lie over the earlier one, or None if the two are nothing alike."""
    no_move = np.eye(2, 3, dtype=np.float32)
    steps = cv2.TERM_CRITERIA_COUNT, _ALIGNING_STEPS, 0
    everywhere = np.ones(grey.shape, np.uint8)
    try:
        _, move = cv2.findTransformECC(before, grey, no_move, cv2.MOTION_AFFINE, steps, everywhere, _ALIGNING_BLUR_PX)
    except cv2.error:
        return None
    return cv2.warpAffine(grey, move, grey.shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _is_anchored(tile: Picture, match: Picture) -> bool:
    """Whether a tile has detail along its lines as well as across them, and that detail matches too."""
    gradients = np.reshape(np.gradient(tile), (2, -1))
    (least, most), directions = np.linalg.eigh(gradients @ gradients.T)
    along = directions[:, 0]
    before = along @ gradients
    now = along @ np.reshape(np.gradient(match), (2, -1))
    return bool(least > _ROUNDNESS * most and before @ now > _MATCH * np.linalg.norm(before) * np.linalg.norm(now))
