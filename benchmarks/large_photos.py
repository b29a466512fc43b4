"""The memory that a running table takes for the largest photos of each format. It needs Linux."""

import io
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import pillow_heif
import typer
from PIL import Image

from benchmarks.common import megabytes, served
from dicewell.simulator.tray import VirtualTray, WantedDie

_QUICK_HEIC = {"enc_params": {"preset": "ultrafast"}}
_PHOTOS: list[tuple[str, float, str, dict[str, Any]]] = [
    ("JPEG", 12.9, "RGB", {}),
    ("JPEG", 12.9, "CMYK", {"progressive": True}),
    ("JPEG", 50, "RGB", {}),
    ("JPEG", 50, "RGB", {"progressive": True}),
    ("JPEG", 99, "RGB", {}),
    ("JPEG", 99, "RGB", {"progressive": True}),
    ("HEIF", 24, "RGB", _QUICK_HEIC),
    ("HEIF", 48.8, "RGB", _QUICK_HEIC),
    ("PNG", 48, "RGBA", {"compress_level": 1}),
    ("PNG", 99, "RGBA", {"compress_level": 1}),
    ("WEBP", 12.2, "RGB", {"method": 0}),
    ("WEBP", 50, "RGB", {"method": 0}),
    ("AVIF", 12.2, "RGB", {"speed": 10}),
    ("AVIF", 50, "RGB", {"speed": 10}),
    ("TIFF", 48, "RGB", {"compression": "jpeg"}),
    ("GIF", 99, "L", {}),
    ("BMP", 24, "L", {}),
]


def _photos(only: str) -> Iterator[tuple[str, bytes]]:
    pillow_heif.register_heif_opener()
    tray = VirtualTray(2)
    *_, frame = tray.throw([WantedDie("d6", 3), WantedDie("d6", 6)])
    scene = Image.fromarray(frame[..., ::-1])
    for form, megapixels, mode, options in _PHOTOS:
        if only in ("", form):
            scale = (megapixels * 1e6 / scene.width / scene.height) ** 0.5
            large = scene.convert(mode).resize(
                (int(scene.width * scale), int(scene.height * scale)), Image.Resampling.NEAREST
            )
            large.save(file := io.BytesIO(), form, **options)
            progressive = "progressive " if options.get("progressive") else ""
            yield f"{progressive}{form}, {mode}, {megapixels} megapixels, {file.tell() / 1e6:.1f} MB", file.getvalue()


def _with_its_decoder(process: int) -> float:
    """A child that has yet to start its own program still shares the table's memory, and is not counted."""
    total = megabytes(process)
    with suppress(OSError, IndexError):  # a thread or the decoder has just ended
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in children.read_text().split():
                if b"decoder" in Path(f"/proc/{child}/cmdline").read_bytes():
                    total += megabytes(child)
    return total


def _read(client: httpx.Client, process: int, photo: bytes) -> tuple[float, str]:
    most = 0.0
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(client.post, "/api/gm/photo", content=photo)
        while not asked.done():
            most = max(most, _with_its_decoder(process))
            time.sleep(0.003)
    answer = asked.result().json()
    return max(most, megabytes(process, "VmHWM")), answer.get("detail") or str(
        [die.get("value") for die in answer["dice"]]
    )


def main(only: str = "") -> None:
    """Each photo shows a 3 and a 6, and goes to a table that has just started. `--only` names one format."""
    for name, photo in _photos(only):
        with TemporaryDirectory() as data, served(Path(data), "run") as (client, process):
            before = megabytes(process)
            most, answer = _read(client, process, photo)
            print(f"{name}: {most - before:.0f} MB more. {answer}", flush=True)


if __name__ == "__main__":
    typer.run(main)
