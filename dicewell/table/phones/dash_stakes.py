"""Risk and effect, and what comes of them: progress, set-ups and consequences.

A consequence lands at one tap. If it is then resisted or taken by a protector, it is lifted and lands again.
"""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from dicewell.campaign import Campaign, Kind, TableClock, commands, rolling
from dicewell.errors import DicewellError, NotYoursError
from dicewell.games.dash import outcome_of
from dicewell.table import dials
from dicewell.table.phones.hand import Hand, command, item_at
from dicewell.table.play import Play
from rules import ClockKind, RuleError
from rules.dash import Band, Consequence, Fallout, Harm, Outcome, Reminder, RollKind, Scene
from rules.errors import within

gm_command = command(gm_only=True, game="dash")

_REMEMBERED = 20  # landings and reapings, so that an undo brings back the one before


@dataclass(frozen=True)
class Reaped:
    """A roll's progress, or its set-up, has been taken."""

    roll: int
    intention: int | None
    ticks: int


@dataclass(frozen=True)
class Landed:
    consequence: Consequence
    roll: int | None
    clock: int | str | None
    after_roll: int  # the latest when it landed; only a later one can resist it
    intentions: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class Notes:
    """They are spoken at the table, so they are not saved."""

    risk: int = 2
    effect: int = 2
    extra_dice: int = 0
    reminders: tuple[Reminder, ...] = ()
    landed: tuple[Landed, ...] = ()  # newest first
    reaped: tuple[Reaped, ...] = ()

    def bearing(self, scene: Scene) -> list[Reminder]:
        return [reminder for reminder in scene.reminders if reminder in self.reminders]


def notes_of(play: Play) -> Notes:
    notes: Notes = play.notes or Notes()
    return notes


def _outcome(play: Play, roll: rolling.AnyRoll) -> Outcome:
    """A roll that was not declared is at the risk and effect that are named now."""
    notes, terms = notes_of(play), roll.terms
    terms = terms if terms.risk else replace(terms, risk=notes.risk, effect=notes.effect)
    return outcome_of(roll.dice, terms, roll.sheet, play.campaign.house)


def _pinned(play: Play, kind: ClockKind) -> int | str | None:
    return dial.id if (dial := dials.pinned(play, kind)) else None


def _landed(play: Play) -> Landed | None:
    """The latest that has not been undone. One that changed nothing leaves nothing to lift."""
    for landed in notes_of(play).landed:
        if not landed.intentions:
            break
        if play.campaign.entries_of(landed.intentions[-1]):
            return landed
    return None


def _reaped(play: Play, roll: int) -> list[Reaped]:
    return [each for each in notes_of(play).reaped if each.roll == roll and play.campaign.entries_of(each.intention)]


def _ticks_owed(play: Play, roll: int, outcome: Outcome) -> int:
    """Below 0 if its effect has fallen since its ticks were taken."""
    return outcome.progress - sum(each.ticks for each in _reaped(play, roll))


def _reap(play: Play, roll: int, campaign: Campaign, ticks: int = 0) -> None:
    """A second tap is refused, unless the roll owes `ticks` again."""
    if not ticks and _reaped(play, roll):
        raise DicewellError("That roll has been counted already.")
    if play.commit(campaign):
        notes = notes_of(play)
        play.notes = replace(notes, reaped=(Reaped(roll, play.intention, ticks), *notes.reaped[:_REMEMBERED]))


def _resistance(play: Play, landed: Landed) -> Outcome | None:
    roll = play.roll
    if (
        roll
        and roll.owner
        and roll.terms.kind is RollKind.DETERMINATION
        and play.campaign.latest(Kind.ROLL) > landed.after_roll
    ):
        return None if landed.consequence.resisted else _outcome(play, roll)
    return None


def facts(play: Play) -> dict[str, Any]:
    notes, roll, scene = notes_of(play), play.roll, play.campaign.scene
    found: dict[str, Any] = {"risk": notes.risk, "effect": notes.effect, "extra_dice": notes.extra_dice}
    found |= {"bearing": [place for place, each in enumerate(scene.reminders) if each in notes.reminders]}
    found |= {"progress": 0, "sets_up": False, "consequences": [], "landed": None}
    with suppress(RuleError):
        if roll and roll.band and (outcome := _outcome(play, roll)).kind is RollKind.ACTION:
            found["progress"] = _ticks_owed(play, id := play.campaign.latest(Kind.ROLL), outcome)
            found["sets_up"] = outcome.set_up and outcome.band is not Band.BAD and not _reaped(play, id)
            found["consequences"] = [asdict(each) for each in Consequence.choices(outcome, "")]
        if landed := _landed(play):
            resistance = _resistance(play, landed)
            found["landed"] = asdict(landed.consequence) | {"note": "", "resistance": resistance and resistance.band}
    return found


@gm_command
def stakes(
    hand: Hand,
    risk: int | None = None,
    effect: int | None = None,
    extra_dice: int | None = None,
    reminders: list[int] | None = None,
) -> None:
    """Name the risk and effect, give or take dice, and say which of the scene's reminders bear on the next roll."""
    notes, scene = notes_of(hand.play), hand.campaign.scene
    hand.play.notes = replace(
        notes,
        risk=notes.risk if risk is None else within("Risk", risk, 1, 3),
        effect=notes.effect if effect is None else within("Effect", effect, 0, hand.campaign.house.effect_max),
        extra_dice=notes.extra_dice if extra_dice is None else within("The GM's dice", extra_dice, -9, 9),
        reminders=notes.reminders if reminders is None else tuple(item_at(scene.reminders, n) for n in reminders),
    )


@gm_command
def progress(hand: Hand, roll: int, clock: int | str | None = None) -> None:
    """Tick a goal clock by a roll's effect, less what it has given already: by default the pinned one, or a new one."""
    play, ticks = hand.play, _ticks_owed(hand.play, roll, _outcome(hand.play, hand.roll(roll)))
    if clock := clock or _pinned(play, ClockKind.GOAL):
        ticked = dials.tick(play, clock, ticks)
    else:
        ticked = commands.new_clock(play.campaign, TableClock(ClockKind.GOAL).tick(ticks), play.at)
    _reap(play, roll, ticked, ticks)
    dials.show(play, clock or play.campaign.latest(Kind.CLOCK))


@gm_command
def set_up(hand: Hand, roll: int, less_risk: bool = False, note: str = "") -> None:
    """Keep what a set-up roll won, as a reminder that bears on the rolls that follow."""
    play, had = hand.play, len(hand.campaign.scene.reminders)
    scene = play.campaign.scene.set_up(_outcome(play, hand.roll(roll)), less_risk=less_risk, note=note)
    _reap(play, roll, play.campaign.record("Set up", {(Kind.SCENE, 1): scene}, play.at))
    play.notes = replace(notes_of(play), reminders=(*notes_of(play).reminders, *scene.reminders[had:]))


@gm_command
def consequence(
    hand: Hand, harm: Harm, character: int, roll: int | None = None, note: str = "", clock: int | str | None = None
) -> None:
    """It is sized by the roll's risk, or the one that is named. A complication ticks `clock`, or the pinned one."""
    play = hand.play
    risk = (roll and _outcome(play, hand.roll(roll)).risk) or notes_of(play).risk
    chosen = Consequence.at_risk(risk, harm, hand.sheet(character).name, commands.checked_name(note, 0))
    last = _landed(play)
    if roll and last and (last.roll, last.consequence) == (roll, chosen) and not hand.roll(roll).terms.tension:
        raise DicewellError("That consequence has landed already.")
    clock = clock or _pinned(play, ClockKind.DANGER)
    _land(play, Landed(chosen, roll, clock, play.campaign.latest(Kind.ROLL)), play.campaign)


@command(game="dash")
def protect(hand: Hand, character: int | None = None) -> None:
    """Take the latest consequence in an ally's place. It can still be resisted."""
    landed = _standing(hand.play)
    _land_again(hand.play, landed, landed.consequence.protected_by(hand.sheet(character).name))


@command(game="dash")
def resisted(hand: Hand) -> None:
    """Set the latest roll, a determination roll, against the latest consequence."""
    landed, roll = _standing(hand.play), hand.play.roll
    if not roll or not (resistance := _resistance(hand.play, landed)):
        raise DicewellError("It takes a claimed Resist roll, made after the consequence, and only one.")
    if hand.own not in (None, roll.owner):
        raise NotYoursError("That is somebody else's roll.")
    _land_again(hand.play, landed, landed.consequence.after(resistance))


def _standing(play: Play) -> Landed:
    if not (landed := _landed(play)):
        raise DicewellError("No consequence has landed.")
    return landed


def _land_again(play: Play, landed: Landed, changed: Consequence) -> None:
    lifted = play.campaign
    for intention in reversed(landed.intentions):
        if lifted.is_built_on(entries := lifted.entries_of(intention)):
            raise DicewellError("What it touched has changed since. The GM can set things right by hand.")
        lifted = lifted.taken_back(entries, play.at)
    _land(play, replace(landed, consequence=changed), lifted)


def _land(play: Play, landed: Landed, base: Campaign) -> None:
    """On `base`, which is the campaign without any earlier landing of the same consequence."""
    harm, amount, notes = landed.consequence.harm, landed.consequence.amount, notes_of(play)
    after = _befallen(replace(play, campaign=base), landed) if amount else base
    size = f" {amount}" if harm in (Harm.COMPLICATION, Harm.WORSE_CONDITION) else ""
    words = f"{landed.consequence.target}: {harm}" + (size if amount else " escaped")
    changed = play.commit(play.campaign.record(words, play.campaign.edits_to(after), play.at))
    landed = replace(landed, intentions=(*landed.intentions, play.intention) if changed else landed.intentions)
    fresh = after.scene.reminders[len(base.scene.reminders) :] if harm is Harm.ESCALATED_RISK else ()
    play.notes = replace(notes, landed=(landed, *notes.landed[:_REMEMBERED]), reminders=(*notes.reminders, *fresh))
    if harm is Harm.COMPLICATION:
        dials.show(play, landed.clock or after.latest(Kind.CLOCK))
    else:
        play.say(harm.split()[0].upper() if amount else "ESCAPED", words)


def _befallen(play: Play, landed: Landed) -> Campaign:
    campaign, chosen = play.campaign, landed.consequence
    if chosen.harm is Harm.COMPLICATION:
        if landed.clock:
            return dials.tick(play, landed.clock, chosen.amount)
        return commands.new_clock(campaign, TableClock(ClockKind.DANGER, name=chosen.note).tick(chosen.amount), play.at)
    if not (id := next((id for id, sheet in campaign.characters.items() if sheet.name == chosen.target), None)):
        raise DicewellError(f"There is no longer a {chosen.target}.")
    roll = campaign.rolls.get(landed.roll or 0)
    outcome = _outcome(play, roll) if roll else None
    fallout = chosen.befall(Fallout(campaign.characters[id], campaign.scene, None, outcome), campaign.house)
    if landed.roll and roll and fallout.outcome and fallout.outcome != outcome:
        terms = replace(roll.terms, modifiers=(*roll.terms.modifiers, fallout.outcome.modifiers[-1]))
        return rolling.revise(campaign, landed.roll, replace(roll, terms=terms), play.at).campaign
    return campaign.record("", {(Kind.CHARACTER, id): fallout.target, (Kind.SCENE, 1): fallout.scene}, play.at)
