"""What a game may add to the buttons, the tray and the screens. docs/adding-a-game.md walks through it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from dicewell.campaign import AnyRoll, Campaign
from dicewell.campaign.commands import anyone
from dicewell.campaign.transaction import Action
from dicewell.errors import DicewellError
from dicewell.system import plugins
from display import COLUMNS, Arc, Colour, Face, Pattern, Result, Screen
from display.lettering import clipped

CLAIM = "Tap your seat"


class Shown(NamedTuple):
    """A roll that `lingers` stays on the ring and the OLED until something takes its place."""

    screen: Screen
    ring: Pattern | None = None
    lingers: bool = False


class Item(NamedTuple):
    """One line of a card. `step` takes +1 or -1, and gives the command for it."""

    label: str
    shown: str
    step: Callable[[int], Action]


def switch(label: str, on: bool, turn: Callable[[bool], Action]) -> Item:
    return Item(label, "YES" if on else "NO", lambda by: turn(by > 0))


def titled(name: str | None, tail: str) -> str:
    """One line of the OLED, in which a long name gives way to what follows it."""
    return f"{clipped(name or '', max(3, COLUMNS - len(tail) - 1))} {tail}"


def faces_of(roll: AnyRoll) -> tuple[Face, ...]:
    return tuple(Face(value, place in roll.counted) for place, value in enumerate(roll.dice))


class Controls:
    """A method only reads the campaign. To change it, the method returns a command, which the table runs."""

    def show(self, campaign: Campaign, id: int, roll: AnyRoll) -> Shown:
        """The screen and the ring for a settled roll."""
        bands, after = list(campaign.game.Band), roll.effects.get(campaign.game.COUNTER, "")
        title = titled(f"{roll.sheet.name}:", f"{after}") if roll.sheet else CLAIM
        ring = Arc((bands.index(roll.band) + 1) / len(bands), Colour.BLUE)
        return Shown(Result(title.rstrip(": "), str(roll.band).upper(), faces_of(roll)), ring)

    def is_open(self, campaign: Campaign, id: int) -> bool:
        """Whether the owner of a settled roll still has a choice to make about it."""
        return False

    def roll_as(self, roll: AnyRoll, taps: int) -> list[dict[str, Any]]:
        """The change of terms for a tap of ROLL AS that makes so many, and any to use instead if that is refused."""
        raise DicewellError("This game has only one kind of roll.")

    def roll_as_before_a_throw(self, campaign: Campaign, character: int) -> Action | None:
        """What ROLL AS does with no roll on the screen. With None, it brings back the latest roll."""
        return None

    def spend(self, character: int, taps: int) -> Action:
        """A whole burst of SPEND."""
        return partial(anyone.momentum, by=-taps, character=character)

    def hold_gain(self, id: int) -> Action:
        """A hold of GAIN, with this roll on the screen."""
        raise DicewellError("This game has no burn.")

    def lifted(self, campaign: Campaign, id: int, place: int) -> Action | None:
        """What it means that one die alone has been lifted out of a settled roll."""
        return None

    def rethrown(self, campaign: Campaign, id: int, gone: Collection[int], face: int) -> Action | None:
        """The command that adds a die which landed after others were `gone` from a roll. None if it is a new roll."""
        return None

    def fix_items(self, id: int, roll: AnyRoll) -> list[Item]:
        return []

    def harm_items(self, campaign: Campaign, character: int) -> list[Item]:
        return []

    def sheet_items(self, campaign: Campaign, character: int) -> list[Item]:
        return []

    def momentum_lines(self, campaign: Campaign, character: int) -> tuple[str, ...]:
        """Up to two lines beneath a character's momentum, or whatever else the game's `COUNTER` is."""
        return ()

    def reminder(self, sheet: Any) -> str:
        """A few words about a character for the idle screen, or none."""
        return ""

    def offers(self, campaign: Campaign, id: int) -> dict[str, Any]:
        """What a page can offer to do with a roll, as JSON that anyone may see.

        Pages show its `headline` in place of the band and the total, and its `caption` after the owner's name.
        """
        return {}

    def facts(self, campaign: Campaign) -> dict[str, Any]:
        """More fields of the state, which anyone may see."""
        return {}


def controls_of(campaign: Campaign) -> Controls:
    return plugins.member(campaign.game.NAME, "controls", "CONTROLS") or Controls()
