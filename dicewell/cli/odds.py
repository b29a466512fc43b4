"""dicewell odds"""

import json
import sys
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

import typer

from dicewell.cli import options, stakes
from rules import dash, portentious

app = typer.Typer(help="Draw the exact chance of each band, before the throw.", no_args_is_help=True)

_BAR_LETTERS = 40


def bar(share: float) -> str:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * max(round(share * _BAR_LETTERS), share > 0)


def _draw(game: str, title: str, odds: Mapping[Any, Fraction], as_json: bool) -> None:
    if as_json:
        chances, exact = ({band: form(chance) for band, chance in odds.items()} for form in (float, str))
        print(json.dumps({"game": game, "odds": chances, "exact": exact}))
        return
    print(title)
    for band, chance in odds.items():
        print(f"{band.title():9}{float(chance):7.1%}  {bar(float(chance))}".rstrip())


@app.command("dash", context_settings={"ignore_unknown_options": True})  # or a pool of -1 would be a flag
def odds_dash(
    pool: Annotated[int, typer.Argument(help="Dots and bonus dice together; 0 or less is a zero-dice roll.")],
    rule: options.Rules = None,
    campaign: stakes.FromCampaign = None,
    as_json: options.Json = False,
    data: options.Data = options.DATA,
) -> None:
    """For any kind of roll."""
    odds = dash.odds(pool, stakes.house_of("dash", data, campaign, rule))
    _draw("dash", f"{pool}d6, the highest counts" if pool > 0 else "Zero dice: the lower of 2d6 counts", odds, as_json)


@app.command("portentious")
def odds_portentious(
    trait: stakes.Trait = 0,
    momentum: stakes.Momentum = 0,
    burn: Annotated[bool, typer.Option("--burn", help="Burn whenever that betters the band.")] = False,
    advantage: stakes.Advantage = False,
    disadvantage: stakes.Disadvantage = False,
    secure: stakes.Secure = False,
    slip: stakes.Slip = False,
    modifier: stakes.Other = 0,
    fog: stakes.Fog = 0,
    wound: stakes.Wounds = None,
    conditions: stakes.Conditions = 0,
    rule: options.Rules = None,
    campaign: stakes.FromCampaign = None,
    as_json: options.Json = False,
    data: options.Data = options.DATA,
) -> None:
    """Secure is taken whenever it betters the band on average."""
    house, influences = stakes.house_of("portentious", data, campaign, rule), (advantage, disadvantage, secure, slip)
    before = stakes.portentious_stakes(house, trait, momentum, influences, modifier, fog, wound, conditions)
    terms = [f"2d10 {before.bonus:+}", *(each.title() for each in before.influences), *[f"burning {momentum}"] * burn]
    _draw("portentious", ", ".join(terms), portentious.odds(before, burn=burn), as_json)
