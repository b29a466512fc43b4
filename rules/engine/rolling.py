"""The life of a roll. Every change to one is the same operation: rule on it again, and reconcile its effects."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.engine import declaring, groups, ledger, payments, reading, resists, rulings, stages, stakes
from rules.engine.asking import Part, Question, Reading, Topic
from rules.engine.books import Books, Draft
from rules.engine.news import ClockNews, RollNews
from rules.engine.records import THE_GM, AnyRoll, Effect, RecordKind, Stage
from rules.engine.throws import Outcome, UnfinishedError
from rules.errors import RuleError


def owned_by(books: Books, roll: AnyRoll, owner: int | None) -> AnyRoll:
    """A burn is its owner's choice, so a new owner has yet to make it."""
    if owner == roll.owner and roll.stage is not Stage.VOID:
        return roll
    sheet = books.characters[owner].for_a_roll() if owner else None
    if owner != roll.owner:
        roll = replace(roll, terms=replace(roll.terms, burn=False, reset=None), lost=0)
    return replace(roll, owner=owner, sheet=sheet, closed=False)


def with_ratings(books: Books, id: int, roll: AnyRoll) -> AnyRoll:
    """For a roll that is read in another way. Its owner may have entered their ratings since, if it is their latest."""
    if not (roll.owner and roll.sheet) or id != books.roll_of(roll.owner) or id < books.pending.since:
        return roll
    return replace(roll, sheet=roll.sheet.rated_as(books.characters[roll.owner]))


def claimed(draft: Draft, id: int, character: int | None) -> AnyRoll:
    """A copy of the roll, owned by the character. It is the one that they had declared, if they had."""
    roll = draft.reach(id)
    owner = draft.character(character)
    if roll.sheet and roll.owner != owner:
        raise RuleError(f"{roll.sheet.name} has that roll.")
    if draft.sender.character and id < draft.books.pending.since <= draft.books.latest(RecordKind.ROLL):
        raise RuleError("That roll is of a scene that has ended. The GM can change any roll.")
    check_claimable(draft.books, roll)
    declared = draft.books.declarations.get(owner)
    if declared and declared.before <= id and not roll.owner and not roll.declared:
        roll = declaring.take(draft, roll, declared)
    return owned_by(draft.books, roll, owner)


def check_claimable(books: Books, roll: AnyRoll) -> None:
    if len(roll.dice) < books.game.POOL.start and not roll.terms.side:
        raise stages.refusal(roll)
    stages.required(roll, stages.Move.CLAIM)


def rerolled(books: Books, roll: AnyRoll, place: int, face: int) -> AnyRoll:
    """The roll with one more die, which takes the place of one of those that stand."""
    places = reading.standing(roll)
    if not 0 <= place < len(places):
        raise RuleError("That roll has no such die to throw again.")
    if roll.terms.burn:
        raise RuleError("A reroll comes before any burn.")
    kind = roll.kinds[places[place]]
    faces = reading.typed(books.game, roll.terms, (*roll.dice, face), (*roll.kinds, kind))
    terms = replace(roll.terms, rerolls=(*roll.terms.rerolls, (len(roll.dice), place)))
    return replace(roll.showing(faces), terms=terms)


def without_last_reroll(roll: AnyRoll) -> AnyRoll:
    if not roll.terms.rerolls:
        raise RuleError("That roll has no reroll.")
    *earlier, (new, _) = roll.terms.rerolls
    faces = roll.faces[:new] + roll.faces[new + 1 :]
    return replace(roll.showing(faces), terms=replace(roll.terms, rerolls=tuple(earlier)))


def revise(draft: Draft, id: int, roll: AnyRoll, *, lenient: bool = False, takes_again: bool = False) -> str:
    """Work the roll out again from its owner's values before it. Later rolls keep their outcomes.

    If the game refuses it, this raises RuleError. Dice from the tray are `lenient`, and are kept as a void roll.
    One that `takes_again` looks afresh for the points and the stakes that wait for it.
    """
    was = draft.books.rolls.get(id)
    if was and not was.words:  # its dice have only just come
        was = None
    house = reading.house_changes(draft.books.house)
    if not (was and was.owner) and roll.house != house:
        roll = replace(roll, house=house)
    if roll.question and roll.question.about is Topic.ORDER:  # it is asked again below, if it still matters
        roll = replace(roll, question=None)
    roll = _with_rerolls_that_fit(draft.books, roll)
    roll = stakes.settle(draft, id, was, roll, takes_again)
    roll = payments.settle(draft, id, was, roll, takes_again)
    declaring.use_up(draft, roll.declared)
    roll = groups.joined(draft.books, id, was, roll)
    roll = _mended(draft.books, was, roll)
    roll, outcome = ruled(draft.books, roll, lenient=lenient)
    if question := _of_the_order(draft.books, id, roll, outcome):
        roll, outcome = ruled(draft.books, replace(roll, question=question), lenient=lenient)
    _replace(draft, id, was, roll, _dues(draft.books, roll, outcome))
    summary = f"{' '.join(map(str, roll.dice))}: {roll.words}"
    return f"{roll.sheet.name} rolled {summary}" if roll.sheet else summary


def drop(draft: Draft, id: int, *, is_thrown_again: bool = True) -> None:
    """Remove a roll and all of its effects, as if it had never been thrown."""
    was = draft.books.rolls[id]
    nothing = replace(was, band=None, owner=None, sheet=None, group=())
    stakes.settle(draft, id, was, nothing)
    payments.settle(draft, id, was, nothing)
    _replace(draft, id, was, nothing, ())
    draft.put(RecordKind.ROLL, id, None)
    if any(each.closed and each.amount and rulings.is_consequence(draft.game, each.kind) for each in was.rulings):
        draft.remarks.append("a consequence that was closed stands")
    if is_thrown_again:
        declaring.give_back(draft, id, was.declared)


def leave_unanswered(draft: Draft, id: int) -> None:
    """Play has left the roll behind. If a question waits on it, the log says so."""
    roll = draft.books.rolls[id]
    if roll.question:
        draft.put(RecordKind.ROLL, id, roll.unanswered())
        draft.remarks.append(f'"{roll.question.text}" went unanswered')


def unfinished(books: Books, owner: int | None = None) -> list[int]:
    """The rolls that still wait for a die, oldest first: the owner's, or else every claimed one of this scene."""
    session = books.session
    waiting = ((id, roll) for id, roll in books.rolls.items() if roll.is_unfinished and roll.session == session)
    if owner == THE_GM:  # theirs are declared, and have no owner
        return sorted(id for id, roll in waiting if not roll.owner and id in books.recent_rolls)
    return sorted(id for id, roll in waiting if roll.owner and owner in (None, roll.owner))


def _with_rerolls_that_fit(books: Books, roll: AnyRoll) -> AnyRoll:
    """A correction may have taken away a die that was a reroll, or one that a reroll needs."""
    if not roll.terms.rerolls:
        return roll
    rerolls = [(new, place) for new, place in roll.terms.rerolls if new < len(roll.dice)]
    count = len(roll.dice) - len(rerolls)
    if count < max([1, books.game.POOL.start, *(place + 1 for _, place in rerolls)]):
        rerolls = []
    return replace(roll, terms=replace(roll.terms, rerolls=tuple(rerolls)))


def _order_matters(books: Books, roll: AnyRoll, outcome: Outcome, one: int, other: int) -> bool:
    """Whether two dice landed together, and the roll would come out otherwise if they changed places."""
    dice = list(roll.dice)
    is_together = roll.seen[one].landing == roll.seen[other].landing
    if not is_together or roll.kinds[one] != roll.kinds[other] or dice[one] == dice[other]:
        return False
    dice[one], dice[other] = dice[other], dice[one]
    swapped, _ = ruled(books, replace(roll, dice=tuple(dice)), lenient=True)
    return (swapped.band, swapped.figures) != (outcome.band, outcome.figures)


def _of_the_order(books: Books, id: int, roll: AnyRoll, outcome: Outcome | None) -> Question | None:
    """Like dice whose order decides the outcome are taken in the order that they landed, unless that was together."""
    if not outcome or not roll.seen or roll.is_ordered:
        return None
    pairs = itertools.combinations((reading.standing(roll)[place] for place in outcome.unordered), 2)
    places = sorted({place for pair in pairs if _order_matters(books, roll, outcome, *pair) for place in pair})
    if not places:
        return None
    dice = [(id, place) for place in range(len(roll.dice))]
    again = Reading("Throw one by one", dropped=(id,))
    if len(places) > 2:
        return Question(Topic.ORDER, "Are these in order?", (Reading("Yes", (Part(tuple(dice), id),)), again))
    first, second = places
    swapped = list(dice)
    swapped[first], swapped[second] = dice[second], dice[first]
    as_they_are = Reading(f"The {roll.dice[first]}", (Part(tuple(dice), id),))
    the_other_way = Reading(f"The {roll.dice[second]}", (Part(tuple(swapped), id),))
    return Question(Topic.ORDER, f"Which is {outcome.first_die}?", (as_they_are, the_other_way, again))


def _mended(books: Books, was: AnyRoll | None, roll: AnyRoll) -> AnyRoll:
    """A roll that was taken as it lay waits again, if its new terms call for other dice."""
    game = books.game
    throw = reading.throw_of(books, roll)
    before = reading.throw_of(books, was) if was and was.declared == roll.declared else throw
    if roll.expected == 0 and game.lacking(roll.terms, throw.faces) != game.lacking(before.terms, throw.faces):
        roll = replace(roll, expected=None)
    terms = game.mended(throw, before)
    return roll if terms == roll.terms else replace(roll, terms=terms)


def ruled(books: Books, roll: AnyRoll, *, lenient: bool) -> tuple[AnyRoll, Outcome | None]:
    """The roll at the stage that its dice and terms put it in, and its outcome if that is settled."""
    blank = partial(replace, roll, band=None, counted=(), figures={}, missing=0, owed=None)
    if roll.doubtful:
        return blank(words="in doubt"), None
    if roll.question and roll.question.holds_the_dice:
        return blank(words=roll.question.text), None
    try:
        outcome = reading.rule(books, roll)
    except UnfinishedError as wait:
        return blank(words=str(wait), missing=wait.missing, owed=wait.owed), None
    except RuleError as refusal:
        if not lenient:
            raise
        return blank(words=str(refusal)), None
    if roll.terms.burn and not outcome.burned:  # a correction has made it needless
        blank = partial(blank, terms=replace(roll.terms, burn=False, reset=None))
    figures = dict(outcome.figures)
    return blank(band=outcome.band, words=outcome.words, counted=outcome.counted, figures=figures), outcome


def _dues(books: Books, roll: AnyRoll, outcome: Outcome | None) -> list[Effect]:
    """A roll changes no number until it is settled and claimed."""
    if not outcome or not roll.owner:
        return []
    due = ledger.effects_of(outcome.dues, roll.owner)
    if outcome.burned:
        change = (reading.throw_of(books, roll).reset or 0) - books.game.counter(roll.sheet)
        due.append(Effect(change, character=roll.owner, field=books.game.COUNTER, resets=True))
    return due


def _replace(draft: Draft, id: int, was: AnyRoll | None, roll: AnyRoll, due: Sequence[Effect]) -> None:
    draft.roll = id
    draft.news.append(RollNews(id))
    _store(draft, id, was, roll, due)
    for other, member in groups.others(draft.books, id, was).items():
        now, outcome = ruled(draft.books, member, lenient=True)
        _store(draft, other, member, now, _dues(draft.books, now, outcome))


def _store(draft: Draft, id: int, was: AnyRoll | None, roll: AnyRoll, due: Sequence[Effect]) -> None:
    held = was.effects if was else ()
    if id < draft.books.pending.since:  # its scene is over, and it has no hold on this one
        held = tuple(each for each in held if each.character)
        due = [each for each in due if each.character]
    effective = roll.effective
    if not (was and was.band and roll.band and was.owner == roll.owner):
        effective = draft.books.sequence if roll.band and roll.owner else None
    elif roll.effective is not None:  # an effect on its owner that was 0 until now is as old as the roll
        targets = {each.target for each in held}
        new = (each for each in due if each.character == roll.owner and not each.resets and each.target not in targets)
        held += tuple(ledger.in_its_time(draft, each, roll.effective) for each in new)
    effects = ledger.reconcile(draft, held, due, roll.session)
    draft.put(RecordKind.ROLL, id, replace(roll, effects=effects, effective=effective))
    told_before = len(draft.news)
    rulings.follow(draft, id)
    resists.follow(draft, id, was)
    news = draft.news[told_before:]  # the table goes on showing the roll, and not the clocks that moved with it
    draft.news[told_before:] = [each for each in news if not isinstance(each, ClockNews)]
