"""Sets of labelled photos of real dice. A quarter of each set is held back from the networks, for the calibrator."""

import json
import statistics
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

from vision import ALL_KINDS, Box, Picture, Reader
from vision.dice import Spot
from vision.reading.contract import BLANK, GLYPHS, SHAPES

_HELD_BACK_EVERY = 4
_SAME_DIE_SIZES = 0.4


@dataclass(frozen=True)
class RealDie:
    """`shape` and `glyph` index SHAPES and GLYPHS. The glyph is blank where the label gives no value."""

    spot: Spot
    shape: int
    glyph: int


@dataclass(frozen=True)
class Photo:
    """A picture in BGR, and every die in it."""

    picture: Picture
    dice: list[RealDie]


def _real_die(label: dict[str, Any], group: str, *, pips: bool) -> RealDie | None:
    """A die that is labelled `other` has its kind at the start of its photo's `group`, as in "d8-navy"."""
    kind = group.partition("-")[0] if label["kind"] == "other" else label["kind"]
    if kind not in SHAPES or "box" not in label:
        return None
    box = Box(*label["box"])
    spot = replace(Spot.of(box), size=(box.width * box.height) ** 0.5)
    value = label.get("value")
    if value is None:
        return RealDie(spot, SHAPES.index(kind), BLANK)
    text = f"{value} pips" if pips else {"d10": str(value % 10), "d100": f"{value:02}"}.get(kind, str(value))
    return RealDie(spot, SHAPES.index(kind), GLYPHS.index(text))


def labelled(folder: Path, *, held_back: bool) -> list[Photo]:
    """The photos of one part of a set, but for those that hold a die whose place or kind is not known."""
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    photos = []
    for index, line in enumerate(map(json.loads, lines)):
        if (index % _HELD_BACK_EVERY == 0) != held_back:
            continue
        dice = [_real_die(label, line.get("group", ""), pips="pips" in folder.name) for label in line["dice"]]
        picture = cv2.imread(str(folder / line["image"]))
        if picture is None:
            raise ValueError(f"{folder / line['image']} is not a picture")
        if dice and all(dice):
            photos.append(Photo(picture, [die for die in dice if die]))
    return photos


def with_true_spots(photos: list[Photo]) -> list[Photo]:
    """Each maker draws boxes in their own way, so a die takes the spot at which the shipped reader finds it.

    A die that the reader misses keeps its box, scaled as those that were found in this set had to be.
    """
    reader = Reader(kinds=ALL_KINDS)
    found: dict[int, Spot] = {}
    ratios = []
    for photo in photos:
        seen = [Spot.of(die.box) for die in reader.read(photo.picture)]
        for die in photo.dice:
            nearest = min(seen, key=die.spot.sizes_from, default=None)
            if nearest and nearest.sizes_from(die.spot) < _SAME_DIE_SIZES and nearest.size > die.spot.size / 2:
                found[id(die)] = nearest
                ratios.append(nearest.size / die.spot.size)
    ratio = statistics.median(ratios or [1])

    def corrected(die: RealDie) -> RealDie:
        return replace(die, spot=found.get(id(die), replace(die.spot, size=die.spot.size * ratio)))

    return [Photo(photo.picture, list(map(corrected, photo.dice))) for photo in photos]
