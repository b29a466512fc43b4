"""One connection to a camera or a clip, which gives its frames to the worker."""

import time

import numpy as np

from dicewell.runtime.camera import CameraWorker
from dicewell.table import View
from vision import CameraError, Picture
from vision.cameras.sources import Frames

_FROZEN_SECONDS = 3.0


class CameraConnection:
    """A clip is played once, at its own pace, and then its last frame stays."""

    def __init__(self, camera: CameraWorker, frames: Frames, *, live: bool) -> None:
        self._camera = camera
        self._frames = frames
        self._live = live
        self._began: float | None = None
        self._sample: Picture = np.zeros(0)
        self._changed_at = 0.0
        self._watched = False

    def work(self, view: View, now: float) -> float:
        if not self._watched:  # and no sooner: a camera may open so late that another has taken its place
            self._watched = True
            self._camera.watch(self)
        frame = next(self._frames, None)
        if not frame:
            return 1
        picture, seconds = frame
        if self._live:
            self._refuse_frozen(picture, seconds)
        else:
            self._began = now if self._began is None else self._began
            time.sleep(min(max(0, self._began + seconds - now), 1))
        self._camera.see(self, picture, seconds)
        return 0

    def _refuse_frozen(self, picture: Picture, seconds: float) -> None:
        """An unplugged webcam may repeat its last frame. A working one never does: it has noise."""
        sample = picture[::23, ::23]
        if not np.array_equal(sample, self._sample):
            self._sample = sample
            self._changed_at = seconds
        elif seconds - self._changed_at > _FROZEN_SECONDS:
            raise CameraError("its picture is frozen")

    def close(self) -> None:
        self._camera.lose(self)
        self._frames.close()
