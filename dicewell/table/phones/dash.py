"""Dash on a phone: declaring rolls, help, and a character's growth."""

from dataclasses import asdict, replace
from typing import Any

from dicewell.errors import DicewellError
from dicewell.games.dash import Terms
from dicewell.table.phones import dash_stakes
from dicewell.table.phones.dash_stakes import notes_of
from dicewell.table.phones.everyone import change_sheet, claimed
from dicewell.table.phones.hand import Hand, command
from dicewell.table.play import Plan, Play
from rules import dash
from rules.dash import Action, Character, Dots, Push, RollKind, Talent
from rules.dash.attempts import PUSH_COST
from rules.errors import within

dash_command = command(game="dash")


def facts(play: Play) -> dict[str, Any]:
    actions = {action: action.label(play.campaign.house) for action in Action}
    return {"actions": actions, **asdict(play.campaign.scene), **dash_stakes.facts(play)}


def _helpers(play: Play, roller: Character) -> list[Character]:
    """They have paid already, so these stand in for them."""
    return [Character(name) for name in dict.fromkeys(play.spent) if name != roller.name]


@dash_command
def declare(
    hand: Hand,
    action: Action,
    pushes: tuple[Push, ...] = (),
    talents: tuple[str, ...] = (),
    tension: bool = False,
    set_up: bool = False,
    character: int | None = None,
) -> None:
    """An action roll, at the risk and effect that the GM has named. Pushes are paid for when it is thrown."""
    id = hand.character(character)

    def plan(play: Play) -> Plan:
        roller, house, notes = play.campaign.characters[id], play.campaign.house, notes_of(play)
        stakes = dash.attempt(
            roller,
            action,
            risk=notes.risk,
            effect=min(notes.effect, house.effect_max),
            pushes=pushes,
            helpers=_helpers(play, roller),
            tension=tension,
            talents=talents,
            reminders=notes.bearing(play.campaign.scene),
            extra_dice=notes.extra_dice,
            set_up=set_up,
            house=house,
        )
        terms = Terms(RollKind.ACTION, stakes.pool <= 0, bool(play.spent), play.spent, action, stakes.risk)
        terms = replace(terms, effect=stakes.named_effect, modifiers=stakes.modifiers, pushes=len(pushes))
        why = [f"{each.source} {each.amount:+} {each.of}".removesuffix(" dice") for each in stakes.modifiers]
        why += ["zero dice: the lower counts"] * (stakes.pool <= 0) + [f"costs {stakes.cost} momentum"] * bool(pushes)
        words = f"{action.label(house)}, risk {stakes.risk}, effect {stakes.effect}"
        return Plan(
            replace(terms, tension=tension, set_up=set_up), stakes.dice, words, (*why,), {"Odds": stakes.odds()}
        )

    hand.declare(
        id, {"action": action, "pushes": pushes, "talents": talents, "tension": tension, "set_up": set_up}, plan
    )


@dash_command
def declare_resist(hand: Hand, dice: int, character: int | None = None) -> None:
    """A determination roll, at 1 momentum a die. With 0 dice, it needs the free_resist house rule."""
    id = hand.character(character)

    def plan(play: Play) -> Plan:
        sheet, house = play.campaign.characters[id], play.campaign.house
        count = within("The count of dice", dice, 0, 50) or 2
        cost = dash.resist([1] * count, momentum=sheet.momentum, zero_dice=not dice, house=house).cost
        why = (f"costs {cost} momentum",)
        return Plan(Terms(RollKind.DETERMINATION), count, "Resist", why, {"Odds": dash.odds(dice, house)})

    hand.declare(id, {"resist": dice}, plan)


@dash_command
def declare_fortune(hand: Hand, dice: int) -> None:
    """A fortune roll, which is nobody's."""
    odds = {"Odds": dash.odds(within("The count of dice", dice, 0, 50), hand.campaign.house)}
    why = ("zero dice: the lower counts",) * (not dice)
    hand.declare(
        hand.own, {"fortune": dice}, lambda _: Plan(Terms(RollKind.FORTUNE, not dice), dice or 2, "Fortune", why, odds)
    )


@dash_command
def claim_as(hand: Hand, roll: int, action: Action, character: int | None = None) -> None:
    """Claim a roll for an action. Two dice for an action with no dots and no help are a zero-dice roll."""
    taken, sheet = claimed(hand, roll, character), hand.sheet(character)
    terms, bonus = (
        taken.terms,
        len({*taken.terms.spent} - {sheet.name}) + taken.terms.spent.count(sheet.name) // PUSH_COST,
    )
    zero_dice = terms.zero_dice if sheet.dots == Dots() else len(taken.dice) == 2 and not sheet.dots[action] + bonus
    hand.revise(roll, replace(taken, terms=replace(terms, kind=RollKind.ACTION, action=action, zero_dice=zero_dice)))


@dash_command
def assist(hand: Hand, character: int | None = None) -> None:
    """Pay 1 momentum for an extra die in an ally's next throw."""
    play, sheet, most = hand.play, hand.sheet(character), hand.campaign.house.max_assists
    if play.plan and play.declared and play.declared.character == hand.character(character):
        raise DicewellError("Nobody assists themselves.")
    if sheet.name in play.spent:
        raise DicewellError("Each helper gives one die.")
    if most is not None and len({*play.spent}) >= most:
        raise DicewellError(f"This table limits helpers to {most} a roll.")
    hand.change(character, sheet.assist())
    play.spend(sheet.name)


@dash_command
def flashback(hand: Hand, cost: int, character: int | None = None) -> None:
    """Pay what the GM asks, 0 to 2. A roll inside the flashback can still earn momentum."""
    hand.change(character, hand.sheet(character).flashback(cost))


@dash_command
def stress(hand: Hand, by: int, character: int | None = None) -> None:
    """Take stress or, with a number below 0, recover."""
    sheet = hand.sheet(character)
    hand.change(character, sheet.recover(-by) if by < 0 else sheet.take_stress(by, hand.campaign.house))


@dash_command
def create(
    hand: Hand, name: str, dots: Dots, concept: str, ties: list[str], appearance: str = "", character: int | None = None
) -> None:
    """Fill in a sheet by the rules for a new character. Momentum and stress stay as they are."""
    new = Character.create(name, dots, concept=concept, appearance=appearance, ties=ties)
    story = {field: getattr(new, field) for field in ("name", "dots", "concept", "appearance", "ties", "talents")}
    change_sheet(hand, character, replace(hand.sheet(character), **story))


@dash_command
def advance(hand: Hand, name: str = "", action: Action | None = None, character: int | None = None) -> None:
    """A new talent: a dot in an `action`, or else a bonus in the situation that `name` gives."""
    name = name.strip() or (action.label(hand.campaign.house) if action else "")
    if not name:
        raise DicewellError("Name the situation that the talent is for.")
    hand.change(character, hand.sheet(character).advance(Talent(name, action)))
