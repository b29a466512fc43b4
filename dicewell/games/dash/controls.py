"""Dash on the buttons, the OLED, the ring and the pages."""

from dataclasses import asdict
from functools import partial
from typing import Any

from dicewell.campaign import AnyRoll, Campaign, RecordKind
from dicewell.campaign.commands import anyone
from dicewell.campaign.transaction import Action
from dicewell.games.dash import commands, effects, outcomes
from dicewell.games.dash.outcomes import outcome_of
from dicewell.games.dash.stored import Landed, Reward
from dicewell.table.controls import CLAIM, Controls, Item, Shown, faces_of, switch, titled
from display import Arc, Colour, Result
from rules import dash
from rules.dash import Band, Consequence, Outcome, RollKind

_RING = {
    Band.BAD: Arc(1 / 4, Colour.VERMILION),
    Band.PARTIAL: Arc(1 / 2, Colour.AMBER),
    Band.FULL: Arc(1, Colour.BLUE),
    Band.CRITICAL: Arc(1, Colour.BLUE, spin=True),
}
_MEANINGS = {
    RollKind.ACTION: ("It goes wrong", "Success, at a cost", "Success", "Success, and more"),
    RollKind.DETERMINATION: ("Resist: it stands", "Resist: lessened", "Resist: escaped", "Resist: escaped"),
    RollKind.FORTUNE: ("Fortune: poor", "Fortune: mixed", "Fortune: very good", "Fortune: remarkable"),
}


class DashControls(Controls):
    def show(self, campaign: Campaign, id: int, roll: AnyRoll) -> Shown:
        outcome, sheet = outcome_of(roll, campaign.house), roll.sheet
        if sheet:
            after = roll.effects.get("momentum")
            figures = f"{sheet.momentum}" + f">{after}" * (after is not None)
            title = titled(f"{sheet.name}:", f"momentum {figures}" if len(sheet.name + figures) < 11 else figures)
        elif outcome.kind is RollKind.FORTUNE:
            title = "Fortune, zero dice" if outcome.zero_dice else "Fortune"
        else:
            title = CLAIM + (f": {change:+}" if (change := outcome.gain - outcome.cost) and not roll.payments else "")
        screen = Result(title, outcome.band.upper(), faces_of(roll), _note(campaign, id, roll, outcome))
        return Shown(screen, _RING[outcome.band])

    def roll_as(self, roll: AnyRoll, taps: int) -> list[dict[str, Any]]:
        plain = {"kind": RollKind.ACTION, "zero_dice": False}
        toggled = plain | {"paid": not roll.terms.paid}  # the third tap sets or clears the mark, and the fourth reverts
        fortune = plain | {"kind": RollKind.FORTUNE}
        ways = [plain, plain | {"zero_dice": True}, plain | {"kind": RollKind.DETERMINATION}, toggled, toggled, fortune]
        ways.append(fortune | {"zero_dice": True})
        return [ways[taps % len(ways)], plain]

    def roll_as_before_a_throw(self, campaign: Campaign, character: int) -> Action | None:
        paid = outcomes.own_points(campaign.pending.payments, character)
        return partial(commands.spent_elsewhere, character=character) if paid else None

    def spend(self, character: int, taps: int) -> Action:
        return partial(commands.spend, points=taps, character=character)

    def fix_items(self, id: int, roll: AnyRoll) -> list[Item]:
        read_as, kinds = partial(anyone.read_as, roll=id), (RollKind.ACTION, RollKind.FORTUNE)
        return [
            switch("Paid", roll.terms.paid, lambda paid: partial(read_as, terms={"paid": paid})),
            switch("Fortune", roll.terms.kind is kinds[True], lambda on: partial(read_as, terms={"kind": kinds[on]})),
        ]

    def harm_items(self, campaign: Campaign, character: int) -> list[Item]:
        sheet, edit = campaign.characters[character], partial(anyone.sheet, character=character)
        stress = f"{sheet.stress}/{campaign.house.stress_size}" + " OUT" * sheet.taken_out
        return [
            Item("Stress", stress, lambda by: partial(commands.stress, by=by, character=character)),
            switch("Taken out", sheet.taken_out, lambda out: partial(edit, fields={"taken_out": out})),
        ]

    def sheet_items(self, campaign: Campaign, character: int) -> list[Item]:
        dots = campaign.characters[character].dots

        def step(action: dash.Action, by: int) -> Action:
            fields = {"dots": asdict(dots) | {action.value: max(0, dots[action] + by)}}
            return partial(anyone.sheet, fields=fields, character=character)

        return [Item(each.label(campaign.house), str(dots[each]), partial(step, each)) for each in dash.Action]

    def momentum_lines(self, campaign: Campaign, character: int) -> tuple[str, ...]:
        cap, paid = campaign.house.momentum_cap, len(outcomes.own_points(campaign.pending.payments, character))
        return f"momentum, cap {cap}" if cap else "momentum", f"{paid} paid for next roll" * bool(paid)

    def reminder(self, sheet: dash.Character) -> str:
        return "taken out" * sheet.taken_out

    def offers(self, campaign: Campaign, id: int) -> dict[str, Any]:
        roll = outcomes.staked(campaign, campaign.rolls[id])
        found: dict[str, Any] = {"progress": 0, "sets_up": False, "consequences": []}
        if roll.band and (outcome := outcome_of(roll, campaign.house)).kind is RollKind.ACTION:
            if not any(isinstance(each, Reward) for each in roll.gm_effects):
                found |= {"progress": outcome.progress, "sets_up": outcome.set_up and outcome.band is not Band.BAD}
            found |= {"consequences": [*map(asdict, Consequence.choices(outcome, ""))]}
            found |= {"risk": outcome.risk, "effect": outcome.named_effect}
        elif roll.band and effects.is_resist(roll):
            unmet = (each for _, each in effects.consequences(campaign) if effects.may_resist(id, each))
            found["resists"] = [each.id for each in unmet]
        return found

    def facts(self, campaign: Campaign) -> dict[str, Any]:
        named, scene, latest = campaign.pending.stakes, campaign.scene, campaign.latest(RecordKind.ROLL)
        offers = self.offers(campaign, latest) if latest else {}
        landed = [_consequence_json(campaign, roll, each, offers) for roll, each in effects.consequences(campaign)]
        found = {
            "actions": {action: action.label(campaign.house) for action in dash.Action},
            **asdict(scene),
            **{name: getattr(named, name) for name in ("risk", "effect", "extra_dice")},
            "bearing": [place for place, each in enumerate(scene.reminders) if each in named.reminders],
            "open": [each for each in landed if each["amount"]],
        }
        return {"scene": found}


def _note(campaign: Campaign, id: int, roll: AnyRoll, outcome: Outcome) -> str:
    meaning, terms = _MEANINGS[outcome.kind][list(Band).index(outcome.band)], roll.terms
    if effects.is_resist(roll) and (against := effects.set_against(campaign, id)):
        landed = against.landed
        fate = "stands" if outcome.band is Band.BAD else "left" if landed.amount else "escaped"
        return titled(landed.words.capitalize(), fate)
    if outcome.kind is not RollKind.ACTION:
        return meaning
    if terms.zero_dice:
        return "Zero dice: low counts" if outcome.zero_dice else "Zero takes two dice"
    if terms.spent and terms.paid and not roll.owner:
        one_payer = len({*terms.spent}) == 1
        return titled(terms.spent[0], f"paid {len(terms.spent)}") if one_payer else f"{len(terms.spent)} paid for it"
    if outcome.forgone or (terms.paid and outcome.band is Band.BAD):
        return "Paid: earns nothing"
    return meaning


def _consequence_json(campaign: Campaign, roll: int | None, landed: Landed, offers: dict[str, Any]) -> dict[str, Any]:
    latest = campaign.rolls.get(campaign.latest(RecordKind.ROLL))
    return {
        **{name: getattr(landed, name) for name in ("id", "harm", "amount", "resisted", "words")},
        "roll": roll,
        "character": landed.bearer,
        "target": campaign.characters[landed.bearer].name,
        "note": "" if landed.secret else landed.note,
        "resistance": latest.band if latest and landed.id in offers.get("resists", ()) else None,
    }


CONTROLS = DashControls()
