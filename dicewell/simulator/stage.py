"""The simulator's one thread: it feeds frames to the table at their own pace, and plays scripts between them."""

import logging
import queue
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing

from dicewell.errors import DicewellError
from dicewell.simulator.drawing import HEIGHT, WIDTH
from dicewell.simulator.script import Fix, Gesture, Play, Step, Throw, Wait
from dicewell.simulator.tray import FRAME_RATE, VirtualTray
from dicewell.table import Table
from vision import CameraError, Picture, TrayError, is_live, open_camera

_MOST_WAITING = 8  # scripts
_READING_SECONDS = 0.4  # that a step leaves the tray still, for the tracker to have its say


class Stage:
    """With no `camera`, the tray is virtual. If not `paced`, it runs as fast as it can on a clock of its own."""

    def __init__(self, table: Table, camera: str | None = None, *, seed: int | None = None, paced: bool = True) -> None:
        self.table, self.camera, self._paced = table, camera, paced
        self._tray, self._seconds = VirtualTray(seed), 0.0
        self._scripts: queue.Queue[tuple[list[Step], Future[None]]] = queue.Queue(_MOST_WAITING)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="stage", daemon=True)
        self._last_shown = time.monotonic()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(5)

    def submit(self, steps: list[Step]) -> Future[None]:
        if self.camera and not all(isinstance(step, Play | Fix) for step in steps):
            raise DicewellError("a real camera is in use, so only game and fix can be played")
        done: Future[None] = Future()
        try:
            self._scripts.put_nowait((steps, done))
        except queue.Full:
            raise DicewellError(f"{_MOST_WAITING} scripts are already waiting") from None
        return done

    def play(self, steps: list[Step]) -> None:
        """On the caller's thread."""
        if self.table.picture is None and not self.camera:
            self._film(self._tray.rest(_READING_SECONDS))
        for step in steps:
            match step:
                case Play(game):
                    self.table.play(game)
                case Fix(die, value):
                    self.table.fix(die - 1, value)
                case Wait(seconds):
                    self._film(self._tray.rest(seconds))
                case _:
                    self._film(self._acted(step))

    def _acted(self, step: Throw | Gesture) -> Iterator[Picture]:
        match step:
            case Throw(dice):
                yield from self._tray.sweep()
                yield from self._tray.throw(dice)
            case Gesture("sweep"):
                yield from self._tray.sweep()
            case Gesture("wave"):
                yield from self._tray.reach(WIDTH * 0.6, HEIGHT / 2, stay=1)
            case Gesture("bump"):
                yield from self._tray.bump()
        yield from self._tray.rest(_READING_SECONDS)

    def _film(self, pictures: Iterator[Picture]) -> None:
        for picture in pictures:
            if self._stopping.is_set():
                return
            self._show(picture, self._seconds + 1 / FRAME_RATE, paced=self._paced)

    def _show(self, picture: Picture, seconds: float, *, paced: bool) -> None:
        if paced:
            self._stopping.wait(self._last_shown + seconds - self._seconds - time.monotonic())
        self._last_shown, self._seconds = time.monotonic(), seconds
        self.table.see(picture, seconds)

    def _run(self) -> None:
        if self.camera:
            self._watch(self.camera)
        while not self._stopping.is_set():
            if self.camera:
                self._play_waiting(patience=0.1)
            else:
                for picture in self._tray.rest(2):
                    self._film(iter([picture]))
                    if self._play_waiting():
                        break
        while self._play_waiting():
            pass

    def _watch(self, camera: str) -> None:
        try:
            with closing(open_camera(camera)) as frames:
                for picture, seconds in frames:
                    if self._stopping.is_set():
                        return
                    self._show(picture, seconds, paced=self._paced and not is_live(camera))
                    self._play_waiting()
            self.table.lose_camera("The clip has ended.", fault=False)
        except (CameraError, TrayError) as error:
            logging.error("%s", error)
            self.table.lose_camera(str(error), fault=True)

    def _play_waiting(self, patience: float = 0) -> bool:
        try:
            steps, done = self._scripts.get(timeout=patience)
        except queue.Empty:
            return False
        if done.set_running_or_notify_cancel():
            try:
                self.play(steps)
                done.set_result(None)
            except Exception as error:  # the one who sent the script is told; the tray goes on
                done.set_exception(error)
        return True
