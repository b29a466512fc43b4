"""The OLED's two screens for phones."""

import textwrap
from urllib.parse import urlsplit

import segno

from display import Code, Notice, Screen


def join_screens(link: str, code: str, pin: str) -> tuple[Screen, Screen]:
    """The players' code, and the GM's PIN. Each has the address."""
    where = urlsplit(link)
    rows = tuple(bytes(row) for row in segno.make(link, error="l", micro=False, boost_error=False).matrix)
    host = textwrap.wrap(str(where.hostname).replace(".", ". "), 11)
    lines = *(line.replace(" ", "") for line in host[:2]), f":{where.port}", code, "+ GM's PIN"
    return Code(rows, lines), Notice("The GM's PIN", pin, (where.netloc,))
