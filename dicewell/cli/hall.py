"""dicewell hall"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicewell.cli import options
from dicewell.errors import DicewellError
from dicewell.settings import HallSettings, load_settings

if TYPE_CHECKING:
    from dicewell.hall.broker import Address

CaFile = Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate to trust, for an mqtts:// broker.")]


def broker_address(settings: HallSettings, data: Path, url: str | None, ca_file: Path | None) -> "Address | None":
    if not (url := url or settings.broker):
        return None
    from dicewell.hall.broker import Address

    kept = data / settings.ca_file if settings.ca_file and url.startswith("mqtts") else None
    return Address.of(url, settings.password, ca_file or kept)


def hall(
    broker: Annotated[str | None, typer.Option(metavar="URL", help="Such as mqtt://HOST:PORT.")] = None,
    ca_file: CaFile = None,
    data: options.Data = options.DATA,
    host: options.Host = None,
    port: options.Port = None,
) -> None:
    """Serve the wall for a hall of tables, and the organiser's page."""
    from dicewell.hall.wall import serve

    settings = load_settings(data)
    if not (address := broker_address(settings.hall, data, broker, ca_file)):
        raise DicewellError("a hall needs --broker mqtt://HOST:PORT")
    logging.basicConfig(format="dicewell: %(message)s")
    web = settings.web
    serve(address, data, web.pin, host or web.host.replace("auto", "0.0.0.0"), web.port if port is None else port)
