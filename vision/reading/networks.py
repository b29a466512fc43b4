"""The three 8-bit networks, run by LiteRT on one thread. None may be shared between threads."""

import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from vision.dice import Spot
from vision.pictures import Picture, resized
from vision.reading import contract

SHIPPED = Path(__file__).parent.parent / "models"
_WORTH_A_LOOK = 0.15  # heat
_DOWN, _RIGHT = np.mgrid[-1:2, -1:2].reshape(2, -1)  # from a cell, to itself and to each of its neighbours
_STDERR = 2

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


def sigmoid(logit: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logit / 2))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


@functools.cache
def _start_quietly() -> None:
    """LiteRT greets a process on its standard error when the first model is made ready, and has no switch for that."""
    first = Interpreter(model_content=(SHIPPED / "finder.tflite").read_bytes())
    stderr = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        first.allocate_tensors()
    finally:
        os.dup2(stderr, _STDERR)
        os.close(stderr)


class _Model:
    def __init__(self, file: Path) -> None:
        _start_quietly()
        self._interpreter = Interpreter(model_content=file.read_bytes(), num_threads=1)
        (picture,) = self._interpreter.get_input_details()
        self._input = picture["index"]
        self._step, self._zero = picture["quantization"]
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]
        self._shape: tuple[int, ...] = ()

    def run(self, pictures: Sequence[Picture]) -> list[Floats]:
        """Each output, as [pictures, rows, columns, channels]. LiteRT is no quicker for taking them in one call."""
        if pictures[0].shape != self._shape:
            self._shape = pictures[0].shape
            self._interpreter.resize_tensor_input(self._input, [1, *self._shape])
            self._interpreter.allocate_tensors()
        results = []
        for picture in pictures:
            self._interpreter.set_tensor(self._input, self._standardised(picture)[None])
            self._interpreter.invoke()
            results.append([self._interpreter.get_tensor(output) for output in self._outputs])
        return [np.concatenate(output) for output in zip(*results, strict=True)]

    def _standardised(self, picture: Picture) -> Picture:
        mean, spread = (each.item() for each in cv2.meanStdDev(picture.reshape(len(picture), -1)))
        gain = 1 / (spread + 255 * contract.SPREAD_FLOOR) / self._step
        return cv2.addWeighted(picture, gain, picture, 0, self._zero - mean * gain, dtype=cv2.CV_8S)


class Finder:
    """Finds dice of about 14 to 180 px, once the picture is scaled."""

    def __init__(self, models: Path) -> None:
        self._model = _Model(models / "finder.tflite")

    def spots(self, picture: Picture, scale: float) -> list[Spot]:
        """In the picture's own pixels."""
        height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
        padding = 0, -height % contract.FINDER_BLOCK, 0, -width % contract.FINDER_BLOCK
        small = cv2.copyMakeBorder(resized(picture, width, height), *padding, cv2.BORDER_REPLICATE)
        ((cells,),) = self._model.run([small])
        bands = cells.reshape(*cells.shape[:2], len(contract.SIZE_BANDS), 4)
        heat = sigmoid(bands[..., 0])
        rows, columns, band = np.nonzero((heat > _WORTH_A_LOOK) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
        right, down, log_size = _pooled_boxes(bands, heat, rows, columns, band).T
        found = np.column_stack(
            [
                (columns + 0.5 + right) * contract.STRIDE * picture.shape[1] / width,
                (rows + 0.5 + down) * contract.STRIDE * picture.shape[0] / height,
                np.exp(log_size) * contract.USUAL_CELLS * contract.STRIDE / scale,
                heat[rows, columns, band],
            ]
        )
        spots = (Spot(*each) for each in found.tolist())
        return [spot for spot in spots if 0 <= spot.x < picture.shape[1] and 0 <= spot.y < picture.shape[0]]


def _pooled_boxes(bands: Floats, heat: Floats, rows: Indices, columns: Indices, band: Indices) -> Floats:
    """For each peak, the mean of the boxes around it, by their heat. Noise decides which cell is the peak."""
    near_rows = (rows[:, None] + _DOWN).clip(0, heat.shape[0] - 1)
    near_columns = (columns[:, None] + _RIGHT).clip(0, heat.shape[1] - 1)
    near = near_rows, near_columns, band[:, None]
    boxes = bands[near][..., 1:]
    boxes[..., 0] += near_columns - columns[:, None]
    boxes[..., 1] += near_rows - rows[:, None]
    weights = heat[near][..., None] ** 2
    return np.asarray((boxes * weights).sum(1) / weights.sum(1))


class ShapeLooks(NamedTuple):
    """What the shape network makes of some crops. Each part has a row for each crop."""

    shapes: Floats  # the chance of each
    hidden: Floats  # the chance of it
    cells: Floats  # [crops, cells, channels], as the network gives them


class ShapeNetwork:
    def __init__(self, models: Path) -> None:
        self._model = _Model(models / "shapes.tflite")

    def look(self, crops: Sequence[Picture]) -> ShapeLooks:
        whole, cells = self._model.run(crops)
        whole = whole.reshape(len(crops), -1)
        cells = cells.reshape(len(crops), contract.CELLS**2, -1)
        return ShapeLooks(softmax(whole[:, :-1]), sigmoid(whole[:, -1]), cells)


@dataclass(frozen=True)
class FaceLook:
    """What the face network makes of a window. All but the features are chances."""

    glyphs: Floats
    shapes: Floats
    hidden: float
    glare: float
    features: Floats

    @classmethod
    def vote(cls, looks: Sequence[Self]) -> Self:
        if len(looks) == 1:
            return looks[0]
        totals: list[Any] = [sum(part) for part in zip(*(vars(look).values() for look in looks), strict=True)]
        return cls(*(total / len(looks) for total in totals))


class FaceNetwork:
    def __init__(self, models: Path) -> None:
        self._model = _Model(models / "faces.tflite")

    def look(self, windows: Sequence[Picture]) -> list[FaceLook]:
        if not windows:
            return []
        outputs = np.concatenate(self._model.run(windows), 3).reshape(len(windows), -1)
        parts = (
            softmax(outputs[:, : len(contract.GLYPHS)]),
            softmax(outputs[:, contract.WINDOW_SHAPES]),
            sigmoid(outputs[:, contract.HIDDEN]).tolist(),
            sigmoid(outputs[:, contract.GLARE]).tolist(),
            outputs[:, contract.FEATURES :],
        )
        return [FaceLook(*look) for look in zip(*parts, strict=True)]


class Networks:
    def __init__(self, models: Path) -> None:
        self.finder = Finder(models)
        self.shapes = ShapeNetwork(models)
        self.faces = FaceNetwork(models)
