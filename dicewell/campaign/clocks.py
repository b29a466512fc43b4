"""Clocks, both the campaign's own and a hall's. A campaign's clock has an int id, and a hall's a str."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicewell.campaign.campaign import Campaign
from dicewell.campaign.records import RecordKind, TableClock
from dicewell.campaign.secrecy import public
from dicewell.campaign.transaction import ClockNews, SharedClock, Transaction
from dicewell.errors import DicewellError
from rules import ClockKind
from rules.errors import clamped

ClockId = int | str


@dataclass(frozen=True)
class AnyClock:
    id: ClockId
    label: str
    kind: ClockKind
    size: int
    filled: int
    over: int = 0  # ticks past full, which only a shared clock can have
    under: int = 0  # and ticks below empty that the hall cannot be counted on to make up

    def __str__(self) -> str:
        return f"{self.label} {self.filled}/{self.size}" + f" +{self.over}" * bool(self.over)


def listed(campaign: Campaign, shared: Sequence[SharedClock]) -> dict[ClockId, AnyClock]:
    """A shared clock shows this table's own ticks at once, whether or not the hall has heard of them."""
    own = sorted(campaign.clocks.items())
    found = [AnyClock(id, clock.label, clock.kind, clock.size, clock.filled) for id, clock in own]
    for clock in shared:
        from_others = clock.ticks - clock.counted.get(campaign.identity, 0)
        ticks = from_others + campaign.layout.hall_ticks.get(clock.id, 0)
        beyond = max(0, ticks - clock.size), max(0, -ticks) * clock.stale
        found.append(AnyClock(clock.id, clock.label, clock.kind, clock.size, clamped(ticks, 0, clock.size), *beyond))
    return {clock.id: clock for clock in found}


def pinned(campaign: Campaign, shared: Sequence[SharedClock], kind: ClockKind) -> AnyClock | None:
    """A clock that has been hidden since it was pinned does not count, since the buttons would show it."""
    found = listed(public(campaign), shared)
    layout = campaign.layout
    return found.get(layout.hall_pins.get(kind, "")) or found.get(layout.pinned(kind) or 0)


def find(tx: Transaction, id: ClockId | None) -> AnyClock | None:
    return listed(tx.campaign, tx.sender.shared_clocks).get(id or 0)


def known(tx: Transaction, id: ClockId) -> AnyClock:
    """A clock that the command may name. If it leaves that clock hidden, its words are secret."""
    if not (clock := find(tx, id)):
        raise DicewellError("There is no such clock." if isinstance(id, int) else "The hall has no such clock.")
    if isinstance(id, int):
        tx.named_clocks.add(id)
    return clock


def tick(tx: Transaction, id: ClockId, ticks: int) -> int:
    """Returns how far the clock moved. A table takes back only its own ticks of a shared clock."""
    clock, shared = known(tx, id), tx.campaign.layout.hall_ticks
    tx.news.append(ClockNews(id))
    if isinstance(id, int):
        tx.put(RecordKind.CLOCK, id, ticked := tx.campaign.clocks[id].tick(ticks))
        return ticked.filled - clock.filled
    if ticks := clamped(ticks, -min(shared.get(id, 0), clock.filled + clock.over), clock.size - clock.filled):
        tx.change(RecordKind.LAYOUT, hall_ticks=shared | {id: shared.get(id, 0) + ticks + clock.under})
    return ticks


def add(tx: Transaction, clock: TableClock) -> int:
    """Returns an id that no recent clock has had. Unless the clock is hidden, it is pinned to its button."""
    id = tx.campaign.unused_id(RecordKind.CLOCK)
    tx.put(RecordKind.CLOCK, id, clock)
    if not clock.hidden:
        pin(tx, id)
    return id


def pin(tx: Transaction, id: ClockId) -> None:
    kind, pins = known(tx, id).kind, tx.campaign.layout.hall_pins
    tx.news.append(ClockNews(id))
    if isinstance(id, str):
        tx.change(RecordKind.LAYOUT, hall_pins=pins | {kind: id})
    elif tx.campaign.clocks[id].hidden:
        raise DicewellError("A hidden clock cannot be pinned: the buttons would show it.")
    else:
        tx.change(RecordKind.LAYOUT, hall_pins={of: pin for of, pin in pins.items() if of != kind}, **{kind.value: id})


def remove(tx: Transaction, id: int) -> None:
    if tx.campaign.layout.pinned(kind := known(tx, id).kind) == id:
        tx.change(RecordKind.LAYOUT, **{kind.value: None})
    tx.put(RecordKind.CLOCK, id, None)
