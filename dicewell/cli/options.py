"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import platformdirs
import typer


class GameName(StrEnum):
    DASH = "dash"
    PORTENTIOUS = "portentious"


SOURCE_HELP = "A video file, a USB camera's number or device, 'ribbon', or 'camera' for the first one found."
DATA = platformdirs.user_data_path("dicewell", appauthor=False)

Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]
Data = Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="Where Dicewell keeps its files.")]
Game = Annotated[GameName | None, typer.Option(case_sensitive=False, help="Also give the outcome in this game.")]
Source = Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)]
UseTray = Annotated[
    bool | None,
    typer.Option(
        "--tray/--no-tray", help="Use the tray's set-up. By default, only with the camera that it was made for."
    ),
]
