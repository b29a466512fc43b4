"""A campaign in JSON and in words. The whole is told as anybody may see it, and a part as it is given."""

from collections import Counter
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from dicewell.campaign import rolling
from dicewell.campaign.campaign import Campaign
from dicewell.campaign.game import game_of
from dicewell.campaign.records import RecordKind
from dicewell.campaign.secrecy import public

Json = dict[str, Any]
SHOWN_UNFINISHED = 8  # rolls; older ones are counted, and shown as these are finished


def campaign_words(campaign: Campaign) -> str:
    campaign = public(campaign)
    lines = [f"{campaign.name}: {campaign.game.NAME.title()}, session {campaign.session}"]
    for sheet in (campaign.characters[id] for id in campaign.layout.seats):
        lines.append(f"  {sheet.name}: {game_of(campaign).standing(sheet, campaign.house)}")
    lines += [f"  {clock.label} {clock.filled}/{clock.size}" for clock in campaign.clocks.values()]
    for id, roll in sorted(campaign.rolls.items())[-10:]:
        lines.append(f"  Roll {id}, {roll.sheet.name if roll.sheet else 'unclaimed'}: {list(roll.dice)} {roll.words}")
    return "\n".join(lines)


def campaign_json(campaign: Campaign) -> Json:
    campaign = public(campaign)
    latest = campaign.latest(RecordKind.ROLL)
    return {
        "game": campaign.game.NAME,
        "counter": campaign.game.COUNTER,
        "campaign": campaign.name,
        "session": campaign.session,
        "seats": [_seat_json(campaign, id) for id in campaign.layout.seats],
        "clocks": [clock_json(campaign, id) for id in sorted(campaign.clocks)],
        "roll": roll_json(campaign, latest) if latest else None,
    }


@lru_cache(maxsize=2)
def waiting(campaign: Campaign) -> tuple[str, ...]:
    """A few words for everything that stands until it is used or taken back."""
    lines, declared, names = [], campaign.pending.declared, {id: each.name for id, each in campaign.characters.items()}
    if declared:
        plan, who = rolling.plan_of(campaign), names.get(declared.character or 0, "The GM")
        lines.append(f"{who} throws {plan.dice}" if plan else f"{who} cannot roll as declared")
    for (id, helps), points in Counter((each.character, each.helps) for each in campaign.pending.payments).items():
        lines.append(
            f"{names.get(id)} helps the next roll" if helps else f"{names.get(id)} paid {points} for the next roll"
        )
    unfinished = rolling.unfinished(campaign)
    for roll in (campaign.rolls[id] for id in unfinished[-SHOWN_UNFINISHED:]):
        lines.append(f"{names.get(roll.owner or 0)}: {roll.words}")
    if len(unfinished) > SHOWN_UNFINISHED:
        lines.append(f"Older rolls that wait: {len(unfinished) - SHOWN_UNFINISHED}")
    if trial := campaign.trial:
        lines.append(f"Testing {trial.label}: throws make no rolls")
    return (*lines, *game_of(campaign).waiting(campaign))


def _seat_json(campaign: Campaign, id: int) -> Json:
    sheet = campaign.characters[id]
    numbers = {name: value for name, value in vars(sheet).items() if isinstance(value, int)}
    return {"id": id, "name": sheet.name, **numbers, "standing": game_of(campaign).standing(sheet, campaign.house)}


def clock_json(campaign: Campaign, id: int) -> Json:
    clock = campaign.clocks[id]
    facts = {"id": id, "kind": clock.kind, "name": clock.name, "filled": clock.filled, "size": clock.size}
    return facts | {"pinned": campaign.layout.pinned(clock.kind) == id and clock.kind not in campaign.layout.hall_pins}


def roll_json(campaign: Campaign, id: int) -> Json:
    roll, seats, counter = campaign.rolls[id], campaign.layout.seats, campaign.game.COUNTER
    return {
        "id": id,
        "dice": [{**face._asdict(), "sure": place not in roll.doubtful} for place, face in enumerate(roll.faces)],
        "stage": roll.stage,
        "band": roll.band,
        "tone": None if roll.figures.get("provisional") else game_of(campaign).tone(roll.band),
        **roll.figures,
        "counted": roll.counted,
        "words": roll.words,
        "who": roll.sheet.name if roll.sheet else None,
        "character": roll.owner,
        counter: roll.sheet and (before := getattr(roll.sheet, counter), roll.effects.get(counter, before)),
        "counter": counter,
        "seat": seats.index(roll.owner) + 1 if roll.owner in seats else None,
        "terms": asdict(roll.terms),
        "costs": game_of(campaign).costs(roll),
        "effects": game_of(campaign).recap(roll),
        "by_hand": roll.by_hand,
        "first_read_as": roll.readings[0] if roll.readings else None,
    }


def pursuits_json(campaign: Campaign) -> list[Json]:
    return [{"id": id, **asdict(pursuit)} for id, pursuit in sorted(campaign.pursuits.items())]


def notes_json(campaign: Campaign) -> list[Json]:
    """Every note, oldest first."""
    return [
        {"id": id, "text": note.text, "private": note.hidden}
        | {name: getattr(note, name) for name in ("session", "scene", "roll", "by")}
        for id, note in sorted(campaign.notes.items())
    ]
