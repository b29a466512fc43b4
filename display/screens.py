"""The OLED's screens: a name line, one large word or number, and two small lines of 21 characters."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from display.lettering import HEIGHT, SMALL_WIDTH, WIDTH, clipped, large_line, small, small_line

_TITLE_BASELINE, _HEADLINE_MIDDLE, _LINE_BASELINES = 9, 23, (47, 61)
_MAP_WIDTH, _MAP_HEIGHT = 66, 49


class Face(NamedTuple):
    value: int
    counted: bool = False


class Mark(NamedTuple):
    """A die on the tray's map. `x` and `y` run from 0 to 1; the value of a doubtful die is None."""

    x: float
    y: float
    value: int | None


@dataclass(frozen=True)
class Notice:
    title: str
    headline: str
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """The dice that count are boxed."""

    title: str
    headline: str
    dice: tuple[Face, ...]
    note: str = ""


@dataclass(frozen=True)
class Question:
    marks: tuple[Mark, ...]
    cause: str
    advice: str


Screen = Notice | Result | Question


def draw_screen(screen: Screen) -> Image.Image:
    """128x64, in mode "1"."""
    image = Image.new("1", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(image)
    if isinstance(screen, Question):
        _question(draw, screen)
        return image
    small_line(draw, _TITLE_BASELINE, screen.title)
    large_line(draw, _HEADLINE_MIDDLE, screen.headline)
    if isinstance(screen, Result):
        _dice(draw, _LINE_BASELINES[0], screen.dice)
    lines = ("", screen.note) if isinstance(screen, Result) else screen.lines
    for baseline, line in zip(_LINE_BASELINES, lines, strict=False):
        small_line(draw, baseline, line)
    return image


def _cell_width(text: str) -> int:
    return SMALL_WIDTH * len(text) + 7


def _dice(draw: ImageDraw.ImageDraw, baseline: int, dice: Sequence[Face]) -> None:
    """Where they do not all fit, those that count come first and the rest are a number."""
    cells = [(str(die.value), die.counted) for die in dice]
    ranked = sorted(cells, key=lambda cell: (not cell[1], -int(cell[0])))
    while sum(_cell_width(text) for text, _ in cells) > WIDTH:
        ranked.pop()
        cells = [*ranked, (f"+{len(dice) - len(ranked)}", False)]
    x = (WIDTH - sum(_cell_width(text) for text, _ in cells)) // 2
    for text, counted in cells:
        if counted:
            draw.rectangle((x + 1, baseline - 11, x + _cell_width(text) - 2, baseline + 2), outline=1)
        small(draw, x + 4, baseline, text)
        x += _cell_width(text)


def _question(draw: ImageDraw.ImageDraw, screen: Question) -> None:
    draw.rounded_rectangle((0, 0, _MAP_WIDTH - 1, _MAP_HEIGHT - 1), 4, outline=1)
    for mark in sorted(screen.marks, key=lambda mark: mark.value is None):
        text = "?" if mark.value is None else str(mark.value)
        width = SMALL_WIDTH * len(text)
        x = 3 + round(min(max(mark.x, 0), 1) * (_MAP_WIDTH - 5 - width))
        baseline = 11 + round(min(max(mark.y, 0), 1) * (_MAP_HEIGHT - 14))
        if mark.value is None:
            draw.rectangle((x - 3, baseline - 10, x + width + 1, baseline + 1), 1)
        small(draw, x, baseline, text, lit=mark.value is not None)
    columns = (WIDTH - _MAP_WIDTH - 4) // SMALL_WIDTH
    lines = textwrap.wrap(screen.cause, columns)[:3]
    for row, line in enumerate(lines):
        small(draw, _MAP_WIDTH + 5, 34 - 6 * len(lines) + 12 * row, clipped(line, columns))
    small_line(draw, _LINE_BASELINES[1], screen.advice)
