"""Serve the pages until Ctrl-C or SIGTERM."""

import os
import signal
import socket
import sys
import threading
import webbrowser
from types import FrameType

import uvicorn

from dicewell.errors import DicewellError
from dicewell.simulator.stage import Stage
from dicewell.web.app import make_app


class _Server(uvicorn.Server):
    """Stops the stage first, so that no request is left waiting for a script."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(uvicorn.Config(make_app(stage), log_level="warning", proxy_headers=False))
        self._stage = stage

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.should_exit = True
        self._stage.stop()


def serve(stage: Stage, host: str, port: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise DicewellError(
            f"cannot listen on {host}, port {port} ({cause.lower()}); try another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small answer waits 40 ms
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address, server = f"http://{shown}:{listener.getsockname()[1]}/", _Server(stage)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    stage.start()
    print(f"Dicewell is at {address}  (Ctrl-C stops it)", flush=True)
    # With no desktop, `webbrowser` would start a text browser in this terminal.
    if sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)):
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with listener:
        server.run([listener])
