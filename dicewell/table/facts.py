"""What a page needs of the table, beyond its campaign. Anyone may see all of it."""

from contextlib import suppress
from typing import Any

from dicewell.campaign import rolling
from dicewell.table import dials, keys, views
from dicewell.table.phones import PAGES
from dicewell.table.play import Play
from rules import RuleError


def facts(play: Play) -> dict[str, Any]:
    latest, roll, why = play.latest, play.roll, tuple[str, ...]()
    if roll and roll.band:
        with suppress(RuleError):
            ruling = rolling.ruling_of(play.campaign, roll)
            why = ruling.why if ruling.band == roll.band else ()
    lying = (
        [die if die and place not in latest.gone else None for place, die in enumerate(latest.placed)] if latest else []
    )
    return {
        "paused": bool(play.card and play.card.pauses),
        "camera": "none" if play.tray is None else "still" if play.busy_since is None else "busy",
        "tray": play.tray,
        "roll_is_open": bool(play.open),
        "why": why,
        "boxes": [die and die.box for die in lying],
        "devices": {name: {"working": not each.fault, "lost": each.lost} for name, each in play.devices.items()},
        "panel": _panel(play),
        "awaited": latest.awaited[1] if latest and latest.awaited and play.open else None,
        "may_burn": bool(latest and roll and keys.no_burn(play) is None),
        "spent": play.spent,
        "declared": _declared(play),
        "scene": pages.facts(play) if (pages := PAGES.get(play.campaign.game.NAME)) else {},
        "trial": play.trial and play.trial.as_json(),
        "hall": play.hall
        and {
            "connected": play.hall.connected,
            "line": play.hall.line,
            "dropped": play.hall.dropped,
            "clocks": _shared(play),
        },
    }


def _panel(play: Play) -> str | None:
    """With no OLED, the big screen shows cards and messages in its place, but never the code or the PIN.

    This changes whenever that picture does.
    """
    oled, flashing = play.devices.get("OLED"), play.flash and play.now < play.flash.until
    if (oled and not oled.fault) or not (play.card or flashing):
        return None
    screen = views.view(play, None, "").oled.screen
    return None if play.joining and screen in (play.joining.players, play.joining.gm) else f"{hash(screen):x}"


def _declared(play: Play) -> dict[str, Any] | None:
    if not (plan := play.plan) or not (declared := play.declared):
        return None
    odds = {name: {band: float(chance) for band, chance in row.items()} for name, row in plan.odds.items()}
    told = {"dice": plan.dice, "words": plan.words, "why": plan.why, "odds": odds}
    return {"character": declared.character, "wish": declared.wish, **told}


def _shared(play: Play) -> list[dict[str, Any]]:
    return [
        {"id": id, "kind": dial.kind, "name": dial.label, "filled": dial.filled, "size": dial.size}
        | {"pinned": dial == dials.pinned(play, dial.kind)}
        for id, dial in dials.in_view(play).items()
        if isinstance(id, str)
    ]
