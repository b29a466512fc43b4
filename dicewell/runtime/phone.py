"""A phone as the camera: its page sends frames, and they go through the tracker as any camera's do."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from dicewell.reading.camera_moves import MoveDetector
from dicewell.runtime.camera import CameraWorker
from dicewell.table import View
from rules.errors import DicewellError
from vision import CameraError, Picture

SILENT_SECONDS = 3.0  # after which a phone is gone
_WAIT_SECONDS = 0.2
_MOST_WAITING = 6  # frames; after a stall they come in a burst, and it takes several to show that dice are still


class AnotherPhoneError(DicewellError):
    pass


@dataclass(frozen=True, eq=False)
class PhoneFrame:
    """`phone` names the sending page, and `seconds` is on its clock. It raises `view` when it feels itself move.

    `up` is the way to the ceiling: to the right of the picture, down it, and towards the camera.
    """

    picture: Picture
    phone: str
    view: int
    seconds: float
    up: tuple[float, float, float] | None = None


class PhoneFeed:
    """Frames on their way from the web's thread to the camera's. None is kept once it has been looked at."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.moves = 0  # that only the picture showed
        self._clock = clock
        self._changed = threading.Condition()
        self._frames: deque[PhoneFrame] = deque(maxlen=_MOST_WAITING)
        self._phone = ""
        self._seconds = -math.inf
        self._heard_at = -math.inf

    @property
    def is_silent(self) -> bool:
        return self._clock() - self._heard_at > SILENT_SECONDS

    def put(self, frame: PhoneFrame, *, take_over: bool = False) -> None:
        """A frame that was overtaken on its way is dropped."""
        with self._changed:
            if frame.phone != self._phone and not (take_over or self.is_silent):
                raise AnotherPhoneError("Another phone is now the camera.")
            if frame.phone != self._phone or self.is_silent:
                self._frames.clear()
                self._phone = frame.phone
                self._seconds = -math.inf
            self._heard_at = self._clock()
            if frame.seconds > self._seconds:
                self._seconds = frame.seconds
                self._frames.append(frame)
                self._changed.notify_all()

    def take(self, patience: float) -> PhoneFrame | None:
        with self._changed:
            return self._frames.popleft() if self._changed.wait_for(lambda: self._frames, patience) else None


class PhoneConnection:
    """Whenever the phone has moved or has been away, the dice in view are taken to be old ones."""

    def __init__(self, camera: CameraWorker, feed: PhoneFeed) -> None:
        if feed.is_silent:
            raise CameraError("no phone is sending pictures: scan the code on the GM's Camera tab")
        self._camera = camera
        self._feed = feed
        self._view: tuple[object, ...] = ()
        self._seconds = 0.0

    def work(self, view: View, now: float) -> float:
        frame = self._feed.take(_WAIT_SECONDS)
        if not frame:
            if self._feed.is_silent:
                raise CameraError("the phone has stopped sending pictures: wake it, and show its camera page")
            return 0
        seen_from = frame.phone, frame.view, frame.picture.shape
        if seen_from != self._view or frame.seconds - self._seconds > SILENT_SECONDS:
            self._start_afresh(frame)
        self._view = seen_from
        self._seconds = frame.seconds
        if not self._camera.see(self, frame.picture, frame.seconds, self._moves.has_moved):
            self._feed.moves += 1
            self._start_afresh(frame)
        return 0

    def _start_afresh(self, frame: PhoneFrame) -> None:
        self._moves = MoveDetector(frame.picture.shape)
        self._camera.watch_from_a_new_place(self, frame.up)

    def close(self) -> None:
        self._camera.lose(self)
