"""Which consequence a resist is set against. The ruling itself keeps that, and works out what is left of it."""

from dataclasses import replace

from rules.engine import rulings
from rules.engine.books import Books, Draft
from rules.engine.records import AnyRoll, Ruling, purpose_of
from rules.engine.rulings import Held
from rules.engine.throws import Purpose


def is_resist(roll: AnyRoll | None) -> bool:
    return bool(roll and roll.owner and purpose_of(roll) is Purpose.RESIST)


def may_resist(roll: int, ruling: Ruling) -> bool:
    return bool(ruling.amount) and ruling.resisted_by is None and roll > ruling.after_roll


def has_resisted(books: Books, roll: int) -> bool:
    return any(each.ruling.resisted_by == roll for each in rulings.every(books))


def set_against(books: Books, roll: int) -> Held | None:
    return next((each for each in rulings.consequences(books) if each.ruling.resisted_by == roll), None)


def resist(draft: Draft, held: Held, by: int | None) -> Held:
    ruling = rulings.consequence(draft.books, held.ruling.id).ruling
    band = draft.books.rolls[by].band if by else None
    return Held(held.roll, rulings.apply(draft, held.roll, replace(ruling, resisted_by=by, resisted=band)))


def follow(draft: Draft, id: int, was: AnyRoll | None) -> None:
    """After a roll has changed. It may have become a resist, ceased to be one, or gone to somebody else."""
    roll = draft.books.rolls[id]
    if not is_resist(roll) and not is_resist(was):
        return
    against = set_against(draft.books, id)
    if was and was.owner == roll.owner and is_resist(was) and is_resist(roll):
        if against:
            resist(draft, against, id)
        return
    if against:
        resist(draft, against, None)
    if is_resist(roll) and (meant := _meant(draft.books, id)):
        resist(draft, meant[-1], id)


def _meant(books: Books, id: int) -> list[Held]:
    """The consequence that a new resist names, or else its roller's, oldest first."""
    roll = books.rolls[id]
    unmet = [each for each in rulings.consequences(books) if may_resist(id, each.ruling)]
    if roll.terms.consequence:
        return [each for each in unmet if each.ruling.id == roll.terms.consequence]
    current = [each for each in unmet if rulings.is_current(books, each)]
    own = [each for each in current if each.ruling.bearer == roll.owner]
    return own or [each for each in current if _was_tapped_after(books, each.ruling, roll.owner)]


def _was_tapped_after(books: Books, ruling: Ruling, character: int | None) -> bool:
    """DANGER does not say whose it is. Ticks that went to the roll on the screen may be for one settled later."""
    id = books.last_settled(ruling.id)
    is_tapped = ruling.clock and ruling.more is not None and not books.game.RULINGS[ruling.kind].by_buttons
    return bool(is_tapped and id and books.rolls[id].owner == character)
