"""What a table's routes share: the table, its doors and its feed, and who is asking."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request

from dicewell.live.host import Snapshot
from dicewell.live.keeper import Keeper
from dicewell.live.rig import Rig
from dicewell.simulator.stage import Performance
from dicewell.web.doors import Doors
from dicewell.web.feed import Feed
from dicewell.web.pictures import TrayAlone

_Answer = TypeVar("_Answer")


@dataclass(frozen=True)
class Site:
    """`address` gives the one that phones should use. There is a `stage` only in simulation."""

    rig: Rig
    doors: Doors
    address: Callable[[], str]
    stage: Performance | None = None
    link: str | None = None  # only a booth has one, though it may be empty
    feed: Feed = field(default_factory=Feed)
    tray_alone: TrayAlone = field(default_factory=TrayAlone)

    @property
    def snapshot(self) -> Snapshot:
        return self.rig.host.snapshot

    @property
    def keeper(self) -> Keeper:
        assert self.rig.host.keeper
        return self.rig.host.keeper

    @property
    def is_booth(self) -> bool:
        return self.link is not None

    @property
    def join_link(self) -> str:
        return f"{self.address()}#{self.doors.code}"

    async def ask(self, act: Callable[[Any], _Answer]) -> _Answer:
        return await asyncio.shield(asyncio.wrap_future(self.rig.host.ask(act)))

    def player(self, request: Request) -> int | None:
        campaign = self.snapshot.campaign
        character = None if self.is_booth else self.doors.player(request, campaign.name)
        return character if character in campaign.layout.seats else None


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


Here = Annotated[Site, Depends(_site)]


async def the_gm(request: Request, site: Here) -> None:
    if not site.doors.is_gm(request):
        raise HTTPException(401, "This needs the GM's PIN.")


async def a_player(request: Request, site: Here) -> int:
    if not (character := site.player(request)):
        raise HTTPException(401, "Join the table first.")
    return character


async def anyone_joined(request: Request, site: Here) -> None:
    if not site.doors.is_gm(request):
        await a_player(request, site)


Player = Annotated[int, Depends(a_player)]
