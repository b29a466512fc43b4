"""What can be done to a campaign. A button, a page and the command line all come here."""

import unicodedata
from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from dicewell.campaign.campaign import Campaign
from dicewell.campaign.things import Kind, Layout, Session, TableClock
from dicewell.errors import DicewellError
from rules import ClockKind
from rules.options import spelt

MOST_SEATS = 6
MOST_NAME_LETTERS = 50


def change_character(campaign: Campaign, id: int, sheet: Any, at: str, *, joining: int | None = None) -> Campaign:
    """The entry's words name each number that changed since the intention began."""
    was = dict(vars(campaign.characters[id]))
    for entry in reversed(campaign.done[-100:]):
        for change in entry.changes if entry.intention == joining else ():
            was |= change.before or {}
    news = [_news(name, was[name], now) for name, now in vars(sheet).items() if now != was[name]]
    words = f"{sheet.name}: {', '.join(news) or 'as before'}"
    return campaign.record(words, {(Kind.CHARACTER, id): sheet}, at, joining=joining)


def _news(name: str, was: Any, now: Any) -> str:
    label = name.replace("_", " ")
    if isinstance(now, bool):
        return label if now else f"not {label}"
    if isinstance(now, int):
        return f"{label} {was} to {now}"
    if is_dataclass(now):
        before = was if isinstance(was, dict) else vars(was)
        return ", ".join(f"{each} {value}" for each, value in vars(now).items() if value != before[each]) or label
    if isinstance(now, tuple) and len(now) != len(was):
        return f"{label} {len(was)} to {len(now)}"
    return f"new {label}" if isinstance(now, str) else f"{label} changed"


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def checked_name(name: str, least: int = 1) -> str:
    name = tidy(name)
    if not least <= len(name) <= MOST_NAME_LETTERS or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise DicewellError(f"a name is {least} to {MOST_NAME_LETTERS} letters")
    return name


def name_seats(campaign: Campaign, names: list[str], at: str) -> Campaign:
    """As many seats as names. A known name keeps its sheet; a numbered seat takes a new one."""
    names = [*map(checked_name, names)]
    if not 1 <= len(names) <= MOST_SEATS or len({name.casefold() for name in names}) < len(names):
        raise DicewellError(f"a table has 1 to {MOST_SEATS} seats, each with a name of its own")
    known = {sheet.name.casefold(): id for id, sheet in campaign.characters.items()}
    edits: dict[tuple[Kind, int], object] = {}
    for seat, name in enumerate(names, 1):
        fresh = max([*campaign.characters, *(id for _, id in edits)], default=0) + 1
        numbered = None if f"seat {seat}" in map(str.casefold, names) else known.get(f"seat {seat}")
        id = known.get(name.casefold()) or numbered or fresh
        sheet = campaign.characters.get(id) or campaign.game.new_character(name, campaign.house)
        edits[Kind.CHARACTER, id] = replace(sheet, name=name)
    edits[Kind.LAYOUT, 1] = replace(campaign.layout, seats=tuple(id for _, id in edits))
    return campaign.record(f"Seats: {', '.join(names)}", edits, at)


def set_seat_count(campaign: Campaign, count: int, at: str, *, joining: int | None = None) -> Campaign:
    """A new seat goes to the first character who has none, or else to a new one."""
    if not 1 <= count <= MOST_SEATS:
        raise DicewellError(f"a table has 1 to {MOST_SEATS} seats")
    seats, edits = list(campaign.layout.seats[:count]), dict[tuple[Kind, int], object]()
    while len(seats) < count:
        seats.append(min(campaign.characters.keys() - {*seats}, default=max(seats) + 1))
        if seats[-1] not in campaign.characters:
            edits[Kind.CHARACTER, seats[-1]] = campaign.game.new_character(f"Seat {len(seats)}", campaign.house)
    edits[Kind.LAYOUT, 1] = replace(campaign.layout, seats=tuple(seats))
    return campaign.record(f"{count} seats", edits, at, joining=joining)


def tick(campaign: Campaign, id: int, ticks: int, at: str, *, joining: int | None = None) -> Campaign:
    clock = campaign.clocks[id].tick(ticks)
    words = f"{clock.label} {clock.filled}/{clock.size}" + ", full" * clock.full
    return campaign.record(words, {(Kind.CLOCK, id): clock}, at, joining=joining)


def new_clock(campaign: Campaign, clock: TableClock, at: str, *, joining: int | None = None) -> Campaign:
    """Unless it is hidden, it is pinned to its button."""
    id = campaign.latest(Kind.CLOCK) + 1
    edits = {
        (Kind.CLOCK, id): clock,
        (Kind.LAYOUT, 1): campaign.layout if clock.hidden else _pinning(campaign, clock.kind, id),
    }
    return campaign.record(f"New {clock.label} {clock.filled}/{clock.size}", edits, at, joining=joining)


def pin(campaign: Campaign, id: int, at: str, *, joining: int | None = None) -> Campaign:
    clock = campaign.clocks[id]
    return campaign.record(
        f"Pinned {clock.label}", {(Kind.LAYOUT, 1): _pinning(campaign, clock.kind, id)}, at, joining=joining
    )


def remove_clock(campaign: Campaign, id: int, at: str, *, joining: int | None = None) -> Campaign:
    clock, layout = campaign.clocks[id], campaign.layout
    layout = _pinning(campaign, clock.kind, None) if layout.pinned(clock.kind) == id else layout
    return campaign.record(
        f"Removed {clock.label}", {(Kind.CLOCK, id): None, (Kind.LAYOUT, 1): layout}, at, joining=joining
    )


def _pinning(campaign: Campaign, kind: ClockKind, id: int | None) -> Layout:
    shared = {of: clock for of, clock in campaign.layout.hall_pins.items() if of is not kind or id is None}
    layout = replace(campaign.layout, hall_pins=shared)
    return replace(layout, goal=id) if kind is ClockKind.GOAL else replace(layout, danger=id)


def end_scene(campaign: Campaign, at: str) -> Campaign:
    scene, party = campaign.game.end_scene(campaign.scene, list(campaign.characters.values()))
    edits = {(Kind.CHARACTER, id): sheet for id, sheet in zip(campaign.characters, party, strict=True)}
    return campaign.record(campaign.game.END_SCENE, {(Kind.SCENE, 1): scene, **edits}, at)


def new_session(campaign: Campaign, at: str) -> Campaign:
    number, game = campaign.session + 1, campaign.game
    scene, party = game.open_session(campaign.scene, list(campaign.characters.values()), campaign.house)
    edits = {(Kind.CHARACTER, id): sheet for id, sheet in zip(campaign.characters, party, strict=True)}
    return campaign.record(
        f"Session {number}", {(Kind.SESSION, number): Session(at), (Kind.SCENE, 1): scene, **edits}, at
    )


def change_house_rules(campaign: Campaign, changes: Mapping[str, object], at: str) -> Campaign:
    """Past rolls keep their outcomes. Characters are brought within any new limit."""
    house = campaign.house.changed(changes)
    edits = {(Kind.CHARACTER, id): sheet.under(house) for id, sheet in campaign.characters.items()}
    return campaign.record(
        f"House rules: {', '.join(f'{name} = {spelt(getattr(house, name))}' for name in changes)}",
        {(Kind.HOUSE, 1): house, **edits},
        at,
    )
