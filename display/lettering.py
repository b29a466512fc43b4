"""Text on the OLED, in the shipped pixel font."""

import unicodedata
from functools import cache
from pathlib import Path

from PIL import ImageDraw, ImageFont

WIDTH, HEIGHT = 128, 64
COLUMNS = 21  # of small text
SMALL_WIDTH = 6  # px

_FONTS = Path(__file__).parent / "fonts"
_LARGE_SIZES = 28, 24, 22, 20, 16  # px; the font is drawn at each of them, never scaled


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / f"terminus-{weight}.otb", size, layout_engine=ImageFont.Layout.BASIC)


def clipped(text: str, columns: int) -> str:
    """The font has Latin, Greek and Cyrillic. Any other letter shows as a box of the same width."""
    text = "".join(letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", text))
    return text if len(text) <= columns else text[: max(0, columns - 1)] + "…"


def small(draw: ImageDraw.ImageDraw, x: int, baseline: int, text: str, *, lit: bool = True) -> None:
    draw.text((x, baseline), text, int(lit), _font("normal", 12), anchor="ls")


def small_line(draw: ImageDraw.ImageDraw, baseline: int, text: str, *, lit: bool = True) -> None:
    text = clipped(text, COLUMNS)
    small(draw, (WIDTH - SMALL_WIDTH * len(text)) // 2 + 1, baseline, text, lit=lit)


def large(
    draw: ImageDraw.ImageDraw, middle: int, text: str, left: int = 0, width: int = WIDTH, *, lit: bool = True
) -> None:
    """As large as fits, and centred. In a narrow place, one figure is no larger than two."""
    text = clipped(text, 2 * width // _LARGE_SIZES[-1])
    letters = max(len(text), 2 if width > _LARGE_SIZES[-1] else 1)
    font = _font("bold", next(size for size in _LARGE_SIZES if size // 2 * letters <= width))
    capital_height = -font.getbbox("H", anchor="ls")[1]
    place = left + (width - font.getlength(text)) // 2, middle + capital_height // 2
    draw.text(place, text, int(lit), font, anchor="ls")
