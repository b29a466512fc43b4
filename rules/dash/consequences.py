"""The five consequences. The GM picks one; these only size it, and let it be resisted."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from rules.dash.rolls import Band, Outcome, RollKind
from rules.errors import RuleError, one_of, within


class Harm(StrEnum):
    REDUCED_EFFECT = "reduced effect"
    COMPLICATION = "complication"
    ESCALATED_RISK = "escalated risk"
    LOST_OPPORTUNITY = "lost opportunity"
    WORSE_CONDITION = "worse condition"


_SIZED_BY_RISK = (Harm.COMPLICATION, Harm.WORSE_CONDITION)
_ONLY_ON = {Harm.REDUCED_EFFECT: Band.PARTIAL, Harm.LOST_OPPORTUNITY: Band.BAD}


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

    def after(self, determination: Outcome) -> Self:
        """Whoever resists, what remains stays on the target. The GM judges what lessens a kind with no number."""
        if determination.kind is not RollKind.DETERMINATION:
            raise RuleError("Only a determination roll resists a consequence.")
        if self.resisted:
            raise RuleError("A consequence can be resisted only once.")
        lessened = max(0, self.amount - (self.harm in _SIZED_BY_RISK))
        amount = {Band.BAD: self.amount, Band.PARTIAL: lessened}.get(determination.band, 0)
        return replace(self, amount=amount, resisted=determination.band)
