"""Whose dice they are. A kit is some dice of one look that a player, or the GM, has shown to the camera."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine import payments, rolling
from rules.engine.asking import Part, Question, Reading, Topic
from rules.engine.books import Books
from rules.engine.evidence import APART_SECONDS, Evidence
from rules.engine.partings import Dice, Fit, dice_of, faces_at, fits, in_words, is_a_roll, takes_more
from rules.engine.records import THE_GM, AnyRoll


def _owners(books: Books, roll: AnyRoll) -> list[int | None]:
    """Each die's: a character who has a seat, THE_GM, or None."""
    kits = books.kits_in_play
    return [kits[each.kit].owner if each.kit in kits else None for each in roll.seen]


def owner_of(books: Books, roll: AnyRoll) -> int | None:
    """Whose all of its dice are."""
    owners = {*_owners(books, roll)}
    return owners.pop() if len(owners) == 1 else None


def is_the_gms(books: Books, roll: AnyRoll) -> bool:
    """Whether it is a side roll of the GM's dice. Such a roll has no owner to name."""
    return roll.terms.side and not roll.owner and owner_of(books, roll) == THE_GM


def is_known_by_its_dice(books: Books, roll: AnyRoll) -> bool:
    """Whether it went to its owner, or was made a side roll, with no word from anybody."""
    owner = owner_of(books, roll)
    return not roll.declared and owner is not None and (roll.owner == owner or (owner == THE_GM and roll.terms.side))


def without_help_dice(books: Books, kits: Sequence[int], evidence: Evidence) -> list[int]:
    """The kit of each die that has landed, but 0 for a helper's lone die, which may be the help and no roll.

    That die is nobody's from then on, whether it lands with the roll that it helps, before it or after it.
    """
    owners = [books.kits[kit].owner if kit else None for kit in kits]
    helpers = _helpers(books, owners, evidence) - books.declarations.keys()
    with_one_die = {each for each in helpers if owners.count(each) == 1}
    return [0 if owner in with_one_die else kit for kit, owner in zip(kits, owners, strict=True)]


def _helpers(books: Books, throwers: Sequence[int | None], evidence: Evidence) -> set[int]:
    """Those who have paid to help one of these, or a roll whose dice may still be landing."""
    waiting = payments.unspent(books)
    helping = [each for each in waiting if each.helps]
    for thrower in throwers:
        helping += payments.helping(waiting, thrower)
    for id, lie in evidence.lies.items():
        roll = books.rolls[id]
        if roll.is_unfinished or (lie.stayed and lie.landed <= APART_SECONDS):
            helping += payments.helping(roll.payments, roll.owner)
    return {each.character for each in helping}


def mixed(books: Books, id: int) -> Reading | Question | None:
    """The readings of a landing whose dice are not all one person's. None if they are, or if none is anybody's."""
    dice = dice_of(books, id)
    owners = _owners(books, books.rolls[id])
    groups = {owner: tuple(die for die in dice if owners[die[1]] == owner) for owner in dict.fromkeys(owners)}
    if len(groups) < 2:
        return None
    named = [each for each in groups if each is not None]
    declarers = [each for each in named if each in books.declarations]
    if len(declarers) == 1 and _is_wanted(books, declarers[0], dice, groups[declarers[0]]):
        return Reading("Yes, count it", (Part(dice, id, declared=declarers[0]),))
    apart = _reading("A roll each", id, *_each_ones(books, groups, id))
    finished = {each: more for each in named if (more := _more(books, each, dice))}
    takers = sorted(named if is_a_roll(books, dice) else finished, key=lambda each: -len(groups[each]))
    are_rolls = all(is_a_roll(books, groups[each]) or _has_more_to_throw(books, each) for each in named)
    if None not in groups and are_rolls and not finished and not _may_be_borrowed(books, takers, groups):
        return apart
    whole = [
        _reading(f"All {books.name_mid_sentence(each)}'s", id, finished.get(each) or Part(dice, id, each))
        for each in takers
    ]
    choices = *whole, *_with_nobodys_dice(books, id, groups), apart, Reading("Throw again", dropped=(id,))
    odd = groups.get(None) or min(groups.values(), key=len)
    return Question(Topic.COUNT, f"Whose is the {in_words(books, odd)}?", choices)


def _is_wanted(books: Books, owner: int, dice: Dice, own: Dice) -> bool:
    """Whether their declaration calls for all of the dice, and not for their own alone."""
    suits = [fits(books, faces_at(books, each), owner)[owner] for each in (dice, own)]
    return suits == [Fit.WHOLE, Fit.SHORT]


def _may_be_borrowed(books: Books, takers: Sequence[int], groups: dict[int | None, Dice]) -> bool:
    """Whether one person's lone die lies among another's handful, and neither a declaration nor help says why."""
    if len(takers) != 2 or any(_has_more_to_throw(books, each) for each in takers):
        return False
    handful, odd = (groups[each] for each in takers)
    return len(odd) == 1 < len(handful)


def _has_more_to_throw(books: Books, owner: int) -> bool:
    return owner in books.declarations or bool(rolling.unfinished(books, owner))


def _more(books: Books, owner: int, dice: Dice) -> Part | None:
    """A short roll of theirs with these dice added, if one takes them all."""
    for id in rolling.unfinished(books, owner):
        if takes_more(books, books.rolls[id], faces_at(books, dice)):
            return Part((*dice_of(books, id), *dice), id)
    return None


def _reading(words: str, id: int, *parts: Part) -> Reading:
    """The landing's own roll is dropped, unless a part rewrites it."""
    return Reading(words, parts, () if any(part.roll == id for part in parts) else (id,))


def _each_ones(books: Books, groups: Mapping[int | None, Dice], id: int | None) -> Iterator[Part]:
    """The dice of somebody whose roll is short go to finish it. The first of the other rolls takes the `id`."""
    for owner, dice in groups.items():
        more = None if owner is None else _more(books, owner, dice)
        yield more or Part(dice, id, is_open=True)
        if not more:
            id = None


def _with_nobodys_dice(books: Books, id: int, groups: dict[int | None, Dice]) -> Iterator[Reading]:
    """Two or more have thrown, and the dice that are nobody's went with one of them."""
    named = [owner for owner in groups if owner is not None]
    if None not in groups or len(named) < 2:
        return
    for owner in named:
        dice = groups[owner] + groups[None]
        more = _more(books, owner, dice)
        others = _each_ones(books, {other: groups[other] for other in named if other != owner}, None)
        if more or is_a_roll(books, dice):
            yield _reading(f"{books.name_of(owner)}'s", id, more or Part(dice, id, owner), *others)
