"""The tray as each throw landed, held in memory until Discord has it. None is ever stored."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from dicewell.campaign import EntryKind
from dicewell.runtime.camera import CameraWorker
from dicewell.runtime.loop import GameLoop
from vision import Picture, Tray

MOST_PICTURES = 50  # of the newest rolls, while Discord is out of reach


class RollPictures:
    """`encode` gives a JPEG of the tray alone. With no outline of a tray, the camera may see people, so there is none.

    Make it before the stream, so that a throw's picture is here before its event is heard of.
    """

    def __init__(self, loop: GameLoop, camera: CameraWorker, encode: Callable[[Picture, Tray], bytes]) -> None:
        self._loop, self._camera, self._encode, self._was = loop, camera, encode, loop.snapshot.campaign
        self._held: dict[tuple[str, int], Future[bytes]] = {}
        self._lock, self._encoder = threading.Lock(), ThreadPoolExecutor(1, "pictures")
        loop.on_change.append(self._look)

    def _look(self) -> None:
        was, self._was = self._was, (campaign := self._loop.snapshot.campaign)
        entry = campaign.last
        if campaign is was or campaign.identity != was.identity:
            return
        if not entry or entry.kind in (EntryKind.UNDO, EntryKind.REDO):
            return
        before, roll = was.rolls.get(id := entry.roll or 0), campaign.rolls.get(id)
        if not roll or (before and (before.faces == roll.faces or before.readings != roll.readings)):
            return
        picture, tray = self._camera.picture, self._camera.public_tray
        with self._lock:
            self._held.pop((campaign.identity, id), None)
            if picture is not None and tray and not roll.by_hand:
                self._held[campaign.identity, id] = self._encoder.submit(self._encode, picture, tray)
            while len(self._held) > MOST_PICTURES:
                del self._held[next(iter(self._held))]

    def of(self, campaign: str, roll: int) -> bytes | None:
        with suppress(Exception):  # a roll goes without its picture, sooner than not at all
            return self._held[campaign, roll].result()
        return None

    def forget(self, picture: bytes) -> None:
        with self._lock:
            sent = [key for key, each in self._held.items() if each.done() and not each.exception()]
            for key in (key for key in sent if self._held[key].result() is picture):
                del self._held[key]
