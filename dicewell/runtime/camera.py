"""The camera's side of a running table: frames go through the tracker, and its events to the table."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace

from dicewell.reading.dice import tray_box
from dicewell.reading.readers import make_reader
from dicewell.reading.store import CORRECTIONS, VIRTUAL, ReaderStore
from dicewell.table import Camera, Input
from rules.engine.news import Message
from rules.errors import DicewellError
from vision import (
    Advice,
    Arrived,
    Box,
    Correction,
    Covered,
    Die,
    Kind,
    Lesson,
    Picture,
    Reader,
    Settled,
    TaughtSet,
    Tracker,
    Tray,
    TrayError,
    TrayEvent,
    advise,
)
from vision.dice import Spot
from vision.pictures import patch_at

_MOST_PATCHES = 60

MoveCheck = Callable[[Picture, float, Sequence[TrayEvent]], bool]


class CameraWorker:
    """Holds the reader and the tracker across camera connections. Any thread may call it.

    `source` names the camera, for its tray's set-up. With none, a set-up lasts only as long as the program.
    """

    def __init__(
        self,
        store: ReaderStore,
        source: str | None,
        send: Callable[[Input], None],
        *,
        use_tray: bool | None = None,
        is_virtual: bool = False,
    ) -> None:
        self.picture: Picture | None = None
        self.clear: Picture | None = None  # the latest with nothing moving, and nothing over the tray
        self.lying: tuple[Die, ...] = ()
        self.still = False
        self.on_dice: Callable[[Box], None] = lambda box: None  # it is given one of them, whenever dice lie still
        self._store = store
        self._source = source
        self._send = send
        self.is_virtual = is_virtual
        self._reader = make_reader(store, source, use_tray=use_tray, is_virtual=is_virtual)
        self._lock = threading.Lock()
        self._teaching = threading.Lock()  # taken first, and held while a set is saved, so that no frame waits for that
        self.kinds = self._reader.kinds  # to read, from the next frame on
        self._tracker: Tracker | None = None
        self._watching: object = None
        self._patches: OrderedDict[Die, Picture] = OrderedDict()

    @property
    def tray(self) -> Tray | None:
        return self._reader.tray

    @property
    def public_tray(self) -> Tray | None:
        """The part of the picture that anyone may see."""
        tray = self.tray
        return tray if tray and not tray.is_whole_picture else None

    def change_source(self, source: str | None, *, is_virtual: bool = False) -> None:
        with self._teaching, self._lock:
            self.is_virtual = is_virtual
            self._patches.clear()
            self._source = source
            self._reader = self._new_reader(source)
            self.go_blind()

    def _new_reader(self, source: str | None = None) -> Reader:
        return make_reader(self._store, source, kinds=self._reader.kinds, is_virtual=self.is_virtual)

    def watch(self, watching: object) -> None:
        """From now on, only frames that come with this object count."""
        with self._lock:
            self._watching = watching
            self._tracker = None

    def watch_from_a_new_place(self, watching: object, up: tuple[float, float, float] | None) -> None:
        """The tray's outline goes too, or pages would show whatever now lies within it."""
        with self._lock:
            if self.tray:
                self._send(Message("TRAY?", "The phone has moved. Set it up again", 4))
            self._watching = watching
            self._tracker = None
            self._reader.tray = None
            self._reader.up = up
            self.lying = ()
            self.still = False

    def see(self, watching: object, picture: Picture, seconds: float, has_moved: MoveCheck | None = None) -> bool:
        """False if the camera `has_moved`, and what it saw has been dropped."""
        with self._lock:
            if watching is not self._watching:  # a call that hung has come back, long after its time
                return True
            if self.kinds != self._reader.kinds:
                self._reader.read_kinds(self.kinds)
            events = (self._tracker or self._start(picture)).see(picture, seconds)
            if has_moved and has_moved(picture, seconds, events):
                if any(isinstance(event, Arrived | Covered) for event in events):  # a hand may hide a throw
                    self._send(Message("PHONE MOVED", "If that was a throw, throw again", 3))
                return False
            for event in events:
                self.still = isinstance(event, Settled)
                if isinstance(event, Settled):
                    self.lying = event.dice
                    self._remember(picture, event.dice)
                    if event.dice:
                        self.on_dice(event.dice[0].box)
                elif isinstance(event, Arrived) and event.picture is not None:
                    self._remember(event.picture, event.dice)
                self._send(event)
            self.picture = picture
            if self.still:
                self.clear = picture
            return True

    def lose(self, watching: object) -> None:
        with self._lock:
            if watching is self._watching:
                self.go_blind()

    def go_blind(self) -> None:
        """Tell the table that there is no camera. It takes no lock, since a hung thread may hold that."""
        self._watching = None
        self.picture = None
        self.clear = None
        self.lying = ()
        self.still = False
        self._send(Camera(None))

    def _start(self, picture: Picture) -> Tracker:
        try:
            if self.tray:
                self.tray.check_fits(picture)
        except TrayError:
            self._reader.tray = None
            self._send(Message("TRAY?", "Its set-up no longer fits the camera", 8))
        self._tracker = Tracker(self._reader)
        self.still = False
        self._send(Camera(tray_box(self._reader, picture)))
        return self._tracker

    def _remember(self, picture: Picture, dice: tuple[Die, ...]) -> None:
        """Keep a picture of each die, since dice are often picked up before they are corrected."""
        self._patches.update({die: patch_at(picture, Spot.of(die.box)) for die in dice if die not in self._patches})
        while len(self._patches) > _MOST_PATCHES:
            self._patches.popitem(last=False)

    def patch_of(self, die: Die) -> Picture | None:
        return self._patches.get(die)

    def _at_rest(self) -> Picture:
        if self.picture is None:
            raise DicewellError("There is no camera.")
        if not self.still:
            raise DicewellError("Take your hands away, and let the tray come to rest.")
        return self.picture

    def advice(self) -> list[Advice]:
        with self._lock:
            return advise(self._reader, self._at_rest())

    def set_up_tray(self, corners: Sequence[tuple[float, float]] | None) -> None:
        """Set up the tray, which must be empty. The corners are shares of the picture's width and height."""
        with self._lock:
            picture = self._at_rest()
            height, width = picture.shape[:2]
            self._use(Tray.set_up(picture, corners and [(x * width, y * height) for x, y in corners]))

    def measure_dice(self) -> None:
        with self._lock:
            if not self.tray:
                raise DicewellError("Set up the empty tray first.")
            self._use(self.tray.sized_by(self._reader.read(self._at_rest())))

    def forget_tray(self) -> None:
        with self._lock:
            self._use(None)

    def _use(self, tray: Tray | None) -> None:
        if self._source and tray:
            self._store.save_tray(tray, self._source)
        elif self._source:
            self._store.forget_tray()
        self._reader.tray = tray
        self._tracker = None

    def teach(self, name: str, kind: Kind, value: int) -> int:
        """Every die in the tray shows this face. Gives the count of pictures that the set now has of it."""
        with self._lock:
            picture = self._at_rest()
            dice = self.lying
        if not dice or value not in kind.faces:
            raise DicewellError(f"A {kind} has no {value}." if dice else "The camera sees no die.")
        with self._teaching:
            taught = self._store.taught(self._own(name)).plus(Lesson.of(picture, die, kind, value) for die in dice)
            self._store.save_taught(taught)
            self._learn(taught)
        return sum(lesson.face == (kind, value) for lesson in taught.lessons)

    def revise_corrections(self, revised: Callable[[tuple[Correction, ...], bool], tuple[Correction, ...]]) -> None:
        """`revised` is given this camera's corrections, and whether it is the virtual tray's."""
        with self._teaching:
            name = self._own(CORRECTIONS)
            known = next((each for each in self._reader.taught.values() if each.name.casefold() == name), None)
            if known and known.name not in self._store.taught_names():  # `dicewell taught remove` has been run
                known = TaughtSet(known.name)
                self._learn(known)
            was = known.corrections if known else ()
            corrections = revised(was, self.is_virtual)
            if corrections != was:
                taught = known or self._store.taught(name)  # which raises, and so spares a file that cannot be read
                taught = replace(taught, corrections=corrections, revision=taught.revision + 1)
                self._learn(taught)  # first, so that an undo counts even if the disk is full
                self._store.save_taught(taught)

    def _own(self, name: str) -> str:
        """The name under which this camera keeps a taught set."""
        name = name.removesuffix(VIRTUAL)
        return name + VIRTUAL if self.is_virtual else name

    def _learn(self, taught: TaughtSet) -> None:
        with self._lock:
            self._reader.learn(taught)

    def taught(self) -> list[str]:
        return self._store.taught_names()

    def forget_taught(self, name: str) -> None:
        with self._teaching, self._lock:
            is_known = name.casefold() in map(str.casefold, self.taught())
            self._store.forget_taught(name if is_known else self._own(name))
            reader = self._new_reader()
            reader.tray = self._reader.tray
            reader.up = self._reader.up
            self._reader = reader
            self._tracker = None
