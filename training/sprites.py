"""Sprites as pictures: the virtual tray's shipped dice, and any others for benchmarks."""

from pathlib import Path

import cv2
import numpy as np
import torch

from training.assets import Assets
from training.render import Engraving, Sprites, portrait
from vision import Picture
from vision.contract import D10, NUMERALS, OTHER, PIPS

# File name: the shape, and the seed that names the die. The runes are never trained on.
_SHIPPED = {
    "d6-blue": ("pips", 23),
    "d6-ivory": ("pips", 21),
    "d6-mint": ("d6", 14),
    "d10-bone": ("d10", 70),
    "d10-plum": ("d10", 49),
    "d10-sea": ("d10", 14),
    "runes-sky": ("d6", 1),
    "cocked-ivory": ("pips", 21),
    "d8-flame": ("d8", 5),
}
_TILT_DEGREES, _COCKED_DEGREES = 6, 44


def as_picture(sprite: Sprites) -> Picture:
    """The first sprite in blue, green, red and alpha, not premultiplied."""
    rgb, alpha = sprite.rgba[0].split(3)
    rgba = torch.cat([(rgb / alpha.clamp(min=1e-3)).flip(0), alpha]).clamp(0, 1)
    return np.ascontiguousarray((rgba.permute(1, 2, 0) * 255).round().byte().numpy())


def value_of(sprite: Sprites) -> int:
    label = int(sprite.label[0])
    return label - max(first for first in (OTHER, PIPS, NUMERALS, D10) if first <= label) + 1


def strip(name: str, seed: int, engraving: Engraving, *, cocked: bool) -> Picture:
    """One die's faces side by side, from 1 up; a die of emblems keeps their own order."""
    faces, tilt = [], _COCKED_DEGREES if cocked else _TILT_DEGREES
    for top in range(10 if name == "d10" else 6):
        torch.manual_seed(seed + 1)  # the same light on every face
        faces.append(portrait(name, engraving, seed=seed, top=top, tilt=tilt, on_edge=cocked))
    return np.hstack([as_picture(face) for face in sorted(faces, key=value_of)])


def draw_shipped(assets: Assets, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for file, (name, seed) in _SHIPPED.items():
        engraving = Engraving(assets.numbers, assets.runes, all_emblems="runes" in file, some_emblems=0, wild=0)
        faces = strip(name, seed, engraving, cocked="cocked" in file)
        cv2.imwrite(str(out / f"{file}.webp"), faces, [cv2.IMWRITE_WEBP_QUALITY, 92])
