"""The GM's commands, for any game."""

from dataclasses import replace
from typing import Any, Literal

from dicewell.campaign import Kind, TableClock, commands, rolling
from dicewell.campaign.things import read, written
from dicewell.errors import DicewellError
from dicewell.stats.fairness import Trial
from dicewell.table import dials, keys
from dicewell.table.phones.hand import Hand, command
from rules import ClockKind
from vision import Kind as Shape

gm_command = command(gm_only=True)


@gm_command
def new_clock(hand: Hand, kind: ClockKind, size: int = 6, name: str = "", hidden: bool = False) -> None:
    """Unless it is hidden, it is pinned to its button."""
    play, clock = hand.play, TableClock(kind, size, 0, commands.checked_name(name, 0), hidden)
    play.commit(commands.new_clock(play.campaign, clock, play.at))
    dials.show(play, play.campaign.latest(Kind.CLOCK))


@gm_command
def edit_clock(
    hand: Hand, clock: int, name: str | None = None, size: int | None = None, hidden: bool | None = None
) -> None:
    """Rename, resize, hide or reveal a clock."""
    was = hand.campaign.clocks[dials.known(hand.play, clock)]
    name, size = was.name if name is None else commands.checked_name(name, 0), size or was.size
    now = TableClock(was.kind, size, min(was.filled, size), name, was.hidden if hidden is None else hidden)
    words = f"{now.label} {now.filled}/{now.size}" + ", hidden" * now.hidden
    hand.play.commit(hand.campaign.record(words, {(Kind.CLOCK, clock): now}, hand.play.at))
    hand.play.flash = None if now.hidden else hand.play.flash


@gm_command
def tick(hand: Hand, clock: int | str, by: int = 1) -> None:
    """A clock of the campaign's, or of the hall's."""
    hand.play.commit(dials.tick(hand.play, clock, by))
    dials.show(hand.play, clock)


@gm_command
def pin(hand: Hand, clock: int | str) -> None:
    """Make it the one that GOAL or DANGER ticks."""
    hand.play.commit(dials.pin(hand.play, clock))
    dials.show(hand.play, clock)


@gm_command
def remove_clock(hand: Hand, clock: int) -> None:
    """An undo brings it back."""
    hand.play.commit(commands.remove_clock(hand.campaign, dials.known(hand.play, clock), hand.play.at))


@gm_command
def give(hand: Hand, roll: int, character: int | None = None) -> None:
    """Move a roll to its real owner or, with no character, to nobody."""
    was = hand.roll(roll)
    if character and was.doubtful:
        raise DicewellError("A die is in doubt. Correct the dice first.")
    owned = rolling.claimed(hand.campaign, was, hand.character(character)) if character else None
    hand.revise(roll, owned or replace(was, owner=None, sheet=None))


@gm_command
def drop(hand: Hand, roll: int) -> None:
    """As if it had never been thrown."""
    hand.roll(roll)
    hand.play.commit(rolling.drop(hand.campaign, roll, hand.play.at))
    if not hand.play.roll:
        hand.play.bring_back()


@gm_command
def redo(hand: Hand) -> None:
    """Make again the change that was last undone."""
    keys.redo(hand.play)


@gm_command
def resume(hand: Hand) -> None:
    """End a pause."""
    if hand.play.card and hand.play.card.pauses:
        hand.play.card = None


@gm_command
def end_scene(hand: Hand) -> None:
    """A new scene in Dash; the end of a conflict in Portentious."""
    hand.play.move_on(commands.end_scene(hand.campaign, hand.play.at))


@gm_command
def new_session(hand: Hand) -> None:
    """Only this begins one: a restart never does."""
    hand.play.move_on(commands.new_session(hand.campaign, hand.play.at))


@gm_command
def scene(hand: Hand, fields: dict[str, Any]) -> None:
    """Overwrite some fields of the scene, such as its reminders, or Tense."""
    game = hand.campaign.game
    changed = read(game, Kind.SCENE, written(game, Kind.SCENE, hand.campaign.scene) | fields)
    hand.play.commit(hand.campaign.record(f"Scene: {', '.join(fields)}", {(Kind.SCENE, 1): changed}, hand.play.at))


@gm_command
def house_rules(hand: Hand, changes: dict[str, Any]) -> None:
    """Past rolls keep their outcomes."""
    hand.play.commit(commands.change_house_rules(hand.campaign, changes, hand.play.at))


@gm_command
def seats(hand: Hand, names: list[str]) -> None:
    """Who sits where, from seat 1 on. A new name is a new character; one who loses a seat is kept."""
    hand.play.commit(commands.name_seats(hand.campaign, names, hand.play.at))


@gm_command
def off_limits(hand: Hand, topics: str) -> None:
    """What the group has agreed to leave out of the story."""
    edits = {(Kind.LAYOUT, 1): replace(hand.campaign.layout, off_limits=topics)}
    hand.play.commit(hand.campaign.record("Off-limits topics", edits, hand.play.at))


@gm_command
def trial(hand: Hand, die: Literal["d6", "d10"] | None = None) -> None:
    """Begin a fairness test, in which throws are counted and make no rolls. With no die, end it."""
    hand.play.trial = Trial(Shape(die)) if die else None


@gm_command
def trial_face(hand: Hand, face: int | None = None, instead: bool = False) -> None:
    """Count a throw by hand, or `instead` of the last one. With no face, the last is struck out."""
    if not hand.play.trial:
        raise DicewellError("No die is being tested.")
    hand.play.trial = hand.play.trial.told(face, instead=instead)
