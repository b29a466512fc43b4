"""The flags that `roll` and `odds` share, and the stakes that they describe."""

from pathlib import Path
from typing import Annotated, Any

import typer

from dicewell.cli import options
from dicewell.errors import DicewellError
from dicewell.settings import load_settings
from rules import Modifier, portentious
from rules.errors import within
from rules.portentious import Character, Condition, Influence, Traits, Wound

FromCampaign = Annotated[str | None, typer.Option("--campaign", metavar="NAME", help="Use its house rules.")]

Trait = Annotated[int, typer.Option(help="The trait's value, -1 to +5.")]
Momentum = Annotated[int, typer.Option(help="Before the roll.")]
Advantage = Annotated[bool, typer.Option("--advantage", help="Three dice; the best two count.")]
Disadvantage = Annotated[bool, typer.Option("--disadvantage", help="Three dice; the worst two count.")]
Secure = Annotated[bool, typer.Option("--secure", help="The lower die may be rerolled.")]
Slip = Annotated[bool, typer.Option("--slip", help="The higher die must be rerolled.")]
Other = Annotated[int, typer.Option("--modifier", help="Any other modifier.")]
Fog = Annotated[int, typer.Option(help="Points of Fog.")]
Wounds = Annotated[list[int] | None, typer.Option("--wound", metavar="PENALTY", help="A wound. May be repeated.")]
Conditions = Annotated[int, typer.Option(help="How many; they lower the maximum and the reset.")]


def house_of(game: str, data: Path, campaign: str | None, rules: list[str] | None) -> Any:
    if campaign is None:
        return load_settings(data).house(game).changed(options.house_rules(rules))
    from dicewell.cli.campaign import look_at

    found = look_at(data, campaign)
    if game != found.game.NAME:
        raise DicewellError(f"{found.name} is a campaign of {found.game.NAME.title()}")
    return found.house.changed(options.house_rules(rules))


def portentious_stakes(
    house: portentious.HouseRules,
    trait: int,
    momentum: int,
    influences: tuple[bool, bool, bool, bool],
    modifier: int,
    fog: int,
    wounds: list[int] | None,
    conditions: int,
) -> portentious.Stakes:
    """`influences` has a flag for each, in their order."""
    roller = Character(
        "the character",
        Traits(trait),
        momentum,
        fog=within("Fog", fog, 0, house.fog_size),
        wounds=tuple(Wound(penalty=penalty) for penalty in wounds or ()),
        conditions=(Condition(),) * within("The count of conditions", conditions, 0, 20),
    )
    named = [Modifier("trait", trait), Modifier("other", within("A modifier", modifier, -99, 99))]
    declared = [influence for influence, flag in zip(Influence, influences, strict=True) if flag]
    return roller.stakes(influences=declared, modifiers=[each for each in named if each.amount], house=house)
