"""Patterns for the LED ring. LED 0 is at the top of the camera's picture, and the rest follow clockwise."""

from dataclasses import dataclass
from enum import Enum

Rgb = tuple[int, int, int]

LEDS = 24
_ARC_SECONDS = 3.0
_SPIN_TURNS_A_SECOND = 1.0  # each LED then changes less than twice a second


class Colour(Enum):
    """No red against green, so that colour-blind players can tell them apart."""

    DARK = (0, 0, 0)
    BLUE = (0, 110, 255)
    WHITE = (255, 255, 255)
    AMBER = (255, 170, 0)
    VERMILION = (255, 60, 10)


@dataclass(frozen=True)
class Arc:
    """A `share` of the ring, lit from the top with no gaps. It goes dark after three seconds unless it is `steady`."""

    share: float
    colour: Colour
    spin: bool = False
    steady: bool = False

    def colours(self, seconds: float = 0, leds: int = LEDS) -> list[Rgb]:
        """Red, green and blue for each LED, so many seconds after the pattern began."""
        lit = round(self.share * leds) if self.steady or seconds < _ARC_SECONDS else 0
        ring = [self.colour] * lit + [Colour.DARK] * (leds - lit)
        if self.spin and lit:
            head = int(seconds * _SPIN_TURNS_A_SECOND * leds)
            for step in range(leds // 6):
                ring[(head + step) % leds] = Colour.WHITE
        return [colour.value for colour in ring]


@dataclass(frozen=True)
class Pointer:
    """Three white LEDs toward each of `turns`, which are shares of a turn clockwise from the top."""

    turns: tuple[float, ...]

    def colours(self, seconds: float = 0, leds: int = LEDS) -> list[Rgb]:
        lit = {(round(turn * leds) + step) % leds for turn in self.turns for step in (-1, 0, 1)}
        return [(Colour.WHITE if led in lit else Colour.DARK).value for led in range(leds)]


Pattern = Arc | Pointer
