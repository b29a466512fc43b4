"""A spot that may be a die, with all that the networks have seen of it. Many candidates are looked at together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from vision.dice import Spot
from vision.pictures import Picture, turned, warped
from vision.reading.contract import BLANK, CROP, CROP_EXTENT, GLYPHS, SHAPES
from vision.reading.marks import Mark, Side, gathered, placed, sides_of
from vision.reading.networks import FaceLook, FaceNetwork, Floats, ShapeNetwork

_TURNS = ((0, 1.0), (135, 1.0), (270, 1.07), (45, 0.94), (200, 1.0))  # degrees and zoom, for each look
MOST_LOOKS = len(_TURNS)

_SAME_MARK_SPANS = 0.5
_PRESENCE_WEIGHT = 0.1  # against a cosine
_USUAL_SPAN_SIZES = 0.4


class Candidate:
    """Each look is at the next of `views`, turned another way. The first view places the die."""

    def __init__(self, picture: Picture, spot: Spot) -> None:
        self.picture = picture
        self.spot = spot
        self.views = [(picture, spot)]
        self.shapes: Floats = np.zeros(len(SHAPES), np.float32)  # the chance of each, over all the looks
        self.hidden = 0.0  # the chance of it
        self.sides: list[Side] = []
        self.cells: list[Floats] = []  # of each look
        self.face_looks: list[tuple[Mark, FaceLook]] = []

    @property
    def looks(self) -> int:
        return len(self.cells)

    def close_looks(self, mark: Mark) -> list[FaceLook]:
        """What the face network has made of a mark so far."""
        return [look for seen, look in self.face_looks if mark.spans_from(seen) < _SAME_MARK_SPANS]

    def mark_towards(self, up: Floats) -> Mark:
        """The mark on the side that looks most nearly that way or, if none was seen, the middle of the die."""
        if side := max(self.sides, key=lambda side: side.up @ up + _PRESENCE_WEIGHT * side.presence, default=None):
            return side.marks[0]
        blank = np.eye(len(GLYPHS), dtype=np.float32)[BLANK]
        return Mark(self.spot.x, self.spot.y, up, up, _USUAL_SPAN_SIZES * self.spot.size, blank, 0)


def crop_at(picture: Picture, spot: Spot, degrees: float = 0, zoom: float = 1) -> Picture:
    """What the shape network sees of a spot."""
    return warped(picture, spot.x, spot.y, turned(spot.size * CROP_EXTENT / 2 / zoom, degrees), CROP)


def look_from_afar(network: ShapeNetwork, candidates: Sequence[Candidate]) -> None:
    """Take one more look at the whole of each. They must all have had the same looks before."""
    earlier = candidates[0].looks
    degrees, zoom = _TURNS[earlier]
    seen = network.look([crop_at(*each.views[earlier % len(each.views)], degrees, zoom) for each in candidates])
    cells = placed(seen.cells, [each.spot for each in candidates], degrees, zoom)
    for each, shapes, hidden, own_cells in zip(candidates, seen.shapes, seen.hidden.tolist(), cells, strict=True):
        each.cells.append(own_cells)
        each.shapes = (each.shapes * earlier + shapes) / each.looks
        each.hidden = (each.hidden * earlier + hidden) / each.looks
    looks = [np.array(look) for look in zip(*(each.cells for each in candidates), strict=True)]
    for each, marks in zip(candidates, gathered(looks), strict=True):
        each.sides = sides_of(marks, of_corners=SHAPES[each.shapes.argmax()] == "d4")


def look_closely(network: FaceNetwork, marks: Iterable[tuple[Candidate, Mark]]) -> None:
    """Bring each mark up to as many close looks as the whole of its die has had."""
    owners = []
    windows = []
    for candidate, mark in marks:
        for turn in range(len(candidate.close_looks(mark)), candidate.looks):
            picture, spot = candidate.views[turn % len(candidate.views)]
            degrees, zoom = _TURNS[turn]
            there = replace(mark, x=mark.x + spot.x - candidate.spot.x, y=mark.y + spot.y - candidate.spot.y)
            windows.append(there.square_on(picture, degrees, 1 / zoom))
            owners.append((candidate, mark))
    for (candidate, mark), look in zip(owners, network.look(windows), strict=True):
        candidate.face_looks.append((mark, look))


def close_look(network: FaceNetwork, candidate: Candidate, mark: Mark) -> FaceLook:
    """The face network's vote on one mark."""
    look_closely(network, [(candidate, mark)])
    return FaceLook.vote(candidate.close_looks(mark))
