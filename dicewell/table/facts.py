"""What a page needs of the table, beyond the campaign's summary. Anyone may see all of it."""

from collections.abc import Callable, Mapping
from typing import Literal

from dicewell.campaign import AnyRoll, Campaign, RecordKind
from dicewell.table import oled_names
from dicewell.table.hall import hall_json
from dicewell.table.inputs import DeviceStatus
from dicewell.table.play_facts import play_facts, roll_for_pages
from dicewell.table.shapes import HardwareFacts, KitJson, QuestionJson, SharedClockJson, TableFacts
from dicewell.table.tray import TrayState
from dicewell.table.views import Sources, View, stays_covered, thrown_with

_NEW_PIN_SECONDS = 600.0  # for which every page announces it


def facts(at: Sources, view: Callable[[], View], question: QuestionJson | None) -> TableFacts:
    latest = at.campaign.latest(RecordKind.ROLL)
    hall = at.status.hall
    shared = [
        SharedClockJson(
            id=id,
            kind=clock.kind,
            name=clock.label,
            filled=clock.filled,
            size=clock.size,
            pinned=clock in at.pinned,
            over=clock.over,
        )
        for id, clock in (at.clocks.items() if hall else ())
        if isinstance(id, str)
    ]
    return {
        **play_facts(at.campaign, at.status.shared_clocks),
        **hardware_facts(at.tray, at.status.devices, at.campaign.rolls.get(latest)),
        "showing": at.campaign.pending.showing,
        "kits": [_kit_json(at.campaign, id) for id in at.campaign.kits],
        "thrown_with": [roll_for_pages(at.campaign, id) for id in thrown_with(at, latest)],
        "not_counted": at.panel.not_counted,
        "paused": at.panel.paused,
        "new_pin": at.panel.now - at.status.new_pin_at < _NEW_PIN_SECONDS,
        "shown_roll": at.panel.state.roll,
        "panel": _panel(at, view),
        "hall": hall_json(at.campaign, hall, shared) if hall else None,
        "oled_names": oled_names.as_json(at.campaign, at.status.shared_clocks),
        "question": question,
    }


def _kit_json(campaign: Campaign, id: int) -> KitJson:
    kit = campaign.kits[id]
    return {
        "id": id,
        "name": campaign.name_of_kit(id),
        "character": kit.owner or None,
        "swatch": kit.swatch,
        "too_like": campaign.look_alikes(id),
    }


def _camera(tray: TrayState) -> Literal["none", "still", "busy"]:
    if tray.box is None:
        return "none"
    return "still" if tray.busy_since is None else "busy"


def hardware_facts(tray: TrayState, devices: Mapping[str, DeviceStatus], roll: AnyRoll | None) -> HardwareFacts:
    return {
        "camera": _camera(tray),
        "tray": tray.box,
        "boxes": [each.die.box if each and each.lifted_at is None else None for each in tray.of(roll)],
        "devices": {name: {"working": not each.fault, "lost": each.lost} for name, each in devices.items()},
    }


def _panel(at: Sources, view: Callable[[], View]) -> str | None:
    """With no OLED, the big screen shows cards and messages in its place, but never the code or the PIN.

    This changes whenever that picture does.
    """
    oled = at.status.devices.get("OLED")
    joining = at.status.joining
    if (oled and not oled.fault) or not (at.panel.state.card or at.panel.flash or stays_covered(at)):
        return None
    screen = view().oled.screen
    secret = (at.panel.flash and at.panel.flash.oled_only) or (joining and screen == joining.players)
    return None if secret else f"{hash(screen):x}"
