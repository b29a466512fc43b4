"""Find the dice in a picture and read them."""

import statistics
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from vision.contract import NOTHING
from vision.dice import Die, Doubt, Spot
from vision.memory import Face, Memory
from vision.networks import SHIPPED, FaceNetwork, Finder, Look
from vision.pictures import Picture, checked, crop_of, patch_at
from vision.teaching import TaughtSet
from vision.tray import Tray
from vision.verdict import confidences, is_a_die, sure_above, verdict

MOST_SPOTS = 200  # in one picture

_FIRST_PIXELS = 384 * 288  # that the finder sees at first
_MOST_PIXELS = 1152 * 864
_STILL_ZOOM, _CAMERA_ZOOM = 2.0, 1.4  # of a second look; a camera's comes at every empty tray, so it is thriftier
_CLOSE_UP_SIDE = 160  # px
_CLOSE_UP_SHARE = 0.25  # of the picture's long side
_CLOSE_UP_CONFIDENCE = 0.6
_PLAIN_HEAT = 0.6
_SMALL_PX, _EASY_PX = 26, 32  # to the finder: dice under the first get a second look at the second
_HOT = 0.4
_SAME_DIE_SIZES = 0.5
_FAINT_HEAT, _LIKE_SIZES = 0.25, 1.7

# Each further look at a die: degrees, zoom, and the confidence that ends the vote once it is in.
_BALLOT = (
    (0, 1.0, 0.985),
    (135, 1.0, 0.96),
    (270, 1.08, 0.95),
    (45, 0.93, 0.92),
    (180, 0.93, 0.92),
    (315, 1.08, 0.92),
    (90, 1.0, 0.92),
    (225, 1.0, 0),
)
_PLAINLY_NOTHING = 0.8

View = tuple[Picture, Spot]


class Reader:
    """Reads pipped d6, numbered d6 and d10. Use each reader from one thread at a time.

    With a `tray`, it looks only there and ignores what the empty tray shows. `taught` sets add faces of their own.
    """

    def __init__(self, *, tray: Tray | None = None, taught: Iterable[TaughtSet] = (), models: Path = SHIPPED) -> None:
        self.tray = tray
        self._finder, self._faces = Finder(models), FaceNetwork(models)
        self._memory = Memory(self._faces)
        for each in taught:
            self._memory.learn(each)

    def read(self, picture: Picture) -> tuple[Die, ...]:
        """Every die in a still picture (BGR bytes), from left to right."""
        spots = self._spots(checked(picture), _STILL_ZOOM)
        dice = self._dice_at(picture, spots)
        if not self.tray and not _any_is_plain(dice, spots):
            dice = self._close_up(picture) or dice
        return tuple(sorted(dice, key=lambda die: die.box))

    def learn(self, taught: TaughtSet) -> None:
        """Take up a taught set, in place of any of the same name."""
        self._memory.learn(taught)

    def look_alikes(self, name: str) -> list[tuple[Face, Face]]:
        """The pairs of faces, each a kind and a value, that it mistakes for each other in a set that it knows."""
        return self._memory.look_alikes(name)

    def _spots(self, picture: Picture, zoom: float = _CAMERA_ZOOM) -> list[Spot]:
        """Where dice may be, hottest first."""
        if not self.tray:
            return self._search(picture, zoom)[:MOST_SPOTS]
        find = partial(self._finder.spots, scale=1) if self.tray.die_size else partial(self._search, zoom=zoom)
        return self.tray.spots(picture, lambda floor: find(floor)[:MOST_SPOTS])

    def _search(self, picture: Picture, zoom: float) -> list[Spot]:
        """One quick look, then a closer one if the dice are small or none was found."""
        scale, closest = _scale(picture, _FIRST_PIXELS), _scale(picture, _MOST_PIXELS)
        spots = self._finder.spots(picture, scale)
        if not any(spot.heat > _HOT for spot in spots) and scale < 1:
            scale = min(zoom * scale, 1)
            spots = sorted(spots + self._finder.spots(picture, scale), key=lambda spot: -spot.heat)
        sizes = [spot.size for spot in spots if spot.heat > _HOT]
        if sizes and (usual := statistics.median_low(sizes)) * scale < _SMALL_PX:
            return self._finder.spots(picture, min(_EASY_PX / usual, closest))
        return spots

    def _close_up(self, picture: Picture) -> list[Die]:
        """A die that fills the picture. A whole tray can pass for one, so a camera's frames never come here."""
        side = max(picture.shape)
        large = [
            spot for spot in self._finder.spots(picture, _CLOSE_UP_SIDE / side) if spot.size > _CLOSE_UP_SHARE * side
        ]
        return [die for die in self._dice_at(picture, large) if die.confidence > _CLOSE_UP_CONFIDENCE]

    def _dice_at(self, picture: Picture, spots: Iterable[Spot]) -> list[Die]:
        dice: list[Die] = []
        for spot in spots:
            if is_free(spot, dice) and not _is_stray(spot, dice) and (die := self._judge([(picture, spot)])):
                dice.append(die)
        return dice

    def _vote(self, views: Sequence[View]) -> Look:
        """Go round the views, turning the die, for as long as it is in doubt."""
        patches: list[Picture] = []
        looks = []
        for turn, (degrees, zoom, enough) in enumerate(_BALLOT):
            if turn < len(views):
                patches.append(patch_at(*views[turn]))
            looks.append(self._faces.look(crop_of(patches[turn % len(views)], degrees, zoom)))
            look = Look.vote(looks)
            chances = confidences(look, new=self.tray is not None)
            if chances.max() > max(enough, sure_above(chances)) or look.chances[NOTHING] > _PLAINLY_NOTHING:
                break
        return look

    def _judge(self, views: Sequence[View]) -> Die | None:
        """What lies at one spot, seen in one or more frames. The first view places it."""
        (picture, spot), look = views[0], self._vote(views)
        if not is_a_die(look, spot, new=self.tray is not None):
            return None
        die = verdict(look, spot, picture.shape, overhead=self.tray is not None)
        return self._memory.recalled(die, look, patch_at(picture, spot)) if self._memory else die


def is_free(spot: Spot, dice: Iterable[Die]) -> bool:
    """Whether no die already accounts for the spot."""
    return all(spot.sizes_from(Spot.of(die.box)) >= _SAME_DIE_SIZES for die in dice)


def _is_stray(spot: Spot, dice: Iterable[Die]) -> bool:
    """A faint spot that is nothing like the size of any sure die is not worth a look."""
    ratios = [spot.size / die.box.width for die in dice if die.sure]
    return bool(ratios) and spot.heat < _FAINT_HEAT and not any(1 / _LIKE_SIZES < each < _LIKE_SIZES for each in ratios)


def _any_is_plain(dice: Sequence[Die], spots: Iterable[Spot]) -> bool:
    """Whether any is plainly a die, legible or not, rather than a mark on a larger one."""
    large = [die for die in dice if die.doubt != Doubt.SMALL]
    return any(die.sure for die in dice) or any(spot.heat > _PLAIN_HEAT and not is_free(spot, large) for spot in spots)


def _scale(picture: Picture, pixels: int) -> float:
    """The scale that leaves about so many pixels. A long strip counts as if it were no thinner than 1 to 4."""
    short, long = sorted(picture.shape[:2])
    return float((pixels / (long * max(short, long / 4))) ** 0.5)
