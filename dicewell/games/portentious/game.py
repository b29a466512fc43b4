"""What a campaign needs of Portentious."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from dicewell.campaign import AnyRoll, Campaign, RecordKind
from dicewell.campaign.game import Event, Game, Names, Odds, Plan, Ruling, UnfinishedError
from dicewell.campaign.records import Declaration, Fields, PursuitStatus
from dicewell.campaign.transaction import Transaction
from dicewell.games.portentious import explain, outcomes, pursuits, telling
from dicewell.games.portentious.outcomes import known_influences, outcome_now, outcome_of
from rules import Modifier, portentious
from rules.errors import within
from rules.portentious import Band, Influence, in_force
from rules.portentious.rolls import LEAST_MOMENTUM

_odds = lru_cache(portentious.odds)
_TO_DO = {Influence.SECURE: "you may reroll the lower die", Influence.SLIP: "reroll the higher die"}

MOST_CONDITIONS = 20


class Portentious(Game):
    NAME, DIE, Band, POOL = "portentious", "d10", portentious.Band, range(2, 4)
    HouseRules, Character, Scene = portentious.HouseRules, portentious.Character, portentious.Scene
    Stakes, Wish, Terms = outcomes.Costs, outcomes.Wish, outcomes.Terms
    END_SCENE, GM_TERMS = "End conflict", ("burn", "reset", "struggle_cost", "miss_cost")
    TRACKS = "fatigue", "fog", "stunned"
    PRIVATE = "concept", "responses", "portents"

    def rule(self, campaign: Campaign, roll: AnyRoll) -> Ruling:
        outcome, terms, sheet = outcome_now(campaign, roll), roll.terms, roll.sheet
        influences = () if terms.rerolled or terms.burn else in_force(known_influences(roll, campaign.house))
        if Influence.DISADVANTAGE in influences and len(roll.dice) == 2 and roll.expected is None:
            raise UnfinishedError("Throw 1 more d10", missing=1)
        if Influence.SLIP in influences:
            higher = max(outcome.counted, key=roll.dice.__getitem__)
            raise UnfinishedError(f"Rethrow the {roll.dice[higher]}", owed=higher)
        final = bool(sheet and terms.trait)
        words = explain.headline(outcome) + ("" if final else " before a trait" if sheet else " before modifiers")
        counted = tuple(len(roll.dice) - 1 if place == outcome.rerolled else place for place in outcome.counted)
        can_burn = bool(outcome.burn and not outcome.burned)
        figures = {"total": outcome.total, "can_burn": int(can_burn), "provisional": int(not final)}
        why = tuple(explain.steps(outcome, roll.dice[-1], campaign.house, final=final, may_burn=not roll.closed))
        return Ruling(outcome.band, words, counted, figures, sheet and replace(sheet, momentum=outcome.momentum), why)

    def luck(self, roll: AnyRoll, house: portentious.HouseRules) -> tuple[str, Odds]:
        thrown, terms = roll.dice[:-1] if roll.terms.rerolled else roll.dice, roll.terms
        outcome = outcome_of(replace(roll, dice=thrown, terms=replace(terms, rerolled=False, burn=False)), house)
        bonus = Modifier("", sum(modifier.amount for modifier in outcome.modifiers))
        return outcome.band, _odds(portentious.Stakes((bonus,), outcome.influences, house=house))

    def plan(self, campaign: Campaign, declared: Declaration[outcomes.Wish]) -> Plan:
        wish, sheet = declared.wish, campaign.characters[declared.character or 0]
        others = (Modifier("other", within("A modifier", wish.modifier, -20, 20)),) * bool(wish.modifier)
        stakes = sheet.stakes(wish.trait, influences=wish.influences, modifiers=others, house=campaign.house)
        why = [f"{each.source} {each.amount:+}" for each in stakes.modifiers]
        why += [_TO_DO[each] for each in stakes.influences if each in _TO_DO]
        why += ["the influences cancel"] * (bool(wish.influences) and not stakes.influences)
        words = [f"{wish.trait.title()} {stakes.move.title()} {stakes.bonus:+}", *map(str.title, stakes.influences)]
        odds: dict[str, Odds] = {"Odds": _odds(stakes)}
        odds |= {"With a burn": burning} if (burning := _odds(stakes, burn=True)) != odds["Odds"] else {}
        against = any(not each.helps for each in stakes.influences)
        terms = outcomes.Terms(wish.trait, against, modifiers=others, influences=wish.influences)
        return Plan(terms, stakes.dice, ", ".join(words), (*why,), odds)

    def adjusted(self, tx: Transaction, id: int, was: AnyRoll | None, roll: AnyRoll) -> AnyRoll:
        terms, stated = roll.terms, tx.campaign.pending.stakes
        if stated.before and id >= stated.before:
            terms = terms if was else replace(terms, struggle_cost=stated.struggle, miss_cost=stated.miss)
            if roll.owner:
                tx.change(RecordKind.PENDING, stakes=outcomes.Costs())
        if not was:
            return replace(roll, terms=terms)
        if was.owner != roll.owner:  # a burn is its owner's choice, and the new owner has yet to make it
            terms = replace(terms, burn=False, reset=None)
        if (
            was.terms.against != terms.against and was.terms.rerolled == terms.rerolled
        ):  # it overrules what was declared
            terms = replace(terms, influences=(), reroll_of=None)
        if was.terms.rerolled and (roll.dice == was.dice[:-1] or len(roll.dice) < min(3, len(was.dice))):
            declared_against = any(not each.helps for each in in_force(terms.influences))
            against = declared_against or (terms.against and len(roll.dice) == 3)
            terms = replace(terms, rerolled=False, reroll_of=None, against=against)
        return replace(roll, terms=terms)

    def new_character(self, name: str, house: portentious.HouseRules) -> portentious.Character:
        return portentious.Character.create(name, house=house)

    def most_listed(self, name: str) -> int:
        """Each roll keeps a copy of the conditions."""
        return MOST_CONDITIONS if name == "conditions" else super().most_listed(name)

    def before_a_roll(self, sheet: portentious.Character) -> portentious.Character:
        conditions = tuple(replace(condition, effect="") for condition in sheet.conditions)
        return replace(sheet, conditions=conditions, responses=(), portents=(), concept="")

    def field_in_words(self, name: str, was: Any, now: Any) -> list[str]:
        return telling.field_in_words(name, was, now)

    def costs(self, roll: AnyRoll) -> list[str]:
        """The stated cost of the roll's band, or both costs while a trait could still change the band."""
        terms, band = roll.terms, None if roll.figures.get("provisional") else roll.band
        struggle, miss = (band in (None, each) for each in (Band.STRUGGLE, Band.MISS))
        return telling.costs_in_words(terms.struggle_cost * struggle, terms.miss_cost * miss)

    def momentum_range(self, sheet: portentious.Character, house: portentious.HouseRules) -> range:
        return range(LEAST_MOMENTUM, sheet.maximum + 1)

    def change_momentum(self, tx: Transaction, character: int, by: int) -> str:
        """Rewards come after any reroll or burn, so a change of momentum closes the character's roll to both."""
        sheet = tx.sheet(character)
        words = tx.put_sheet(character, sheet.gain(by) if by > 0 else sheet.lose(-by, tx.campaign.house))
        if tx.sheet(character).momentum != sheet.momentum:
            _close_roll(tx, character)
        return words

    def standing(self, sheet: portentious.Character, house: portentious.HouseRules) -> str:
        words = [f"momentum {sheet.momentum}", f"Fatigue {sheet.fatigue}/{house.fatigue_size}"]
        words += [f"Fog {sheet.fog}/{house.fog_size}"]
        words += [f"{wound.name or 'a wound'} ({-wound.penalty})" for wound in sheet.wounds]
        words += [condition.name or "a condition" for condition in sheet.conditions]
        return ", ".join(filter(None, [*words, "no control" * (not sheet.in_control), reminder(sheet)]))

    def waiting(self, campaign: Campaign) -> list[str]:
        sheets = (campaign.characters[id] for id in campaign.layout.seats)
        owed = [f"{sheet.name} owes Setback {sheet.setback}" for sheet in sheets if sheet.setback]
        return owed + telling.costs_in_words(campaign.pending.stakes.struggle, campaign.pending.stakes.miss)

    def approach(self, roll: AnyRoll, house: portentious.HouseRules) -> str:
        return f"for {roll.terms.trait.title()}" if roll.terms.trait else ""

    def told(self, roll: AnyRoll, names: Names) -> list[str]:
        return [f"With a burn of {roll.sheet.momentum} momentum"] if roll.terms.burn and roll.sheet else []

    def turning_points(self, roll: AnyRoll, names: Names, house: portentious.HouseRules) -> list[str]:
        if not (roll.terms.burn and roll.band and roll.owner):
            return []
        return [f"{names.characters.get(roll.owner)} burned momentum for {roll.band.title()} {roll.figures['total']}"]

    def event(self, name: str, before: Fields, changed: Fields, words: str) -> Event | None:
        return telling.event(name, before, changed, words)

    def threads(self, campaign: Campaign) -> list[str]:
        lines = []
        for _, each in sorted(campaign.pursuits.items()):
            if each.status is PursuitStatus.OPEN:
                line = f"{pursuits.whose(campaign, each)} pursues “{each.text}”, at {each.filled} of {each.size}"
                lines.append(f"{line}. At stake: {each.stakes}" if each.stakes else line)
        return lines

    def end_scene(self, tx: Transaction) -> None:
        scene, party = tx.campaign.scene.end_conflict(tx.campaign.characters.values())
        tx.put(RecordKind.SCENE, 1, scene)
        tx.put_party(party)
        for character in tx.campaign.characters:
            _close_roll(tx, character)


def reminder(sheet: portentious.Character) -> str:
    return f"Setback {sheet.setback}" if sheet.setback else "stunned" * sheet.stunned


def _close_roll(tx: Transaction, character: int) -> None:
    if (id := tx.campaign.roll_of(character)) and tx.campaign.rolls[id].band:
        tx.change(RecordKind.ROLL, id, closed=True)


GAME = Portentious()
