"""From the networks' numbers to a die, or none, and the cause of any doubt. docs/model-card.md has the evidence."""

import numpy as np

from vision.contract import D6_EMBLEM, D10, D10_EMBLEM, NOTHING, NUMERALS, OTHER, PIPS
from vision.dice import Die, Doubt, Kind, Spot
from vision.networks import Floats, Look

SURE = 0.9  # confidence
_SURE_SIX_OR_NINE = 0.99  # on a d10, where little tells them apart
_SHARPENING = 1.5  # training dwells on hard pictures, which leaves the network too modest
_NEW_NOTHING_WEIGHT = 0.25

FACES: list[tuple[Kind, int | None]] = [
    (Kind.OTHER, None),
    *((kind, value) for kind in (Kind.D6, Kind.D10) for value in kind.faces),
]
_SIX_AND_NINE = [FACES.index((Kind.D10, 6)), FACES.index((Kind.D10, 9))]

# Each cause has two limits. Past the first it explains a doubt; past the second it makes one.
_EDGE_SIZES = 0.55, 0.3  # from the die's centre to the picture's edge
_SMALL_PX = 28, 15
_HIDDEN_CHANCE = 0.25, 0.5
_TILT_DEGREES = {Kind.D6: (34, 39), Kind.D10: (22, 29), Kind.OTHER: (90, 90)}
_LEAN_DEGREES = 22, 30  # on a tray that is set up, whose dice all lie within 20 degrees of the camera's axis
_GLARE_CHANCE = 0.3
_EMBLEM_CHANCE = 0.3
_FOUND_HEAT = 0.3  # on a ground that is not known, print that the finder barely saw can fool the face network
_PLAINLY_A_DIE = 0.05  # chance of being none
_NEW_THING_CHANCE = 0.3  # of being no die, that is allowed however little the finder saw


def face_chances(look: Look) -> Floats:
    """The chance of each of FACES. A 4 is a 4, in pips or in ink."""
    chances = look.chances
    return np.concatenate([chances[OTHER:PIPS], chances[PIPS:NUMERALS] + chances[NUMERALS:D10], chances[D10:D6_EMBLEM]])


def confidences(look: Look, *, new: bool) -> Floats:
    """How often each of FACES would prove right. What is `new` to a known tray cannot be a part of the ground."""
    others = [look.chances[D6_EMBLEM:].sum(), look.chances[NOTHING] * (_NEW_NOTHING_WEIGHT if new else 1)]
    odds = np.append(face_chances(look), others) ** _SHARPENING
    return np.asarray(odds[: len(FACES)] / odds.sum())


def sure_above(chances: Floats) -> float:
    """The confidence that the likeliest of FACES needs."""
    return _SURE_SIX_OR_NINE if chances.argmax() in _SIX_AND_NINE else SURE


def is_a_die(look: Look, spot: Spot, *, new: bool = False) -> bool:
    """The less the finder saw, the more the face network must. What is `new` to a known tray need show no face."""
    if new:
        return bool(look.chances[NOTHING] < min(_NEW_THING_CHANCE + spot.heat, 0.8))
    named = max(face_chances(look).max(), look.chances[D6_EMBLEM:].max())
    unreadable = spot.heat > _FOUND_HEAT and look.chances[NOTHING] < _PLAINLY_A_DIE
    return bool(unreadable or (look.chances[NOTHING] < 0.8 * spot.heat and spot.heat + named > 1))


def _cause(look: Look, spot: Spot, kind: Kind, margin: float, *, sure: bool, overhead: bool) -> Doubt | None:
    """`margin` is the distance to the picture's edge in die sizes."""
    tilt = min(_TILT_DEGREES[kind][sure], _LEAN_DEGREES[sure] if overhead and kind != Kind.OTHER else 90)
    chances = face_chances(look)
    causes = {
        Doubt.EDGE: margin < _EDGE_SIZES[sure],
        Doubt.HIDDEN: look.hidden > _HIDDEN_CHANCE[sure],
        Doubt.UNKNOWN_FACE: not sure and look.chances[D6_EMBLEM:].sum() > _EMBLEM_CHANCE,
        Doubt.SIX_OR_NINE: not sure and set(np.argsort(chances)[-2:]) == set(_SIX_AND_NINE),
        Doubt.SMALL: spot.size < _SMALL_PX[sure],
        Doubt.COCKED: look.tilt_degrees > tilt,
        Doubt.GLARE: not sure and look.glare > _GLARE_CHANCE,
        Doubt.UNCLEAR: not sure,
    }
    return next((doubt for doubt, holds in causes.items() if holds), None)


def verdict(look: Look, spot: Spot, shape: tuple[int, ...], *, overhead: bool) -> Die:
    """The die at a spot in a picture of this shape."""
    chances = confidences(look, new=overhead)
    (kind, value), confidence = FACES[chances.argmax()], float(chances.max())
    if look.chances[D6_EMBLEM:].max() > face_chances(look).max():  # a logo most often stands for the highest face
        kind, value = (Kind.D6, 6) if look.chances[D6_EMBLEM] > look.chances[D10_EMBLEM] else (Kind.D10, 10)
        confidence = float(chances[FACES.index((kind, value))])
    margin = min(spot.x, spot.y, shape[1] - spot.x, shape[0] - spot.y) / spot.size
    sure = confidence > sure_above(chances) and (overhead or spot.heat > _FOUND_HEAT)
    doubt = _cause(look, spot, kind, margin, sure=sure, overhead=overhead)
    return Die(kind, value, spot.box, round(confidence, 3), doubt)
