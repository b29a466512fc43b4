"""What a page needs of the table, beyond the campaign's summary. Anyone may see all of it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import lru_cache

from dicewell.campaign import Campaign, RecordKind, rolling
from dicewell.campaign.summary import SHOWN_UNFINISHED, Json, roll_json, waiting
from dicewell.stats.fairness import trial_json
from dicewell.table import oled_names
from dicewell.table.controls import controls_of
from dicewell.table.hall import hall_json
from dicewell.table.inputs import DeviceStatus
from dicewell.table.landings import is_stray
from dicewell.table.tray import TrayState
from dicewell.table.views import Sources, View, stays_covered

_NEW_PIN_SECONDS = 600.0  # for which every page announces it


def facts(at: Sources, view: Callable[[], View]) -> Json:
    latest, hall = at.campaign.latest(RecordKind.ROLL), at.status.hall
    shared = [
        {"id": id, "kind": clock.kind, "name": clock.label, "filled": clock.filled, "size": clock.size}
        | {"pinned": clock in at.pinned, "over": clock.over}
        for id, clock in (at.clocks.items() if hall else ())
        if isinstance(id, str)
    ]
    return {
        **_campaign_facts(at.campaign),
        **hardware_facts(at.tray, at.status.devices, latest),
        "not_counted": at.panel.not_counted,
        "paused": at.panel.paused,
        "new_pin": at.panel.now - at.status.new_pin_at < _NEW_PIN_SECONDS,
        "shown_roll": at.panel.state.roll,
        "panel": _panel(at, view),
        "hall": hall and hall_json(at.campaign, hall) | {"clocks": shared},
        "oled_names": oled_names.as_json(at.campaign, at.status.shared_clocks),
    }


def hardware_facts(tray: TrayState, devices: Mapping[str, DeviceStatus], roll: int) -> Json:
    placed = tray.of(roll)
    return {
        "camera": "none" if tray.box is None else "still" if tray.busy_since is None else "busy",
        "tray": tray.box,
        "boxes": [die.box if die and n not in placed.gone else None for n, die in enumerate(placed.dice)]
        if placed
        else [],
        "devices": {name: {"working": not each.fault, "lost": each.lost} for name, each in devices.items()},
    }


def roll_for_pages(campaign: Campaign, id: int) -> Json:
    ruling = rolling.ruling_of(campaign, campaign.rolls[id])
    offers = controls_of(campaign).offers(campaign, id)
    return roll_json(campaign, id) | {"why": ruling.why if ruling else (), "offers": offers}


@lru_cache(maxsize=2)
def _campaign_facts(campaign: Campaign) -> Json:
    """`earlier` has the rolls before the latest that can still be claimed or finished. A new session has none yet."""
    roll, controls = campaign.rolls.get(latest := next(iter(campaign.recent_rolls), 0)), controls_of(campaign)
    unclaimed = (
        id for id in campaign.recent_rolls if not (each := campaign.rolls[id]).owner and not is_stray(campaign, each)
    )
    newest = (id for character in campaign.layout.seats if (id := campaign.roll_of(character)))
    unfinished = rolling.unfinished(campaign)[-SHOWN_UNFINISHED:]
    earlier = {*unclaimed, *unfinished, *(id for id in newest if controls.is_open(campaign, id))}
    shown, trial = roll and roll_for_pages(campaign, latest), campaign.trial
    return {
        "roll": shown,
        "scene_name": campaign.headings(campaign.session)[-1].name,
        "earlier": [roll_for_pages(campaign, id) for id in sorted(earlier - {latest}, reverse=True)],
        "waiting": waiting(campaign),
        "payments": [{"character": each.character, "helps": each.helps} for each in campaign.pending.payments],
        "declared": _declared(campaign),
        "trial": trial and trial_json(trial),
        "scene": {},
        **controls.facts(campaign),
    }


def _panel(at: Sources, view: Callable[[], View]) -> str | None:
    """With no OLED, the big screen shows cards and messages in its place, but never the code or the PIN.

    This changes whenever that picture does.
    """
    oled, joining = at.status.devices.get("OLED"), at.status.joining
    if (oled and not oled.fault) or not (at.panel.state.card or at.panel.flash or stays_covered(at)):
        return None
    screen = view().oled.screen
    secret = (at.panel.flash and at.panel.flash.oled_only) or (joining and screen == joining.players)
    return None if secret else f"{hash(screen):x}"


def _declared(campaign: Campaign) -> Json | None:
    """A declaration that can no longer be made has no dice, and stays until it is changed or withdrawn."""
    if not (declared := campaign.pending.declared):
        return None
    told: Json = {"dice": 0, "words": "It can no longer be made as it was declared.", "why": (), "odds": {}}
    if plan := rolling.plan_of(campaign):
        odds = {name: {band: float(chance) for band, chance in row.items()} for name, row in plan.odds.items()}
        told = {"dice": plan.dice, "words": plan.words, "why": plan.why, "odds": odds}
    wish = {name: choice for name, choice in asdict(declared.wish).items() if choice is not None}
    return {"character": declared.character, "wish": wish, **told}
