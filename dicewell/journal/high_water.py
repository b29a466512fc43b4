"""How far a journal has been saved, noted outside it.

SQLite takes a damaged write-ahead log for one that ends early, and says nothing. A journal that stops short of its
high-water mark has therefore lost changes. The mark is kept only for as long as there may be such a log.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dicewell.campaign import Campaign, RecordKind
from dicewell.system.disk import label, set_label

_LABEL = "saved"


class Mark(NamedTuple):
    """The numbers of the last entry and the last roll."""

    entry: int = 0
    roll: int = 0

    def lost_from(self, campaign: Campaign) -> str:
        """A sentence on what was saved and is not in the campaign, or none."""
        changes = self.entry - campaign.sequence
        if changes <= 0:
            return ""
        first = campaign.latest(RecordKind.ROLL) + 1
        words = "One later change was lost" if changes == 1 else f"{changes} later changes were lost"
        if first > self.roll:
            return f"{words}."
        if first == self.roll:
            return f"{words}, with roll {first}."
        return f"{words}, with {self.roll - first + 1} rolls: numbers {first} to {self.roll}."


def read(folder: Path) -> Mark:
    with suppress(ValueError):
        entry, roll = (label(folder, _LABEL) or "").split("-")
        return Mark(int(entry), int(roll))
    return Mark()


def write(folder: Path, campaign: Campaign) -> None:
    """Call this after the commit, so that the mark is never ahead of a sound journal."""
    with suppress(OSError):  # a mark that lags raises no false alarm
        set_label(folder, _LABEL, f"{campaign.sequence}-{campaign.latest(RecordKind.ROLL)}")


def clear(folder: Path) -> None:
    set_label(folder, _LABEL, None)
