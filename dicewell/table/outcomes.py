"""A settled roll on the OLED and the ring, made from what its game states."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicewell.campaign import AnyRoll, Campaign
from display import COLUMNS, Arc, Colour, Columns, Face, Notice, Pattern, Result, Screen
from display.lettering import clipped
from rules.engine import Burn, Look, Purpose, payments, reading, resists, rulings, telling
from rules.engine.kits import is_the_gms
from rules.engine.records import purpose_of

CLAIM = "Tap your seat"

TONES = {"bad": Arc(1 / 4, Colour.VERMILION), "mixed": Arc(1 / 2, Colour.AMBER), "good": Arc(1, Colour.BLUE)}
_NEUTRAL = Arc(1, Colour.WHITE)


class Shown(NamedTuple):
    """A roll that `lingers` stays on the ring and the OLED until something takes its place."""

    screen: Screen
    ring: Pattern | None = None
    lingers: bool = False


def titled(name: str | None, tail: str) -> str:
    """One line of the OLED, in which a long name gives way to what follows it."""
    return f"{clipped(name or '', max(3, COLUMNS - len(tail) - 1))} {tail}"


def faces_of(roll: AnyRoll) -> tuple[Face, ...]:
    """The dice that stand: a reroll is in the place of the die that it replaced."""
    return tuple(Face(roll.dice[place], place in roll.counted) for place in reading.standing(roll))


def burn_of(campaign: Campaign, id: int, roll: AnyRoll) -> Burn | None:
    """The burn that the roll's owner may make now, whether or not it would better the band."""
    outcome = reading.outcome_of(campaign, roll)
    return outcome.burn if outcome and reading.no_burn(campaign, id, roll, outcome) is None else None


def offered_burn(campaign: Campaign, id: int, roll: AnyRoll) -> Burn | None:
    burn = burn_of(campaign, id, roll)
    return burn if burn and roll.final_band not in (None, burn.band) else None


def is_open(campaign: Campaign, id: int) -> bool:
    """Whether the owner of a settled roll still has a choice to make about it."""
    roll = campaign.rolls[id]
    if not roll.owner or not roll.band or roll.closed:
        return False
    if burn := burn_of(campaign, id, roll):
        return burn.band != roll.final_band
    return not roll.final_band and reading.look_of(campaign, id, roll).lingers


@lru_cache(maxsize=4)
def stays_up(campaign: Campaign, id: int) -> bool:
    """Whether a roll stays on the screen until something takes its place. Any other leaves as it goes cold."""
    roll = campaign.rolls[id]
    return not (roll.owner and roll.band) or show(campaign, id, roll).lingers or bool(telling.costs(roll))


def show(campaign: Campaign, id: int, roll: AnyRoll) -> Shown:
    """The screen and the ring for a settled roll."""
    game = campaign.game
    look = reading.look_of(campaign, id, roll)
    title = _title(campaign, roll, look)
    burn = offered_burn(campaign, id, roll)
    hope = TONES.get(game.tone(burn.band if burn else look.hope) or "")
    ring = replace(TONES.get(game.tone(look.band) or "", _NEUTRAL), spin=look.spin)
    if hope and look.band:
        ring = replace(ring, hope=hope.share)
    screen: Screen
    if burn:
        reset = campaign.characters[roll.owner or 0].reset(campaign.house)
        lines = f"Hold +: {burn.words}", f"burns {game.COUNTER} {game.counter(roll.sheet)}>{reset}"
        screen = Notice(title, look.headline, lines)
    elif look.columns:
        screen = Columns(title, look.columns, look.note)
    elif look.lines:
        screen = Notice(title, look.headline, look.lines)
    else:
        screen = Result(title, look.headline, faces_of(roll), clipped(_note(campaign, id, roll) or look.note, COLUMNS))
    return Shown(screen, ring, look.lingers or bool(burn))


def _title(campaign: Campaign, roll: AnyRoll, look: Look) -> str:
    counter = campaign.game.COUNTER
    if roll.sheet and look.title is not None:
        return titled(f"{roll.sheet.name}:", look.title) if look.title else clipped(roll.sheet.name, COLUMNS)
    if roll.sheet:
        before, after = roll.before_and_after(counter) or (0, 0)
        figures = str(before) if before == after else f"{before}>{after}"
        is_roomy = len(f"{roll.sheet.name}: {counter} {figures}") <= COLUMNS
        return titled(f"{roll.sheet.name}:", f"{counter} {figures}" if is_roomy else figures)
    if is_the_gms(campaign, roll):
        return "The GM's side roll"
    if look.needs_no_claim:
        return look.title or ""
    if look.title:
        return clipped(f"Tap seat: {look.title}", COLUMNS)
    outcome = reading.outcome_of(campaign, roll)
    dues = outcome.dues if outcome and not roll.payments else ()
    change = sum(each.amount for each in dues if each.field == counter and not each.character)
    return f"{CLAIM}: {change:+}" if change else CLAIM


def _note(campaign: Campaign, id: int, roll: AnyRoll) -> str:
    """What the engine has to say in place of the game's note: what a resist did, or who has paid."""
    if resists.is_resist(roll) and (against := resists.set_against(campaign, id)):
        ruling = against.ruling
        lessened = "left" if ruling.amount else "escaped"
        fate = "stands" if campaign.game.tone(roll.band) == "bad" else lessened
        return titled(rulings.in_words(campaign.game, ruling).capitalize(), fate)
    is_paid_for = roll.payments and payments.are_paid_first(campaign)
    if roll.owner or not is_paid_for or purpose_of(roll) is not Purpose.ACTION:
        return ""
    payers = Counter(each.character for each in roll.payments)
    if len(payers) > 1:
        return f"{payers.total()} paid for it"
    return titled(campaign.name_of(roll.payments[0].character), f"paid {payers.total()}")
