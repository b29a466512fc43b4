"""From colours as the eye should see them to levels that the LEDs and their supply can bear."""

from collections.abc import Sequence
from dataclasses import dataclass

Rgb = tuple[int, int, int]

CHANNEL_MILLIAMPS = 20  # at full level
IDLE_MILLIAMPS = 1  # for each LED, even when dark


@dataclass(frozen=True)
class Dimmer:
    """`brightness` runs from 0 to 1. The ring's own LED number `top` is where a pattern starts."""

    brightness: float = 0.4
    gamma: float = 2.2
    most_milliamps: int = 400
    top: int = 0
    clockwise: bool = True

    def levels(self, colours: Sequence[Rgb]) -> list[Rgb]:
        """In the order that the LEDs are wired. However dim, a lit LED stays lit, so that a clock can be counted."""
        count, way = len(colours), 1 if self.clockwise else -1
        wired = [colours[(led - self.top) * way % count] for led in range(count)]
        light = [[self.brightness * (part / 255) ** self.gamma for part in colour] for colour in wired]
        spare = self.most_milliamps - count * (IDLE_MILLIAMPS + 3 * CHANNEL_MILLIAMPS / 255)
        scale = 255 * min(1, max(spare, 0) / (CHANNEL_MILLIAMPS * sum(map(sum, light)) or 1))
        levels = [[max(int(part * scale), 0 < part == max(led)) for part in led] for led in light]
        return [(int(red), int(green), int(blue)) for red, green, blue in levels]
