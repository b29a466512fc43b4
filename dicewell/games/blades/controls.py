"""Blades on the buttons, the OLED, the ring and the pages."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dicewell.campaign import AnyRoll, Campaign
from dicewell.campaign.commands import anyone
from dicewell.campaign.transaction import Action
from dicewell.games.blades import commands
from dicewell.games.blades.outcomes import resolve
from dicewell.games.blades.stored import (
    ACTIONS,
    ATTRIBUTES,
    MOST_RATING,
    TRAUMAS,
    Band,
    Level,
    Position,
    Push,
    RollKind,
)
from dicewell.table.controls import CLAIM, Controls, Item, Shown, faces_of, switch, titled
from display import Arc, Colour, Result
from rules import ClockKind
from rules.errors import clamped

_RING = {
    Band.BAD: Arc(1 / 4, Colour.VERMILION),
    Band.PARTIAL: Arc(1 / 2, Colour.AMBER),
    Band.FULL: Arc(1, Colour.BLUE),
    Band.CRITICAL: Arc(1, Colour.BLUE, spin=True),
}


class BladesControls(Controls):
    def show(self, campaign: Campaign, id: int, roll: AnyRoll) -> Shown:
        outcome, terms, title = resolve(roll.dice, roll.terms, campaign.house), roll.terms, CLAIM
        if roll.sheet:
            after = roll.effects.get("stress")
            title = titled(f"{roll.sheet.name}:", f"stress {roll.sheet.stress}" + f">{after}" * (after is not None))
        if terms.kind is RollKind.RESISTANCE:
            headline, note = f"STRESS {outcome.stress:+}", "Resistance"
        elif terms.kind is RollKind.FORTUNE:
            headline, note = outcome.band.upper(), "Fortune"
        else:
            headline, note = outcome.band.upper(), ", ".join(filter(None, [terms.position.title(), outcome.effect]))
        note = f"0 dice: {note.partition(',')[0].lower()}" if terms.zero_dice else note
        return Shown(Result(title, headline, faces_of(roll), note), _RING[outcome.band])

    def roll_as(self, roll: AnyRoll, taps: int) -> list[dict[str, Any]]:
        """Zero dice come last, since only two dice can be that. A fifth tap brings it round to an action again."""
        action, resistance = {"kind": RollKind.ACTION}, {"kind": RollKind.RESISTANCE}
        way = [action, resistance, {"kind": RollKind.FORTUNE}, action, resistance][taps % 5]
        return [way | {"zero_dice": taps % 5 > 2}, way | {"zero_dice": False}]

    def fix_items(self, id: int, roll: AnyRoll) -> list[Item]:
        def stepped(name: str, choices: Sequence[str]) -> Item:
            def step(by: int) -> Action:
                return partial(anyone.read_as, roll=id, terms={name: choices[clamped(place + by, 0, len(choices) - 1)]})

            place = choices.index(now := getattr(roll.terms, name))
            return Item(name.title(), now.upper(), step)

        def pushed(push: Push, on: bool) -> Action:
            pushes = [each for each in Push if (on if each is push else each in roll.terms.pushes)]
            return partial(anyone.read_as, roll=id, terms={"pushes": pushes})

        pushes = [switch(f"Push {each}", each in roll.terms.pushes, partial(pushed, each)) for each in Push]
        return [stepped("position", list(Position)), stepped("effect", list(Level)), *pushes[:2]]

    def harm_items(self, campaign: Campaign, character: int) -> list[Item]:
        sheet, house = campaign.characters[character], campaign.house
        healed = partial(anyone.sheet, fields={"traumas": sheet.traumas[:-1]}, character=character)
        taken = partial(commands.trauma, character=character)
        return [Item("Trauma", f"{len(sheet.traumas)}/{house.trauma_size}", lambda by: taken if by > 0 else healed)]

    def sheet_items(self, campaign: Campaign, character: int) -> list[Item]:
        sheet = campaign.characters[character]

        def step(action: str, by: int) -> Action:
            ratings = sheet.ratings | {action: clamped(sheet.rating(action) + by, 0, MOST_RATING)}
            fields = {"ratings": {name: rating for name, rating in ratings.items() if rating}}
            return partial(anyone.sheet, fields=fields, character=character)

        return [Item(action.title(), str(sheet.rating(action)), partial(step, action)) for action in ACTIONS]

    def momentum_lines(self, campaign: Campaign, character: int) -> tuple[str, ...]:
        size = campaign.house.stress_size
        return f"stress, of {size}", "TRAUMA: hold -" * (campaign.characters[character].stress == size)

    def offers(self, campaign: Campaign, id: int) -> dict[str, Any]:
        if not (roll := campaign.rolls[id]).band:
            return {"ticks": {}}
        outcome = resolve(roll.dice, roll.terms, campaign.house)
        used = {each.kind for each in roll.gm_effects}
        ticks = {ClockKind.GOAL: outcome.progress, ClockKind.DANGER: outcome.danger}
        return {"ticks": {kind: count for kind, count in ticks.items() if count and kind not in used}}

    def facts(self, campaign: Campaign) -> dict[str, Any]:
        named = campaign.pending.stakes
        scene = {"position": named.position, "effect": named.effect, "helper": named.helper}
        lists = {"positions": list(Position), "effects": list(Level), "attributes": ATTRIBUTES, "traumas": TRAUMAS}
        return {"scene": scene | lists}


CONTROLS = BladesControls()
