"""What follows a consequence, in a game that has them."""

from dataclasses import replace

from dicewell.campaign.transaction import Transaction
from rules.engine import resists, rulings, stages
from rules.engine.records import RecordKind
from rules.errors import DicewellError, NotYoursError


def protect(tx: Transaction, character: int | None = None, consequence: int | None = None) -> str:
    """Take an open consequence in an ally's place: by default the latest. It can still be resisted."""
    id = tx.character(character)
    standing = [each.ruling.id for each in rulings.consequences(tx.campaign) if each.ruling.amount]
    roll, ruling = rulings.consequence(tx.campaign, consequence or max(standing, default=None))
    if not ruling.amount:
        raise DicewellError("That consequence has been escaped.")
    if ruling.bearer == id:
        raise DicewellError(f"It already falls on {tx.sheet(id).name}.")
    moved = rulings.apply(tx, roll, replace(ruling, protector=None if id == ruling.character else id))
    return rulings.told(tx, rulings.Held(roll, moved))


def resisted(tx: Transaction, roll: int | None = None, consequence: int | None = None) -> str:
    """Set a Resist roll against a consequence. By default they are the latest, and the roller's own comes first."""
    campaign = tx.campaign
    own = tx.sender.character
    roll = roll or campaign.roll_of(own) or campaign.latest(RecordKind.ROLL)
    thrown = campaign.rolls.get(roll)
    if not thrown or not resists.is_resist(thrown):
        raise DicewellError("Only a Resist roll that is claimed, and came after the consequence, can resist it.")
    if own not in (None, thrown.owner):
        raise NotYoursError("That is somebody else's roll.")
    against = resists.set_against(campaign, roll)
    if against and consequence in (None, against.ruling.id):
        return ""
    unmet = [each for _, each in rulings.consequences(campaign) if resists.may_resist(roll, each)]
    ids = [each.id for each in sorted(unmet, key=lambda each: each.bearer == thrown.owner)]
    is_used = thrown.closed or (not against and resists.has_resisted(campaign, roll))
    if not ids or consequence not in (None, *ids) or is_used:
        raise DicewellError("A consequence is resisted only once, by a later roll that has resisted no other.")
    stages.required(thrown, stages.Move.RULE)
    if against:
        resists.resist(tx, against, None)
    return rulings.told(tx, resists.resist(tx, rulings.consequence(tx.campaign, consequence or ids[-1]), roll))


def close(tx: Transaction, consequence: int | None = None) -> str:
    """Let a consequence stand, so that nobody can resist it or protect against it. By default, close them all."""
    meant = [rulings.consequence(tx.campaign, consequence)] if consequence else rulings.consequences(tx.campaign)
    for roll, ruling in meant:
        rulings.put(tx, roll, replace(ruling, closed=True))
    return "The consequence stands" if consequence else "The open consequences stand"
