"""The reading of one picture. It goes step by step, so that a camera's frames can share the work."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from vision.dice import Die, Spot
from vision.pictures import Picture
from vision.reading.answers import Answerer, marks_that_count
from vision.reading.calibrator import Calibrator, companies, evidence, strength
from vision.reading.candidates import Candidate, look_closely, look_from_afar
from vision.reading.colours import looks_at
from vision.reading.networks import Networks
from vision.reading.pose import Fit, Pose
from vision.reading.search import worth_a_look
from vision.reading.taught_faces import TaughtFaces
from vision.reading.verdicts import LIKELY, WORTH_A_QUESTION, Verdict
from vision.templates import SHAKE_SIZES, seek, template_of

_RESTING_STRENGTH = 0.2  # the strength of a candidate whose sides are evidence of which way is up


@dataclass(frozen=True)
class Judges:
    networks: Networks
    calibrator: Calibrator
    answerer: Answerer
    taught: TaughtFaces


@dataclass(frozen=True)
class Scene:
    """A picture, and what is known of it before it is read."""

    picture: Picture
    pose: Pose
    find: Callable[[], list[Spot]]
    known: Sequence[Spot] = ()  # dice that need no reading
    new_things: Callable[[Sequence[Spot]], list[Spot]] | None = None  # of a die's size, apart from the dice given
    other_frames: list[Picture] = field(default_factory=list)  # of the same rest; the list may grow


class _Step(Enum):
    FIND = auto()
    FIRST_LOOK = auto()  # at each candidate, from afar
    LOOK_CLOSELY = auto()  # at those still in doubt
    LOOK_AGAIN = auto()  # at those still in doubt, turned another way and in another frame
    DONE = auto()


class Inspection:
    """Each step takes all the candidates that need it through the networks together.

    The finder's spots come first. Then any new thing that they leave unexplained is read, and is always reported.
    """

    def __init__(self, judges: Judges, scene: Scene) -> None:
        self._judges = judges
        self._scene = scene
        self._next = _Step.FIND
        self._found: list[Candidate] = []
        self._things: list[Candidate] | None = None  # until the background has been checked
        self._in_doubt: list[Candidate] = []
        self._fits: dict[Candidate, Fit] = {}
        self.verdicts: dict[Candidate, Verdict] = {}  # the latest on each

    @property
    def is_done(self) -> bool:
        return self._next is _Step.DONE

    def step(self) -> None:
        networks = self._judges.networks
        match self._next:
            case _Step.FIND:
                self._found = self._take_up(worth_a_look(self._scene.find()))
            case _Step.FIRST_LOOK:
                look_from_afar(networks.shapes, self._in_doubt)
                self._judge(closely=False)
                self._next = _Step.LOOK_CLOSELY
            case _Step.LOOK_CLOSELY:
                self._judge(closely=True)
                self._next = _Step.LOOK_AGAIN
            case _Step.LOOK_AGAIN:
                self._add_other_frames()
                look_from_afar(networks.shapes, self._in_doubt)
                self._judge(closely=True)
        if not self._in_doubt and self._things is None:
            dice = [*self._scene.known, *(verdict.candidate.spot for verdict in self._reported())]
            self._things = self._take_up(self._scene.new_things(dice) if self._scene.new_things else [])
        if not self._in_doubt:
            self._next = _Step.DONE

    def finish(self) -> list[Die]:
        """Take the steps that are left, and give the dice."""
        while not self.is_done:
            self.step()
        reported = self._reported()
        dice = [verdict.die(reported) for verdict in reported]
        looks = looks_at(self._scene.picture, [Spot.of(die.box) for die in dice])
        dice = [replace(die, look=look) for die, look in zip(dice, looks, strict=True)]
        return list(map(self._judges.taught.recalled, dice, reported))

    def pose(self) -> Pose:
        """What is believed of the camera, now that these dice have been seen."""
        reported = (verdict.candidate for verdict in self._reported())
        return self._scene.pose.given(self._fits[each] for each in reported if self._rests_on_the_table(each))

    def _rests_on_the_table(self, candidate: Candidate) -> bool:
        """Whether its sides tell which way is up. Those of a part of a larger die would mislead."""
        verdict = self.verdicts.get(candidate)
        is_ruled_out = verdict is not None and verdict.is_a_die < WORTH_A_QUESTION
        return strength(candidate) > _RESTING_STRENGTH and not is_ruled_out

    def _take_up(self, spots: Iterable[Spot]) -> list[Candidate]:
        self._in_doubt = [Candidate(self._scene.picture, spot) for spot in spots]
        self._next = _Step.FIRST_LOOK
        return self._in_doubt

    def _add_other_frames(self) -> None:
        frames = [frame for frame in self._scene.other_frames if frame is not self._scene.picture]
        for each in self._in_doubt:
            if frames and len(each.views) == 1:
                template = template_of(each.picture, each.spot)
                each.views += [(frame, seek(template, frame, each.spot, SHAKE_SIZES)[1]) for frame in frames]

    def _judge(self, *, closely: bool) -> None:
        """Each candidate in doubt is read by the pose that the others give."""
        judges = self._judges
        for each in self._in_doubt:
            ups = [side.up for side in each.sides]
            self._fits[each] = self._scene.pose.fit(each.spot.centre, ups, [side.presence for side in each.sides])
        resting = {each: fit for each, fit in self._fits.items() if self._rests_on_the_table(each)}
        pose = self._scene.pose.given(resting.values())
        tops = {
            each: (pose.without(resting[each]) if each in resting else pose).top_of(self._fits[each])
            for each in self._in_doubt
        }
        if closely:
            marks = ((each, mark) for each, top in tops.items() for mark in marks_that_count(each, top))
            look_closely(judges.networks.faces, marks)

        company = dict(zip(self._fits, companies(list(self._fits)), strict=True))
        answers = {each: judges.answerer.answer(each, top) for each, top in tops.items()}
        rows = [evidence(each, answer, company[each]) for each, answer in answers.items()]
        chances = judges.calibrator.chances(np.array(rows, np.float32)).tolist()
        for (each, answer), row, (is_a_die, is_right) in zip(answers.items(), rows, chances, strict=True):
            self.verdicts[each] = Verdict(each, answer, row, is_a_die, is_right)
        taught = judges.taught.knows_any
        self._in_doubt = [each for each in answers if self.verdicts[each].needs_a_look(may_be_taught=taught)]

    def _reported(self) -> list[Verdict]:
        """Of two candidates for one die, the likelier and clearer stands alone."""
        least = LIKELY if self._scene.new_things else WORTH_A_QUESTION
        reported: list[Verdict] = []
        found = [self.verdicts[each] for each in self._found if self.verdicts[each].is_a_die > least]
        for verdict in sorted(found, key=lambda each: each.is_a_die + each.confidence, reverse=True):
            if not any(map(verdict.gives_way_to, found)) and not any(map(verdict.is_part_of, reported)):
                reported.append(verdict)
        return reported + [self.verdicts[each] for each in self._things or []]
