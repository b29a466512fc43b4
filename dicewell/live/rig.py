"""A whole table, put together."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dicewell.errors import DicewellError
from dicewell.live.eye import Eye
from dicewell.live.host import Host, Machine
from dicewell.live.keeper import Keeper
from dicewell.live.wiring import Ports, parts
from dicewell.reading.readers import camera_name
from dicewell.reading.shelf import Shelf
from dicewell.settings import Settings
from dicewell.table import Learn, Request, Table
from vision import Kind

_log = logging.getLogger(__name__)


class Rig:
    """Either `start` its threads, or call `turn` by hand. Given a `machine`, it opens no campaign and saves nothing."""

    def __init__(
        self,
        data: Path,
        settings: Settings,
        ports: Ports,
        *,
        game: str | None = None,
        machine: Machine | None = None,
        use_tray: bool | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.data, self.settings = data, settings
        source = None if ports.frames else camera_name(settings.camera.source)
        self.eye = Eye(Shelf(data), source, lambda event: self.host.send(event), use_tray=use_tray)
        if machine:
            self.host: Host = Host(machine, None, clock)
        else:
            keeper = Keeper(data, settings, game)
            self.host = Host(Table(keeper.journal.campaign, clock()), keeper, clock)
        self._parts = list(parts(settings, ports, self.host, self.eye))
        self._learning = ThreadPoolExecutor(1, "learning")
        self.host.on_request.append(self._asked)

    def start(self) -> None:
        for part in self._parts:
            part.start()
        self.host.start()

    def turn(self) -> None:
        self.host.turn()
        for part in self._parts:
            part.turn()
            self.host.turn()

    def stop(self) -> None:
        self.host.stop()
        self._learning.shutdown()
        for part in self._parts:
            part.stop()

    def _asked(self, request: Request) -> None:
        if isinstance(request, Learn) and self.settings.camera.learn:
            self._learning.submit(self._learn, request, Kind(self.host.snapshot.campaign.game.DIE))

    def _learn(self, request: Learn, kind: Kind) -> None:
        try:
            self.eye.correct(request.die, kind, request.value)
        except (DicewellError, OSError) as error:
            _log.warning("The correction taught nothing: %s", error)
