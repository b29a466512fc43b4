"""Knowing a taught face again.

Two witnesses that err differently must agree. The face network's features say which lessons a die is near, measured
so that what varies within one face counts for little. The pixels of its top face say how alike they really are.
"""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from vision.dice import Die, Doubt, Kind, Look, Spot
from vision.looks import are_unlike
from vision.pictures import PATCH, PATCH_EXTENT
from vision.reading.candidates import Candidate, close_look, look_from_afar
from vision.reading.contract import NUMERALS, PIPS
from vision.reading.lessons import Face, Lesson, TaughtSet
from vision.reading.marks import in_space
from vision.reading.networks import Floats, Networks
from vision.reading.strokes import Placings, flat_picture, turns_of
from vision.reading.verdicts import Verdict

_TURNS = (0, 135, 270, 45)  # degrees at which a lesson is looked at
_SHRINKAGE = 0.5  # a few lessons say little about 320 features
_RIVALS = 4  # faces whose pixels are compared
_WITNESSES = 2  # lessons of a face that speak for it
_DISTANCE_WEIGHT = 0.5  # correlation that a distance e times as great costs

_FURTHEST = 1.5  # in the set's own spread of features; past this, pixels are not compared
_LEAD = 0.12  # over the next face, to be sure

# Each is met by any of its pairs of a greatest distance and a least likeness. They were set on rendered rune dice and
# their twins with numerals. The far pairs are for a die that is seen in another light than it was taught in.
_Gate = tuple[tuple[float, float], ...]
_TO_GUESS: _Gate = (0.55, 0.5), (_FURTHEST, 0.8)
_TO_BE_SURE: _Gate = (0.5, 0.68), (_FURTHEST, 0.85)
_TO_QUESTION: _Gate = ((0.75, 0.5),)  # a reading that was sure
_TO_OVERRULE: _Gate = ((0.7, 0.72),)
_TO_OVERRULE_SURELY: _Gate = ((0.6, 0.82),)  # a printed 1 is often just past this from a rune with a stem
_TO_PROVE: _Gate = (*_TO_OVERRULE_SURELY, (_FURTHEST, 0.9))  # by corrections, which are too few for exact distances
_DOUBTS_OF_THE_FACE = (Doubt.UNKNOWN_FACE, Doubt.UNCLEAR, Doubt.SIX_OR_NINE, Doubt.GLARE, Doubt.SMALL)

TAUGHT_BY_CORRECTION = (None, Doubt.UNKNOWN_FACE, Doubt.UNCLEAR, Doubt.SIX_OR_NINE)
"""With any other doubt, the trouble is how the die lies or is lit, and what the table makes of it is a ruling."""

_SETS_AT_HAND = 12  # of the corrections for one look


@dataclass(frozen=True)
class _Match:
    face: Face
    distance: float
    likeness: float
    witnesses: int

    @property
    def score(self) -> float:
        return self.likeness - _DISTANCE_WEIGHT * math.log(self.distance)

    def meets(self, gate: _Gate) -> bool:
        return any(self.distance < distance and self.likeness > likeness for distance, likeness in gate)


class _Studied:
    """One lesson, as the two witnesses know it."""

    def __init__(self, lesson: Lesson, networks: Networks) -> None:
        die = Candidate(lesson.patch, Spot(PATCH / 2, PATCH / 2, PATCH / PATCH_EXTENT))
        for _ in range(2):
            look_from_afar(networks.shapes, [die])
        mark = die.mark_towards(in_space(lesson.up))
        looks = networks.faces.look([mark.square_on(lesson.patch, degrees) for degrees in _TURNS])
        self.face = lesson.face
        self.flat = flat_picture(lesson.patch, mark)
        self.features = np.stack([look.features for look in looks])

    @cached_property
    def turns(self) -> Floats:
        return turns_of(self.flat)


class _Set:
    def __init__(self, lessons: Sequence[_Studied]) -> None:
        self.lessons = lessons
        self._places = {
            face: [place for place, lesson in enumerate(lessons) if lesson.face == face]
            for face in dict.fromkeys(lesson.face for lesson in lessons)
        }
        features = np.stack([lesson.features for lesson in lessons])
        by_face = (features[places].reshape(-1, features.shape[2]) for places in self._places.values())
        strays = np.concatenate([each - each.mean(0) for each in by_face])
        _, spreads, self._axes = np.linalg.svd(strays, full_matrices=False)
        floor = _SHRINKAGE * np.square(spreads).sum() / features.shape[2] + 1e-9
        self._damping = 1 - np.sqrt(floor / (floor + (1 - _SHRINKAGE) * np.square(spreads)))
        self._unit = math.sqrt(floor / len(strays) * features.shape[2] / _SHRINKAGE)
        self._points = self._whitened(features.mean(1))

    def _whitened(self, features: Floats) -> Floats:
        return np.asarray((features - (features @ self._axes.T * self._damping) @ self._axes) / self._unit)

    def matches(self, features: Floats, placings: Placings, *, but: _Studied | None = None) -> list[_Match]:
        distances = np.linalg.norm(self._points - self._whitened(features), axis=1).clip(1e-3)
        others = {face: [n for n in places if self.lessons[n] is not but] for face, places in self._places.items()}
        near = {face: np.sort(distances[places])[:_WITNESSES].mean() for face, places in others.items() if places}
        found = []
        for face in sorted(near, key=near.__getitem__)[:_RIVALS] if min(near.values(), default=9e9) < _FURTHEST else []:
            nearest = sorted(others[face], key=distances.__getitem__)[: 2 * _WITNESSES]
            best = sorted(placings.likeness(self.lessons[n].turns) for n in nearest)[-_WITNESSES:]
            found.append(_Match(face, float(near[face]), float(np.mean(best)), len(best)))
        return found


class TaughtFaces:
    """Every taught set that one reader knows, but for the lessons on kinds of die that it does not read."""

    def __init__(self, networks: Networks, kinds: Collection[Kind]) -> None:
        self._networks = networks
        self._kinds = kinds
        self._sets: dict[str, _Set] = {}
        self._corrections: dict[str, list[tuple[Look, _Studied]]] = {}
        self._set_of = lru_cache(_SETS_AT_HAND)(_Set)
        self._studied: WeakKeyDictionary[Lesson, _Studied] = WeakKeyDictionary()

    @property
    def knows_any(self) -> bool:
        return bool(self._sets)

    def learn(self, taught: TaughtSet) -> None:
        self._sets.pop(taught.name, None)
        if lessons := [self._study(lesson) for lesson in taught.lessons if lesson.kind in self._kinds]:
            self._sets[taught.name] = _Set(lessons)
        standing = [each for each in taught.corrections if each.stands and each.lesson.kind in self._kinds]
        self._corrections[taught.name] = [(each.look, self._study(each.lesson)) for each in standing]

    def _study(self, lesson: Lesson) -> _Studied:
        if lesson not in self._studied:
            self._studied[lesson] = _Studied(lesson, self._networks)
        return self._studied[lesson]

    def look_alikes(self, name: str) -> list[tuple[Face, Face]]:
        """Pairs of faces in a set where a picture of one is taken for the other."""
        pairs = set()
        for lesson in self._sets[name].lessons if name in self._sets else []:
            matches = _ranked(self._sets[name].matches(lesson.features.mean(0), Placings(lesson.flat), but=lesson))
            if matches and matches[0].face != lesson.face and matches[0].meets(_TO_OVERRULE):
                pairs.add((min(lesson.face, matches[0].face), max(lesson.face, matches[0].face)))
        return sorted(pairs)

    def recalled(self, die: Die, verdict: Verdict) -> Die:
        """The die as it was taught or corrected, or else as it was read."""
        top = verdict.answer.side
        if top is None or (die.sure and top.marks[0].glyphs[PIPS:NUMERALS].sum() > 0.5):
            return die
        corrections = self._corrections_for(die)
        if not (self._sets or corrections):
            return die
        features = close_look(self._networks.faces, verdict.candidate, top.marks[0]).features
        placings = Placings(flat_picture(verdict.candidate.picture, top.marks[0]))
        die = self._as_taught(die, features, placings)
        return _as_corrected(die, self._set_of(corrections).matches(features, placings)) if corrections else die

    def _corrections_for(self, die: Die) -> tuple[_Studied, ...]:
        if not die.look or die.doubt not in TAUGHT_BY_CORRECTION:
            return ()
        corrections = itertools.chain(*self._corrections.values())
        return tuple(lesson for look, lesson in corrections if not are_unlike([die.look], [look]))

    def _as_taught(self, die: Die, features: Floats, placings: Placings) -> Die:
        matches = _ranked(itertools.chain(*(each.matches(features, placings) for each in self._sets.values())))
        if not matches:
            return die
        best = matches[0]
        if die.sure and (best.face == (die.kind, die.value) or best.witnesses < _WITNESSES):
            return die
        if not best.meets(_TO_OVERRULE if die.sure else _TO_GUESS):
            return replace(die, doubt=Doubt.UNCLEAR) if die.sure and best.meets(_TO_QUESTION) else die
        sure = best.meets(_TO_OVERRULE_SURELY if die.sure else _TO_BE_SURE) and _is_clear(matches)
        doubt = die.doubt if die.doubt and die.doubt not in _DOUBTS_OF_THE_FACE else None if sure else Doubt.UNCLEAR
        return replace(die, kind=best.face[0], value=best.face[1], confidence=round(best.likeness, 3), doubt=doubt)


def _as_corrected(die: Die, matches: Iterable[_Match]) -> Die:
    """A correction may be a slip or a house ruling, so none makes a die sure that was read as a number.

    One changes a guess, or makes a question of a sure die. Two that agree can name an unknown face.
    """
    matches = _ranked(matches)
    if not matches:
        return die
    best = matches[0]
    agrees = best.face == (die.kind, die.value)
    if not best.meets(_TO_OVERRULE if die.sure else _TO_GUESS):
        return die
    if die.sure and (agrees or not _is_clear(matches)):
        return die
    is_proven = best.witnesses >= _WITNESSES and best.meets(_TO_PROVE) and _is_clear(matches)
    corrected = replace(die, kind=best.face[0], value=best.face[1])
    if die.sure:
        return replace(corrected if is_proven else die, doubt=Doubt.UNCLEAR)
    if is_proven and die.doubt is Doubt.UNKNOWN_FACE:
        return replace(corrected, confidence=round(best.likeness, 3), doubt=None)
    return corrected


def _is_clear(ranked: Sequence[_Match]) -> bool:
    best = ranked[0]
    return all(best.score - rival.score > _LEAD for rival in ranked if rival.face != best.face)


def _ranked(matches: Iterable[_Match]) -> list[_Match]:
    return sorted(matches, key=lambda match: -match.score)
