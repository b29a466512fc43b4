"""The records that a campaign is made of. Their fields are the stored format."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from dicewell.errors import DicewellError
from rules import Clock, ClockKind

Fields = dict[str, Any]
_Sheet = TypeVar("_Sheet")
_Terms = TypeVar("_Terms")
_Stakes = TypeVar("_Stakes")
_Wish = TypeVar("_Wish")
_Effect = TypeVar("_Effect")

FACES = {f"d{sides}": range(1, sides + 1) for sides in (4, 6, 8, 10, 12, 20)} | {"d100": range(0, 100, 10)}
"""The values that each kind of die can show."""
_RECENT_FACES = 20


class RecordKind(StrEnum):
    """A campaign has one each of the first four, numbered 1."""

    HOUSE = "house_rules"
    SCENE = "scene"
    LAYOUT = "layout"
    PENDING = "pending"
    CHARACTER = "character"
    CLOCK = "clock"
    SESSION = "session"
    ROLL = "roll"
    TRIAL = "trial"
    HEADING = "heading"
    NOTE = "note"
    PURSUIT = "pursuit"


MAY_BE_HIDDEN = RecordKind.CLOCK, RecordKind.NOTE, RecordKind.PURSUIT
"""Each of these records has a field `hidden`. `audience_of` says who sees it then."""


@dataclass(frozen=True)
class Layout:
    """The character in each seat, and the clock that each of the two buttons ticks: its own, or else a hall's."""

    seats: tuple[int, ...] = ()
    goal: int | None = None
    danger: int | None = None
    off_limits: str = ""  # the topics that the group leaves alone
    hall_pins: dict[ClockKind, str] = field(default_factory=dict)
    hall_ticks: dict[str, int] = field(default_factory=dict)  # that this campaign has put on each shared clock
    oled_names: dict[str, str] = field(default_factory=dict)  # in place of names that the OLED cannot draw

    def pinned(self, kind: ClockKind) -> int | None:
        return self.goal if kind is ClockKind.GOAL else self.danger


@dataclass(frozen=True)
class TableClock(Clock):
    hidden: bool = False

    @property
    def label(self) -> str:
        return self.name or self.kind.title()


@dataclass(frozen=True)
class Session:
    began: str


@dataclass(frozen=True)
class Heading:
    """Where one of a session's scenes begins, and what it is called. The first is stored only once it has a name."""

    session: int
    scene: int = 1
    first_entry: int = 0
    name: str = ""


@dataclass(frozen=True)
class Note:
    """One line on a `scene` or on a `roll`. Only the GM sees a `hidden` note."""

    text: str
    session: int
    scene: int | None = None
    roll: int | None = None
    hidden: bool = False
    by: int | None = None  # the character whose player wrote it


class PursuitKind(StrEnum):
    MAIN = "main"
    SHARED = "shared"
    PERSONAL = "personal"


class PursuitStatus(StrEnum):
    OPEN = "open"
    COMPLETED = "completed"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Pursuit:
    """A driving goal, with what is at stake and a clock of its progress. With no `character`, it is everybody's."""

    text: str
    kind: PursuitKind = PursuitKind.PERSONAL
    character: int | None = None
    stakes: str = ""
    size: int = 6
    filled: int = 0
    status: PursuitStatus = PursuitStatus.OPEN
    hidden: bool = False  # from all but its player and the GM

    def __post_init__(self) -> None:
        Clock(ClockKind.GOAL, self.size, self.filled)

    def __str__(self) -> str:
        return f"“{self.text}” {self.filled}/{self.size}"

    def check_open(self) -> None:
        if self.status is not PursuitStatus.OPEN:
            raise DicewellError(f"That Pursuit has been {self.status}.")

    def tick(self, ticks: int) -> Self:
        """Ticks past either end are lost. A full clock does not complete it: the story does."""
        self.check_open()
        return replace(self, filled=Clock(ClockKind.GOAL, self.size, self.filled).tick(ticks).filled)


class DieFace(NamedTuple):
    kind: str
    value: int


@dataclass(frozen=True)
class Payment:
    """One point of momentum that a character spent on a roll. `before` is the first roll that it could pay for."""

    character: int
    before: int
    helps: bool = False  # it was given as help, so it cannot pay for the character's own roll


@dataclass(frozen=True)
class Declaration(Generic[_Wish]):
    """Who is about to throw, and the choices that they made, in the game's own type."""

    character: int | None
    wish: _Wish


@dataclass(frozen=True)
class Pending(Generic[_Stakes, _Wish, _Effect]):
    """The next roll, before it is thrown. It also holds the effects that the GM gave with no roll to point at."""

    stakes: _Stakes
    declared: Declaration[_Wish] | None = None
    payments: tuple[Payment, ...] = ()
    gm_effects: tuple[_Effect, ...] = ()


class Stage(StrEnum):
    """Where a thrown roll stands. Only a settled roll has a band, and changes any number."""

    IN_DOUBT = "in doubt"  # until the die is thrown again, or the table says what it shows
    SHORT = "short"  # until the missing dice land, or its owner takes it as it lies
    REROLL_OWED = "reroll owed"  # until that die is thrown again
    VOID = "void"  # the game refuses these dice, until the roll is corrected
    SETTLED = "settled"


@dataclass(frozen=True)
class Roll(Generic[_Sheet, _Terms, _Effect]):
    """A throw and what it came to. The outcome is stored, so no later change of rules can alter it.

    Read its dice with `faces`, and change them with `showing`: they are stored as a list of values and one of kinds.
    """

    at: str
    session: int
    dice: tuple[int, ...]
    terms: _Terms  # how it is to be read: the game's own
    doubtful: tuple[int, ...] = ()  # places in `dice`, while the table has yet to settle them
    readings: tuple[tuple[int, ...], ...] = ()  # of the dice before each correction, oldest first
    by_hand: bool = False
    band: str | None = None
    words: str = ""
    counted: tuple[int, ...] = ()
    figures: dict[str, int] = field(default_factory=dict)
    owner: int | None = None
    sheet: _Sheet | None = None  # the owner, before the roll
    effects: Fields = field(default_factory=dict)  # the fields of that sheet which it changed, as it left them
    kinds: tuple[str, ...] = ()
    expected: int | None = None  # the count of dice that was declared; 0 once the table takes the roll as it lies
    missing: int = 0  # dice
    owed: int | None = None  # the place of a die that must be thrown again
    closed: bool = False  # to whatever the game offers after the throw
    payments: tuple[Payment, ...] = ()  # they are still pending too, until the roll is claimed
    gm_effects: tuple[_Effect, ...] = ()  # what the GM made of it, such as progress and consequences

    @property
    def faces(self) -> tuple[DieFace, ...]:
        return tuple(map(DieFace, self.kinds, self.dice))

    def showing(self, faces: Sequence[DieFace], doubtful: tuple[int, ...] = ()) -> Self:
        kinds, dice = tuple(face.kind for face in faces), tuple(face.value for face in faces)
        return replace(self, kinds=kinds, dice=dice, doubtful=doubtful)

    @property
    def stage(self) -> Stage:
        if self.band:
            return Stage.SETTLED
        if self.doubtful:
            return Stage.IN_DOUBT
        return Stage.SHORT if self.missing else Stage.VOID if self.owed is None else Stage.REROLL_OWED


AnyRoll = Roll[Any, Any, Any]


@dataclass(frozen=True)
class Trial:
    """A fairness test of one die. `counts` has how often each face came up, from the lowest."""

    die: str
    counts: tuple[int, ...]
    began: str = ""
    recent: tuple[int, ...] = ()  # the last few faces, which can still be struck out
    in_doubt: bool = False  # the last face
    ended: bool = False
    name: str = ""  # of the die

    def __post_init__(self) -> None:
        faces = FACES.get(self.die)
        if not faces or len(faces) != len(self.counts) or {*self.recent} - {*faces} or min(self.counts) < 0:
            raise ValueError("a fairness test has a count for each face of its die")

    @classmethod
    def begun(cls, die: str, at: str = "", name: str = "") -> Self:
        return cls(die, (0,) * len(FACES[die]), at, name=name)

    @property
    def label(self) -> str:
        return self.name or f"one {self.die}"

    def why_not_counted(self, kinds: Sequence[str]) -> str:
        """Why a throw of dice of these kinds does not count in the test, or "" if it does."""
        if len(kinds) > 1:
            return f"{len(kinds)} dice landed. Throw one {self.die} alone"
        seen = f"a {kinds[0]}" if kinds[0] in FACES else "another shape"
        return f"That looks like {seen}, not a {self.die}" * (kinds[0] != self.die)

    def told(self, face: int | None, *, instead: bool = False, in_doubt: bool = False) -> Self:
        """A copy with this face counted, perhaps `instead` of the last. With no face, the last is struck out."""
        if face is not None and face not in FACES[self.die]:
            raise DicewellError(f"A {self.die} has no {face}.")
        struck = self.recent[-1:] if instead or face is None else ()
        sides = zip(FACES[self.die], self.counts, strict=True)
        counts = tuple(count + (side == face) - (side in struck) for side, count in sides)
        recent = self.recent[: len(self.recent) - len(struck)] + (() if face is None else (face,))
        return replace(self, counts=counts, recent=recent[-_RECENT_FACES:], in_doubt=in_doubt)
