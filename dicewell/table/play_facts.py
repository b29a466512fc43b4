"""What a page needs of the rolls, the declarations and the scene. It is given a campaign that anyone may see."""

from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, cast

from dicewell.campaign import AnyRoll, Campaign, RecordKind
from dicewell.campaign.shapes import with_more
from dicewell.campaign.summary import SHOWN_UNFINISHED, roll_json, waiting
from dicewell.stats.fairness import trial_json
from dicewell.table.outcomes import burn_of, is_open, offered_burn
from dicewell.table.shapes import (
    ConsequenceJson,
    DeclarationJson,
    LimitsJson,
    OfferedRoll,
    OffersJson,
    PlanJson,
    PlayFacts,
    RulingJson,
    SceneJson,
    WishJson,
)
from rules.clocks import ClockKind
from rules.engine import clocks, declaring, payments, reading, resists, rolling, rulings, stakes, telling
from rules.engine.books import SharedClock
from rules.engine.claims import disputable, is_stray, may_be_split
from rules.engine.kits import is_the_gms
from rules.engine.records import Declaration, Stage

Shared = tuple[SharedClock, ...]
Usual = tuple[clocks.AnyClock, ...]  # that a ruling would tick


def play_facts(campaign: Campaign, shared: Shared = ()) -> PlayFacts:
    return _facts(campaign, _usual_clocks(campaign, shared))


def _usual_clocks(campaign: Campaign, shared: Shared) -> Usual:
    return tuple(filter(None, (clocks.usual(campaign, shared, kind) for kind in ClockKind)))


@lru_cache(maxsize=2)
def _facts(campaign: Campaign, usual: Usual) -> PlayFacts:
    """`earlier` has the rolls before the latest that can still be claimed or finished. A new session has none yet."""
    latest = next(iter(campaign.recent_rolls), 0)
    of_the_scene = [id for id in campaign.recent_rolls if id >= campaign.pending.since]
    unclaimed = (id for id in of_the_scene if not (each := campaign.rolls[id]).owner and not is_stray(campaign, each))
    newest = (id for character in campaign.layout.seats if (id := campaign.roll_of(character)))
    unfinished = rolling.unfinished(campaign)[-SHOWN_UNFINISHED:]
    unruled = (id for id in campaign.recent_rolls if _waits_for_a_ruling(campaign, id))
    undecided = (id for id in newest if is_open(campaign, id) or _waits_for_its_terms(campaign, id))
    earlier = {*unclaimed, *unfinished, *unruled, *undecided}
    declarations = [_declared(campaign, each) for each in campaign.declarations.values()]
    return {
        "roll": roll_for_pages(campaign, latest, usual) if latest else None,
        "scene_name": campaign.headings(campaign.session)[-1].name,
        "earlier": [roll_for_pages(campaign, id, usual) for id in sorted(earlier - {latest}, reverse=True)],
        "disputable": [roll_json(campaign, id) for id in disputable(campaign)],
        "waiting": waiting(campaign),
        "payments": [
            {"character": each.character, "helps": each.helps, "roller": each.roller}
            for each in payments.unspent(campaign)
        ],
        "declarations": declarations,
        "declared": declarations[-1] if declarations else None,
        "usual_clocks": {each.kind: {"id": each.id, "name": each.label} for each in usual},
        "trial": trial_json(campaign.trial) if campaign.trial else None,
        "scene": _scene(campaign),
    }


def _waits_for_its_terms(campaign: Campaign, id: int) -> bool:
    """A roll of this scene whose band depends on something that its owner has yet to say, such as a trait."""
    roll = campaign.rolls[id]
    return bool(roll.band) and not roll.final_band and id >= campaign.pending.since


def _waits_for_a_ruling(campaign: Campaign, id: int) -> bool:
    """A claimed roll of this scene that the GM could still make something of, until its owner rolls again."""
    roll = campaign.rolls[id]
    is_newest = id == campaign.roll_of(roll.owner) and id >= campaign.pending.since
    is_harmed = any(rulings.is_consequence(campaign.game, each.kind) for each in roll.rulings)
    offers = _rulings_on_pages(campaign, roll) if is_newest else {}
    return any(not (is_harmed and rulings.is_consequence(campaign.game, kind)) for kind in offers)


def _rulings_on_pages(campaign: Campaign, roll: AnyRoll) -> dict[str, int]:
    offers = rulings.offers(campaign, roll)
    return {kind: size for kind, size in offers.items() if not campaign.game.RULINGS[kind].by_buttons}


def _consequences(campaign: Campaign) -> list[rulings.Held]:
    return [each for each in rulings.consequences(campaign) if not campaign.game.RULINGS[each.ruling.kind].by_buttons]


def roll_for_pages(campaign: Campaign, id: int, usual: Usual = ()) -> OfferedRoll:
    roll = campaign.rolls[id]
    outcome = reading.outcome_of(campaign, roll)
    why = (*telling.rerolls(campaign, roll), *outcome.why) if outcome else ()
    offers = _offers(campaign, id, roll, usual)
    return {**roll_json(campaign, id), "why": why, "offers": offers, "is_the_gms": is_the_gms(campaign, roll)}


def _offers(campaign: Campaign, id: int, roll: AnyRoll, usual: Usual) -> OffersJson:
    unmet = (each for _, each in _consequences(campaign) if resists.may_resist(id, each))
    offers: OffersJson = {
        "rulings": [_ruling(campaign, kind, size, usual) for kind, size in _rulings_on_pages(campaign, roll).items()],
        "resists": [each.id for each in unmet] if roll.band and resists.is_resist(roll) else [],
        "may_burn": bool(burn_of(campaign, id, roll)),
        "may_split": may_be_split(roll),
        "may_stand": _may_stand(campaign, roll),
        "burn": None,
    }
    if burn := offered_burn(campaign, id, roll):
        reset = campaign.characters[roll.owner or 0].reset(campaign.house)
        offers["burn"] = {
            "band": burn.band,
            "words": burn.words,
            "total": burn.total,
            "momentum_before": campaign.game.counter(roll.sheet),
            "momentum_after": reset,
        }
    return with_more(offers, reading.look_of(campaign, id, roll).on_pages) if roll.band else offers


def _may_stand(campaign: Campaign, roll: AnyRoll) -> bool:
    """Whether a short roll would have an outcome, if its owner took it as it lies."""
    if not roll.owner or roll.stage is not Stage.SHORT:
        return False
    taken, _ = rolling.ruled(campaign, replace(roll, expected=0), lenient=True)
    return taken.stage is Stage.SETTLED


def _ruling(campaign: Campaign, kind: str, size: int, usual: Usual) -> RulingJson:
    stated = campaign.game.RULINGS[kind]
    clock = next((each for each in usual if each.kind is stated.ticks), None)
    return {
        "kind": kind,
        "size": size,
        "words": stated.words(size) if stated.words else kind,
        "is_consequence": bool(stated.resisted),
        "ticks": stated.ticks,
        "clock": {"id": clock.id, "name": clock.label} if clock else None,
    }


def _declared(campaign: Campaign, declared: Declaration[Any]) -> DeclarationJson:
    told: PlanJson = {"dice": 0, "words": "It can no longer be made as it was declared.", "why": (), "odds": {}}
    if plan := declaring.plan_of(campaign, declared.character):
        odds = {name: {band: float(chance) for band, chance in row.items()} for name, row in plan.odds.items()}
        told = {"dice": plan.dice, "words": plan.words, "why": tuple(plan.why), "odds": odds}
    wish = {name: choice for name, choice in asdict(declared.wish).items() if choice is not None}
    named = asdict(stakes.stakes_for(campaign, declared.character))
    return {"character": declared.character, "wish": cast(WishJson, wish), "stakes": named, **told}


def _scene(campaign: Campaign) -> SceneJson:
    """The scene, with the stakes of the next roll."""
    game = campaign.game
    house = campaign.house
    named = stakes.of_the_next_roll(campaign)
    newest = {seat: campaign.rolls[id] for seat in campaign.layout.seats if (id := campaign.roll_of(seat))}
    limits = {
        id: LimitsJson(maximum=sheet.limits(game.COUNTER, house)[-1], reset=sheet.reset(house))
        for id, sheet in campaign.characters.items()
    }
    scene: SceneJson = {
        "open": [_consequence(campaign, each) for each in _consequences(campaign) if each.ruling.amount],
        "limits": limits,
        "latest": {seat: roll.words for seat, roll in newest.items()},
    }
    return with_more(scene, {**asdict(named), **asdict(campaign.scene), **game.facts(campaign.scene, named, house)})


def _consequence(campaign: Campaign, held: rulings.Held) -> ConsequenceJson:
    ruling = held.ruling
    id = campaign.latest(RecordKind.ROLL)
    latest = campaign.rolls.get(id)
    return {
        "id": ruling.id,
        "harm": ruling.kind,
        "amount": ruling.amount,
        "resisted": ruling.resisted,
        "words": rulings.in_words(campaign.game, ruling),
        "roll": held.roll,
        "character": ruling.bearer,
        "target": campaign.name_of(ruling.bearer),
        "note": "" if ruling.secret else ruling.note,
        "resistance": latest.band if latest and resists.is_resist(latest) and resists.may_resist(id, ruling) else None,
    }
