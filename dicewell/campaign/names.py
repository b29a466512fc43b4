"""The names that people give to characters, clocks, campaigns and tables."""

import unicodedata

from dicewell.errors import DicewellError
from dicewell.system.text import without_controls

MOST_NAME_LETTERS, MOST_LINE_LETTERS = 50, 200
MOST_TEXT_LETTERS = 2000  # of any other text


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def cleaned(text: str) -> str:
    """One line, with no control characters. Pasted text often carries unseen controls of direction."""
    return tidy(without_controls(tidy(text)))


def checked_name(name: str, least: int = 1) -> str:
    name = cleaned(name)
    if not least <= len(name) <= MOST_NAME_LETTERS:
        raise DicewellError(f"a name is {least} to {MOST_NAME_LETTERS} letters")
    return name


def checked_line(what: str, text: str, least: int = 1, most: int = MOST_LINE_LETTERS) -> str:
    """One line of a user's own words. Line breaks become spaces."""
    if len(text := cleaned(text)) < least:
        raise DicewellError(f"{what} needs some words.")
    if len(text) > most:
        raise DicewellError(f"{what} is at most {most} letters, and this has {len(text)}.")
    return text
