"""Keep other sites' pages, and oversized requests, away from the routes."""

import ipaddress
import socket
from collections.abc import Awaitable, Callable

from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse

MOST_BODY_BYTES = 16_384


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _refusal(request: Request) -> tuple[int, str] | None:
    # A stranger's name can be made to point here, and the browser would then let that site read our answers.
    host, own_name = request.url.hostname or "", socket.gethostname().lower()
    if host not in ("localhost", own_name, f"{own_name}.local") and not _address(host):
        return 400, "this server does not go by that host name"
    if request.headers.get("origin", f"http://{request.url.netloc}") != f"http://{request.url.netloc}":
        return 403, "requests from other sites are refused"
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers or not length.isdecimal() or int(length) > MOST_BODY_BYTES:
        return 413, f"a request must give its length, of at most {MOST_BODY_BYTES} bytes"
    return None


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    if refusal := _refusal(request):
        return JSONResponse({"detail": refusal[1]}, refusal[0])
    response = await answer(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; img-src 'self' blob: data:"
    response.headers["Cache-Control"] = "no-store"
    return response


def same_machine(request: Request) -> None:
    address = request.client and _address(request.client.host)
    if not (address and address.is_loopback):
        raise HTTPException(403, "the simulator answers only on the machine that runs it")
