"""Frames and their times in, tray events out. No clock, thread or file."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from vision.cover import Cover
from vision.dice import Die, Spot
from vision.events import Arrived, Covered, Lifted, Moving, Settled, TrayEvent
from vision.motion import Glancer, Motion
from vision.pictures import Picture, checked, likeness_of, seek
from vision.reader import Reader, is_free
from vision.shifts import shifted_from
from vision.stillness import Frame, Stillness

SETTLE_SECONDS = 0.22
_GLIMPSE_SECONDS = 0.11  # enough, when a hand is already coming for the dice
_FURNITURE_SECONDS = 3.0  # what lies over the tray and keeps this still is no hand
_FURNITURE_SHARE = 0.25  # of the tray; under more than this it stays covered
_SPIN_PAUSE_SECONDS = 0.1  # between looks at a die that spins
_SPIN_SECONDS = 4.0  # after this, a die that keeps changing is glittering, not spinning

_UNTOUCHED = 0.85  # correlation of a die with its earlier picture
_STEADY = 0.75  # the same, between the frames of one rest
_SAME_PLACE_SIZES = 0.2
_SHAKE_SIZES = 0.4
_REACH_SIZES = 2.0  # from a hand to a die that it may have taken between two frames


class _State(Enum):
    STARTING = auto()
    AT_REST = auto()
    MOVING = auto()
    COVERED = auto()


@dataclass(frozen=True, eq=False)
class _Lying:
    """A die in the tray, and the picture to know it by."""

    die: Die
    likeness: Picture

    @property
    def spot(self) -> Spot:
        return Spot.of(self.die.box)


@dataclass
class _Census:
    """The dice of a still tray, set against those that lay there before."""

    untouched: list[_Lying]
    come: list[_Lying]
    gone: list[_Lying]


class Tracker:
    """Give `see` every frame. Dice that lie in the tray at the start are old, and so are never a throw.

    It keeps a few of the frames, so do not draw on them or reuse their memory.
    """

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader or Reader()
        self._glancer: Glancer | None = None
        self._hand_seen, self._look_after = False, SETTLE_SECONDS
        self._handled: Picture = np.zeros(0)  # a mask of where hands have been since the last clear view

    def see(self, picture: Picture, seconds: float) -> list[TrayEvent]:
        """`seconds` is on any clock that never runs backward."""
        if self._glancer is None or checked(picture).shape != self._glancer.shape:
            self._start(checked(picture), seconds)
            return []
        frame = Frame(picture, self._glancer.glance(picture), seconds)
        if (motion := self._stillness.motion(frame)) is Motion.NONE:
            self._stillness.add(frame, idle=self._state in (_State.STARTING, _State.AT_REST))
            return self._look(self._glancer) if self._stillness.seconds >= self._look_after else []
        scooping = motion is Motion.AT_THE_RIM and self._look_after < _FURNITURE_SECONDS
        events = self._look(self._glancer) if scooping and self._stillness.seconds >= _GLIMPSE_SECONDS else []
        self._stillness.restart(frame)
        for arm in self._glancer.arms(frame.glance, self._clear.glance):
            self._hand_seen, self._handled = True, self._handled | arm
        self._look_after, self._moved_at = SETTLE_SECONDS, seconds
        return events + self._become(_State.MOVING, Moving())

    def _start(self, picture: Picture, seconds: float) -> None:
        if tray := self._reader.tray:
            tray.check_fits(picture)
        self._glancer = tray.glancer if tray else Glancer(picture.shape)
        self._clear = self._uncovered = Frame(picture, self._glancer.glance(picture), seconds)
        self._stillness = Stillness(self._glancer, self._clear)
        self._state, self._hand_seen, self._moved_at = _State.STARTING, False, seconds
        self._look_after, self._handled = SETTLE_SECONDS, np.zeros_like(self._glancer.inside)
        self._lying: list[_Lying] = []
        self._hidden: list[_Lying] = []

    def _become(self, state: _State, event: TrayEvent) -> list[TrayEvent]:
        changed, self._state = state != self._state, state
        return [event] if changed else []

    def _look(self, glancer: Glancer) -> list[TrayEvent]:
        frame = self._stillness.latest
        census = self._census(frame)
        if census is None:
            self._look_after = self._stillness.seconds + _SPIN_PAUSE_SECONDS
            return []
        seen, missing = [each.spot for each in census.untouched + census.come], [each.spot for each in census.gone]
        cover = Cover(glancer, frame.glance, self._clear.glance, seen, missing)
        if cover.share and self._uncovered is not self._clear:  # or the tray itself would seem to lie over a lid
            cover = min(
                cover, Cover(glancer, frame.glance, self._uncovered.glance, seen, missing), key=lambda c: c.share
            )
        if cover.share and self._stillness.seconds < _FURNITURE_SECONDS:
            self._look_after = _FURNITURE_SECONDS
            return self._become(_State.COVERED, Covered())

        self._hidden = [each for each in census.gone if cover.reaches(each.spot) or self._is_still_hidden(each, frame)]
        census.gone = [each for each in census.gone if each not in self._hidden]
        census.come = [each for each in census.come if is_free(each.spot, _dice(self._hidden))]  # half of one shows
        census.untouched += [each for each in census.come if cover.reaches(each.spot)]  # held in a hand
        census.come = [each for each in census.come if each not in census.untouched]
        events = self._compare(census, glancer)
        self._clear, self._hand_seen, self._look_after = frame, bool(cover.share), math.inf
        if cover.share > _FURNITURE_SHARE or (cover.share and self._hidden):
            return events + self._become(_State.COVERED, Covered())
        self._state, self._uncovered, self._handled = _State.AT_REST, frame, np.zeros_like(self._handled)
        return [*events, Settled(_dice(self._lying))]

    def _is_still_hidden(self, lying: _Lying, frame: Frame) -> bool:
        if not self._glancer or lying not in self._hidden:
            return False
        place = self._glancer.discs([(lying.spot.x, lying.spot.y, 2 * lying.spot.size)])
        gain = self._glancer.gain(frame.glance, self._clear.glance)
        return bool(abs(frame.glance.logs - self._clear.glance.logs - gain)[place > 0].mean() < 0.05)

    def _census(self, frame: Frame) -> _Census | None:
        """None while a die spins on the spot, which a thumbnail is too coarse to show."""
        picture, census = frame.picture, _Census([], [], [])
        for lying in self._lying + self._hidden:
            score, spot = seek(lying.likeness, picture, lying.spot, _SAME_PLACE_SIZES)
            if score > _UNTOUCHED:
                census.untouched.append(_Lying(replace(lying.die, box=spot.box), lying.likeness))
            else:
                census.gone.append(lying)
        for spot in self._reader._spots(picture):
            if not is_free(spot, _dice(census.untouched + census.come)):
                continue
            likeness, views, steady = likeness_of(picture, spot), [(picture, spot)], True
            for earlier in self._stillness.earlier_pictures:
                score, place = seek(likeness, earlier, spot, _SHAKE_SIZES)
                views.append((earlier, place))
                steady &= score > _STEADY
            if not (die := self._reader._judge(views)):
                continue
            if not steady and frame.seconds - self._moved_at < _SPIN_SECONDS:
                return None
            # What the last clear view already showed was overlooked then. It has not been thrown since.
            overlooked = is_free(spot, _dice(census.gone)) and (
                seek(likeness, self._clear.picture, spot, _SHAKE_SIZES)[0] > _UNTOUCHED
            )
            (census.untouched if overlooked else census.come).append(_Lying(die, likeness))
        return census

    def _compare(self, census: _Census, glancer: Glancer) -> list[TrayEvent]:
        gone, come = [each.die for each in census.gone], [each.die for each in census.come]
        shifted = shifted_from(gone, come, hand_seen=self._hand_seen)
        if shifted is None:
            self._lying = census.untouched + census.come
            places = (
                glancer.discs([(each.spot.x, each.spot.y, _REACH_SIZES * each.spot.size)]) for each in census.gone
            )
            knocked = sum(not (place & self._handled).any() for place in places) if len(come) > len(gone) else 0
            throw = Arrived(_dice(census.come), _dice(census.untouched), knocked)
            return [Lifted(_dice(census.gone)), throw] if gone else [throw]
        kept = [
            _Lying(replace(was, box=now.die.box), now.likeness) for was, now in zip(shifted, census.come, strict=True)
        ]
        self._lying = census.untouched + kept
        lifted = _dice([each for each in census.gone if each.die not in shifted])
        return [Lifted(lifted)] if lifted else []


def _dice(lying: list[_Lying]) -> tuple[Die, ...]:
    return tuple(sorted((each.die for each in lying), key=lambda die: die.box))
