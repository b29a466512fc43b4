"""Which camera a running table is using. It can be changed while the table runs."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from dicewell.reading import sources
from dicewell.reading.readers import camera_name
from dicewell.reading.sources import NONE, PHONE, VIRTUAL
from dicewell.runtime.camera import CameraWorker
from dicewell.runtime.camera_connection import CameraConnection
from dicewell.runtime.devices import Device, Driver
from dicewell.runtime.loop import GameLoop
from dicewell.runtime.phone import PhoneConnection, PhoneFeed
from dicewell.settings import CameraSettings
from dicewell.table import DeviceStatus
from rules.errors import DicewellError
from vision import Box, CameraError, FoundCamera, Picture, find_cameras, is_live
from vision.cameras.sources import Frames, camera_meant

_START_SECONDS = 120.0  # on Windows, 20 s is common and some cameras take minutes
_EXPOSURE_SECONDS = 0.7  # before a preview


def tray_owner(source: str) -> str | None:
    """The name that a tray's set-up is saved under. A phone's would not fit the next time that it was propped up."""
    return None if source in (PHONE, VIRTUAL, NONE) else camera_name(source)


class CameraSwitch:
    """The camera's `Device`, swappable while running. `virtual` gives the virtual tray's frames."""

    def __init__(
        self,
        data: Path,
        settings: CameraSettings,
        worker: CameraWorker,
        loop: GameLoop,
        virtual: Callable[[], Frames] | None,
    ) -> None:
        self.source, self.phone = settings.source, PhoneFeed(loop.clock)
        self._data, self._settings, self._worker, self._loop, self._virtual = data, settings, worker, loop, virtual
        self._ribbon = sources.ribbon_controls(data, settings)
        self._changing, self._previewing = threading.Lock(), threading.Lock()
        self._device, self._started = self._device_for(self.source), False
        worker.on_dice = self._focus_on

    def start(self) -> None:
        self._started = True
        if self._device:
            self._device.start()

    def turn(self) -> None:
        if self._device:
            self._device.turn()

    def stop(self) -> None:
        if self._device:
            self._device.stop()

    def use(self, source: str) -> None:
        """Change camera. Only a listed source is accepted, so that a page cannot name a file."""
        with self._changing:
            found = find_cameras()
            if source not in (PHONE, VIRTUAL, NONE, *(each.source for each in found)):
                raise DicewellError("That camera is no longer there.")
            if source != VIRTUAL:
                sources.remember(self._data, source=source)
            if source == self.among(found):
                return
            self.stop()
            self._worker.change_source(tray_owner(source), is_virtual=source == VIRTUAL)
            self._loop.send(DeviceStatus("camera", "it is switched off" if source == NONE else "it is starting"))
            self.source, self._device = source, self._device_for(source)
            if self._started:
                self.start()

    def among(self, found: Sequence[FoundCamera]) -> str:
        """The source in use, as that list spells it."""
        return meant.source if (meant := camera_meant(self.source, found)) else self.source

    def preview(self, source: str) -> Picture | None:
        """One picture. A camera that is not in use is opened just for that."""
        found = find_cameras()
        if source == self.among(found):
            return self._worker.picture
        if source not in (each.source for each in found):
            raise DicewellError("That camera is no longer there.")
        with self._previewing, closing(sources.open_source(source, self._ribbon)) as frames:
            _, began = next(frames)
            return next(picture for picture, seconds in frames if seconds - began >= _EXPOSURE_SECONDS)

    @property
    def can_focus(self) -> bool:
        return self._ribbon.has_motor and not self._settings.focus_cm

    def refocus(self) -> None:
        """A ribbon camera focuses on the dice that lie there, or on the next that do."""
        if not self._settings.focus_cm:
            self._ribbon.dioptres = None
            sources.remember(self._data, dioptres=None)
            if self._worker.lying:
                self._focus_on(self._worker.lying[0].box)

    def _focus_on(self, die: Box) -> None:
        if self._ribbon.dioptres is None:
            self._ribbon.focus_on = die

    def _device_for(self, source: str) -> Device | None:
        def connect() -> Driver:
            if source == PHONE:
                return PhoneConnection(self._worker, self.phone)
            if source != VIRTUAL:
                frames = sources.open_source(source, self._ribbon, self._loop.clock)
                return CameraConnection(self._worker, _begun(frames), live=is_live(source))
            if not self._virtual:
                raise CameraError("there is no virtual tray")
            return CameraConnection(self._worker, _begun(self._virtual()), live=True)

        if source == NONE:
            return None
        return Device("camera", connect, self._loop, connect_seconds=_START_SECONDS, on_hang=self._worker.go_blind)


def _begun(frames: Frames) -> Frames:
    """The same frames, with the first already read: that opens the camera, which may be slow."""
    first = next(frames)

    def all_of_them() -> Frames:
        with closing(frames):
            yield first
            yield from frames

    return all_of_them()
