"""Dash's own commands."""

from dataclasses import replace

from dicewell.campaign import RecordKind, TableClock, clocks, rolling
from dicewell.campaign.commands import command
from dicewell.campaign.commands.anyone import claimed, put_named_sheet
from dicewell.campaign.names import checked_name
from dicewell.campaign.records import AnyRoll, Payment
from dicewell.campaign.transaction import Cue, Message, MomentumNews, Transaction, item_at
from dicewell.errors import DicewellError, NotYoursError
from dicewell.games.dash import effects, outcomes
from dicewell.games.dash.effects import Held
from dicewell.games.dash.outcomes import outcome_of
from dicewell.games.dash.stored import Landed, Reward, Wish
from rules import ClockKind
from rules.dash import Action, Bonus, Character, Consequence, Dots, Harm, Push, RollKind, Talent
from rules.dash.attempts import PUSH_COST
from rules.errors import within

MOST_POINTS = 100  # that wait for the next roll

any_command, gm_command = command(game="dash"), command(game="dash", gm_only=True)


@any_command
def declare(
    tx: Transaction,
    action: Action,
    pushes: tuple[Push, ...] = (),
    talents: tuple[str, ...] = (),
    tension: bool = False,
    set_up: bool = False,
    character: int | None = None,
) -> str:
    """An action roll, at the risk and effect that the GM has named. Pushes are paid for when it is thrown."""
    return rolling.declare(tx, tx.character(character), Wish(action, pushes, talents, tension, set_up))


@any_command
def declare_resist(tx: Transaction, dice: int, character: int | None = None, consequence: int | None = None) -> str:
    """A Resist roll, at 1 momentum a die. With 0 dice, it needs the free_resist house rule."""
    if consequence and not effects.may_resist(tx.campaign.next_roll, _held(tx, consequence).landed):
        raise DicewellError("A consequence can be resisted only once.")
    return rolling.declare(tx, tx.character(character), Wish(resist=dice, consequence=consequence))


@any_command
def declare_fortune(tx: Transaction, dice: int) -> str:
    """A fortune roll, which changes no number."""
    return rolling.declare(tx, tx.sender.character, Wish(fortune=dice))


@any_command
def claim_as(tx: Transaction, roll: int, action: Action, character: int | None = None) -> str:
    """Claim a roll for an action. Two dice for an action with no dots and no help are a zero-dice roll."""
    taken, sheet = claimed(tx, roll, character), tx.sheet(character)
    rolling.revise(tx, roll, replace(taken, terms=replace(taken.terms, kind=RollKind.ACTION, action=action)))
    terms = (taken := tx.campaign.rolls[roll]).terms
    own = terms.spent.count(sheet.name)
    pool = sheet.dots[action] + len(terms.spent) - own + max(0, own // PUSH_COST - sheet.taken_out)
    pool += sum(each.amount for each in terms.modifiers if each.of == "dice" and not terms.risk)
    zero_dice = terms.zero_dice if sheet.dots == Dots() else len(taken.dice) == 2 and pool <= 0
    return rolling.revise(tx, roll, replace(taken, terms=replace(terms, zero_dice=zero_dice)))


def _pay(tx: Transaction, character: int, points: int, *, helps: bool = False) -> None:
    payments = tx.campaign.pending.payments
    if len(payments) + points > MOST_POINTS:
        raise DicewellError(f"At most {MOST_POINTS} points can wait for a roll.")
    tx.change(RecordKind.PENDING, payments=payments + (Payment(character, tx.campaign.next_roll, helps),) * points)
    tx.news.append(Cue.NEXT_ROLL)


@any_command
def spend(tx: Transaction, points: int = 1, character: int | None = None) -> str:
    """Pay for one's own next roll, as the SPEND button does. A single point may instead help another's action."""
    id = tx.character(character)
    words = tx.put_sheet(id, tx.sheet(id).spend(within("The count of points", points, 1)))
    _pay(tx, id, points)
    tx.news.append(MomentumNews(id))
    return f"{words}, for the next roll"


@any_command
def spent_elsewhere(tx: Transaction, character: int | None = None) -> str:
    """Say that the points which wait for the next roll paid for something else, such as a flashback."""
    id, payments = tx.character(character), tx.campaign.pending.payments
    if not (own := outcomes.own_points(payments, id)):
        raise DicewellError(f"{tx.sheet(id).name} has paid nothing for the next roll.")
    tx.change(RecordKind.PENDING, payments=rolling.without(payments, own))
    tx.news.append(Message("SPENT", "It pays for no roll"))
    return f"{tx.sheet(id).name} spent {len(own)} on something else"


@any_command
def assist(tx: Transaction, character: int | None = None) -> str:
    """Pay 1 momentum for an extra die in an ally's next throw."""
    id, pending, most = tx.character(character), tx.campaign.pending, tx.campaign.house.max_assists
    roller = pending.declared.character if pending.declared else None
    if roller == id:
        raise DicewellError("Nobody assists themselves.")
    if pending.declared and pending.declared.wish.fortune is not None:
        raise DicewellError("Nobody assists a fortune roll.")
    helping = [each.character for each in rolling.helping(pending.payments, roller)]
    if id in helping:
        raise DicewellError("Each helper gives one die.")
    if most is not None and len(helping) >= most:
        raise DicewellError(f"This table limits helpers to {most} a roll.")
    words = tx.put_sheet(id, tx.sheet(id).assist())
    _pay(tx, id, 1, helps=True)
    return f"{words}, to assist"


@any_command
def flashback(tx: Transaction, cost: int, character: int | None = None) -> str:
    """Pay what the GM asks, 0 to 2. A roll inside the flashback can still earn momentum."""
    return f"{tx.put_sheet(character, tx.sheet(character).flashback(cost))}, for a flashback"


@any_command
def stress(tx: Transaction, by: int, character: int | None = None) -> str:
    """Take stress or, with a number below 0, recover. Single points straight after the clock fills are overflow."""
    id, sheet = tx.character(character), tx.sheet(character)
    changes = (each for entry in tx.campaign.done[-1:] for each in entry.changes)
    last = next((each.after or {} for each in changes if (each.kind, each.id) == (RecordKind.CHARACTER, id)), {})
    if by == 1 and last.keys() == {"stress", "taken_out"} and sheet.taken_out:
        return ""
    return tx.put_sheet(id, sheet.recover(-by) if by < 0 else sheet.take_stress(by, tx.campaign.house))


@any_command
def create(
    tx: Transaction,
    name: str,
    dots: Dots,
    concept: str,
    ties: list[str],
    appearance: str = "",
    character: int | None = None,
) -> str:
    """Fill in a sheet by the rules for a new character. Momentum and stress stay as they are."""
    new = Character.create(name, dots, concept=concept, appearance=appearance, ties=ties)
    story = {field: getattr(new, field) for field in ("name", "dots", "concept", "appearance", "ties", "talents")}
    return put_named_sheet(tx, character, replace(tx.sheet(character), **story))


@any_command
def advance(
    tx: Transaction,
    name: str = "",
    action: Action | None = None,
    character: int | None = None,
    bonus: Bonus | None = None,
) -> str:
    """A new talent: a dot in an `action`, or else a `bonus` (die, effect or risk) in the situation of that `name`."""
    if not (name := name.strip() or (action.label(tx.campaign.house) if action else "")):
        raise DicewellError("Name the situation that the talent is for.")
    sheet = tx.sheet(character)
    if not action and any(each.name == name and not each.action for each in sheet.talents):
        raise DicewellError(f"{sheet.name} has a talent for that already.")
    return tx.put_sheet(character, sheet.advance(Talent(name, action, bonus)))


@gm_command
def stakes(
    tx: Transaction,
    risk: int | None = None,
    effect: int | None = None,
    extra_dice: int | None = None,
    reminders: list[int] | None = None,
    roll: int | None = None,
) -> str:
    """Name the next roll's risk, effect, extra dice and the reminders that bear on it; or restate a `roll`'s."""
    campaign, named = tx.campaign, tx.campaign.pending.stakes
    risk = risk if risk is None else within("Risk", risk, 1, 3)
    effect = effect if effect is None else within("Effect", effect, 0, campaign.house.effect_max)
    if roll:
        if extra_dice is not None or reminders is not None:
            raise DicewellError("Once a roll is thrown, only its risk and effect can be restated.")
        terms = (thrown := outcomes.staked(campaign, tx.reach(roll))).terms
        terms = replace(terms, risk=risk or terms.risk, effect=terms.effect if effect is None else effect)
        return rolling.revise(tx, roll, replace(thrown, terms=terms))
    named = replace(
        named,
        risk=risk or named.risk,
        effect=named.effect if effect is None else effect,
        extra_dice=named.extra_dice if extra_dice is None else within("The GM's dice", extra_dice, -9, 9),
        reminders=named.reminders
        if reminders is None
        else tuple(item_at(campaign.scene.reminders, n) for n in reminders),
        before=campaign.next_roll,
    )
    tx.change(RecordKind.PENDING, stakes=named)
    return f"Stakes: risk {named.risk}, effect {named.effect}"


def _ruled_on(tx: Transaction, id: int) -> AnyRoll:
    """The roll that the GM is about to give an effect to. From now on, its stakes are its own."""
    tx.roll = id
    tx.put(RecordKind.ROLL, id, roll := outcomes.staked(tx.campaign, rolling.settled(tx.reach(id))))
    return roll


def _clock(tx: Transaction, asked: int | str | None, kind: ClockKind) -> int | str | None:
    clock = clocks.known(tx, asked) if asked else clocks.pinned(tx.campaign, tx.sender.shared_clocks, kind)
    return clock.id if clock else None


def _next_id(tx: Transaction) -> int:
    """An effect is known by the number of the entry that makes it."""
    return tx.campaign.sequence + 1


@gm_command
def progress(tx: Transaction, roll: int, clock: int | str | None = None) -> str:
    """Tick a goal clock by a roll's effect, once: by default the pinned one, or a new one. It follows the roll."""
    thrown = _ruled_on(tx, roll)
    if any(isinstance(each, Reward) for each in thrown.gm_effects):
        raise DicewellError("That roll has been counted already.")
    clock = _clock(tx, clock, ClockKind.GOAL) or clocks.add(tx, TableClock(ClockKind.GOAL))
    effects.apply(tx, roll, Reward(_next_id(tx), clock))
    return str(clocks.known(tx, clock))


@gm_command
def set_up(tx: Transaction, roll: int, less_risk: bool = False, note: str = "") -> str:
    """Keep what a set-up roll won, as a reminder that bears on the rolls that follow."""
    thrown, scene, named = _ruled_on(tx, roll), tx.campaign.scene, tx.campaign.pending.stakes
    if any(isinstance(each, Reward) for each in thrown.gm_effects):
        raise DicewellError("That roll has been counted already.")
    won = scene.set_up(outcome_of(thrown, tx.campaign.house), less_risk=less_risk, note=note).reminders
    for reminder in won[len(scene.reminders) :]:
        effects.apply(tx, roll, Reward(_next_id(tx), reminder=reminder))
        tx.change(RecordKind.PENDING, stakes=replace(named, reminders=(*named.reminders, reminder)))
    return "Set up"


@gm_command
def consequence(
    tx: Transaction, harm: Harm, character: int, roll: int | None = None, note: str = "", clock: int | str | None = None
) -> str:
    """Give a consequence, sized by its roll's risk or the scene's. A complication ticks `clock`, or the pinned one."""
    campaign, target, note = tx.campaign, tx.character(character), checked_name(note, 0)
    landed = Landed(_next_id(tx), harm, target, campaign.pending.stakes.risk, campaign.latest(RecordKind.ROLL), note)
    if roll:
        outcome = outcome_of(thrown := _ruled_on(tx, roll), campaign.house)
        landed = replace(landed, after_roll=roll, due=bool(Consequence.choices(outcome, "")))
        given = [(each.harm, each.target, each.note) for each in thrown.gm_effects if isinstance(each, Landed)]
        if given.count((harm, target, note)) > outcome.tension:
            raise DicewellError("That consequence has landed already.")
    elif harm is Harm.REDUCED_EFFECT:
        raise DicewellError("Reduced effect needs a roll to reduce.")
    if harm is Harm.COMPLICATION:
        clock = _clock(tx, clock, ClockKind.DANGER)
        landed = replace(landed, clock=clock, secret=isinstance(clock, int) and campaign.clocks[clock].hidden)
    effects.apply(tx, roll, landed)
    return _told(tx, landed.id)


def _held(tx: Transaction, id: int) -> Held:
    if not (held := next((each for each in effects.consequences(tx.campaign) if each.landed.id == id), None)):
        raise DicewellError("That consequence is no longer open.")
    return held


def _told(tx: Transaction, id: int) -> str:
    """A complication shows its clock instead."""
    tx.roll, landed = _held(tx, id)
    words = f"{tx.campaign.characters[landed.bearer].name}: {landed.words}" + " escaped" * (not landed.amount)
    if landed.harm is not Harm.COMPLICATION or not landed.amount:
        tx.news.append(Message(landed.harm.split()[0].upper() if landed.amount else "ESCAPED", words))
    return words


@any_command
def protect(tx: Transaction, character: int | None = None, consequence: int | None = None) -> str:
    """Take an open consequence in an ally's place: by default the latest. It can still be resisted."""
    id, standing = tx.character(character), [each for each in effects.consequences(tx.campaign) if each.landed.amount]
    roll, landed = _held(tx, consequence or (standing[-1].landed.id if standing else 0))
    if not landed.amount:
        raise DicewellError("That consequence has been escaped.")
    if landed.bearer == id:
        raise DicewellError(f"It already falls on {tx.sheet(id).name}.")
    effects.apply(tx, roll, replace(landed, protector=None if id == landed.target else id))
    return _told(tx, landed.id)


@any_command
def resisted(tx: Transaction, roll: int | None = None, consequence: int | None = None) -> str:
    """Set a Resist roll against a consequence. By default they are the latest, and the roller's own comes first."""
    campaign, own = tx.campaign, tx.sender.character
    roll = roll or campaign.roll_of(own) or campaign.latest(RecordKind.ROLL)
    if not effects.is_resist(thrown := campaign.rolls.get(roll)) or not thrown:
        raise DicewellError("It takes a claimed Resist roll, made after the consequence.")
    if own not in (None, thrown.owner):
        raise NotYoursError("That is somebody else's roll.")
    against = effects.set_against(campaign, roll)
    if against and consequence in (None, against.landed.id):
        return ""
    used = any(getattr(each, "resisted_by", None) == roll for r in campaign.rolls.values() for each in r.gm_effects)
    unmet = [each for _, each in effects.consequences(campaign) if effects.may_resist(roll, each)]
    ids = [each.id for each in sorted(unmet, key=lambda each: each.bearer == thrown.owner)]
    if not ids or consequence not in (None, *ids) or thrown.closed or (used and not against):
        raise DicewellError("A consequence is resisted only once, by a later roll that has resisted no other.")
    rolling.settled(thrown)
    if against:
        effects.resist(tx, against, None)
    effects.resist(tx, _held(tx, consequence or ids[-1]), roll)
    return _told(tx, consequence or ids[-1])


@gm_command
def close(tx: Transaction, consequence: int | None = None) -> str:
    """Let a consequence stand, so that nobody can resist it or protect against it. By default, close them all."""
    for roll, landed in [_held(tx, consequence)] if consequence else effects.consequences(tx.campaign):
        effects.put(tx, roll, replace(landed, closed=True))
    return "The consequence stands" if consequence else "The open consequences stand"
