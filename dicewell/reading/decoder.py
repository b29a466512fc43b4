"""Decodes one photo, as a program of its own, so that the system can limit its memory and its time.

No check of a file's header can do that: each format has its own ways to take more than the header says. The photo
comes on stdin, and the one argument is the most bytes of memory. It writes a line of JSON, and then the pixels.
"""

import io
import json
import math
import sys
from collections.abc import Callable
from typing import NamedTuple

from PIL import ExifTags, Image, UnidentifiedImageError

MOST_MEGAPIXELS = 100
WHOLE_PIXELS = 13_000_000  # so a phone's usual photo is not shrunk
FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF"]
TOO_LARGE = "it is too large to read in 300 MB of memory, or is cut short; save a smaller copy"

_BEHIND_ALPHA = (128, 128, 128, 255)  # shows both white dice and black
_STRIP_ROWS = 64  # a multiple of every `shrunk`
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class RefusedError(Exception):
    """Its text is the cause, for the user."""


class Decoded(NamedTuple):
    """Upright and in colour. Each side is that of the photo, divided by `shrunk`."""

    image: Image.Image
    shrunk: int


def decoded(content: bytes) -> Decoded:
    pixels = 0
    try:
        with _opened(content) as image:
            pixels = image.width * image.height
            if pixels > MOST_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            shrunk = 1 if pixels <= WHOLE_PIXELS else 2 if pixels <= 4 * WHOLE_PIXELS else 4
            small = _heif(content, shrunk) if image.format == "HEIF" else _shrunk(image, shrunk)
            turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
            image.close()
        return Decoded(small if turn is None else small.transpose(turn), shrunk)
    except Image.DecompressionBombError:
        raise RefusedError(f"larger than {MOST_MEGAPIXELS} megapixels") from None
    except UnidentifiedImageError:
        raise RefusedError("not a JPEG, HEIC, AVIF, PNG or WebP image, or cut short") from None
    except MemoryError:
        raise RefusedError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):  # a decoder that lacks memory raises these too
        is_small = 0 < pixels <= WHOLE_PIXELS
        raise RefusedError("the image is cut short or damaged" if is_small else TOO_LARGE) from None


def _opened(content: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(content), formats=FORMATS)
    except UnidentifiedImageError:
        import pillow_heif  # which is slow to load

        pillow_heif.register_heif_opener(decode_threads=1)
        return Image.open(io.BytesIO(content), formats=["HEIF"])


def _shrunk(image: Image.Image, shrunk: int) -> Image.Image:
    """A JPEG shrinks as it is decoded."""
    width = image.width
    drafted = shrunk > 1 and image.draft(None, (max(1, width // shrunk), max(1, image.height // shrunk)))
    left = shrunk // round(width / drafted[1][2]) if drafted else shrunk
    image.load()
    return _by_strips(image.size, left, lambda top, rows: image.crop((0, top, image.width, top + rows)))


def _heif(content: bytes, shrunk: int) -> Image.Image:
    """Pillow would make a second whole copy, for which a phone's 48 megapixels leave no room."""
    import pillow_heif

    heif = pillow_heif.open_heif(content, remove_stride=False)
    pixels = memoryview(heif.data)

    def strip(top: int, rows: int) -> Image.Image:
        return Image.frombytes(
            heif.mode, (heif.size[0], rows), pixels[top * heif.stride :], "raw", heif.mode, heif.stride
        )

    return _by_strips(heif.size, shrunk, strip)


def _by_strips(size: tuple[int, int], shrunk: int, strip: Callable[[int, int], Image.Image]) -> Image.Image:
    width, height = size
    small = Image.new("RGB", (math.ceil(width / shrunk), math.ceil(height / shrunk)))
    for top in range(0, height, _STRIP_ROWS):
        rows = min(_STRIP_ROWS, height - top)
        small.paste(_in_colour(strip(top, rows)).reduce(shrunk), (0, top // shrunk))
    return small


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BEHIND_ALPHA), image.convert("RGBA"))
    return image.convert("RGB")


def _main(most_bytes: int) -> None:
    if sys.platform == "linux":  # no other system counts all of a program's memory against this limit
        import resource

        _, allowed = resource.getrlimit(resource.RLIMIT_DATA)
        most = most_bytes if allowed == resource.RLIM_INFINITY else min(most_bytes, allowed)
        resource.setrlimit(resource.RLIMIT_DATA, (most, allowed))
    out = sys.stdout.buffer
    try:
        image, shrunk = decoded(sys.stdin.buffer.read())
    except RefusedError as error:
        out.write(json.dumps({"refused": str(error)}).encode() + b"\n")
        return
    out.write(json.dumps({"size": image.size, "shrunk": shrunk}).encode() + b"\n")
    for top in range(0, image.height, _STRIP_ROWS):
        out.write(image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height))).tobytes("raw", "BGR"))


if __name__ == "__main__":
    _main(int(sys.argv[1]))
