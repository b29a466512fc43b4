"""Portentious on a phone: declaring rolls, harm, Setbacks, control and the story on a sheet."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from dicewell.campaign import Kind
from dicewell.errors import DicewellError
from dicewell.games import portentious as game
from dicewell.games.portentious import Terms
from dicewell.table.phones.everyone import claimed
from dicewell.table.phones.hand import Hand, command, item_at
from dicewell.table.play import Plan, Play
from rules import Modifier, RuleError
from rules.dice import checked
from rules.errors import within
from rules.portentious import Condition, Influence, Trait, Wound, found_late

portentious_command = command(game="portentious")
gm_command = command(gm_only=True, game="portentious")

_TO_DO = {Influence.SECURE: "you may reroll the lower die", Influence.SLIP: "reroll the higher die"}


def facts(play: Play) -> dict[str, Any]:
    campaign, roll, burn = play.campaign, play.roll, None
    with suppress(RuleError):
        if roll and roll.sheet and (offer := game.outcome_of(roll.dice, roll.terms, roll.sheet, campaign.house).burn):
            burn = asdict(offer)
    limits = {
        id: {"maximum": each.maximum, "reset": each.reset(campaign.house)} for id, each in campaign.characters.items()
    }
    return {**asdict(campaign.scene), "traits": list(Trait), "burn": burn, "limits": limits}


@portentious_command
def declare(
    hand: Hand, trait: Trait, influences: tuple[Influence, ...] = (), modifier: int = 0, character: int | None = None
) -> None:
    """A roll, with its influences and any other modifier."""
    id, others = (
        hand.character(character),
        (Modifier("other", within("A modifier", modifier, -20, 20)),) * bool(modifier),
    )

    def plan(play: Play) -> Plan:
        sheet = play.campaign.characters[id]
        stakes = sheet.stakes(trait, influences=influences, modifiers=others, house=play.campaign.house)
        why = [f"{each.source} {each.amount:+}" for each in stakes.modifiers]
        why += [_TO_DO[each] for each in stakes.influences if each in _TO_DO]
        why += ["the influences cancel"] * (bool(influences) and not stakes.influences)
        words = ", ".join(
            [f"{trait.title()} {stakes.move.title()} {stakes.bonus:+}", *map(str.title, stakes.influences)]
        )
        odds: dict[str, Any] = {"Odds": game.odds(stakes)}
        odds |= {"With a burn": burning} if (burning := game.odds(stakes, burn=True)) != odds["Odds"] else {}
        terms = Terms(trait, against=any(not each.helps for each in stakes.influences), modifiers=others)
        return Plan(terms, stakes.dice, words, (*why,), odds)

    hand.declare(id, {"trait": trait, "influences": influences, "modifier": modifier}, plan)


@portentious_command
def claim_as(hand: Hand, roll: int, trait: Trait, character: int | None = None) -> None:
    """Claim a roll for a trait."""
    taken = claimed(hand, roll, character)
    hand.revise(roll, replace(taken, terms=replace(taken.terms, trait=trait)))


@portentious_command
def reroll(hand: Hand, roll: int, face: int, slip: bool = False) -> None:
    """The new face of the die that Secure, or else Slip, threw again, where the camera did not see it."""
    was, late = hand.own_roll(roll), Influence.SLIP if slip else Influence.SECURE
    if was.terms.rerolled or was.terms.burn:
        raise DicewellError("A roll has one reroll, before any burn.")
    used = game.outcome_of(was.dice, was.terms, was.sheet, hand.campaign.house).influences
    if late not in found_late(used, late):
        raise DicewellError(f"{late.title()} is void after {used[0].title()}.")
    terms = replace(was.terms, rerolled=True, against=slip)
    hand.revise(roll, replace(was, dice=(*was.dice, *checked([face], game.SIDES)), terms=terms))


@portentious_command
def strain(hand: Hand, fatigue: int = 0, fog: int = 0, character: int | None = None) -> None:
    """Take Fatigue or Fog or, with a number below 0, recover."""
    sheet, house = hand.sheet(character).recover(fatigue=max(0, -fatigue), fog=max(0, -fog)), hand.campaign.house
    hand.change(character, sheet.take_fatigue(max(0, fatigue), house).take_fog(max(0, fog), house))


@portentious_command
def wound(hand: Hand, name: str = "", penalty: int = 1, character: int | None = None) -> None:
    """It lowers the maximum and the reset of momentum."""
    hand.change(character, hand.sheet(character).suffer(Wound(name, penalty)))


@portentious_command
def condition(hand: Hand, name: str, modifier: int = 0, effect: str = "", character: int | None = None) -> None:
    """It lowers the maximum and the reset of momentum."""
    hand.change(character, hand.sheet(character).suffer(Condition(name, modifier, effect)))


@portentious_command
def heal(hand: Hand, place: int, of_conditions: bool = False, character: int | None = None) -> None:
    """Remove a wound or a condition, by its place in the list, from 0."""
    sheet = hand.sheet(character)
    hand.change(character, sheet.heal(item_at(sheet.conditions if of_conditions else sheet.wounds, place)))


@gm_command
def trade(hand: Hand, character: int, place: int, fatigue: int) -> None:
    """Trade a wound for Fatigue."""
    sheet = hand.sheet(character)
    hand.change(character, sheet.trade(item_at(sheet.wounds, place), fatigue=fatigue, house=hand.campaign.house))


@portentious_command
def face_setback(
    hand: Hand, fatigue: int = 0, fog: int = 0, lost_ground: bool = False, character: int | None = None
) -> None:
    """Split it between Fatigue and Fog, or lose ground in the story."""
    sheet, house = hand.sheet(character), hand.campaign.house
    hand.change(character, sheet.face_setback(fatigue=fatigue, fog=fog, lost_ground=lost_ground, house=house))


@portentious_command
def invoke(hand: Hand, place: int, character: int | None = None) -> None:
    """Invoke a Portent. The GM then sets any gain of momentum."""
    sheet, play = hand.sheet(character), hand.play
    portent = item_at(sheet.portents, place)
    edits = {(Kind.CHARACTER, hand.character(character)): sheet.invoke(portent)}
    play.commit(play.campaign.record(f"{sheet.name} invoked a Portent: {portent.misfortune}", edits, play.at))


@portentious_command
def abandon(hand: Hand, place: int, character: int | None = None) -> None:
    """Abandon a Pursuit."""
    sheet = hand.sheet(character)
    hand.change(character, sheet.abandon(item_at(sheet.pursuits, place)))


@gm_command
def open_conflict(hand: Hand, in_control: list[str]) -> None:
    """The scene becomes Tense. The characters and entities that are named have control, and the rest lose it."""
    campaign, seats = hand.campaign, hand.campaign.layout.seats
    scene, party = campaign.scene.open_conflict([campaign.characters[id] for id in seats], in_control=in_control)
    edits = {(Kind.CHARACTER, id): sheet for id, sheet in zip(seats, party, strict=True)}
    hand.play.commit(campaign.record("A conflict opens", {(Kind.SCENE, 1): scene, **edits}, hand.play.at))
