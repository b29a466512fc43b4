"""The five consequences. The GM picks one; these only size it, let it be resisted, and apply it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from rules.clocks import Clock, ClockKind
from rules.dash.characters import Character
from rules.dash.house import AS_RULED, HouseRules
from rules.dash.rolls import Band, Outcome, RollKind
from rules.dash.scenes import Reminder, ReminderKind, Scene
from rules.dice import Modifier
from rules.errors import RuleError, one_of, within


class Harm(StrEnum):
    REDUCED_EFFECT = "reduced effect"
    COMPLICATION = "complication"
    ESCALATED_RISK = "escalated risk"
    LOST_OPPORTUNITY = "lost opportunity"
    WORSE_CONDITION = "worse condition"


_SIZED_BY_RISK = (Harm.COMPLICATION, Harm.WORSE_CONDITION)
_ONLY_ON = {Harm.REDUCED_EFFECT: Band.PARTIAL, Harm.LOST_OPPORTUNITY: Band.BAD}


class Fallout(NamedTuple):
    """All that a consequence can touch. A complication with no danger `clock` starts one."""

    target: Character
    scene: Scene = Scene()
    clock: Clock | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Consequence:
    """`target` is a character's name. One that has been escaped has an `amount` of 0."""

    harm: Harm
    target: str
    amount: int = 1
    note: str = ""
    resisted: Band | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "harm", one_of(Harm, self.harm))
        within("A consequence's size", self.amount, 0, 3)

    @classmethod
    def at_risk(cls, risk: int, harm: Harm, target: str, note: str = "") -> Self:
        return cls(harm, target, within("Risk", risk, 1, 3) if harm in _SIZED_BY_RISK else 1, note)

    @classmethod
    def choices(cls, outcome: Outcome, target: str) -> list[Self]:
        """Those that suit a roll, for the GM to pick one. Added tension brings one more, whatever the dice say."""
        if outcome.kind is not RollKind.ACTION or not (outcome.band in (Band.BAD, Band.PARTIAL) or outcome.tension):
            return []
        return [cls.at_risk(outcome.risk, harm, target) for harm in Harm if _ONLY_ON.get(harm) in (None, outcome.band)]

    def protected_by(self, protector: str) -> Self:
        """It falls on the protector instead, who may still resist it."""
        if protector == self.target:
            raise RuleError(f"It already falls on {protector}.")
        return replace(self, target=protector)

    def after(self, determination: Outcome) -> Self:
        """Whoever resists, what remains stays on the target. The GM judges what lessens a kind with no number."""
        if determination.kind is not RollKind.DETERMINATION:
            raise RuleError("Only a determination roll resists a consequence.")
        if self.resisted:
            raise RuleError("A consequence can be resisted only once.")
        lessened = max(0, self.amount - (self.harm in _SIZED_BY_RISK))
        amount = {Band.BAD: self.amount, Band.PARTIAL: lessened}.get(determination.band, 0)
        return replace(self, amount=amount, resisted=determination.band)

    def befall(self, things: Fallout, house: HouseRules = AS_RULED) -> Fallout:
        target, scene, clock, outcome = things
        if target.name != self.target:
            raise RuleError(f"It falls on {self.target}, not on {target.name}.")
        match self.harm:
            case _ if not self.amount:
                return things
            case Harm.WORSE_CONDITION:
                return things._replace(target=target.take_stress(self.amount, house, condition=self.note or None))
            case Harm.COMPLICATION if clock and clock.kind is not ClockKind.DANGER:
                raise RuleError("A complication ticks a danger clock.")
            case Harm.COMPLICATION:
                return things._replace(clock=(clock or Clock(ClockKind.DANGER, name=self.note)).tick(self.amount))
            case Harm.REDUCED_EFFECT if outcome:
                step = Modifier(self.harm.value, -self.amount, "effect")
                return things._replace(outcome=replace(outcome, modifiers=(*outcome.modifiers, step)))
            case Harm.REDUCED_EFFECT:
                raise RuleError("Reduced effect needs a roll to reduce.")
            case _:
                return things._replace(scene=scene.remind(Reminder(ReminderKind(self.harm), self.note)))
