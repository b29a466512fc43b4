"""The simulator's routes, which answer only on the machine that runs it."""

import asyncio
import base64
import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Response

from dicewell.errors import DicewellError
from dicewell.simulator.drawing import HEIGHT, WIDTH
from dicewell.simulator.script import parse
from dicewell.simulator.stage import Performance
from dicewell.table import Button
from dicewell.web import views
from dicewell.web.guard import same_machine
from dicewell.web.pages import page
from dicewell.web.pictures import as_jpeg
from dicewell.web.site import Here

router = APIRouter(tags=["The simulator"], dependencies=[Depends(same_machine)])


async def _stage(site: Here) -> Performance:
    assert site.stage
    return site.stage


Stage = Annotated[Performance, Depends(_stage)]


@router.post("/api/simulator")
async def play(script: Annotated[str, Body(embed=True)], site: Here, stage: Stage) -> dict[str, Any]:
    """Play steps in real time. It answers with the state once they are done and saved."""
    await asyncio.wrap_future(stage.submit(parse(script)))
    return views.for_anyone(site)


@router.get("/simulator", include_in_schema=False)
async def simulator_page() -> Response:
    return page("simulator", "Simulator")


@router.post("/simulator/buttons/{name}/{way}", include_in_schema=False)
async def press(name: str, way: Literal["down", "up"], stage: Stage) -> None:
    if name not in Button.__members__:
        raise DicewellError("There is no such button.")
    stage.twins.press(Button[name], way == "down")


@router.get("/simulator/tray.jpg", include_in_schema=False)
def tray(site: Here, stage: Stage) -> Response:
    """A real camera's whole frame is for the GM alone, but whoever is at this machine has the camera itself."""
    return as_jpeg(stage.picture if stage.twins.virtual else site.rig.eye.picture)


@router.get("/simulator/panel", include_in_schema=False)
async def panel(stage: Stage) -> dict[str, Any]:
    twins = stage.twins
    twins.bus.picture().save(oled := io.BytesIO(), "PNG")
    return {
        "oled": "data:image/png;base64," + base64.b64encode(oled.getvalue()).decode(),
        "dim": twins.bus.contrast < 100,
        "ring": twins.ring_as_seen(),
        "virtual": twins.virtual,
        "unplugged": sorted(twins.unplugged),
        "covered": stage.tray.covered,
        "pieces": sorted((piece.x / WIDTH, piece.y / HEIGHT) for piece in stage.tray.pieces),
    }
