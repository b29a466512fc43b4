"""Commands for any game, from a player or the GM. A player may leave out `character`; the GM names one."""

from dataclasses import replace
from typing import Any

from dicewell.campaign import Kind, commands, rolling
from dicewell.campaign.rolling import AnyRoll
from dicewell.campaign.things import read, written
from dicewell.errors import DicewellError, NotYoursError
from dicewell.table import dice as tray
from dicewell.table import keys, views
from dicewell.table.cards import PauseCard
from dicewell.table.phones.hand import Hand, command
from rules.dice import checked


def claimed(hand: Hand, id: int, character: int | None) -> AnyRoll:
    """The first claim wins."""
    roll, owner = hand.roll(id), hand.character(character)
    if roll.sheet and roll.owner != owner:
        raise DicewellError(f"{roll.sheet.name} has that roll.")
    if roll.doubtful:
        raise DicewellError("A die is in doubt. Throw it again, or correct the dice.")
    return rolling.claimed(hand.campaign, roll, owner)


@command()
def claim(hand: Hand, roll: int, character: int | None = None) -> None:
    """Take a roll that nobody has claimed."""
    hand.revise(roll, claimed(hand, roll, character))


@command()
def enter_dice(hand: Hand, dice: list[int], character: int | None = None) -> None:
    """A new roll, of dice that fell elsewhere. From the GM with no character, it stays unclaimed."""
    play, game = hand.play, hand.campaign.game
    owner, faces = hand.character(character) if hand.own or character else None, checked(dice, game.SIDES)
    waiting = play.declared, play.spends
    elsewhere = bool(owner and play.plan and play.declared and play.declared.character != owner)
    if elsewhere:  # another's declaration, and what was spent on it, wait for their own throw
        play.declared, play.spends = None, []
    try:
        terms = plan.terms if (plan := play.plan) else game.first_terms(play.spent)
        game.rule(faces, terms, hand.campaign.characters.get(owner or 0), hand.campaign.house)
        tray.new_roll(play, faces)
    finally:
        if elsewhere:
            play.declared, play.spends = waiting
    if play.latest and owner:
        play.latest.awaited = owner, 0
    tray.claim_declared(play)


@command()
def correct(hand: Hand, roll: int, dice: list[int]) -> None:
    """Say what was really thrown. Both readings are kept, and only the difference is applied."""
    hand.revise(roll, rolling.corrected(hand.own_roll(roll), checked(dice, hand.campaign.game.SIDES)), corrected=True)


@command()
def read_as(hand: Hand, roll: int, terms: dict[str, Any]) -> None:
    """Change some of a roll's `terms`, as the state shows them."""
    if hand.own and "burn" in terms:
        raise NotYoursError("A burn has a command of its own.")
    fields = written(hand.campaign.game, Kind.ROLL, hand.own_roll(roll))
    hand.revise(roll, read(hand.campaign.game, Kind.ROLL, fields | {"terms": fields["terms"] | terms}))


@command()
def burn(hand: Hand, roll: int) -> None:
    """Burn momentum on the latest roll."""
    if hand.roll(roll) is not hand.play.roll:
        raise DicewellError("Too late: there has been another throw since.")
    keys.burn(hand.play)


@command()
def withdraw(hand: Hand) -> None:
    """Take back a declared roll."""
    if hand.play.declared and hand.own not in (None, hand.play.declared.character):
        raise NotYoursError("Somebody else declared that roll.")
    hand.play.declared = None


@command()
def momentum(hand: Hand, by: int, character: int | None = None) -> None:
    """Gain or lose momentum. Unlike the SPEND button, it does not mark the next throw as paid for."""
    hand.change(character, hand.campaign.game.nudged(hand.sheet(character), by, hand.campaign.house))
    views.show_momentum(hand.play, hand.character(character))


def change_sheet(hand: Hand, character: int | None, sheet: Any) -> None:
    name, others = commands.checked_name(sheet.name), hand.campaign.characters.keys() - {hand.character(character)}
    if any(hand.campaign.characters[id].name.casefold() == name.casefold() for id in others):
        raise DicewellError(f"There is already a {name}.")
    hand.change(character, replace(sheet, name=name).under(hand.campaign.house))


@command()
def sheet(hand: Hand, fields: dict[str, Any], character: int | None = None) -> None:
    """Overwrite some fields of a character's sheet."""
    game = hand.campaign.game
    change_sheet(
        hand, character, read(game, Kind.CHARACTER, written(game, Kind.CHARACTER, hand.sheet(character)) | fields)
    )


@command()
def undo(hand: Hand) -> None:
    """For the GM, the latest change. For a player, the latest of their own."""
    keys.undo(hand.play, hand.own)


@command()
def pause(hand: Hand) -> None:
    """Stop the game. Nobody is told who asked, and nothing is written down."""
    if not (hand.play.card and hand.play.card.pauses):
        keys.settle(hand.play)
        hand.play.card, hand.play.flash = PauseCard(hand.play), None
