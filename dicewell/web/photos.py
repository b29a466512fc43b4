"""A joined phone's photo of its own dice. It is read in memory, and changes nothing."""

import asyncio
import io
from typing import Any

from fastapi import APIRouter, Depends, Request
from throttled import per_min

from dicewell.errors import DicewellError
from dicewell.reading.dice import die_json
from dicewell.reading.photos import PhotoError, load_photo
from dicewell.reading.readers import make_reader
from dicewell.reading.store import ReaderStore
from dicewell.web.context import Context, Here, Player, the_gm
from dicewell.web.rates import limiter, too_many
from vision import USUAL_KINDS, Kind

PATHS, MOST_PHOTO_BYTES = ("/api/play/photo", "/api/gm/photo"), 25_000_000
PHOTOS_A_MINUTE, MOST_BURST = 20, 10  # for each seat, and for the GM

router = APIRouter()


class PhotoQueue:
    """One photo is read at a time, so that the table's own camera keeps a core, and memory is bounded."""

    def __init__(self) -> None:
        self.reading = asyncio.Lock()
        self._photos = limiter(per_min(PHOTOS_A_MINUTE, MOST_BURST))

    def admit(self, character: int | None) -> None:
        answer = self._photos.limit(str(character))
        if answer.limited:
            raise too_many("photos", answer.state.retry_after)


def _read(context: Context, body: bytes) -> dict[str, Any]:
    try:
        picture = load_photo(io.BytesIO(body))
    except PhotoError as error:
        raise DicewellError(f"That photo cannot be read: {error.cause}.") from None
    kinds = {*USUAL_KINDS, *map(Kind, context.snapshot.campaign.game.kinds)}
    return {"dice": [*map(die_json, make_reader(ReaderStore(context.runtime.data), kinds=kinds).read(picture))]}


async def _answer(request: Request, context: Context, character: int | None) -> dict[str, Any]:
    queue: PhotoQueue = request.app.state.photos
    queue.admit(character)
    body = await request.body()
    async with queue.reading:
        return await asyncio.to_thread(_read, context, body)


@router.post(PATHS[0], tags=["A player"])
async def own_photo(request: Request, context: Here, character: Player) -> dict[str, Any]:
    """The body is a picture. It answers with `dice`, as `dicewell read --json` does; `enter-dice` makes them a roll."""
    return await _answer(request, context, character)


@router.post(PATHS[1], tags=["The GM"], dependencies=[Depends(the_gm)])
async def photo(request: Request, context: Here) -> dict[str, Any]:
    """The body is a picture. It answers with `dice`, as `dicewell read --json` does; `enter-dice` makes them a roll."""
    return await _answer(request, context, None)
