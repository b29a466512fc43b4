"""Dash: throw several d6, and the best one counts. docs/dash.md gives the rules and the rulings.

`resolve`, `resist` and `fortune` read a throw. `attempt` works out an action roll's `Stakes` before it, and `odds` its
chances. A `Consequence` is what the GM picks afterwards.
"""

from rules.dash.attempts import Push, Stakes, attempt
from rules.dash.characters import Action, Bonus, Character, Dots, Talent
from rules.dash.consequences import Consequence, Harm
from rules.dash.house import HouseRules
from rules.dash.rolls import Band, Outcome, RollKind, fortune, odds, resist, resolve
from rules.dash.scenes import Reminder, ReminderKind, Scene

__all__ = [
    "Action",
    "Band",
    "Bonus",
    "Character",
    "Consequence",
    "Dots",
    "Harm",
    "HouseRules",
    "Outcome",
    "Push",
    "Reminder",
    "ReminderKind",
    "RollKind",
    "Scene",
    "Stakes",
    "Talent",
    "attempt",
    "fortune",
    "odds",
    "resist",
    "resolve",
]
