"""dicewell run"""

from typing import Annotated

import typer

from dicewell.cli import options
from dicewell.errors import DicewellError

CORRECTIONS = "corrections"  # the taught set that they go to


def run(
    simulate: Annotated[bool, typer.Option("--simulate", help="Show the tray, OLED and ring in a page.")] = False,
    camera: Annotated[str | None, typer.Option(metavar="SOURCE", help=options.SOURCE_HELP)] = None,
    game: Annotated[options.GameName, typer.Option(case_sensitive=False)] = options.GameName.DASH,
    learn: Annotated[bool, typer.Option("--learn", help="Let each corrected die teach the reader.")] = False,
    tray: options.UseTray = None,
    data: options.Data = options.DATA,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
) -> None:
    """Run a table. With no camera, its dice are virtual."""
    if not simulate:
        raise DicewellError("this release drives no real OLED or ring; add --simulate to see them in a page")
    if tray and not camera:
        raise DicewellError("--tray needs the --camera that sees it")
    from dicewell.games import GAMES
    from dicewell.readers import make_reader
    from dicewell.shelf import Shelf
    from dicewell.simulator.stage import Stage
    from dicewell.table import Table
    from dicewell.web.server import serve
    from vision import Lesson

    shelf = Shelf(data)
    reader = make_reader(shelf, camera, use_tray=tray)

    def learn_from(lesson: Lesson) -> None:
        taught = shelf.taught(CORRECTIONS).plus([lesson])
        shelf.keep_taught(taught)
        reader.learn(taught)

    serve(Stage(Table(GAMES[game], reader, learn_from if learn else None), camera), host, port)
