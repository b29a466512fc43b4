"""Portentious's own commands."""

from dataclasses import replace

from dicewell.campaign import RecordKind, Stage, rolling
from dicewell.campaign.commands import command
from dicewell.campaign.commands.anyone import claimed
from dicewell.campaign.names import checked_line
from dicewell.campaign.transaction import Transaction, item_at
from dicewell.errors import DicewellError
from dicewell.games.portentious import pursuits
from dicewell.games.portentious.outcomes import Costs, Wish, known_influences, no_burn, outcome_of
from dicewell.games.portentious.telling import costs_in_words
from rules.portentious import Condition, Influence, Trait, Wound, in_force

MOST_COST_LETTERS = 100

any_command, gm_command = command(game="portentious"), command(game="portentious", gm_only=True)


@any_command
def declare(
    tx: Transaction,
    trait: Trait,
    influences: tuple[Influence, ...] = (),
    modifier: int = 0,
    character: int | None = None,
) -> str:
    """A roll, with its influences and any other modifier."""
    return rolling.declare(tx, tx.character(character), Wish(trait, influences, modifier))


@any_command
def claim_as(tx: Transaction, roll: int, trait: Trait, character: int | None = None) -> str:
    """Claim a roll for a trait."""
    taken = claimed(tx, roll, character)
    return rolling.revise(tx, roll, replace(taken, terms=replace(taken.terms, trait=trait)))


@any_command
def reroll(tx: Transaction, roll: int, face: int, slip: bool | None = None) -> str:
    """The new face of the die that Secure, or else Slip, threw again. By default it is Slip only if one is owed."""
    was, house = tx.reach(roll), tx.campaign.house
    slip = was.stage is Stage.REROLL_OWED if slip is None else slip
    if not (slip and was.stage is Stage.REROLL_OWED):
        rolling.settled(was)
    if was.terms.rerolled or was.terms.burn:
        raise DicewellError("A roll has one reroll, before any burn.")
    outcome, late = outcome_of(was, house), Influence.SLIP if slip else Influence.SECURE
    if (known := known_influences(was, house)) and not in_force(known):
        raise DicewellError("Its influences cancel, and a flat roll has no reroll.")
    if late not in in_force([*(used := outcome.influences + known), late]):
        raise DicewellError(f"{late.title()} is void after {used[0].title()}.")
    place = (max if slip else min)(outcome.counted, key=was.dice.__getitem__)
    terms = replace(was.terms, rerolled=True, against=slip, reroll_of=place)
    return rolling.revise(tx, roll, replace(was.showing(was.faces + tx.campaign.game.faces([face])), terms=terms))


@any_command
def remove_reroll(tx: Transaction, roll: int) -> str:
    """Take a mistaken reroll out of a roll, so that the first face stands."""
    if not (was := tx.reach(roll)).terms.rerolled:
        raise DicewellError("That roll has no reroll.")
    return rolling.revise(tx, roll, was.showing(was.faces[:-1]))


@command(game="portentious", name="burn")
def burn(tx: Transaction, roll: int) -> str:
    """Burn momentum on a character's newest roll, in Portentious."""
    was = tx.reach(roll)
    if refusal := no_burn(tx.campaign, roll):
        raise DicewellError(refusal)
    terms = replace(was.terms, burn=True, reset=tx.sheet(was.owner).reset(tx.campaign.house))
    return rolling.revise(tx, roll, replace(was, terms=terms))


@any_command
def strain(tx: Transaction, fatigue: int = 0, fog: int = 0, character: int | None = None) -> str:
    """Take Fatigue or Fog, each point of which pays 1 of a Setback; or, with a number below 0, recover."""
    id, house, was = tx.character(character), tx.campaign.house, tx.sheet(character)
    sheet = was.recover(fatigue=max(0, -fatigue), fog=max(0, -fog))
    sheet = sheet.take_fatigue(max(0, fatigue), house).take_fog(max(0, fog), house)
    owed = max(0, was.setback - max(0, fatigue) - max(0, fog))
    for track in ("fatigue", "fog"):
        owed += min(max(0, getattr(was, track) - getattr(sheet, track)), _just_paid(tx, id, track))
    return tx.put_sheet(id, replace(sheet, setback=owed))


def _just_paid(tx: Transaction, character: int, track: str) -> int:
    """How much Setback this track paid in the latest run of entries. Recovering that much owes it again."""
    paid = 0
    for entry in reversed(tx.campaign.done):
        change, *others = entry.changes
        before, after = change.before or {}, change.after or {}
        if others or (change.kind, change.id) != (RecordKind.CHARACTER, character) or not {"fatigue", "fog"} & {*after}:
            break
        if track in after:
            paid += before.get("setback", 0) - after.get("setback", 0)
    return max(0, paid)


@any_command
def wound(tx: Transaction, name: str = "", penalty: int = 1, character: int | None = None) -> str:
    """Take a wound, which lowers the maximum and the reset of momentum."""
    return tx.put_sheet(character, tx.sheet(character).suffer(Wound(name, penalty)))


@any_command
def condition(tx: Transaction, name: str, modifier: int = 0, effect: str = "", character: int | None = None) -> str:
    """Take a condition, which lowers the maximum and the reset of momentum."""
    return tx.put_sheet(character, tx.sheet(character).suffer(Condition(name, modifier, effect)))


@any_command
def heal(tx: Transaction, place: int, of_conditions: bool = False, character: int | None = None) -> str:
    """Remove a wound or a condition, by its place in the list, from 0."""
    sheet = tx.sheet(character)
    return tx.put_sheet(character, sheet.heal(item_at(sheet.conditions if of_conditions else sheet.wounds, place)))


@gm_command
def trade(tx: Transaction, character: int, place: int, fatigue: int) -> str:
    """Trade a wound for Fatigue."""
    sheet = tx.sheet(character)
    return tx.put_sheet(character, sheet.trade(item_at(sheet.wounds, place), fatigue=fatigue, house=tx.campaign.house))


@any_command
def face_setback(
    tx: Transaction,
    fatigue: int = 0,
    fog: int = 0,
    lost_ground: bool = False,
    character: int | None = None,
    pursuit: int | None = None,
) -> str:
    """Split it between Fatigue and Fog, or lose ground: in the story, or that many ticks of a `pursuit`."""
    sheet, house = tx.sheet(character), tx.campaign.house
    if pursuit and not lost_ground:
        raise DicewellError("A Setback touches a Pursuit only as lost ground.")
    words = tx.put_sheet(character, sheet.face_setback(fatigue=fatigue, fog=fog, lost_ground=lost_ground, house=house))
    if not lost_ground:
        return words
    where = f" on {pursuits.tick(tx, pursuit, -sheet.setback)}" if pursuit else ""
    return f"{sheet.name} lost ground{where}, for a Setback of {sheet.setback}"


@gm_command
def stakes(tx: Transaction, struggle: str | None = None, miss: str | None = None, roll: int | None = None) -> str:
    """Say what a Struggle and a Miss will cost on the next roll, or restate a `roll`'s. Empty words cost nothing."""
    thrown = tx.reach(roll) if roll else None
    was = Costs(thrown.terms.struggle_cost, thrown.terms.miss_cost) if thrown else tx.campaign.pending.stakes
    struggle = was.struggle if struggle is None else checked_line("A cost", struggle, 0, MOST_COST_LETTERS)
    miss = was.miss if miss is None else checked_line("A cost", miss, 0, MOST_COST_LETTERS)
    if roll and thrown:
        tx.roll = roll
        tx.change(RecordKind.ROLL, roll, terms=replace(thrown.terms, struggle_cost=struggle, miss_cost=miss))
    else:
        tx.change(RecordKind.PENDING, stakes=Costs(struggle, miss, tx.campaign.next_roll if struggle or miss else None))
    return "; ".join(costs_in_words(struggle, miss)) or "No cost is stated"


@gm_command
def open_conflict(tx: Transaction, in_control: list[str]) -> str:
    """The scene becomes Tense. The characters and entities that are named have control, and the rest lose it."""
    campaign, seats = tx.campaign, tx.campaign.layout.seats
    scene, party = campaign.scene.open_conflict([campaign.characters[id] for id in seats], in_control=in_control)
    tx.put(RecordKind.SCENE, 1, scene)
    for id, sheet in zip(seats, party, strict=True):
        tx.put(RecordKind.CHARACTER, id, sheet)
    held = [each.name for each in (*party, *scene.entities) if each.in_control]
    return "A conflict opens" + f"; in control: {', '.join(held)}" * bool(held)
