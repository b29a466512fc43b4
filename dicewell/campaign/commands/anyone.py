"""Commands for any game, from a player or the GM. A player may leave out `character`; the GM names one."""

from collections.abc import Iterable
from dataclasses import fields as fields_of
from dataclasses import replace
from typing import Any

from dicewell.campaign.commands import gm
from dicewell.campaign.commands.registry import command
from dicewell.campaign.records import Trial
from dicewell.campaign.schema import with_fields
from dicewell.campaign.transaction import Transaction
from rules.engine import (
    by_hand,
    claims,
    declaring,
    ledger,
    partings,
    payments,
    questions,
    reading,
    resists,
    rolling,
    rulings,
    stages,
)
from rules.engine.asking import Part, Question, Reading, Then, Topic
from rules.engine.evidence import Evidence
from rules.engine.news import Cue, Message, RollNews
from rules.engine.records import THE_GM, RecordKind, Stage
from rules.errors import DicewellError, NotYoursError

_GM_TERMS = "burn", "reset", "rerolls"


@command()
def claim(tx: Transaction, roll: int, character: int | None = None) -> str:
    """Take a roll that nobody has claimed, or take your own as it lies, with fewer dice than it expects."""
    was = tx.reach(roll)
    taken = rolling.claimed(tx, roll, character)
    return rolling.revise(tx, roll, replace(taken, expected=0) if was.stage is Stage.SHORT else taken)


def declare(tx: Transaction, wish: declaring.AnyWish, character: int | None) -> str:
    """Declare a roll. One that needs no dice is made at once."""
    roller = tx.character_if_any(character) if wish.FOR_ANYBODY else tx.character(character)
    plan = declaring.declare(tx, roller, wish)
    against = getattr(plan.terms, "consequence", None)
    if against and not resists.may_resist(tx.campaign.next_roll, rulings.consequence(tx.campaign, against).ruling):
        raise DicewellError("A consequence can be resisted only once.")
    if plan.dice == 0:
        return questions.land(tx, (), Evidence(), declared=roller or THE_GM)
    return f"{tx.campaign.name_of(roller)} declares {plan.words}"


@command()
def enter_dice(tx: Transaction, dice: list[int], character: int | None = None, kinds: list[str] | None = None) -> str:
    """A new roll, of dice that fell elsewhere. From the GM with no character, it is the declared roll or nobody's."""
    campaign = tx.campaign
    if campaign.trial:
        return _count_in_the_test(tx, campaign.trial, dice, kinds)
    owner = tx.character_if_any(character)
    unfinished = {id: campaign.rolls[id] for id in rolling.unfinished(campaign, owner)}
    for id, each in reversed(unfinished.items()):
        if each.owed is not None and len(dice) == 1:
            return reroll(tx, id, [reading.standing(each).index(each.owed)], dice)
    short = [each for each in unfinished.values() if each.missing >= len(dice)]
    if short:  # the dice are typed as the ones that it lacks, if no kinds are given
        roll = short[-1]
        faces = reading.typed(tx.game, roll.terms, dice, kinds, after=roll.faces)
    else:
        terms = declaring.terms_to_type(campaign, len(dice), owner)
        faces = reading.typed(tx.game, terms, dice, kinds)
        _check_count(tx, terms, len(faces))
    if not faces:
        raise DicewellError("Throw at least one die.")
    return questions.land(tx, faces, Evidence(owner=owner))


def _count_in_the_test(tx: Transaction, trial: Trial, dice: list[int], kinds: list[str] | None) -> str:
    if len(dice) != 1 or kinds not in (None, [], [trial.die]):
        raise DicewellError(f"A fairness test is under way. Enter one {trial.die} alone.")
    return gm.trial_face(tx, dice[0])


@command()
def answer(tx: Transaction, choice: int, question: str | None = None) -> str:
    """Answer the table's question with the place of a choice, from 0. With its id, no later question is answered."""
    return questions.answer(tx, choice, question)


@command()
def dispute(tx: Transaction, roll: int, character: int | None = None) -> str:
    """Say that some or all of the dice in another's recent roll are yours. The table asks which."""
    id = tx.character(character)
    found = tx.campaign.rolls.get(roll)
    if found and (found.question or found.doubtful):
        raise stages.refusal(found)
    if not found or found.owner == id or roll not in claims.disputable(tx.campaign):
        raise DicewellError("You can ask only for dice in somebody else's recent roll.")
    question = claims.disputed(tx.campaign, roll, id, in_words_too=True)
    assert question
    return questions.pose(tx, roll, question)


@command()
def split(tx: Transaction, roll: int, places: list[int]) -> str:
    """Take the dice in these `places`, from 0, out of a roll. They become a throw that can be claimed."""
    was = tx.reach(roll)
    dice = partings.dice_of(tx.campaign, roll)
    taken = tuple(each for each in dice if each[1] in places)
    if not 0 < len(taken) < len(dice) or len(taken) != len(places):
        raise DicewellError("Name some of its dice, each once, and leave at least one.")
    if was.terms.rerolls:
        raise DicewellError("Take its reroll out first.")
    parts = Part(tuple(each for each in dice if each not in taken), roll), Part(taken)
    return f"Split: {questions.carry_out(tx, roll, Reading('', parts))}"


@command()
def drop(tx: Transaction, roll: int) -> str:
    """Remove a roll, as if it had never been thrown. A player may drop one that is unfinished."""
    was = tx.reach(roll)
    if tx.sender.character and not stages.allows(was, stages.Move.GIVE_UP):
        raise NotYoursError("Only the GM drops a finished roll.")
    rolling.drop(tx, roll)
    if not any(isinstance(each, Message) for each in tx.news):
        tx.news.append(Message("DROPPED", "UNDO brings it back"))
    return f"Roll {roll} dropped"


def _check_count(tx: Transaction, terms: Any, dice: int) -> None:
    least = 1 if terms.side else tx.game.POOL.start
    if dice < least:
        raise DicewellError(f"Throw at least {least} {tx.game.DIE}.")


@command()
def correct(tx: Transaction, roll: int, dice: list[int], kinds: list[str] | None = None) -> str:
    """Say what was really thrown. Both readings are kept, and the roll's effects follow."""
    was = tx.reach(roll)
    outcome = reading.outcome_of(tx.campaign, was)
    if not kinds and not (outcome and outcome.unordered):  # tens and units are taken as they are typed
        dice = _in_their_places(was.dice, dice)
    faces = reading.typed(tx.game, was.terms, dice, kinds or (was.kinds if len(dice) == len(was.dice) else None))
    if was.owner or not faces:
        _check_count(tx, was.terms, len(faces))
    readings = was.readings if faces == was.faces else (*was.readings, was.dice)
    expected = 0 if was.expected and len(faces) != len(was.dice) else was.expected
    question = was.question if was.question and was.question.about is Topic.LOSS else None  # the rest are of its dice
    now = replace(was.showing(faces), readings=readings, expected=expected, question=question, is_ordered=True)
    words = rolling.revise(tx, roll, replace(now, seen=tuple(each._replace(is_unsure=False) for each in now.seen)))
    tx.news.append(RollNews(roll))
    if roll == tx.campaign.latest(RecordKind.ROLL):
        return f"Corrected: {words}"
    if tx.campaign.rolls[roll].band != was.band:
        tx.remarks.append("check what was changed by hand for it, or is closed")
    return f"Roll {roll} corrected: {words}"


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
    was = rolling.with_ratings(tx.campaign, roll, tx.reach(roll))
    staked = {name: terms[name] for name in terms.keys() & {each.name for each in fields_of(tx.game.Stakes)}}
    check_may_set(tx, terms)
    now = replace(was, terms=with_fields(was.terms, {name: terms[name] for name in terms.keys() - staked.keys()}))
    if staked:
        now = replace(now, stakes=with_fields(rulings.stakes_of(tx.campaign, was), staked))
    return rolling.revise(tx, roll, now)


def check_may_set(tx: Transaction, names: Iterable[str]) -> None:
    """A roll's stakes are the GM's, and so is whatever a command of its own would check."""
    theirs = {*_GM_TERMS, *(each.name for each in fields_of(tx.game.Stakes))}
    if tx.sender.character and (refused := theirs.intersection(names)):
        raise NotYoursError(f"Only the GM changes a roll's {min(refused).replace('_', ' ')} in that way.")


@command()
def reroll(tx: Transaction, roll: int, places: list[int], dice: list[int]) -> str:
    """Throw chosen dice again. `places` counts the dice that stand, from 0, and `dice` has the new face of each."""
    now = stages.required(tx.reach(roll), stages.Move.REROLL)
    if not places or len(places) != len(dice) or len({*places}) < len(places):
        raise DicewellError("Name each die once, and give a new face for each.")
    for place, face in zip(places, dice, strict=True):
        now = rolling.rerolled(tx.campaign, now, place, face)
    return rolling.revise(tx, roll, now)


@command()
def side_roll(tx: Transaction, roll: int | None = None, on: bool = True, character: int | None = None) -> str:
    """Declare a roll of any dice that changes nobody's numbers, or say whether a `roll` that is thrown was one."""
    return read_as(tx, roll, {"side": on}) if roll else declare(tx, declaring.SideRoll(), character)


@command()
def burn(tx: Transaction, roll: int) -> str:
    """Burn momentum on a character's newest roll, in a game that has a burn."""
    campaign = tx.campaign
    was = tx.reach(roll)
    if was.stage is Stage.IN_DOUBT:
        raise stages.refusal(was)
    if refusal := reading.no_burn(campaign, roll, was, reading.outcome_of(campaign, was)):
        raise DicewellError(refusal)
    terms = replace(was.terms, burn=True, reset=tx.sheet(was.owner).reset(campaign.house))
    if was.lost:  # it was for the band that the burn replaces
        ledger.add(tx, was.owner or 0, tx.game.COUNTER, was.lost)
    words = rolling.revise(tx, roll, replace(was, terms=terms))
    if was.lost:
        choices = Reading("No, not after this"), Reading(f"Yes, lose {was.lost}", then=Then.LOSE)
        questions.pose(tx, roll, Question(Topic.LOSS, f"Still lose {was.lost}?", choices))
    return words


@command()
def withdraw(tx: Transaction, character: int | None = None) -> str:
    """Take back a declared roll, or what you have paid toward one. Its helpers are refunded."""
    campaign = tx.campaign
    own = tx.character_if_any(character)
    meant = [id for id in campaign.declarations if own in (None, id)]
    if len(meant) > 1 and THE_GM not in meant:
        raise DicewellError(f"Whose roll: {' or '.join(campaign.name_of(id) for id in meant)}?")
    if meant:
        declaring.withdraw(tx, min(meant) or None)
        return "The declared roll is withdrawn"
    paid = [each for each in payments.unspent(campaign) if own in (None, each.character)]
    if not paid and campaign.declarations:
        raise NotYoursError("Somebody else declared that roll.")
    payments.refund(tx, paid)
    return f"{len(paid)} momentum is taken back" if payments.are_paid_first(campaign) else "The help is withdrawn"


@command()
def momentum(tx: Transaction, by: int, character: int | None = None) -> str:
    """Change the game's `counter`. A loss pays for no roll. A gain first takes back a point just paid, or a Setback."""
    id = tx.character(character)
    return by_hand.step(tx, id, tx.game.COUNTER, by)


@command()
def sheet(tx: Transaction, fields: dict[str, Any], character: int | None = None) -> str:
    """Overwrite some fields of a character's sheet."""
    id = tx.character(character)
    was = tx.sheet(id)
    by_hand.put_sheet(tx, id, with_fields(was, fields).amended(was, fields))
    return tx.sheet_in_words(id, was)


@command()
def undo(tx: Transaction) -> str:
    """Take back the latest change or, for a player, the latest of their own."""
    campaign = tx.campaign
    own = tx.sender.character
    entries = [each for each in campaign.done if each.by == own] if own else campaign.next_to_undo(tx.sender.shown_roll)
    return take_back(tx, entries[-1].intention if entries else None)


def take_back(tx: Transaction, intention: int | None) -> str:
    """Undo one intention, unless a later one has changed the same fields."""
    campaign = tx.campaign
    entries = campaign.entries_of(intention)
    if campaign.is_built_on(entries):
        raise DicewellError(f"That has been changed again since{'; ask the GM' if tx.sender.character else ''}.")
    tx.books = campaign.taken_back(entries, tx.sender.at, (tx.by, tx.sender.key))
    if entries[-1] is not campaign.done[-1] and questions.any_has_lapsed(tx.campaign):
        raise DicewellError("Answer the table's question first.")
    headline = "DROPPED" if campaign.rolls.keys() - tx.campaign.rolls.keys() else "UNDONE"
    tx.news.append(Message(headline, entries[-1].words, 2))
    return ""


@command()
def pause(tx: Transaction) -> str:
    """Stop the game until `resume`. Nobody is told who asked, and nothing goes in the log."""
    tx.news.append(Cue.PAUSE)
    return ""
