"""The lines between the host and the Pico, with no I/O. docs/pico.md describes them."""

import re
import zlib
from collections.abc import Iterator

VERSION = 1
TO_PICO, TO_HOST = b"?", b"!"  # so that an echo of a request is never taken for a reply
MOST_LINE_BYTES = 400

_PROMPT = b">>> "


def encoded(mark: bytes, *words: object) -> bytes:
    body = mark + " ".join(map(str, words)).encode("ascii")
    return b"\n%s*%08x\n" % (body, zlib.crc32(body))  # the first newline ends any junk that came before


class Decoder:
    """Feed it bytes in any pieces. Whatever is not a whole, sound line with this `mark` is dropped."""

    def __init__(self, mark: bytes) -> None:
        self.saw_prompt = False  # of MicroPython, which means that the firmware is not running
        self._line = re.compile(rb"(%s[ -~]*)\*([0-9a-f]{8})" % re.escape(mark))
        self._pending = b""

    def feed(self, data: bytes) -> Iterator[list[str]]:
        self.saw_prompt |= _PROMPT in self._pending + data
        *lines, pending = (self._pending + data).replace(b"\r", b"\n").split(b"\n")
        self._pending = pending[: MOST_LINE_BYTES + 1]
        sound = (self._line.fullmatch(line) for line in lines if len(line) <= MOST_LINE_BYTES)
        return iter(
            [line[1][1:].decode().split(" ") for line in sound if line and zlib.crc32(line[1]) == int(line[2], 16)]
        )
