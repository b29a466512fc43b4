"""How alike the marks on two top faces are, however each die is turned, lit and placed."""

from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.networks import Floats
from vision.pictures import PATCH, Picture

_SIDE = 25  # px across a mark
_ZOOM = 0.67  # from a patch's pixels to a mark's
_ZOOMS = (0.91, 1.0, 1.1)  # for the finder's errors of size
_REACH_PX = 6  # for its errors of place, and the shift of a tilted top face
_TURNS = range(0, 360, 10)
_STROKE_PX, _SHADING_PX = 0.6, 1.8  # blurs; what lies between them is kept

_RADII = np.hypot(*np.indices((_SIDE, _SIDE)) - _SIDE // 2)
_DISC = _RADII <= _SIDE / 2
_WEIGHTS = np.exp(-((_RADII[_DISC] / (0.6 * _SIDE)) ** 2) * 2).astype(np.float32)


def _strokes(patch: Picture, zoom: float) -> Floats:
    grey, side = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32), 2 * round(PATCH * zoom / 2) + 1
    small = cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), _STROKE_PX) - cv2.GaussianBlur(small, (0, 0), _SHADING_PX))


def _unit_rows(squares: Floats) -> Floats:
    rows = squares[..., _DISC].reshape(-1, len(_WEIGHTS)) * _WEIGHTS
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def mark_of(patch: Picture) -> Floats:
    """The middle of a die at every turn, a row each."""
    strokes = _strokes(patch, _ZOOM)
    middle, turned = len(strokes) // 2, []
    for degrees in _TURNS:
        turn = cv2.getRotationMatrix2D((middle, middle), degrees, 1)
        turn[:, 2] -= middle - _SIDE // 2
        turned.append(cv2.warpAffine(strokes, turn, (_SIDE, _SIDE)))
    return _unit_rows(np.stack(turned))


class Marks:
    """Every place and size at which a die may show its mark. Nothing is worked out until it is needed."""

    def __init__(self, patch: Picture) -> None:
        self._patch = patch

    @cached_property
    def _rows(self) -> Floats:
        windows = []
        for zoom in _ZOOMS:
            strokes = _strokes(self._patch, _ZOOM * zoom)
            margin = (len(strokes) - _SIDE) // 2 - _REACH_PX
            windows.append(sliding_window_view(strokes[margin:-margin, margin:-margin], (_SIDE, _SIDE)))
        return _unit_rows(np.stack(windows))

    def likeness(self, mark: Floats) -> float:
        """The best correlation with a `mark_of` another die; at most 1."""
        return float((self._rows @ mark.T).max())
