"""A phone that is knocked, with no motion sensor to say so: how many false rolls it makes, and real ones it loses.

Give photos of surfaces to throw onto. It always tries the virtual tray, and a cloth with no pattern at all.
"""

import itertools
import random
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from dicewell.reading.photos import decode_jpeg, load_photo
from dicewell.reading.store import ReaderStore
from dicewell.runtime.camera import CameraWorker
from dicewell.runtime.phone import PhoneConnection, PhoneFeed, PhoneFrame
from dicewell.simulator.drawing import HEIGHT, WIDTH, empty_tray
from dicewell.simulator.tray import VirtualTray, WantedDie
from dicewell.table import Input
from vision import Arrived, Lifted, Picture

Place = tuple[float, float, float, float]  # across and down in pixels, a turn in degrees, and a zoom


class Phone:
    """It sends every second frame as a JPEG, from wherever it now stands. `told` has what the table would hear."""

    def __init__(self, data: Path) -> None:
        self.told: list[Input] = []
        self.place: Place = 0, 0, 0, 1
        self.view = 0
        self.seconds = 0.0
        self.feed = PhoneFeed(lambda: self.seconds)
        self.camera = CameraWorker(ReaderStore(data), None, self.told.append)
        self._connection: PhoneConnection | None = None

    def film(self, pictures: Iterable[Picture]) -> None:
        for picture in itertools.islice(pictures, 0, None, 2):
            x, y, degrees, zoom = self.place
            move = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, zoom) + np.array([[0, 0, x], [0, 0, y]])
            seen = cv2.warpAffine(picture, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
            sent = decode_jpeg(cv2.imencode(".jpg", seen, [cv2.IMWRITE_JPEG_QUALITY, 60])[1].tobytes())
            assert sent is not None
            self.seconds += 1 / 15
            self.feed.put(PhoneFrame(sent, "phone", self.view, self.seconds))
            self._connection = self._connection or PhoneConnection(self.camera, self.feed)
            self._connection.work(None, self.seconds)  # type: ignore[arg-type]

    def move(self, tray: VirtualTray, place: Place, frames: int = 3) -> None:
        for between in np.linspace(self.place, place, frames + 1)[1:].tolist():
            self.place = tuple(between)
            self.film(tray.rest(1 / 15))

    def heard(self, *kinds: type) -> list[Input]:
        """Since it was last asked."""
        told = [event for event in self.told if isinstance(event, kinds)]
        self.told.clear()
        return told


def _grounds(photos: list[Path]) -> Iterator[tuple[str, Picture]]:
    yield "the virtual tray", empty_tray()
    yield "plain cloth", np.full((HEIGHT, WIDTH, 3), (60, 95, 40), np.uint8)
    for photo in photos:
        yield photo.name, cv2.resize(load_photo(photo), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def main(photos: Annotated[list[Path] | None, typer.Argument()] = None, times: int = 30, seed: int = 1) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, ground in _grounds(photos or []):
            chance = random.Random(seed)
            tray = VirtualTray(seed)
            tray.ground = ground
            phone = Phone(Path(scratch))
            false = lost = 0
            for _ in range(times):
                phone.move(tray, (0, 0, 0, 1))
                phone.film(tray.rest(1))
                phone.film(tray.sweep())
                false += bool(phone.heard(Arrived))
                phone.film(tray.throw([WantedDie("d6")] * chance.randint(1, 4)))
                phone.film(tray.rest(0.6))
                lost += len(phone.heard(Arrived)) != 1
                force = chance.choice([0.05, 0.2, 1])
                x, y, degrees, zoom = (force * chance.uniform(-most, most) for most in (250, 180, 40, 0.25))
                phone.move(tray, (x, y, degrees, 1 + zoom), chance.randint(1, 6))
                phone.film(tray.rest(4))
                false += bool(phone.heard(Arrived, Lifted))
            print(f"On {name}: {false} false rolls or lifts from {times} knocks and returns; {lost} throws were lost")


if __name__ == "__main__":
    typer.run(main)
