"""The real firmware on the far end of a pty: on MicroPython's unix port if it is on the PATH, and else on CPython."""

import ast
import os
import shutil
import subprocess
import sys
import tty
from pathlib import Path

from firmware_bridge import FIRMWARE

MICROPYTHON = shutil.which("micropython")


def milliamps(levels):
    """A WS2812 draws 1 mA when dark, and 20 more for each colour at full."""
    return len(levels) + 20 * sum(map(sum, levels)) / 255


class Board:
    """Its `port` keeps its name when it is plugged in again."""

    def __init__(self, folder):
        self.folder, self.port, self._running = folder, str(folder / "port"), None
        shutil.copytree(Path(__file__).parent / "firmware_bridge" / "board", folder)
        shutil.copy(FIRMWARE, folder)
        (folder / "frames").touch()
        self.press()

    def plug(self, *, boot=True):
        self.line, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        Path(self.port).symlink_to(os.ttyname(self._far_end))
        if boot:
            self.boot()
        return self

    def boot(self, *arguments):
        command = [MICROPYTHON, *(arguments or ["main.py"])] if MICROPYTHON else [sys.executable, "-u", "on_cpython.py"]
        self._running = subprocess.Popen(command, cwd=self.folder, stdin=self.line, stdout=self.line)

    def halt(self):
        if self._running:
            self._running.kill()
            self._running.wait()

    def unplug(self):
        self.halt()
        if Path(self.port).is_symlink():
            Path(self.port).unlink()
            os.close(self.line)
            os.close(self._far_end)

    def press(self, *pins):
        (self.folder / "draft").write_text(" ".join(map(str, pins)))
        (self.folder / "draft").replace(self.folder / "down")

    @property
    def ring(self):
        frames = (self.folder / "frames").read_text().split("\n")[:-1]
        return ast.literal_eval(frames[-1]) if frames else []
