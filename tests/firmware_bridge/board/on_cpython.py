"""Run main.py where there is no MicroPython."""

import os
import runpy
import sys
import time
import types

time.ticks_ms = lambda: int(1000 * time.monotonic())
time.ticks_diff = lambda later, earlier: later - earlier
sys.stdin = types.SimpleNamespace(fileno=lambda: 0, buffer=os.fdopen(0, "rb", 0))
runpy.run_path("main.py", run_name="__main__")
