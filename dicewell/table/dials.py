"""The clocks that the table may see and tick: the campaign's own that are not hidden, and a hall's."""

from dataclasses import dataclass, replace

from dicewell.campaign import Campaign, Kind, commands
from dicewell.errors import DicewellError
from dicewell.table.play import Play
from display import Arc, Colour, Pattern, Pie, Segments
from rules import ClockKind
from rules.clocks import SIZES
from rules.errors import clamped


@dataclass(frozen=True)
class Dial:
    """One of the campaign's has a number for an `id`, and one of a hall's has text."""

    id: int | str
    label: str
    kind: ClockKind
    size: int
    filled: int

    @property
    def screen(self) -> Pie:
        return Pie(self.label, self.size, self.filled)

    @property
    def ring(self) -> Pattern:
        danger = self.kind is ClockKind.DANGER
        if self.size in SIZES:
            return Segments(self.size, self.filled, danger)
        return Arc(self.filled / self.size, Colour.VERMILION if danger else Colour.BLUE)


def in_view(play: Play) -> dict[int | str, Dial]:
    """A shared clock shows this table's own ticks at once, whether or not the hall has heard of them."""
    campaign = play.campaign
    own = ((id, clock) for id, clock in sorted(campaign.clocks.items()) if not clock.hidden)
    found = [Dial(id, clock.label, clock.kind, clock.size, clock.filled) for id, clock in own]
    for clock in play.hall.clocks if play.hall else ():
        ticks = clock.ticks - clock.counted.get(campaign.name, 0) + campaign.layout.hall_ticks.get(clock.id, 0)
        found.append(Dial(clock.id, clock.label, clock.kind, clock.size, clamped(ticks, 0, clock.size)))
    return {dial.id: dial for dial in found}


def pinned(play: Play, kind: ClockKind) -> Dial | None:
    found, layout = in_view(play), play.campaign.layout
    return found.get(layout.hall_pins.get(kind, "")) or found.get(layout.pinned(kind) or 0)


def show(play: Play, id: int | str) -> None:
    if dial := in_view(play).get(id):
        play.last_clock = id
        play.show(dial.screen, dial.ring)


def known(play: Play, id: int) -> int:
    if id not in play.campaign.clocks:
        raise DicewellError("There is no such clock.")
    return id


def _shared(play: Play, id: str) -> Dial:
    if not (dial := in_view(play).get(id)):
        raise DicewellError("The hall has no such clock.")
    return dial


def tick(play: Play, id: int | str, ticks: int, joining: int | None = None) -> Campaign:
    """A table takes back only its own ticks of a shared clock."""
    if isinstance(id, int):
        return commands.tick(play.campaign, known(play, id), ticks, play.at, joining=joining)
    dial, layout = _shared(play, id), play.campaign.layout
    own = layout.hall_ticks.get(id, 0)
    if not (ticks := clamped(ticks, -own, dial.size - dial.filled)):
        return play.campaign
    edits = {(Kind.LAYOUT, 1): replace(layout, hall_ticks=layout.hall_ticks | {id: own + ticks})}
    return play.campaign.record(f"{dial.label} {dial.filled + ticks}/{dial.size}", edits, play.at, joining=joining)


def pin(play: Play, id: int | str, joining: int | None = None) -> Campaign:
    if isinstance(id, int):
        if play.campaign.clocks[known(play, id)].hidden:
            raise DicewellError("A hidden clock cannot be pinned: the buttons would show it.")
        return commands.pin(play.campaign, id, play.at, joining=joining)
    dial, layout = _shared(play, id), play.campaign.layout
    edits = {(Kind.LAYOUT, 1): replace(layout, hall_pins=layout.hall_pins | {dial.kind: id})}
    return play.campaign.record(f"Pinned {dial.label}", edits, play.at, joining=joining)
