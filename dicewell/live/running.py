"""`dicewell run`: a table or a booth with its pages, from start to stop."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from dicewell.booth.booth import Booth
from dicewell.booth.story import Story
from dicewell.hall.broker import Address
from dicewell.hall.link import Link
from dicewell.live import service
from dicewell.live.joining import join_screens
from dicewell.live.rig import Rig
from dicewell.live.wiring import Ports
from dicewell.settings import Settings
from dicewell.simulator.stage import Performance
from dicewell.simulator.twins import Twins
from dicewell.table import Joining, Request, ShutDown
from dicewell.web.app import make_app
from dicewell.web.doors import Doors
from dicewell.web.server import Server, address_of, listen, open_browser
from dicewell.web.site import Site

_ADDRESS_SECONDS = 1.0  # between looks; a Pi may join its network long after it starts


@dataclass(frozen=True)
class Wanted:
    """With a `story`, it is a booth. In simulation, a `camera` stands in place of the virtual tray."""

    data: Path
    settings: Settings
    simulate: bool = False
    camera: str | None = None
    game: str | None = None
    story: Story | None = None
    use_tray: bool | None = None
    hall: tuple[Address, str] | None = None  # and this table's name there


class Running:
    """Everything starts when it is made, and ends with `close`. `serve` answers the pages until it is stopped."""

    def __init__(self, wanted: Wanted) -> None:
        self._powering_off = False
        with ExitStack() as stack:
            web, last_of_all = wanted.settings.web, stack.enter_context(ExitStack())
            host = web.host if web.host != "auto" else "127.0.0.1" if wanted.simulate else "0.0.0.0"
            self._listener = stack.enter_context(listen(host, web.port))
            where = self._listener.getsockname()[:2]
            self.address = address_of(*where)
            self.site = _site(wanted, lambda: address_of(*where, for_phones=True), stack)
            self._server = Server(make_app(self.site), self._ending)
            if wanted.hall:
                (link := Link(*wanted.hall, self.site.rig.host, wanted.data)).start()
                last_of_all.callback(link.stop)
            self._wire_up(stack)
            self._stack = stack.pop_all()

    def _wire_up(self, stack: ExitStack) -> None:
        site, host = self.site, self.site.rig.host
        self._link, self._looked_at = "", float("-inf")
        host.on_turn += [service.Watchdog().feed, *[self._show_link] * (not site.is_booth)]
        host.on_request.append(self._asked)
        if site.stage:
            site.stage.start()
            stack.callback(site.stage.stop)
        site.rig.start()

    def serve(self) -> None:
        site = self.site
        print(f"Dicewell is at {self.address}  (Ctrl-C stops it)", flush=True)
        if site.stage:
            print(f"The simulator: {self.address}simulator", flush=True)
            open_browser(f"{self.address}simulator")
        if not site.is_booth:
            print(f"Phones: {site.address()}  code {site.doors.code}  GM's PIN {site.doors.pin}", flush=True)
        service.notify("READY=1")
        self._server.run([self._listener])

    def stop(self) -> None:
        self._server.handle_exit()

    def close(self) -> None:
        service.notify("STOPPING=1")
        self._stack.close()
        if self._powering_off:
            service.ask_to_power_off()

    def _ending(self) -> None:
        self.site.feed.close()
        if self.site.stage:
            self.site.stage.stop(wait=False)

    def _asked(self, request: Request) -> None:
        if isinstance(request, ShutDown):
            self._powering_off = True
            self.stop()

    def _show_link(self) -> None:
        site = self.site
        if time.monotonic() - self._looked_at >= _ADDRESS_SECONDS:
            self._looked_at, link = time.monotonic(), site.join_link
            if link != self._link:
                self._link = link
                site.rig.host.send(Joining(site.address(), *join_screens(link, site.doors.code, site.doors.pin)))


def _site(wanted: Wanted, address: Callable[[], str], stack: ExitStack) -> Site:
    story, data = wanted.story, wanted.data
    twins = Twins(wanted.settings, time.monotonic, wanted.camera) if wanted.simulate else None
    settings, ports = (twins.settings, twins.ports) if twins else (wanted.settings, Ports())
    booth = Booth(story, time.monotonic()) if story else None
    stack.callback((rig := Rig(data, settings, ports, game=wanted.game, machine=booth, use_tray=wanted.use_tray)).stop)
    doors, stage = Doors(data, settings.web.pin, makes_a_pin=not story), Performance(rig, twins) if twins else None
    return Site(rig, doors, address, stage, story.link if story else None)
