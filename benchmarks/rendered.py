"""Trays of rendered dice that no network has seen. Needs the training extra and its assets."""

import math
import random
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from benchmarks.scoring import Label
from dicewell.simulator.drawing import FLOOR, HEIGHT, WIDTH, Piece, empty_tray, lay
from training.assets import Assets
from vision import Picture, Tray
from vision.dice import Spot

MOST_TILT_DEGREES = 20  # as the camera is to be mounted
GLARE_CHANCE = 0.05
FRAME_RATE = 15
_TOUCHING_SIZES = 1.0


def tilt() -> float:
    """Most of a tray is far from its middle."""
    return MOST_TILT_DEGREES * math.sqrt(random.random())


class Rig:
    """A tray under a fixed camera: felt of any colour or, one time in four, a printed liner. It is set up."""

    def __init__(self, assets: Assets) -> None:
        left, top, right, bottom = FLOOR
        self.die_size, self._blur = random.uniform(44, 72), random.uniform(0.5, 1.1)
        self._ground = empty_tray()
        floor = self._ground[top:bottom, left:right]
        if random.random() < 0.25:
            print_ = assets.grounds[random.randrange(len(assets.grounds))].permute(1, 2, 0).numpy()
            floor[:] = cv2.resize(np.ascontiguousarray(print_), floor.shape[1::-1], interpolation=cv2.INTER_CUBIC)
        else:
            shading = floor[..., 1:2] / floor[..., 1].mean()
            floor[:] = (shading * [random.uniform(20, 220) for _ in range(3)]).clip(0, 255)
        grain = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(1, 4), (HEIGHT + 99, WIDTH, 3))
        self._grain = (grain + 10).clip(0, 255).astype(np.uint8)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self._bare = self._scene([])
        self.tray = Tray(self._filmed(self._bare), Tray.set_up(self._bare, corners).outline, self.die_size)

    def scatter(self, sprites: Sequence[Picture]) -> list[Piece]:
        """Anywhere on the floor. One die in four lies against the one before."""
        left, top, right, bottom = FLOOR
        pieces: list[Piece] = []
        while len(pieces) < len(sprites):
            size = self.die_size * random.uniform(0.9, 1.1)
            x, y = random.uniform(left, right), random.uniform(top, bottom)
            if pieces and random.random() < 0.25:
                way, apart = random.uniform(0, math.tau), 1.05 * _TOUCHING_SIZES * size
                x, y = pieces[-1].x + apart * math.cos(way), pieces[-1].y + apart * math.sin(way)
            inside = min(x - left, right - x, y - top, bottom - y) > size / 2
            if inside and all(math.hypot(x - each.x, y - each.y) > _TOUCHING_SIZES * size for each in pieces):
                pieces.append(Piece(sprites[len(pieces)], x, y, random.uniform(0, 360), size))
        return pieces

    def _scene(self, pieces: Sequence[Piece]) -> Picture:
        scene = self._ground.copy()
        for piece in pieces:
            lay(scene, piece)
        return cv2.GaussianBlur(scene, (5, 5), self._blur)

    def _filmed(self, scene: Picture) -> Picture:
        row = random.randrange(99)
        return cv2.addWeighted(scene, 1, self._grain[row : row + HEIGHT], 1, -10)

    def still(self, pieces: Sequence[Piece]) -> Picture:
        return self._filmed(self._scene(pieces))

    def throw(self, pieces: Sequence[Piece]) -> Iterator[Picture]:
        """The empty tray, the dice on their way, and the dice at rest."""
        yield from (self._filmed(self._bare) for _ in range(5))
        yield self.still([Piece(each.sprite, each.x / 2, each.y, each.degrees + 40, each.size) for each in pieces])
        rest = self._scene(pieces)
        yield from (self._filmed(rest) for _ in range(6))


def label(piece: Piece, kind: str, value: int) -> Label:
    return Label(kind, value, Spot(piece.x, piece.y, piece.size).box)
