"""The `dicewell` command. Subcommands import OpenCV and the web stack late, so that the rest start quickly."""

import os
import sys
from typing import Annotated

import typer

from dicewell.cli import campaign, doctor, hall, odds, read, roll, run, settings, simulate, stats, teach, tray, watch
from dicewell.errors import DicewellError
from rules import RuleError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    run.run,
    simulate.simulate,
    read.read,
    watch.watch,
    teach.teach,
    stats.stats,
    settings.settings,
    hall.hall,
    doctor.doctor,
    doctor.bench,
):
    app.command()(command)
app.add_typer(roll.app, name="roll")
app.add_typer(odds.app, name="odds")
app.add_typer(campaign.app, name="campaign")
app.add_typer(teach.taught, name="taught")
app.add_typer(tray.app, name="tray")


def _version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"dicewell {metadata.version('dicewell')}")
        raise typer.Exit


@app.callback()
def about(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Read real dice with a camera, and show the outcome for Dash or Portentious."""


def main(arguments: list[str] | None = None) -> None:
    # OpenCV and FFmpeg would print their own account of a bad file beside ours.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    try:
        app(arguments, prog_name="dicewell")
    except (DicewellError, RuleError, OSError) as error:
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
        print(f"dicewell: {named or error}", file=sys.stderr)
        sys.exit(1)
