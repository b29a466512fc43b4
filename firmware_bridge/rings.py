"""Rings that need no firmware of ours. Each `show` takes the levels that a `Dimmer` gives."""

from collections.abc import Sequence
from typing import Any

from firmware_bridge.dimmer import Rgb
from firmware_bridge.pins import spi_device
from firmware_bridge.serial_port import SerialPort

SPI_ZERO, SPI_ONE = 0xC0, 0xF0  # one byte on the bus for each bit of an LED
_SPI_HERTZ = 6_400_000
_LATCH = bytes(240)  # 300 microseconds. Without it before the frame too, the first LED goes green
_SPI_BITS = [bytes(SPI_ONE if level >> bit & 1 else SPI_ZERO for bit in range(7, -1, -1)) for level in range(256)]


class SpiRing:
    """WS2812 data on a Pi's GPIO 10. A `device` stands in for spidev's."""

    def __init__(self, device: Any = None) -> None:
        self._device = device or spi_device()
        self._device.open(0, 0)
        self._device.max_speed_hz = _SPI_HERTZ

    def show(self, levels: Sequence[Rgb]) -> None:
        bits = b"".join(_SPI_BITS[part] for red, green, blue in levels for part in (green, red, blue))
        self._device.writebytes(list(_LATCH + bits + _LATCH))  # in one transfer: a pause would end the frame

    def close(self) -> None:
        self._device.close()


class Adalight:
    """A WLED board on a serial port. Send a frame every second: after 2.5, it goes back to its own effect."""

    def __init__(self, port: str) -> None:
        self._port = SerialPort(port, 0)

    def show(self, levels: Sequence[Rgb]) -> None:
        high, low = divmod(len(levels) - 1, 256)
        self._port.read()  # its chatter as it boots
        self._port.write(b"Ada" + bytes([high, low, high ^ low ^ 0x55, *(part for led in levels for part in led)]))

    def close(self) -> None:
        self._port.close()
