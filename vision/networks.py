"""The two shipped networks, run by `cv2.dnn`. Neither may be shared between threads."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import contract
from vision.dice import Spot
from vision.pictures import Picture, resized

SHIPPED = Path(__file__).parent / "models"
_WORTH_A_LOOK = 0.1  # heat

Floats = NDArray[np.float32]


def _run(net: cv2.dnn.Net, picture: Picture) -> Floats:
    means, spreads = cv2.meanStdDev(picture)
    mean, spread = float(np.mean(means)), float(np.sqrt(np.mean(np.square(spreads)) + np.var(means)))
    blob = np.stack(cv2.split(picture)[::-1])[None].astype(np.float32)
    blob -= mean
    blob *= 1 / (spread + 255 * contract.SPREAD_FLOOR)
    net.setInput(blob)
    return np.array(net.forward()[0], np.float32)


def _chance(logit: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logit / 2))


class Finder:
    """Finds dice of about 14 to 180 px, once the picture is scaled."""

    def __init__(self, models: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(models / "finder.onnx", np.uint8))

    def spots(self, picture: Picture, scale: float) -> list[Spot]:
        """Hottest first, in the picture's own pixels."""
        height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
        padding = 0, -height % contract.FINDER_BLOCK, 0, -width % contract.FINDER_BLOCK
        small = cv2.copyMakeBorder(resized(picture, width, height), *padding, cv2.BORDER_REPLICATE)
        logit, dx, dy, log_size = _run(self._net, small)
        heat = _chance(logit)
        across, down = contract.STRIDE * picture.shape[1] / width, contract.STRIDE * picture.shape[0] / height
        spots = [
            Spot(
                float((column + 0.5 + dx[row, column]) * across),
                float((row + 0.5 + dy[row, column]) * down),
                float(contract.USUAL_CELLS * np.exp(log_size[row, column]) * contract.STRIDE / scale),
                float(heat[row, column]),
            )
            for row, column in np.argwhere((heat > _WORTH_A_LOOK) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
        ]
        inside = (spot for spot in spots if 0 <= spot.x < picture.shape[1] and 0 <= spot.y < picture.shape[0])
        return sorted(inside, key=lambda spot: -spot.heat)


@dataclass(frozen=True)
class Look:
    """What the face network makes of a crop."""

    chances: Floats  # of each class
    tilt_degrees: float
    hidden: float  # the chance of it
    glare: float
    features: Floats

    @classmethod
    def vote(cls, looks: Sequence[Self]) -> Self:
        tilt, hidden, glare = np.mean([(look.tilt_degrees, look.hidden, look.glare) for look in looks], 0).tolist()
        chances, features = np.mean([look.chances for look in looks], 0), np.mean([look.features for look in looks], 0)
        return cls(chances, tilt, hidden, glare, features)


class FaceNetwork:
    def __init__(self, models: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(models / "faces.onnx", np.uint8))

    def look(self, crop: Picture) -> Look:
        output = _run(self._net, crop)
        logits = output[: contract.CLASSES]
        odds = np.exp(logits - logits.max())
        hidden, glare = _chance(output[[contract.HIDDEN, contract.GLARE]]).tolist()
        tilt = float(output[contract.TILT]) * contract.TILT_UNIT_DEGREES
        return Look(odds / odds.sum(), tilt, hidden, glare, output[contract.FEATURES :])
