"""The OLED's desktop twin: an I2C bus that takes the bytes that a panel would, and shows what it would."""

import errno
from collections.abc import Sequence

from PIL import Image

from display.lettering import HEIGHT, WIDTH

_PIXELS = 0x40  # a control byte
_SET_COLUMNS, _FIRST_PAGE = 0x21, 0xB0  # the commands that begin a frame on an SSD1306 and on an SH1106
_CONTRAST, _OFF, _ON = 0x81, 0xAE, 0xAF
_PAGE_ROWS = 8
_FRAME_BYTES = WIDTH * HEIGHT // _PAGE_ROWS


class RecordingBus:
    def __init__(self) -> None:
        self.contrast, self.frames = 0, 0
        self._frame, self._coming = bytes(_FRAME_BYTES), bytearray()
        self._plugged, self._started, self._lit = True, False, False

    @property
    def plugged(self) -> bool:
        return self._plugged

    @plugged.setter
    def plugged(self, plugged: bool) -> None:
        """Without power it forgets its set-up, and shows nothing until it has another."""
        self._plugged, self._started = plugged, self._started and plugged

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int], /) -> None:
        if not self._plugged:
            raise OSError(errno.EIO, "Input/output error")
        if control == _PIXELS:
            self._coming.extend(data)
            if len(self._coming) == _FRAME_BYTES:
                self._frame, self.frames = bytes(self._coming), self.frames + 1
        elif data[0] in (_SET_COLUMNS, _FIRST_PAGE):
            self._coming.clear()
        elif data[0] == _CONTRAST:
            self.contrast = data[1]
        elif data[0] in (_OFF, _ON):
            self._started, self._lit = self._started or len(data) > 1, data[0] == _ON

    def picture(self) -> Image.Image:
        """The last whole frame. Each byte is a column of eight pixels, lowest bit on top."""
        frame, picture = self._frame, Image.new("1", (WIDTH, HEIGHT))
        for top in range(0, HEIGHT, _PAGE_ROWS) if self._started and self._lit else ():
            page = Image.frombytes("1", (_PAGE_ROWS, WIDTH), frame[top // _PAGE_ROWS * WIDTH :][:WIDTH], "raw", "1;R")
            picture.paste(page.transpose(Image.Transpose.TRANSPOSE), (0, top))
        return picture
