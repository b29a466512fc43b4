"""What lasts until the scene ends."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from rules.dash.rolls import Band, Outcome
from rules.errors import RuleError, one_of


class ReminderKind(StrEnum):
    ESCALATED_RISK = "escalated risk"
    LOST_OPPORTUNITY = "lost opportunity"
    SET_UP_EFFECT = "set up for effect"
    SET_UP_RISK = "set up for less risk"


@dataclass(frozen=True)
class Reminder:
    """The GM judges which later rolls it bears on."""

    kind: ReminderKind
    note: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", one_of(ReminderKind, self.kind))

    def __str__(self) -> str:
        return f"{self.kind}: {self.note}" if self.note else self.kind.value


@dataclass(frozen=True)
class Scene:
    """A new scene is `Scene()`, with `new_scene` for each character."""

    reminders: tuple[Reminder, ...] = ()

    def remind(self, reminder: Reminder) -> Self:
        return replace(self, reminders=(*self.reminders, reminder))

    def clear(self, reminder: Reminder) -> Self:
        if reminder not in self.reminders:
            raise RuleError(f"This scene has no {reminder}.")
        place = self.reminders.index(reminder)
        return replace(self, reminders=self.reminders[:place] + self.reminders[place + 1 :])

    def set_up(self, outcome: Outcome, *, less_risk: bool = False, note: str = "") -> Self:
        """On a Partial or better, each follow-up has more effect, or else less risk."""
        if not outcome.set_up:
            raise RuleError("That roll was not made to set others up.")
        kind = ReminderKind.SET_UP_RISK if less_risk else ReminderKind.SET_UP_EFFECT
        return self if outcome.band is Band.BAD else self.remind(Reminder(kind, note))
