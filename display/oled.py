"""The OLED behind luma's SSD1306 driver, and a bus that stands in for the panel on a desktop."""

import warnings
from collections.abc import Sequence
from typing import Protocol

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from display.lettering import HEIGHT, WIDTH
from display.screens import Screen, draw_screen

_PIXELS, _SET_COLUMNS = 0x40, 0x21  # a control byte, and the command that begins each frame
_PAGE_ROWS = 8

warnings.filterwarnings("ignore", ".*getdata", DeprecationWarning, "luma")


class Bus(Protocol):
    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int], /) -> None: ...


class Oled:
    def __init__(self, bus: Bus) -> None:
        self._device = ssd1306(i2c(bus=bus), WIDTH, HEIGHT)
        self._shown: Screen | None = None

    def show(self, screen: Screen) -> None:
        """A frame takes 23 ms of a 400 kHz bus, so a repeat is not sent."""
        if screen != self._shown:
            self._device.display(draw_screen(screen))
            self._shown = screen


class RecordingBus:
    """Takes the bytes that an SSD1306 would, and shows what it would."""

    def __init__(self) -> None:
        self._frame, self._coming = bytes(WIDTH * HEIGHT // _PAGE_ROWS), bytearray()

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int], /) -> None:
        if control == _PIXELS:
            self._coming.extend(data)
            if len(self._coming) == len(self._frame):
                self._frame = bytes(self._coming)
        elif data[0] == _SET_COLUMNS:
            self._coming.clear()

    def picture(self) -> Image.Image:
        """The last whole frame. Each byte is a column of eight pixels, lowest bit on top."""
        frame, picture = self._frame, Image.new("1", (WIDTH, HEIGHT))
        for top in range(0, HEIGHT, _PAGE_ROWS):
            page = Image.frombytes("1", (_PAGE_ROWS, WIDTH), frame[top // _PAGE_ROWS * WIDTH :][:WIDTH], "raw", "1;R")
            picture.paste(page.transpose(Image.Transpose.TRANSPOSE), (0, top))
        return picture
