"""What each button does, outside a card."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dicewell.campaign import EntryKind, Kind, TableClock, commands, rolling
from dicewell.errors import DicewellError
from dicewell.table import dials, views
from dicewell.table.inputs import Button
from dicewell.table.play import Burst, Play, Spend
from display import Notice
from rules import ClockKind, RuleError

BURST_SECONDS = 1.0
CLOCK_BUTTONS = {Button.GOAL: ClockKind.GOAL, Button.DANGER: ClockKind.DANGER}


class NobodyError(DicewellError):
    """A character has to be selected first."""


@contextmanager
def refusals_shown(play: Play) -> Iterator[None]:
    try:
        yield
    except NobodyError:
        play.say("WHO?", "Tap WHO or a seat first")
    except (RuleError, DicewellError) as refusal:
        words = str(refusal)
        if words.isupper():
            play.show(Notice("Cannot pay", words, ("Nothing was applied",)))
        else:
            play.say("NO", words[0].upper() + words[1:])


def settle(play: Play) -> None:
    """End any burst, and accept any card."""
    with refusals_shown(play):
        end_burst(play)
    card, play.card = play.card, None
    if card:
        play.flash = None
        with refusals_shown(play):
            card.accept()


def selected(play: Play) -> int:
    if (character := play.chosen) is None:
        raise NobodyError
    play.select(character)
    return character


def seated(play: Play, seat: int) -> int:
    seats = play.campaign.layout.seats
    if seat >= len(seats):
        raise DicewellError(f"There is no seat {seat + 1}.")
    return seats[seat]


def tap(play: Play, button: Button) -> None:
    burst = play.burst = play.burst or Burst(button, play.now)
    burst.at, burst.taps = play.now, burst.taps + 1
    if button.seat is not None:
        _choose(play, button.seat)
        end_burst(play)
    elif button is Button.WHO:
        _choose(play, (burst.taps - 1) % len(play.campaign.layout.seats))
    elif button is Button.ROLL_AS:
        _roll_as(play, burst)
    elif button in CLOCK_BUTTONS:
        _tick(play, burst, CLOCK_BUTTONS[button])
    elif button is Button.UNDO and play.trial:
        play.trial = None
    elif button is Button.UNDO:
        undo(play)
    else:
        _nudge(play, burst, 1 if button is Button.GAIN else -1)


def end_burst(play: Play) -> None:
    """Only now does a claim land, so that counting past a seat gives it nothing."""
    burst, play.burst = play.burst, None
    if burst and burst.sheet and (burst.button is Button.WHO or burst.button.seat is not None):
        roll = play.roll
        if play.open and roll and roll.owner is None and roll.band:
            give(play, selected(play))


def give(play: Play, character: int) -> None:
    if not (roll := play.roll):
        raise DicewellError("There is no roll yet.")
    if roll.doubtful:
        raise DicewellError("Reroll the die in doubt, or hold FIX.")
    if play.latest and roll.owner != character:
        play.latest.closed = False
    play.revise(rolling.claimed(play.campaign, roll, character))


def _choose(play: Play, seat: int) -> None:
    play.select(character := seated(play, seat))
    sheet, campaign = play.campaign.characters[character], play.campaign
    if play.burst:
        play.burst.sheet = sheet
    play.show(Notice(f"Seat {seat + 1}", sheet.name, (f"momentum {sheet.momentum}", campaign.game.reminder(sheet))))


def _roll_as(play: Play, burst: Burst) -> None:
    latest, roll, game = play.open, play.roll, play.campaign.game
    if not latest or not roll or not roll.band:
        play.bring_back()
        if not play.roll:
            raise DicewellError("There is no roll yet.")
        return
    latest.roll_as_taps += 1
    wanted = replace(roll, terms=game.roll_as(roll.terms, latest.roll_as_taps))
    try:
        rolling.ruling_of(play.campaign, wanted)
    except RuleError:  # it is a plain roll until the next tap, so the count of taps never varies
        _revise_in_burst(play, burst, replace(roll, terms=game.roll_as(roll.terms, 0)))
        raise
    _revise_in_burst(play, burst, wanted)


def _revise_in_burst(play: Play, burst: Burst, roll: rolling.AnyRoll) -> None:
    if play.revise(roll, joining=burst.intention):
        burst.intention = play.intention


def _tick(play: Play, burst: Burst, kind: ClockKind) -> None:
    if pinned := dials.pinned(play, kind):
        ticked = dials.tick(play, pinned.id, 1, burst.intention)
    else:
        ticked = commands.new_clock(play.campaign, TableClock(kind, filled=1), play.at)
    if play.commit(ticked):
        burst.intention = play.intention
    if pinned := dials.pinned(play, kind):
        dials.show(play, pinned.id)


def _nudge(play: Play, burst: Burst, by: int) -> None:
    """The whole burst is one gain or one loss, so taps past -4 make one Setback."""
    character, campaign = selected(play), play.campaign
    if not burst.sheet or burst.intention is None or burst.intention != play.intention:
        burst.sheet, burst.taps, burst.intention = campaign.characters[character], 1, None
    sheet = campaign.game.nudged(burst.sheet, by * burst.taps, campaign.house)
    if play.commit(commands.change_character(campaign, character, sheet, play.at, joining=burst.intention)):
        burst.intention = play.intention
        if by < 0:
            play.spend(sheet.name)
    views.show_momentum(play, character)


def no_burn(play: Play) -> str | None:
    """Why the latest roll cannot be burned, if it cannot."""
    latest, roll = play.open, play.roll
    if not latest or not roll or roll.owner is None or not roll.sheet:
        return "Claim a roll first."
    if not roll.figures.get("can_burn"):
        return "It is already burned." if roll.effects else "A burn would raise neither die."
    if latest.closed or play.campaign.characters[roll.owner].momentum != roll.sheet.momentum:
        return "Too late: momentum has changed since."
    return None


def burn(play: Play) -> None:
    roll = play.roll
    terms = play.campaign.game.burnt(roll.terms if roll else play.campaign.game.Terms())
    if refusal := no_burn(play):
        raise DicewellError(refusal)
    assert roll and play.latest
    play.revise(replace(roll, terms=terms))
    play.latest.closed = True


def undo(play: Play, character: int | None = None) -> None:
    """The latest change, or else the latest from one character's phone.

    A dropped roll gives back its Paid mark, and opens the roll before it.
    """
    latest, roll, campaign = play.open, play.roll, play.campaign
    entries = campaign.own_to_undo(character) if character else campaign.next_to_undo(latest.id if latest else None)
    if not entries:
        raise DicewellError("There is nothing to undo.")
    secret = any(map(campaign.is_secret, entries))
    play.commit(campaign.taken_back(entries, play.at))
    play.spends = [spend for spend in play.spends if spend.intention != entries[0].intention]
    dropped = entries[0].kind is EntryKind.THROW and roll and not play.roll
    if dropped and roll:
        play.spends = [Spend(name, play.now, None) for name in getattr(roll.terms, "spent", ())]
    _after_history(play, entries[-1].roll, "DROPPED" if dropped else "UNDONE", "" if secret else entries[-1].words)


def redo(play: Play) -> None:
    if not play.campaign.undone:
        raise DicewellError("There is nothing to redo.")
    play.commit(campaign := play.campaign.redo(play.at))
    assert campaign.last
    _after_history(play, campaign.last.roll, "REDONE", "" if campaign.is_secret(campaign.last) else campaign.last.words)


def _after_history(play: Play, cause: int | None, headline: str, words: str) -> None:
    if cause is not None and cause >= play.campaign.latest(Kind.ROLL):
        play.bring_back()
    if play.latest and (roll := play.roll):
        owner = play.campaign.characters.get(roll.owner or 0)
        play.latest.closed = bool(owner and roll.sheet and owner.momentum != roll.sheet.momentum)
        play.latest.roll_as_taps, play.latest.before_rethrow, play.latest.awaited = 0, None, None
    play.say(headline, words, seconds=2)
