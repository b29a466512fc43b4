"""What the GM makes of a roll: progress, consequences and the like.

Each ruling is stored with its roll. A correction, a protection and a resist are all a change to that record, after
which `apply` works out what is now due and gives it to the ledger.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from rules.engine import clocks, ledger, stages, stakes
from rules.engine.books import Books, Draft
from rules.engine.game import AnyGame
from rules.engine.news import Message
from rules.engine.reading import outcome_of
from rules.engine.records import AnyRoll, Effect, HandStep, RecordKind, Ruling, TableClock, purpose_of
from rules.engine.throws import Outcome, Purpose
from rules.errors import RuleError
from rules.names import checked_name

MOST_RULINGS = 50  # of one roll, or with none


class Held(NamedTuple):
    """A ruling, and the roll that it came of. The GM may give a consequence with no roll."""

    roll: int | None
    ruling: Ruling


def is_consequence(game: AnyGame, kind: str) -> bool:
    return game.RULINGS[kind].resisted is not None


def in_words(game: AnyGame, ruling: Ruling) -> str:
    words = game.RULINGS[ruling.kind].words
    return words(ruling.amount) if words else ruling.kind


def _rulings_of(books: Books, roll: int | None) -> tuple[Ruling, ...]:
    return books.rolls[roll].rulings if roll else books.pending.rulings


def every(books: Books) -> list[Held]:
    holders = [None, *(id for id, roll in books.rolls.items() if roll.rulings)]
    return [Held(roll, each) for roll in holders for each in _rulings_of(books, roll)]


def consequences(books: Books) -> list[Held]:
    """Those that have not been closed, oldest first. One that was escaped has an amount of 0."""
    if not any(kind.resisted for kind in books.game.RULINGS.values()):
        return []
    found = (each for each in every(books) if not each.ruling.closed and is_consequence(books.game, each.ruling.kind))
    return sorted(found, key=lambda each: each.ruling.id)


def consequence(books: Books, id: int | None) -> Held:
    found = next((each for each in consequences(books) if each.ruling.id == id), None)
    if not found:
        raise RuleError("That consequence is no longer open.")
    return found


def with_stakes(books: Books, roll: AnyRoll) -> AnyRoll:
    """A roll that was thrown with no stakes has its group's, or those that last the scene, until it is ruled on."""
    if roll.group:
        return replace(roll, stakes=roll.shared_stakes)
    if roll.stakes is not None or not stakes.lasting(books):
        return roll
    return replace(roll, stakes=books.game.bearing(books.pending.stakes, books.scene))


def stakes_of(books: Books, roll: AnyRoll) -> Any:
    """The stakes that a ruling on the roll would go by. If none were named, they are the game's defaults."""
    return with_stakes(books, roll).stakes or books.game.Stakes()


def _rewards(books: Books, roll: AnyRoll) -> list[Ruling]:
    """The rulings on a roll that are no consequences. A group action has them once, on any of its rolls."""
    rolls = [roll, *(books.rolls[each.roll] for each in roll.group if each.roll in books.rolls)]
    return [ruling for each in rolls for ruling in each.rulings if not is_consequence(books.game, ruling.kind)]


def offers(books: Books, roll: AnyRoll) -> dict[str, int]:
    """The size of each kind of ruling that suits a roll. Neither progress nor a clock is counted twice."""
    game = books.game
    outcome = outcome_of(books, with_stakes(books, roll))
    if not outcome:
        return {}
    made = {each.kind for each in _rewards(books, roll)}
    unused = (kind for kind in outcome.offers if kind not in made and not (made and game.RULINGS[kind].once))
    ticked = {game.RULINGS[each.kind].ticks: each.kind for each in roll.rulings if each.clock}
    return {kind: outcome.sizes[kind] for kind in unused if ticked.get(game.RULINGS[kind].ticks, kind) == kind}


def make(
    draft: Draft,
    kind: str,
    id: int | None,
    character: int | None,
    clock: int | str | None,
    note: str,
    more: int | None = None,
) -> str:
    """Make a ruling on a roll. Returns words for it."""
    game = draft.game
    if kind not in game.RULINGS:
        raise RuleError(f"The GM may rule {', '.join(game.RULINGS) or 'nothing in this game'}.")
    ruling = Ruling(draft.books.sequence + 1, kind, note=checked_name(note, 0), more=more)
    outcome = None
    if id:
        draft.roll = id
        roll = with_stakes(draft.books, stages.required(draft.reach(id), stages.Move.RULE))
        draft.put(RecordKind.ROLL, id, roll)
        outcome = outcome_of(draft.books, roll)
        character = character or roll.owner
    if ticks := game.RULINGS[kind].ticks:
        found = clocks.known(draft, clock) if clock else clocks.usual(draft.books, draft.sender.shared_clocks, ticks)
        ruling = replace(ruling, clock=found.id if found else None)
    if is_consequence(game, kind):
        ruling = _consequence(draft, replace(ruling, character=draft.character(character)), id, outcome)
    else:
        _check_reward(draft, ruling, id, outcome)
    return told(draft, Held(id, apply(draft, id, ruling)))


def _consequence(draft: Draft, ruling: Ruling, id: int | None, outcome: Outcome | None) -> Ruling:
    books = draft.books
    suited = [kind for kind in outcome.offers if is_consequence(draft.game, kind)] if outcome else []
    same = [each for each in _rulings_of(books, id) if (each.kind, each.note) == (ruling.kind, ruling.note)]
    landed = sum(each.character == ruling.character for each in same)
    if id and ruling.more is None and landed >= max(1, suited.count(ruling.kind)):
        raise RuleError("That consequence has landed already.")
    return replace(
        ruling,
        size=stakes.stakes_for(books, None).size(ruling.kind),
        called_for=bool(suited),
        after_roll=id or books.latest(RecordKind.ROLL),
    )


def _check_reward(draft: Draft, ruling: Ruling, id: int | None, outcome: Outcome | None) -> None:
    kind = draft.game.RULINGS[ruling.kind]
    if not id:
        raise RuleError("Which roll?")
    if any(kind.once or each.clock == ruling.clock for each in _rewards(draft.books, draft.books.rolls[id])):
        raise RuleError("That roll has been counted already.")
    if not outcome or ruling.kind not in outcome.sizes:
        words = f"That roll ticks no {kind.ticks} clock." if kind.ticks else "That cannot follow from that roll."
        raise RuleError(words)


def told(draft: Draft, held: Held) -> str:
    """The log's words for a ruling. The OLED is given them too, unless it is to show a clock."""
    ruling = held.ruling
    draft.roll = held.roll
    words = in_words(draft.game, ruling)
    if not is_consequence(draft.game, ruling.kind):
        return str(clocks.known(draft, ruling.clock)) if ruling.clock else words.capitalize()
    words = f"{draft.books.name_of(ruling.bearer)}: {words}"
    if not ruling.amount:
        words += " escaped"
        draft.news.append(Message("ESCAPED", words))
    elif not ruling.clock:
        draft.news.append(Message(ruling.kind.split()[0].upper(), words))
    return words


def put(draft: Draft, roll: int | None, ruling: Ruling) -> None:
    """Store a ruling in its place, and apply nothing. One with no roll is forgotten once it is closed."""
    rulings = {each.id: each for each in _rulings_of(draft.books, roll)} | {ruling.id: ruling}
    if len(rulings) > MOST_RULINGS:
        raise RuleError(f"There are {MOST_RULINGS} consequences already. Close some, or end the scene.")
    if roll:
        draft.change(RecordKind.ROLL, roll, rulings=tuple(rulings.values()))
        return
    if ruling.closed and ruling.resisted_by and ruling.resisted_by in draft.books.rolls:
        draft.change(RecordKind.ROLL, ruling.resisted_by, closed=True)  # or nothing would show that it has been used
    draft.change(RecordKind.PENDING, rulings=tuple(each for each in rulings.values() if not each.closed))


def close_all(draft: Draft) -> None:
    """Progress stays open, since its clock outlasts the scene."""
    for roll, ruling in every(draft.books):
        if not ruling.closed and (is_consequence(draft.game, ruling.kind) or not ruling.clock):
            put(draft, roll, replace(ruling, closed=True))


def _amount(books: Books, id: int | None, ruling: Ruling) -> int:
    game = books.game
    roll = books.rolls[id] if id else None
    outcome = outcome_of(books, roll) if roll else None
    if roll and not outcome:
        return ruling.amount if roll.band else 0
    resisted = game.RULINGS[ruling.kind].resisted
    if not resisted:
        size = outcome.sizes.get(ruling.kind, 0) if outcome else 0
        return max(0, size + (ruling.more or 0)) if size else 0
    if outcome and ruling.called_for and not any(is_consequence(game, kind) for kind in outcome.offers):
        return 0
    size = outcome.sizes.get(ruling.kind, ruling.size) if outcome else ruling.size
    size = max(0, size + (ruling.more or 0))
    return resisted(size, ruling.resisted) if ruling.resisted else size


def apply(draft: Draft, id: int | None, ruling: Ruling) -> Ruling:
    """Store a new or changed ruling, and bring its effects into line. The roll's other rulings may depend on it."""
    ruling = _reconciled(draft, id, ruling)
    if id and is_consequence(draft.game, ruling.kind):
        for other in _rulings_of(draft.books, id):
            if not other.closed and not is_consequence(draft.game, other.kind):
                _reconciled(draft, id, other)
    return ruling


def _reconciled(draft: Draft, id: int | None, ruling: Ruling) -> Ruling:
    kind = draft.game.RULINGS[ruling.kind]
    amount = _amount(draft.books, id, ruling)
    if kind.ticks and not ruling.clock and (amount or not kind.resisted):
        ruling = replace(ruling, clock=_new_clock(draft, ruling), made_clock=bool(kind.resisted))
    due = ledger.effects_of(kind.dues(amount, ruling.note), ruling.bearer) if kind.dues and amount else []
    if ruling.clock and amount:
        due.append(Effect(amount, clock=ruling.clock))
    with _later_ones_lifted(draft, ruling, due):
        effects = ledger.reconcile(draft, ruling.effects, due, draft.books.session)
    is_secret = ruling.secret or clocks.is_hidden(draft.books, ruling.clock)
    ruling = replace(ruling, amount=amount, effects=effects, secret=is_secret)
    clock = clocks.find(draft, ruling.clock)
    if ruling.made_clock and not amount and clock and not clock.filled:  # nothing else has ticked it
        clocks.remove(draft, int(clock.id))
        ruling = replace(ruling, clock=None, made_clock=False)
    put(draft, id, ruling)
    return ruling


def _later_blows(draft: Draft, ruling: Ruling, character: int) -> list[tuple[int | None, Ruling | HandStep]]:
    """What has come to a character's tracks since: each ruling with its roll, and each step with the character."""
    account = ledger.account_of(draft, character)
    changes: list[tuple[int | None, Ruling | HandStep]] = [*every(draft.books)]
    changes += [(character, each) for each in account.steps]
    return [
        (holder, each)
        for holder, each in changes
        if each.id > max(ruling.id, account.overwritten)
        and any(struck == character for struck, _, _ in ledger.blows(draft.game, each.effects))
    ]


@contextmanager
def _later_ones_lifted(draft: Draft, ruling: Ruling, due: list[Effect]) -> Iterator[None]:
    """What is over a full track is lost, so order matters: later changes to one are lifted, and land again."""
    changed = ledger.blows(draft.game, due) ^ ledger.blows(draft.game, ruling.effects)
    struck = {character for character, _, _ in changed}
    found = {each.id: (holder, each) for one in struck for holder, each in _later_blows(draft, ruling, one)}
    later = [found[id] for id in sorted(found)]
    news = list(draft.news)
    remarks = list(draft.remarks)
    for _, each in reversed(later):
        ledger.reconcile(draft, each.effects, (), draft.books.session)
    yield
    for holder, each in later:
        again = [replace(effect, applied=0) for effect in each.effects if effect.due]
        effects = ledger.reconcile(draft, (), again, draft.books.session)
        if isinstance(each, Ruling):
            put(draft, holder, replace(each, effects=effects))
        else:
            ledger.put_step(draft, holder or 0, replace(each, effects=effects))
    if later:  # what was taken back on the way may have followed again
        draft.news[:] = news
        draft.remarks[:] = remarks


def _new_clock(draft: Draft, ruling: Ruling) -> int:
    """It is named by the note. If there is a hidden clock that the note could be about, the new one is hidden too."""
    kind = draft.game.RULINGS[ruling.kind].ticks
    assert kind
    may_be_secret = any(each.hidden and each.kind is kind for each in draft.books.clocks.values())
    hidden = ruling.secret or (bool(ruling.note) and may_be_secret)
    return clocks.add(draft, TableClock(kind, name=ruling.note, hidden=hidden))


def follow(draft: Draft, id: int) -> None:
    """After a roll has changed, bring each of its open rulings into line."""
    for place, ruling in enumerate(draft.books.rolls[id].rulings):
        if not ruling.closed:
            apply(draft, id, draft.books.rolls[id].rulings[place])


def is_current(books: Books, held: Held) -> bool:
    """A consequence that was counted out by buttons, where nobody can close it, stands once its bearer acts again."""
    if held.ruling.more is None:
        return True
    later = (books.rolls[id] for id in range(held.ruling.after_roll + 1, books.next_roll) if id in books.rolls)
    if books.game.RULINGS[held.ruling.kind].by_buttons:
        cause = books.rolls.get(held.ruling.after_roll)
        return bool(cause and cause.owner == held.ruling.bearer) and len([*later]) <= 1
    return not any(each.owner == held.ruling.bearer and purpose_of(each) is Purpose.ACTION for each in later)
