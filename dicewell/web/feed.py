"""Live pages, as server-sent events. Each is sent only the newest state, so a stalled one holds up nobody."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import suppress
from typing import Any

from fastapi.responses import StreamingResponse
from sse_starlette import ServerSentEvent

HEARTBEAT_SECONDS = 4.0
RETRY_MS = 1000  # for a browser that has lost the stream


def framed(**fields: Any) -> bytes:
    """One server-sent event, with the line ends that docs/api.md shows."""
    return ServerSentEvent(**fields, sep="\n").encode()


class EventStream:
    """`wake` may be called from any thread."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._changed, self._closed = asyncio.Event(), False
        self._texts: dict[Hashable, str] = {}

    def wake(self) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._turn_over)

    def close(self) -> None:
        self._closed = True
        self.wake()

    def next_change(self) -> asyncio.Event | None:
        """For a stream of another kind: it is set at the next `wake`. None once the server is stopping."""
        self._loop = asyncio.get_running_loop()
        return None if self._closed else self._changed

    def _turn_over(self) -> None:
        self._changed.set()
        self._changed, self._texts = asyncio.Event(), {}

    def stream(
        self, viewer: Hashable, state: Callable[[], Any], welcome: Callable[[], bool] = lambda: True
    ) -> StreamingResponse:
        """Stream `state` until `welcome` returns False. Requests with one `viewer` share its JSON."""
        return StreamingResponse(self._events(viewer, state, welcome), media_type="text/event-stream")

    async def _events(
        self, viewer: Hashable, state: Callable[[], Any], welcome: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        self._loop, sent = asyncio.get_running_loop(), ""
        self._texts.pop(viewer, None)
        yield framed(retry=RETRY_MS)
        sent_at = self._loop.time()
        while not self._closed and welcome():
            changed = self._changed
            if (text := self._texts.get(viewer)) is None:
                text = self._texts[viewer] = json.dumps(state())
            if text != sent or self._loop.time() - sent_at >= HEARTBEAT_SECONDS:
                yield framed(event="alive", data="") if text == sent else framed(data=text)
                sent, sent_at = text, self._loop.time()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(sent_at + HEARTBEAT_SECONDS):
                    await changed.wait()
