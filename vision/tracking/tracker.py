"""Frames and their times in, tray events out. No clock, thread or file."""

import math
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from vision.events import Arrived, Covered, Lifted, Moving, Settled, TrayEvent
from vision.pictures import Picture, checked, resized
from vision.reading.reader import Reader
from vision.thumbnails import Motion, Thumbnail, Thumbnailer
from vision.tracking.brief_rests import BriefRests
from vision.tracking.flights import Flights
from vision.tracking.inventory import Inventory, Lying, Surroundings, dice_of
from vision.tracking.occlusion import Occlusion
from vision.tracking.scoops import REACH_SIZES, Scoop
from vision.tracking.shifts import shifted_from
from vision.tracking.stillness import Frame, Stillness

_SETTLE_SECONDS = 0.22
_HURRIED_SECONDS = 0.11  # enough, when a hand is already coming for the dice
_EARLY_SECONDS = 0.06  # the reading begins here, so that little of it is left for the frame that settles the throw
_SPIN_PAUSE_SECONDS = 0.1  # between readings of a die that spins
_SPIN_SECONDS = 4.0  # after this, a die that keeps changing is glittering, not spinning
_FURNITURE_SECONDS = 2.8  # what lies over the tray and keeps still this much longer is no hand
_FURNITURE_SHARE = 0.25  # of the tray; under more than this it stays covered

_UNCHANGED = 0.05  # in log brightness
_BLACK_LEVELS = 16  # of 255


class State(Enum):
    """Any motion leads to MOVING. Every other move is made by reading the still tray."""

    STARTING = auto()  # it has not yet been read
    MOVING = auto()  # something moves, or has only just stopped
    SPINNING = auto()  # all is still but a die that turns on the spot
    COVERED = auto()  # something is over it, which may be a hand
    BLOCKED = auto()  # something has stayed over it, and hides dice or much of the floor
    AT_REST = auto()


# For each state: the seconds of stillness in it that lead to a reading, and the event that tells of entering it.
_STATES: dict[State, tuple[float, TrayEvent | None]] = {
    State.STARTING: (_SETTLE_SECONDS, None),
    State.MOVING: (_SETTLE_SECONDS, Moving()),
    State.SPINNING: (_SPIN_PAUSE_SECONDS, Moving()),
    State.COVERED: (_FURNITURE_SECONDS, Covered()),
    State.BLOCKED: (math.inf, Covered()),
    State.AT_REST: (math.inf, None),
}
_UNREAD = (State.STARTING, State.MOVING, State.SPINNING)


class Tracker:
    """Give `see` every frame. Dice that lie in the tray at the start are old, and so are never a throw.

    It learns from the dice which way is up. It keeps a few of the frames, so do not draw on them or reuse
    their memory.
    """

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader or Reader()
        self._watch: _Watch | None = None
        self._began_black = False

    def see(self, picture: Picture, seconds: float) -> list[TrayEvent]:
        """`seconds` is on any clock that never runs backward. A new size of picture starts afresh."""
        checked(picture)
        is_first_light = self._began_black and not _is_black(picture)
        if self._watch and self._watch.shape == picture.shape and not is_first_light:
            return self._watch.see(picture, seconds)
        self._watch = _Watch(self._reader, picture, seconds)
        self._began_black = _is_black(picture)
        return []


def _is_black(picture: Picture) -> bool:
    """As from a camera that is waking, or in an unlit room. Against such a start, the tray would seem to be a cover."""
    return bool(resized(picture, 160, 120).max() < _BLACK_LEVELS)


class _Watch:
    """The tray, from a first frame on."""

    def __init__(self, reader: Reader, picture: Picture, seconds: float) -> None:
        if reader.tray:
            reader.tray.check_fits(picture)
        self.shape = picture.shape
        self._reader = reader
        self._thumbnailer = Thumbnailer(picture.shape, reader.tray.outline if reader.tray else ())
        first = Frame(picture, self._thumbnailer.thumbnail(picture), seconds)
        self._stillness = Stillness(self._thumbnailer, first)
        self._brief_rests = BriefRests(self._thumbnailer)
        self._flights = Flights()
        self._state = State.STARTING
        self._still_on_entry = 0.0  # seconds, when this state began
        self._inventory: Inventory | None = None  # of the present rest, while it is being taken

        self._known = Surroundings(reader.pose(picture), picture, picture)
        self._first = first.thumbnail
        self._clear = first.thumbnail  # of the last rest that was read
        self._uncovered = first.thumbnail  # of the last that had nothing large over it
        self._lying: list[Lying] = []
        self._hidden: list[Lying] = []

        nowhere = np.zeros_like(self._thumbnailer.inside)
        self._bulks = nowhere  # a mask of what reached in when the tray last moved
        self._handled = nowhere  # a mask of where hands have been since the last clear view
        self._hand_seen = False

    def see(self, picture: Picture, seconds: float) -> list[TrayEvent]:
        frame = Frame(picture, self._thumbnailer.thumbnail(picture), seconds)
        motion = self._stillness.motion(frame)
        if motion is Motion.NONE:
            return self._see_still(frame)
        is_scoop = motion is Motion.AT_THE_RIM and self._state in _UNREAD
        events = self._read_tray() if is_scoop and self._stillness.seconds >= _HURRIED_SECONDS else []
        self._stillness.restart(frame)
        self._flights.add(frame)
        self._inventory = None
        self._follow_hands(frame)
        return events + self._become(State.MOVING) + self._scooped_throw(frame)

    def _see_still(self, frame: Frame) -> list[TrayEvent]:
        stillness = self._stillness
        may_be_scooped = self._state in (State.MOVING, State.SPINNING) and not stillness.is_repeat(frame)
        events = self._scooped_throw(frame) if may_be_scooped else []
        stillness.add(frame, idle=self._state in (State.STARTING, State.AT_REST))
        wait, _ = _STATES[self._state]
        if stillness.seconds - self._still_on_entry >= wait:
            return events + self._read_tray()
        if self._state in (State.STARTING, State.MOVING) and stillness.seconds >= _EARLY_SECONDS:
            self._inventory = self._inventory or self._new_inventory(frame)
            self._inventory.advance(stillness.pictures)
        return events

    def _become(self, state: State) -> list[TrayEvent]:
        _, told = _STATES[self._state]
        _, news = _STATES[state]
        self._state = state
        self._still_on_entry = self._stillness.seconds
        return [news] if news and news != told else []

    def _follow_hands(self, frame: Frame) -> None:
        self._bulks = np.zeros_like(self._handled)
        for bulk in self._thumbnailer.bulks(frame.thumbnail, self._clear):
            self._bulks |= bulk
            if self._thumbnailer.is_arm(bulk):
                self._hand_seen = True
                self._handled = self._handled | bulk

    def _new_inventory(self, frame: Frame) -> Inventory:
        flights = self._flights if self._thumbnailer.has_changed_at_the_rim(frame.thumbnail, self._clear) else None
        return Inventory(self._reader, self._known, frame.picture, self._lying + self._hidden, flights)

    def _read_tray(self) -> list[TrayEvent]:
        frame = self._stillness.latest
        dice = self._inventory or self._new_inventory(frame)
        self._inventory = None
        spinning = dice.finish(self._stillness.pictures)  # too fine for a thumbnail to show
        if spinning and self._stillness.seconds < _SPIN_SECONDS:
            return self._become(State.SPINNING)
        cover = self._occlusion(frame, dice)
        if cover.share and self._stillness.seconds < _FURNITURE_SECONDS:
            return self._become(State.COVERED)

        self._hide(dice, [each for each in dice.gone if cover.reaches(each.spot) or self._is_still_hidden(each, frame)])
        held = [each for each in dice.come if cover.reaches(each.spot)]
        dice.untouched += held
        dice.come = [each for each in dice.come if each not in held]
        dice.keep_the_partly_hidden()
        events = self._report(dice, frame.thumbnail)
        self._flights.forget()
        self._brief_rests.forget()
        self._clear = frame.thumbnail
        self._known = self._known.after(frame.picture, self._lying)
        self._hand_seen = bool(cover.share)
        if cover.share > _FURNITURE_SHARE or (cover.share and self._hidden):
            return events + self._become(State.BLOCKED)
        self._uncovered = frame.thumbnail
        self._handled = np.zeros_like(self._handled)
        return [*events, *self._become(State.AT_REST), Settled(dice_of(self._lying))]

    def _occlusion(self, frame: Frame, dice: Inventory) -> Occlusion:
        """Against the last view, the tray itself would seem to lie over a lid that has been taken off."""
        seen = [each.spot for each in dice.untouched + dice.come]
        missing = [each.spot for each in dice.gone if not each.still_shows_in(dice.come)]
        views = dict.fromkeys([self._clear, self._uncovered])
        covers = (Occlusion(self._thumbnailer, frame.thumbnail, view, seen, missing) for view in views)
        return min(covers, key=lambda cover: cover.share)

    def _hide(self, dice: Inventory, hidden: list[Lying]) -> None:
        """These have not gone, and the half of one that still shows has not come."""
        self._hidden = hidden
        dice.gone = [each for each in dice.gone if each not in hidden]
        dice.come = [each for each in dice.come if not each.overlaps(hidden)]

    def _is_still_hidden(self, lying: Lying, frame: Frame) -> bool:
        if lying not in self._hidden:
            return False
        change = frame.thumbnail.logs - self._clear.logs - self._thumbnailer.gain(frame.thumbnail, self._clear)
        return bool(abs(change)[self._thumbnailer.discs([lying.spot], REACH_SIZES) > 0].mean() < _UNCHANGED)

    def _scooped_throw(self, frame: Frame) -> list[TrayEvent]:
        """The throw in an earlier brief rest, if this frame shows that a hand has since taken any of its dice."""
        rest = self._brief_rests.see(frame, self._bulks, self._clear)
        if not rest:
            return []
        scoop = Scoop(self._thumbnailer, self._clear, rest, frame)
        if not scoop.shows_news:
            return []
        dice = self._new_inventory(rest.last)
        dice.come = scoop.thrown(dice)
        if not dice.come:
            return []
        in_the_open = [each for each in dice.come if not scoop.is_near_a_hand(each)]
        self._hide(dice, [each for each in dice.gone if scoop.is_near_a_hand(each) and not each.overlaps(in_the_open)])
        self._inventory = None
        events = self._report(dice, rest.last.thumbnail)
        self._flights.forget()
        return events

    def _revealed(self, dice: Inventory, now: Thumbnail) -> list[Lying]:
        """The dice that have come where something lay over the tray, from the first frame to the last clear view."""
        seen = [each.spot for each in dice.untouched + dice.gone]
        revealed = dice.come
        for view in dict.fromkeys([self._clear, self._first]):
            if revealed:
                cover = Occlusion(self._thumbnailer, view, now, seen, [each.spot for each in dice.come])
                revealed = [each for each in revealed if cover.reaches(each.spot)]
        return revealed

    def _report(self, dice: Inventory, now: Thumbnail) -> list[TrayEvent]:
        """Take these as the dice that lie in the tray, and tell of any that were lifted or thrown."""
        revealed = self._revealed(dice, now)
        if revealed and revealed == dice.come and not dice.follows_a_flight(self._flights):
            dice.untouched += revealed
            dice.come = []
        gone = [each.die for each in dice.gone]
        come = [each.die for each in dice.come]
        shifted = shifted_from(gone, come, hand_seen=self._hand_seen)
        is_struck = bool(shifted) and dice.follows_a_flight(self._flights)
        if shifted is not None and not is_struck:
            moved = zip(shifted, dice.come, strict=True)
            self._lying = dice.untouched + [Lying(replace(was, box=now.die.box), now.template) for was, now in moved]
            lifted = dice_of(each for each in dice.gone if each.die not in shifted)
            return [Lifted(lifted)] if lifted else []
        self._lying = dice.untouched + dice.come
        self._known = replace(self._known, pose=dice.inspection.pose())
        knocked = max(len(come) - 1, 1) if is_struck else min(self._knocked(dice) + len(revealed), len(come))
        throw = Arrived(dice_of(dice.come), dice_of(dice.untouched), knocked, dice.picture)
        return [Lifted(dice_of(dice.gone)), throw] if gone else [throw]

    def _knocked(self, dice: Inventory) -> int:
        """How many dice have left places that no hand came near, while others were thrown."""
        untaken = [each for each in dice.gone if not self._thumbnailer.is_under(self._handled, each.spot, REACH_SIZES)]
        return len(untaken) if len(dice.come) > len(dice.gone) else 0
