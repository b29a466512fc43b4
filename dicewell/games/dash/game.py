"""What a campaign needs of Dash."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from dicewell.campaign import AnyRoll, Campaign, DieFace, RecordKind, rolling, wording
from dicewell.campaign.game import Event, Game, Names, Odds, Plan, Ruling
from dicewell.campaign.records import Declaration, Fields
from dicewell.campaign.transaction import Transaction
from dicewell.games.dash import effects, explain, outcomes, stored, telling
from dicewell.games.dash.outcomes import outcome_of
from rules import RuleError, dash
from rules.dash import ReminderKind, RollKind
from rules.errors import MOST

_odds = lru_cache(dash.odds)


class Dash(Game):
    NAME, DIE, Band = "dash", "d6", dash.Band
    HouseRules, Character, Scene = dash.HouseRules, dash.Character, dash.Scene
    Stakes, Wish, Terms, Effect = stored.Stakes, stored.Wish, stored.Terms, stored.Effect
    PRIVATE = "concept", "appearance", "ties"
    TRACKS = "stress", "condition", "taken_out"

    def rule(self, campaign: Campaign, roll: AnyRoll) -> Ruling:
        outcome, sheet = outcome_of(roll, campaign.house), roll.sheet
        if sheet and sheet.taken_out and outcome.kind is RollKind.ACTION and not sheet.can_afford(outcome.cost):
            raise RuleError(f"{sheet.name} is taken out, and cannot pay to act.")
        after = sheet and outcome.settled(sheet, campaign.house)
        words = explain.headline(outcome if sheet else replace(outcome, gain=0, cost=0))  # nobody's momentum yet
        why = tuple(explain.steps(outcome, with_stakes=outcomes.has_stakes(roll.terms)))
        return Ruling(outcome.band, words, outcome.counted, {"gain": outcome.gain}, after, why)

    def luck(self, roll: AnyRoll, house: dash.HouseRules) -> tuple[str, Odds]:
        outcome = outcome_of(roll, house)
        return outcome.band, _odds(0 if outcome.zero_dice else len(roll.dice), house)

    def significance(self, faces: Sequence[DieFace], house: dash.HouseRules) -> object:
        """Two dice may turn out to be a zero-dice roll."""
        dice = [face.value for face in faces]
        return dash.resolve(dice).band, len(dice) == 2 and dash.resolve(dice, zero_dice=True, house=house).band

    def plan(self, campaign: Campaign, declared: Declaration[stored.Wish]) -> Plan:
        return outcomes.plan(campaign, declared.character, declared.wish)

    def adjusted(self, tx: Transaction, id: int, was: AnyRoll | None, roll: AnyRoll) -> AnyRoll:
        named = tx.campaign.pending.stakes
        if id >= (named.before or id + 1):
            roll = outcomes.staked(tx.campaign, roll)
            if roll.owner and roll.terms.kind is RollKind.ACTION:
                set_ups = (ReminderKind.SET_UP_EFFECT, ReminderKind.SET_UP_RISK)
                lasting = tuple(each for each in named.reminders if each.kind in set_ups)
                tx.change(RecordKind.PENDING, stakes=replace(named, extra_dice=0, reminders=lasting, before=None))
        same = was and (was.owner, was.terms.kind, len(was.dice)) == (roll.owner, roll.terms.kind, len(roll.dice))
        from_format_1 = roll.terms.spent and not roll.payments
        return roll if same or from_format_1 else _paid_for(tx, id, was, roll)

    def follow(self, tx: Transaction, id: int, was: AnyRoll | None) -> None:
        effects.follow(tx, id, was)

    def before_a_roll(self, sheet: dash.Character) -> dash.Character:
        return dash.Character(sheet.name, momentum=sheet.momentum, taken_out=sheet.taken_out, steadied=sheet.steadied)

    def overwritten(self, sheet: dash.Character, fields: Fields) -> dash.Character:
        """A dot goes with its talent, and a condition with the last stress, unless the fields say otherwise."""
        now: dash.Character = super().overwritten(sheet, fields)
        if "dots" not in fields:
            left = sheet
            for action, lost in (_dot_talents(sheet) - _dot_talents(now)).items():
                for talent in [each for each in sheet.talents if each.action is action][:lost]:
                    left = left.without(talent)
            now = replace(now, dots=left.dots)
        rested = sheet.stress and not now.stress and not now.taken_out and "condition" not in fields
        return replace(now, condition="") if rested else now

    def field_in_words(self, name: str, was: Any, now: Any) -> list[str]:
        if name == "condition":
            return [f"now “{now}”" if now else f"no longer “{was}”"]
        return super().field_in_words(name, was, now)

    def momentum_range(self, sheet: dash.Character, house: dash.HouseRules) -> range:
        return range((house.momentum_cap or MOST) + 1)

    def change_momentum(self, tx: Transaction, character: int, by: int) -> str:
        sheet, payments = tx.sheet(character), tx.campaign.pending.payments
        if by < 0:
            return tx.put_sheet(character, sheet.spend(-by))
        put_back = [each for each in reversed(payments) if each.character == character][:by]
        tx.change(RecordKind.PENDING, payments=rolling.without(payments, put_back))
        return tx.put_sheet(character, sheet.gain(by, tx.campaign.house))

    def standing(self, sheet: dash.Character, house: dash.HouseRules) -> str:
        stress = f"stress {sheet.stress}/{house.stress_size}" + (f" ({sheet.condition})" if sheet.condition else "")
        return f"momentum {sheet.momentum}, {stress}" + ", taken out" * sheet.taken_out

    def waiting(self, campaign: Campaign) -> list[str]:
        unmet = (each for _, each in effects.consequences(campaign) if each.amount and not each.resisted)
        return [f"{campaign.characters[each.bearer].name} faces {each.words}" for each in unmet]

    def without_its_clock(self, effect: stored.Effect) -> stored.Effect:
        """A complication can still be resisted, but its note might give the clock away."""
        return replace(effect, note="", secret=True) if isinstance(effect, stored.Landed) else effect

    def recap(self, roll: AnyRoll) -> list[str]:
        lines = []
        for each in roll.gm_effects:
            if isinstance(each, stored.Reward):
                lines += [each.reminder.kind.value if each.reminder else f"progress {each.amount}"] * bool(each.amount)
            elif (each.amount or each.resisted) and not each.secret:
                fate = ", resisted" if each.amount else ", escaped"
                lines.append(each.words + ", taken by a protector" * bool(each.protector) + fate * bool(each.resisted))
        return lines

    def approach(self, roll: AnyRoll, house: dash.HouseRules) -> str:
        return telling.approach(roll, house)

    def told(self, roll: AnyRoll, names: Names) -> list[str]:
        return list(telling.told(roll, names))

    def turning_points(self, roll: AnyRoll, names: Names, house: dash.HouseRules) -> list[str]:
        return list(telling.turning_points(roll, names, house))

    def event(self, name: str, before: Fields, changed: Fields, words: str) -> Event | None:
        came, _ = wording.came_and_went(before["talents"], changed["talents"]) if "talents" in changed else ([], [])
        talents = (f"a dot in {each['name']}" if each["action"] else f"the talent “{each['name']}”" for each in came)
        return Event(f"{name} gained {' and '.join(talents)}", True) if came else None

    def end_scene(self, tx: Transaction) -> None:
        effects.close_all(tx)
        tx.put(RecordKind.SCENE, 1, dash.Scene())
        tx.put_party(sheet.new_scene() for sheet in tx.campaign.characters.values())

    def open_session(self, tx: Transaction) -> None:
        self.end_scene(tx)
        tx.put_party(sheet.new_session(tx.campaign.house) for sheet in tx.campaign.characters.values())


def _dot_talents(sheet: dash.Character) -> Counter[dash.Action]:
    return Counter(each.action for each in sheet.talents if each.action)


def _paid_for(tx: Transaction, id: int, was: AnyRoll | None, roll: AnyRoll) -> AnyRoll:
    """With the points that pay for it. A claimed roll takes them; an unclaimed one only shows that they are waiting."""
    campaign, terms = tx.campaign, roll.terms
    held = was.payments if was and was.owner else ()
    waiting = (
        each for each in campaign.pending.payments if each.before <= id and each.character in campaign.characters
    )
    points = [*held, *waiting] if terms.kind is not RollKind.FORTUNE else []
    if roll.owner:
        declared_by_another = campaign.pending.declared and campaign.pending.declared.character != roll.owner
        helping = outcomes.helpers(campaign, held if declared_by_another else points, roll.owner, terms.kind)
        most = len(roll.dice) if terms.kind is RollKind.DETERMINATION else None
        points = [*helping, *outcomes.own_points(points, roll.owner)][:most]
        left = rolling.without(campaign.pending.payments, rolling.without(points, held))
        tx.change(RecordKind.PENDING, payments=left)
    if released := rolling.without(held, points if roll.owner else ()):
        rolling.release(tx, id, released)
    spent = tuple(campaign.characters[each.character].name for each in points)
    set_by_hand = terms.paid != bool(terms.spent)
    terms = replace(terms, spent=spent, paid=terms.paid if set_by_hand else bool(spent))
    return replace(roll, payments=tuple(points), terms=terms)


GAME = Dash()
