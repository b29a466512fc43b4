"""Portentious on the buttons, in the tray and on the pages."""

from collections.abc import Collection
from dataclasses import asdict
from functools import partial
from typing import Any

from dicewell.campaign import AnyRoll, Campaign
from dicewell.campaign.commands import anyone
from dicewell.campaign.transaction import Action
from dicewell.games.portentious import commands, game, screens
from dicewell.games.portentious.outcomes import no_burn, outcome_now
from dicewell.table.controls import Controls, Item, Shown
from rules.portentious import Burn, Character, Trait

_INFLUENCES = "ADVANTAGE", "DISADVANTAGE", "SECURE", "SLIP"


class PortentiousControls(Controls):
    def show(self, campaign: Campaign, id: int, roll: AnyRoll) -> Shown:
        return screens.show(campaign, id, roll)

    def is_open(self, campaign: Campaign, id: int) -> bool:
        """Until the roll has a trait, nobody can tell whether a burn would better its band."""
        return no_burn(campaign, id) is None and bool(not campaign.rolls[id].terms.trait or _worthwhile(campaign, id))

    def roll_as(self, roll: AnyRoll, taps: int) -> list[dict[str, Any]]:
        return [{"trait": list(Trait)[(taps - 1) % len(Trait)]}]

    def hold_gain(self, id: int) -> Action:
        return partial(commands.burn, roll=id)

    def lifted(self, campaign: Campaign, id: int, place: int) -> Action | None:
        """Taking the highest of three dice out of an unclaimed roll means Disadvantage."""
        roll = campaign.rolls[id]
        highest = len(roll.dice) == 3 and not roll.terms.rerolled and roll.dice[place] == max(roll.dice)
        return partial(anyone.read_as, roll=id, terms={"against": True}) if highest and not roll.owner else None

    def rethrown(self, campaign: Campaign, id: int, gone: Collection[int], face: int) -> Action | None:
        """Secure or Slip is known by which kept die was lifted. A die that was not kept may have gone too."""
        roll = campaign.rolls[id]
        if roll.terms.rerolled or roll.terms.burn or roll.closed or not (roll.band or roll.owed is not None):
            return None
        kept = outcome_now(campaign, roll).counted
        lifted, stayed = ([roll.dice[place] for place in kept if (place in gone) == went] for went in (True, False))
        if roll.owed is not None:
            slip = not lifted or roll.dice[roll.owed] in lifted
        elif lifted and stayed:
            slip = lifted > stayed or (lifted == stayed and roll.terms.against)
        else:
            return None
        return partial(commands.reroll, roll=id, face=face, slip=slip)

    def fix_items(self, id: int, roll: AnyRoll) -> list[Item]:
        now = roll.terms.against + 2 * roll.terms.rerolled

        def step(by: int) -> Action:
            """Only three dice can be either a throw of three, or a throw of two and its reroll."""
            turn = (now + by) % 4 if len(roll.dice) == 3 else now ^ 1
            return partial(anyone.read_as, roll=id, terms={"against": turn % 2 == 1, "rerolled": turn >= 2})

        return [Item("Influence", _INFLUENCES[now], step)]

    def harm_items(self, campaign: Campaign, character: int) -> list[Item]:
        sheet, house = campaign.characters[character], campaign.house
        strain, heal, edit = (
            partial(each, character=character) for each in (commands.strain, commands.heal, anyone.sheet)
        )

        def wounded(by: int) -> Action:
            return (
                partial(commands.wound, character=character) if by > 0 else partial(heal, place=len(sheet.wounds) - 1)
            )

        def afflicted(by: int) -> Action:
            healed = partial(heal, place=len(sheet.conditions) - 1, of_conditions=True)
            return partial(commands.condition, name="", character=character) if by > 0 else healed

        return [
            Item("Fatigue", f"{sheet.fatigue}/{house.fatigue_size}", lambda by: partial(strain, fatigue=by)),
            Item(
                "Fog",
                "STUNNED" if sheet.stunned else f"{sheet.fog}/{house.fog_size}",
                lambda by: partial(strain, fog=by),
            ),
            Item("Wounds", str(len(sheet.wounds)), wounded),
            Item("Conditions", str(len(sheet.conditions)), afflicted),
            Item(
                "Control",
                "HELD" if sheet.in_control else "LOST",
                lambda by: partial(edit, fields={"in_control": by > 0}),
            ),
            Item(
                "Setback", str(sheet.setback), lambda by: partial(edit, fields={"setback": max(0, sheet.setback + by)})
            ),
        ]

    def sheet_items(self, campaign: Campaign, character: int) -> list[Item]:
        traits = campaign.characters[character].traits

        def step(trait: Trait, by: int) -> Action:
            fields = {"traits": asdict(traits) | {trait.value: traits[trait] + by}}
            return partial(anyone.sheet, fields=fields, character=character)

        return [Item(trait.title(), f"{traits[trait]:+}", partial(step, trait)) for trait in Trait]

    def momentum_lines(self, campaign: Campaign, character: int) -> tuple[str, ...]:
        sheet = campaign.characters[character]
        limits = f"max {sheet.maximum}, reset {sheet.reset(campaign.house)}"
        return limits, f"SETBACK {sheet.setback}: hold -" * bool(sheet.setback)

    def reminder(self, sheet: Character) -> str:
        return game.reminder(sheet)

    def offers(self, campaign: Campaign, id: int) -> dict[str, Any]:
        """A burn that leaves the band as it is, is allowed and not offered."""
        may_burn = no_burn(campaign, id) is None
        burn = may_burn and campaign.rolls[id].terms.trait and _worthwhile(campaign, id)
        return {"burn": asdict(burn) if burn else None, "may_burn": may_burn}

    def facts(self, campaign: Campaign) -> dict[str, Any]:
        house = campaign.house
        limits = {id: {"maximum": each.maximum, "reset": each.reset(house)} for id, each in campaign.characters.items()}
        scene = {
            **asdict(campaign.scene),
            "traits": list(Trait),
            "limits": limits,
            "costs": {"struggle": campaign.pending.stakes.struggle, "miss": campaign.pending.stakes.miss},
        }
        return {"scene": scene}


def _worthwhile(campaign: Campaign, id: int) -> Burn | None:
    burn = outcome_now(campaign, campaign.rolls[id]).burn
    return burn if burn and burn.worthwhile else None


CONTROLS = PortentiousControls()
