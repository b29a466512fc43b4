"""What every source of frames gives, and how it fails."""

from collections.abc import Generator
from dataclasses import dataclass

from vision.pictures import Picture

Frames = Generator[tuple[Picture, float], None, None]

PATIENCE_SECONDS = 3.0  # between two frames


class CameraError(OSError):
    """A camera or clip gives no pictures. The message says why, for the person who plugged it in."""


class NoCameraError(CameraError):
    """None is plugged in."""


@dataclass(frozen=True)
class FoundCamera:
    """`source` opens it, and stays the same when other cameras come and go, as far as the system allows."""

    name: str
    source: str
    number: int | None = None
