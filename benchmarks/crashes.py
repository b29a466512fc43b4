"""Kill a table at random moments of play, and look for any change that had been shown and is gone."""

import multiprocessing
import random
import tempfile
import time
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

import typer
from rich.progress import track

from benchmarks.common import tap, throw
from dicewell.journal import rows
from dicewell.journal.file import check
from dicewell.live.host import Host
from dicewell.live.keeper import Keeper
from dicewell.settings import Settings
from dicewell.simulator.stage import FakeClock
from dicewell.table import Button, Table


def _play(data: Path, seed: int, shown: Connection) -> None:
    luck, keeper, clock = random.Random(seed), Keeper(data, Settings()), FakeClock()
    host = Host(Table(keeper.journal.campaign), keeper, clock)
    host.on_change.append(lambda: shown.send(host.snapshot.campaign.last))
    while True:
        clock.now += luck.choice([0.2, 4])
        throw(host, luck.choices(range(1, 7), k=2)) if luck.random() < 0.3 else tap(host, luck.choice([*Button]))
        host.turn()


def main(kills: int = 200, seed: int = 1) -> None:
    """The moment may fall while it opens, saves or backs up. Unlike a power cut, it spares the disk's cache."""
    luck, seen, lost, repairs = random.Random(seed), 0, 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        Keeper(data := Path(scratch), Settings()).close()
        for _ in track(range(kills), "Kills"):
            (heard, told), shown = multiprocessing.Pipe(False), {}
            table = multiprocessing.get_context("fork").Process(
                target=_play, args=[data, luck.getrandbits(32), told], daemon=True
            )
            table.start()
            told.close()
            kill_at = time.monotonic() + luck.uniform(0, 0.7)
            try:
                while True:
                    if time.monotonic() > kill_at:
                        table.kill()
                    if heard.poll(0.001):
                        entry = heard.recv()
                        shown[entry.number] = entry
            except (EOFError, OSError):
                table.join()
            if table.exitcode != -9:
                raise SystemExit("the table fell over by itself")
            with closing(keeper := Keeper(data, Settings())), keeper.library.reading("Dash") as db:
                check(db, data)
                kept = {
                    entry.number: entry for entry, _ in rows.entries(db, "WHERE number >= ?", min(shown, default=2**62))
                }
                repairs += keeper.has_news()
            seen, lost = seen + len(shown), lost + sum(kept.get(number) != entry for number, entry in shown.items())
    print(f"{kills} kills: {seen} changes were shown, {lost} of them lost; {repairs} files needed repair")
    raise typer.Exit(int(bool(lost or repairs)))


if __name__ == "__main__":
    typer.run(main)
