"""Whose phone a command came from, and what they may touch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from dicewell.campaign import Campaign, commands, rolling
from dicewell.campaign.rolling import AnyRoll
from dicewell.errors import DicewellError, NotYoursError
from dicewell.table.play import Declared, Plan, Play

_Act = TypeVar("_Act", bound=Callable[..., None])
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Hand:
    """`own` is a player's character. The GM has none, and may touch any."""

    play: Play
    own: int | None

    @property
    def campaign(self) -> Campaign:
        return self.play.campaign

    def character(self, asked: int | None) -> int:
        if self.own and asked not in (None, self.own):
            raise NotYoursError("A player changes only their own character.")
        if (character := self.own or asked) is None or character not in self.campaign.characters:
            raise DicewellError("Which character?" if asked is None else "There is no such character.")
        return character

    def sheet(self, asked: int | None) -> Any:
        return self.campaign.characters[self.character(asked)]

    def change(self, asked: int | None, sheet: Any) -> bool:
        return self.play.commit(commands.change_character(self.campaign, self.character(asked), sheet, self.play.at))

    def roll(self, id: int) -> AnyRoll:
        """A player reaches only the latest roll, and only while it is nobody else's."""
        if not (roll := self.campaign.rolls.get(id)):
            raise DicewellError(f"There is no roll {id} within reach. `dicewell campaign amend` reaches the oldest.")
        if self.own and roll.sheet and roll.owner != self.own:
            raise NotYoursError(f"{roll.sheet.name} has that roll.")
        if self.own and roll is not self.play.roll:
            raise NotYoursError("There has been another throw since. The GM can change any roll.")
        return roll

    def own_roll(self, id: int) -> AnyRoll:
        """To change. Any player may put right a roll that is still open and nobody's."""
        if not (roll := self.roll(id)).owner and self.own and not self.play.open:
            raise NotYoursError("That roll has been filed. Claim it first, or ask the GM.")
        return roll

    def revise(self, id: int, roll: AnyRoll, *, corrected: bool = False) -> None:
        play = self.play
        if not roll.doubtful:
            rolling.ruling_of(self.campaign, roll)
        if play.latest and play.latest.id == id:
            (play.correct if corrected else play.revise)(roll)
        else:
            play.commit(rolling.revise(self.campaign, id, roll, play.at, note=f"Roll {id} changed").campaign)

    def declare(self, character: int | None, wish: dict[str, Any], plan: Callable[[Play], Plan]) -> None:
        if self.own and self.play.plan and self.play.declared and self.play.declared.character != self.own:
            raise NotYoursError("Somebody else is about to throw.")
        plan(self.play)
        self.play.declared, self.play.flash = Declared(character, wish, plan, self.play.now), None


@dataclass(frozen=True)
class Command:
    act: Callable[..., None]
    gm_only: bool
    game: str | None

    @property
    def name(self) -> str:
        return f"{self.game}/" * bool(self.game) + self.act.__name__.replace("_", "-")

    def run(self, play: Play, own: int | None, arguments: dict[str, Any], key: str | None = None) -> None:
        """One whose `key` is in the journal has been run before."""
        campaign = play.campaign
        if self.gm_only and own:
            raise NotYoursError("Only the GM may do that.")
        if self.game not in (None, campaign.game.NAME):
            raise DicewellError(f"This table is playing {campaign.game.NAME.title()}.")
        if key and any(entry and entry.command == key for entry in (*campaign.done, *campaign.undone, campaign.last)):
            return
        with play.acting_for(own, key):
            self.act(Hand(play, own), **arguments)
        play.stirred_at, play.flash = play.now, None if play.card and play.card.pauses else play.flash


COMMANDS: dict[str, Command] = {}


def command(*, gm_only: bool = False, game: str | None = None) -> Callable[[_Act], _Act]:
    def listed(act: _Act) -> _Act:
        made = Command(act, gm_only, game)
        COMMANDS[made.name] = made
        return act

    return listed


def item_at(items: Sequence[_Item], place: int) -> _Item:
    if not 0 <= place < len(items):
        raise DicewellError("That is no longer there.")
    return items[place]
