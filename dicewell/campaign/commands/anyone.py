"""Commands for any game, from a player or the GM. A player may leave out `character`; the GM names one."""

from dataclasses import replace
from typing import Any

from dicewell.campaign import rolling
from dicewell.campaign.commands.registry import command
from dicewell.campaign.game import game_of
from dicewell.campaign.names import checked_name
from dicewell.campaign.records import AnyRoll, RecordKind, Stage
from dicewell.campaign.transaction import Cue, Message, MomentumNews, RollNews, Transaction
from dicewell.errors import DicewellError, NotYoursError


def claimed(tx: Transaction, id: int, character: int | None) -> AnyRoll:
    """A copy of the roll, owned by the character. Raises if somebody else has claimed it."""
    roll, owner = tx.reach(id), tx.character(character)
    if roll.sheet and roll.owner != owner:
        raise DicewellError(f"{roll.sheet.name} has that roll.")
    if roll.doubtful or len(roll.dice) < tx.campaign.game.POOL.start:
        rolling.settled(roll)
    return rolling.owned_by(tx.campaign, roll, owner)


@command()
def claim(tx: Transaction, roll: int, character: int | None = None) -> str:
    """Take a roll that nobody has claimed, or take your own as it lies, with fewer dice than it expects."""
    taken = claimed(tx, roll, character)
    return rolling.revise(tx, roll, replace(taken, expected=0) if taken.stage is Stage.SHORT else taken)


@command()
def enter_dice(tx: Transaction, dice: list[int], character: int | None = None, kinds: list[str] | None = None) -> str:
    """A new roll, of dice that fell elsewhere. From the GM with no character, it is the declared roll or nobody's."""
    game, owner = tx.campaign.game, tx.character(character) if tx.sender.character or character else None
    declared, plan = tx.campaign.pending.declared, rolling.plan_of(tx.campaign)
    terms = plan.terms if plan and declared and owner in (None, declared.character) else game.Terms()
    if len(faces := game.faces(dice, kinds) if kinds else game.typed(terms, dice)) < game.POOL.start:
        raise DicewellError(f"Throw at least {game.POOL.start} {game.DIE}.")
    return rolling.begin(tx, faces, by_hand=True, owner=owner)


@command()
def correct(tx: Transaction, roll: int, dice: list[int], kinds: list[str] | None = None) -> str:
    """Say what was really thrown. Both readings are kept, and the roll's effects follow."""
    was, game = tx.reach(roll), tx.campaign.game
    dice = dice if kinds else _in_their_places(was.dice, dice)
    known = kinds or (was.kinds if len(dice) == len(was.dice) else None)
    faces = game.faces(dice, known) if known else game.typed(was.terms, dice)
    if len(faces) < (game.POOL.start if was.owner else 1):
        raise DicewellError(f"Throw at least {game.POOL.start} {game.DIE}.")
    readings = was.readings + (was.dice,) * (faces != was.faces)
    expected = 0 if was.expected and len(faces) != len(was.dice) else was.expected
    words = rolling.revise(tx, roll, replace(was.showing(faces), readings=readings, expected=expected))
    tx.news.append(RollNews(roll, was.faces))
    if roll == tx.campaign.latest(RecordKind.ROLL):
        return f"Corrected: {words}"
    to_check = "; check what was changed by hand for it, or is closed" * (tx.campaign.rolls[roll].band != was.band)
    return f"Roll {roll} corrected: {words}{to_check}"


def _in_their_places(was: tuple[int, ...], dice: list[int]) -> list[int]:
    """If one die was taken out and another added at the end, the new one takes the old one's place."""
    if len(dice) == len(was) and sorted(dice) != sorted(was):
        for place in reversed(range(len(was))):
            if [*was[:place], *was[place + 1 :]] == dice[:-1]:
                return [*was[:place], dice[-1], *was[place + 1 :]]
    return dice


@command()
def read_as(tx: Transaction, roll: int, terms: dict[str, Any]) -> str:
    """Change some of a roll's `terms`, as the state shows them."""
    game, was = game_of(tx.campaign), tx.reach(roll)
    for name in terms.keys() & game.GM_TERMS if tx.sender.character else ():
        raise NotYoursError(f"Only the GM sets {name} in that way.")
    fields = {"terms": game.written(RecordKind.ROLL, was)["terms"] | terms}
    return rolling.revise(tx, roll, game.changed(RecordKind.ROLL, was, fields))


@command()
def withdraw(tx: Transaction) -> str:
    """Take back a declared roll, or what you have paid toward one. Its helpers are refunded."""
    declared, payments, own = tx.campaign.pending.declared, tx.campaign.pending.payments, tx.sender.character
    if declared and own in (None, declared.character):
        rollers = [each for each in payments if each.character == declared.character and not each.helps]
        rolling.refund(tx, rollers + rolling.helping(payments, declared.character))
        tx.change(RecordKind.PENDING, declared=None)
        return "The declared roll is withdrawn"
    if not (paid := [each for each in payments if own in (None, each.character)]) and declared:
        raise NotYoursError("Somebody else declared that roll.")
    rolling.refund(tx, paid)
    return f"{len(paid)} momentum is taken back"


@command()
def momentum(tx: Transaction, by: int, character: int | None = None) -> str:
    """Change the game's `counter`. A loss pays for no roll. In Dash, a gain first takes back what paid for the next."""
    tx.news.append(MomentumNews(id := tx.character(character)))
    return game_of(tx.campaign).change_momentum(tx, id, by)


def put_named_sheet(tx: Transaction, character: int | None, sheet: Any) -> str:
    name, others = checked_name(sheet.name), tx.campaign.characters.keys() - {tx.character(character)}
    if any(tx.campaign.characters[id].name.casefold() == name.casefold() for id in others):
        raise DicewellError(f"There is already a {name}.")
    return tx.put_sheet(character, replace(sheet, name=name).under(tx.campaign.house))


@command()
def sheet(tx: Transaction, fields: dict[str, Any], character: int | None = None) -> str:
    """Overwrite some fields of a character's sheet."""
    return put_named_sheet(tx, character, game_of(tx.campaign).overwritten(tx.sheet(character), fields))


@command()
def undo(tx: Transaction) -> str:
    """Take back the latest change or, for a player, the latest of their own."""
    campaign, own = tx.campaign, tx.sender.character
    entries = [each for each in campaign.done if each.by == own] if own else campaign.next_to_undo(tx.sender.shown_roll)
    return take_back(tx, entries[-1].intention if entries else None)


def take_back(tx: Transaction, intention: int | None) -> str:
    """Undo one intention, unless a later one has changed the same fields."""
    campaign, entries = tx.campaign, tx.campaign.entries_of(intention)
    if campaign.is_built_on(entries):
        raise DicewellError("That has been changed again since" + "; ask the GM" * bool(tx.sender.character) + ".")
    tx.campaign = campaign.taken_back(entries, tx.sender.at, (tx.by, tx.sender.key))
    headline = "DROPPED" if campaign.rolls.keys() - tx.campaign.rolls.keys() else "UNDONE"
    tx.news.append(Message(headline, entries[-1].words, 2))
    return ""


@command()
def pause(tx: Transaction) -> str:
    """Stop the game until `resume`. Nobody is told who asked, and nothing goes in the log."""
    tx.news.append(Cue.PAUSE)
    return ""
