"""Portentious: add two d10 and a trait. docs/portentious.md gives the rules and the rulings.

`Character.stakes` gathers all that bears on a roll before it is thrown. `resolve` and `odds` take those `Stakes`.
"""

from rules.portentious.characters import Character, Condition, Trait, Traits, Wound
from rules.portentious.house import HouseRules
from rules.portentious.influences import Influence, in_force
from rules.portentious.rolls import Band, Burn, Move, Outcome, Stakes, band, odds, resolve
from rules.portentious.scenes import Entity, Scene
from rules.portentious.story import Portent, Response

__all__ = [
    "Band",
    "Burn",
    "Character",
    "Condition",
    "Entity",
    "HouseRules",
    "Influence",
    "Move",
    "Outcome",
    "Portent",
    "Response",
    "Scene",
    "Stakes",
    "Trait",
    "Traits",
    "Wound",
    "band",
    "in_force",
    "odds",
    "resolve",
]
