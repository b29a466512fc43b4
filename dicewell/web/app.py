"""The routes. docs/commands.md describes those under /api; those under /simulator belong to its page."""

import asyncio
import base64
import io
from pathlib import Path
from typing import Annotated, Any

import cv2
from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from dicewell.errors import DicewellError
from dicewell.simulator.script import parse
from dicewell.simulator.stage import Stage
from dicewell.web.guard import guard, same_machine

_STATIC = Path(__file__).parent / "static"


def make_app(stage: Stage) -> FastAPI:
    app, table = FastAPI(title="Dicewell", docs_url=None, redoc_url=None), stage.table
    local = APIRouter(dependencies=[Depends(same_machine)])

    @app.get("/", include_in_schema=False)
    def home() -> RedirectResponse:
        return RedirectResponse("/simulator")

    @app.get("/api/state")
    def state() -> dict[str, Any]:
        return table.state()

    @local.post("/api/simulator")
    async def play(script: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
        try:
            await asyncio.wrap_future(stage.submit(parse(script)))
        except DicewellError as error:
            raise HTTPException(400, str(error)) from None
        return table.state()

    @local.get("/simulator", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "simulator.html")

    @local.get("/simulator/tray.jpg", include_in_schema=False)
    def tray() -> Response:
        if (picture := table.picture) is None:
            return Response(status_code=204)
        return Response(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes(), media_type="image/jpeg"
        )

    @local.get("/simulator/panel", include_in_schema=False)
    def panel() -> dict[str, Any]:
        oled = io.BytesIO()
        table.bus.picture().save(oled, "PNG")
        return table.state() | {
            "oled": "data:image/png;base64," + base64.b64encode(oled.getvalue()).decode(),
            "ring": table.ring,
            "activity": table.activity,
            "dice_in_place": table.dice_in_place,
            "die": table.game.DIE,
            "virtual": stage.camera is None,
        }

    app.include_router(local)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.middleware("http")(guard)
    return app
