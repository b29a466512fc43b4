"""The ring's desktop twin: an SPI device that takes the bytes that WS2812s would, and holds what they would show."""

import errno
from collections.abc import Sequence

from firmware_bridge.dimmer import Rgb
from firmware_bridge.rings import SPI_ONE, SPI_ZERO

_BITS = bytes.maketrans(bytes([SPI_ZERO, SPI_ONE]), b"01")


class RecordingSpi:
    def __init__(self) -> None:
        self.plugged, self.max_speed_hz = True, 0
        self.sent = b""

    def open(self, bus: int, device: int) -> None:
        self.writebytes(self.sent)

    def writebytes(self, data: Sequence[int]) -> None:
        if not self.plugged:
            raise OSError(errno.EIO, "Input/output error")
        self.sent = bytes(data)

    def close(self) -> None:
        pass

    @property
    def levels(self) -> list[Rgb]:
        bits = self.sent.strip(b"\0").translate(_BITS)
        parts = [int(bits[at : at + 8], 2) * self.plugged for at in range(0, len(bits), 8)]
        return list(zip(parts[1::3], parts[::3], parts[2::3], strict=True))
