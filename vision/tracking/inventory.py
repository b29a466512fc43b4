"""The dice of one still frame, set against those that lay in the tray before."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2

from vision.dice import Die, Doubt, Spot
from vision.pictures import Picture
from vision.reading.background import Background, usual_size
from vision.reading.inspection import Inspection, Scene
from vision.reading.pose import Pose
from vision.reading.reader import Reader
from vision.reading.search import LIVE_ZOOM, search
from vision.templates import SHAKE_SIZES, UNTOUCHED, partly_shows, seek, template_of, was_there
from vision.tracking.flights import Flights

_STEADY = 0.75  # the correlation of a die with itself, between the frames of one rest
_SAME_PLACE_SIZES = 0.2
_GROUND_SIZES = 1.5  # across the ground that a die and its shadow hide
_MIRROR_SHARE = 0.12  # of the picture's long side, which is more than a die
_CUT_OFF_SIZES = -0.15, 0.6  # inwards from the picture's edge, to the centre of a thing that touches it


@dataclass(frozen=True, eq=False)
class Lying:
    """A die in the tray, and the picture to know it by."""

    die: Die
    template: Picture

    @property
    def spot(self) -> Spot:
        return Spot.of(self.die.box)

    def is_in(self, picture: Picture) -> bool:
        """Whether another frame of the same rest shows it as it is."""
        return seek(self.template, picture, self.spot, SHAKE_SIZES)[0] > _STEADY

    def doubted(self, doubt: Doubt) -> "Lying":
        return replace(self, die=replace(self.die, doubt=doubt))

    def still_shows_in(self, others: Iterable["Lying"]) -> bool:
        """Whether one of the others is the same face in the same place, as when a shadow's edge falls across it."""
        face = self.die.kind, self.die.value
        alike = (other for other in others if (other.die.kind, other.die.value) == face)
        return any(self.spot.sizes_from(other.spot) < _SAME_PLACE_SIZES for other in alike)

    def overlaps(self, others: Iterable["Lying"]) -> bool:
        return any(self.spot.overlaps(other.spot) for other in others)


def dice_of(lying: Iterable[Lying]) -> tuple[Die, ...]:
    return tuple(sorted((each.die for each in lying), key=lambda die: die.box))


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What the throws so far have shown of the camera, the tray and the dice."""

    pose: Pose
    last_clear: Picture
    ground: Picture  # the same, with the dice taken out as far as earlier views allow
    die_size: float | None = None

    def after(self, picture: Picture, lying: Sequence[Lying]) -> "Surroundings":
        """With this as the latest clear view."""
        ground = picture.copy()
        for each in lying:
            x, y, width, height = replace(each.spot, size=_GROUND_SIZES * each.spot.size).box
            place = slice(max(y, 0), y + height), slice(max(x, 0), x + width)
            ground[place] = self.ground[place]
        size = usual_size([each.spot for each in lying if each.die.sure]) or self.die_size
        return replace(self, last_clear=picture, ground=ground, die_size=size)


def _new_spots(reader: Reader, known: Surroundings, picture: Picture, untouched: Sequence[Spot]) -> list[Spot]:
    """A spot on a much larger thing is a part of it only if it was there before, since a die can land on a print."""

    def is_part_of(spot: Spot, lying: Spot) -> bool:
        return spot.overlaps(lying) and (not lying.holds(spot) or was_there(spot, picture, known.last_clear))

    spots = reader.spots(picture, LIVE_ZOOM)
    return [spot for spot in spots if not any(is_part_of(spot, lying) for lying in untouched)]


def _die_size(reader: Reader, known: Surroundings, dice: Sequence[Spot]) -> float | None:
    return (reader.tray and reader.tray.die_size) or known.die_size or usual_size(dice)


def _new_things(
    reader: Reader,
    known: Surroundings,
    picture: Picture,
    flights: Flights | None,
    gone: Sequence[Spot],
    dice: Sequence[Spot],
) -> list[Spot]:
    size = _die_size(reader, known, dice)
    things = Background(known.ground, size).things(picture, dice)
    if flights:
        # What the picture's edge cuts off may be a fingertip or a pencil's end, unless it looks like a die or one flew.
        cut_off = _cut_off_things(known.ground, picture, size, [*dice, *things])
        if cut_off and flights.any_seen(Background(picture, size), [*gone, *cut_off]):
            things += cut_off
        elif cut_off:
            things += _like_dice(reader, picture, cut_off)
    return [thing for thing in things if not reader.tray or reader.tray.could_hold(thing)]


def _mirrored(picture: Picture) -> tuple[Picture, int]:
    """The picture with a mirror along each edge, which makes half of a die into a whole one; and their width."""
    margin = round(_MIRROR_SHARE * max(picture.shape))
    return cv2.copyMakeBorder(picture, margin, margin, margin, margin, cv2.BORDER_REFLECT), margin


def _cut_off_things(ground: Picture, picture: Picture, size: float | None, dice: Sequence[Spot]) -> list[Spot]:
    before, margin = _mirrored(ground)
    now, _ = _mirrored(picture)
    found = Background(before, size).things(now, [die.moved(margin, margin) for die in dice])
    things = (thing.moved(-margin, -margin) for thing in found)
    least, most = _CUT_OFF_SIZES
    return [thing for thing in things if least < thing.sizes_inside(picture.shape) < most]


def _like_dice(reader: Reader, picture: Picture, cut_off: Sequence[Spot]) -> list[Spot]:
    now, margin = _mirrored(picture)
    find = partial(search, reader.networks.finder, now, LIVE_ZOOM)
    found = Inspection(reader.judges, Scene(now, Pose.unknown(now.shape), find)).finish()
    dice = [Spot.of(die.box).moved(-margin, -margin) for die in found]
    return [thing for thing in cut_off if any(map(thing.is_same_die, dice))]


class Inventory:
    """`untouched` and `gone` are known at once. `come` is known when it has finished.

    With `flights`, it also looks for dice that the picture's edge cuts off.
    """

    def __init__(
        self,
        reader: Reader,
        known: Surroundings,
        picture: Picture,
        before: Iterable[Lying],
        flights: Flights | None = None,
    ) -> None:
        self.picture = picture
        self.untouched: list[Lying] = []
        self.gone: list[Lying] = []
        self.come: list[Lying] = []
        for lying in before:
            score, spot = seek(lying.template, picture, lying.spot, _SAME_PLACE_SIZES)
            if score > UNTOUCHED:
                self.untouched.append(Lying(replace(lying.die, box=spot.box), lying.template))
            else:
                self.gone.append(lying)
        self._reader = reader
        self._known = known
        # Methods here would make a circle of references, which holds a throw's frames until a full collection.
        untouched = [each.spot for each in self.untouched]
        find = partial(_new_spots, reader, known, picture, untouched)
        new_things = partial(_new_things, reader, known, picture, flights, [each.spot for each in self.gone])
        self._scene = Scene(picture, known.pose.later(), find, untouched, new_things)
        self.inspection = Inspection(reader.judges, self._scene)

    def advance(self, other_frames: Sequence[Picture]) -> None:
        self._scene.other_frames[:] = other_frames
        self.inspection.step()

    def finish(self, other_frames: Sequence[Picture]) -> list[Lying]:
        """Gives the dice that are not the same in the `other_frames` of this rest, as when one spins on the spot."""
        self._scene.other_frames[:] = other_frames
        found = [Lying(die, template_of(self.picture, Spot.of(die.box))) for die in self.inspection.finish()]
        for each in found:
            # What the last clear view already showed was overlooked then. It has not been thrown since.
            score, earlier = seek(each.template, self._known.last_clear, each.spot, SHAKE_SIZES)
            is_known = each.overlaps(self.gone) or any(earlier.overlaps(other.spot) for other in self.gone)
            if score > UNTOUCHED and not is_known:
                self.untouched.append(each)
            else:
                self.come.append(each)
        others = [frame for frame in other_frames if frame is not self.picture]
        return [each for each in found if not all(map(each.is_in, others))]

    def follows_a_flight(self, flights: Flights) -> bool:
        """Whether something flew that was none of these dice on a short slide."""
        dice = [each.spot for each in self.untouched + self.gone + self.come]
        return flights.any_seen(Background(self.picture, _die_size(self._reader, self._known, dice)), dice)

    def keep_the_partly_hidden(self) -> None:
        """A die has not gone if it shows from under a small thing, such as a pencil."""
        dice = [each.spot for each in self.untouched + self.come]
        ground = self._known.ground
        showing = [each for each in self.gone if partly_shows(each.template, each.spot, self.picture, ground, dice)]
        self.untouched += showing
        self.gone = [each for each in self.gone if each not in showing]
