"""A view in, pixels out.

Screens are frozen values that `draw_screen` turns into 128x64 images, and `Oled` sends those through luma's driver.
Ring patterns are frozen values that give a list of colours. `RecordingBus` is the OLED's desktop twin. Nothing here
knows a rule of either game.
"""

from display.lettering import COLUMNS
from display.oled import Oled, RecordingBus
from display.ring import Arc, Colour, Pattern, Pointer
from display.screens import Face, Mark, Notice, Question, Result, Screen, draw_screen

__all__ = [
    "COLUMNS",
    "Arc",
    "Colour",
    "Face",
    "Mark",
    "Notice",
    "Oled",
    "Pattern",
    "Pointer",
    "Question",
    "RecordingBus",
    "Result",
    "Screen",
    "draw_screen",
]
