"""dicewell simulate"""

import json
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from dicewell.cli import options
from dicewell.settings import load_settings


def simulate(
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help="Steps, one a line, such as: throw d6:6 d6:2")],
    game: options.Playing = None,
    as_json: options.Json = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE.gif", dir_okay=False, help="Film it.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", file_okay=False, help="Play a real campaign.")] = None,
) -> None:
    """Play a script on a fake clock, with a throwaway campaign, and print the final state."""
    from dicewell.live.rig import Rig
    from dicewell.simulator.film import Film
    from dicewell.simulator.script import read_script
    from dicewell.simulator.stage import FakeClock, Rehearsal
    from dicewell.simulator.twins import Twins
    from dicewell.state import campaign_words, state_json

    steps = read_script(script)
    with ExitStack() as stack:
        data = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dicewell-")))
        twins = Twins(load_settings(data), clock := FakeClock())
        film = Film(record, twins) if record else None
        stack.callback((rig := Rig(data, twins.settings, twins.ports, game=game, clock=clock)).stop)
        stage = Rehearsal(rig, twins, clock)
        stage.on_frame = film.add if film else None
        stage.play(steps)
    print(json.dumps(state_json(rig.host.snapshot)) if as_json else campaign_words(rig.host.snapshot.campaign))
    if film:
        film.save()
