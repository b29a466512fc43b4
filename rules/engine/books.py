"""The books of a table as a value, and the draft in which one command changes them."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

from rules.clocks import ClockKind
from rules.engine.commands import character_meant
from rules.engine.game import AnyGame
from rules.engine.news import News
from rules.engine.pursuits import Pursuit
from rules.engine.records import THE_GM, AnyRoll, Declaration, Kit, Layout, Pending, RecordKind, TableClock
from rules.engine.wording import changes_in_words
from rules.errors import NotYoursError, RuleError

REACH = 4  # rolls

Edits = Mapping[tuple[RecordKind, int], object]
"""The new value of each record that changes; None removes it."""


@dataclass(frozen=True, eq=False)
class Books:
    """A game, and every record of it by kind and id."""

    game: AnyGame
    records: Mapping[RecordKind, Mapping[int, Any]] = field(default_factory=lambda: {kind: {} for kind in RecordKind})
    identity: str = ""  # of a stored campaign: a rename keeps it, and a copy does not share it

    @property
    def house(self) -> Any:
        return self.records[RecordKind.HOUSE][1]

    @property
    def scene(self) -> Any:
        return self.records[RecordKind.SCENE][1]

    @property
    def layout(self) -> Layout:
        layout: Layout = self.records[RecordKind.LAYOUT][1]
        return layout

    @property
    def pending(self) -> Pending[Any]:
        pending: Pending[Any] = self.records[RecordKind.PENDING][1]
        return pending

    @property
    def characters(self) -> Mapping[int, Any]:
        return self.records[RecordKind.CHARACTER]

    @property
    def declarations(self) -> Mapping[int, Declaration[Any]]:
        """By character, oldest first."""
        return dict(sorted(self.records[RecordKind.DECLARATION].items(), key=lambda item: item[1].number))

    @property
    def clocks(self) -> Mapping[int, TableClock]:
        return self.records[RecordKind.CLOCK]

    @property
    def rolls(self) -> Mapping[int, AnyRoll]:
        """The rolls held in memory: the recent ones, and any that an undo could touch."""
        return self.records[RecordKind.ROLL]

    @property
    def pursuits(self) -> Mapping[int, Pursuit]:
        return self.records[RecordKind.PURSUIT]

    @property
    def kits(self) -> Mapping[int, Kit]:
        return self.records[RecordKind.KIT]

    def name_of_kit(self, id: int) -> str:
        return f"{self.name_of(self.kits[id].owner)}'s {self.kits[id].colour} dice"

    @property
    def kits_in_play(self) -> Mapping[int, Kit]:
        """A character who has no seat keeps their kits, but their player may now throw those dice for another."""
        return {id: kit for id, kit in self.kits.items() if kit.owner in (THE_GM, *self.layout.seats)}

    def look_alikes(self, kit: int) -> list[int]:
        """The kits in play that this one cannot be told from."""
        return [id for id, other in self.kits_in_play.items() if kit in other.alike or id in self.kits[kit].alike]

    @property
    def session(self) -> int:
        return self.latest(RecordKind.SESSION) or 1

    @property
    def sequence(self) -> int:
        """The number of the last entry in the log."""
        raise NotImplementedError

    @property
    def next_roll(self) -> int:
        """The id for a new roll."""
        return self.unused_id(RecordKind.ROLL)

    def unused_id(self, kind: RecordKind) -> int:
        """An id for a new record."""
        return self.latest(kind) + 1

    def latest(self, kind: RecordKind) -> int:
        """The highest number that a record of this kind has, or 0."""
        return max(self.records[kind], default=0)

    def name_of(self, character: int | None) -> str:
        """With no character, it is the GM."""
        sheet = self.characters.get(character or 0)
        return str(sheet.name) if sheet else "The GM"

    def name_mid_sentence(self, character: int | None) -> str:
        return self.name_of(character) if character in self.characters else "the GM"

    def session_rolls(self) -> Iterator[int]:
        """The ids of this session's rolls, newest first."""
        session = self.session
        rolls = self.rolls
        return (id for id in sorted(rolls, reverse=True) if rolls[id].session == session)

    @cached_property
    def recent_rolls(self) -> list[int]:
        """The newest few of this session's rolls, which buttons and players can still reach."""
        return list(islice(self.session_rolls(), REACH))

    def last_settled(self, before: float = math.inf) -> int | None:
        """The claimed roll of this scene that was the last to be settled, or the last `before` an entry."""
        recent = ((self.rolls[id].effective, id) for id in self.recent_rolls if id >= self.pending.since)
        settled = [(entry, id) for entry, id in recent if entry is not None and entry + 1 < before]
        return max(settled)[1] if settled else None

    def roll_of(self, character: int | None) -> int | None:
        """The newest roll that a character has made in this session, other than a side roll."""
        if not character:
            return None
        own = (id for id in self.session_rolls() if self.rolls[id].owner == character)
        return next((id for id in own if not self.rolls[id].terms.side), None)

    def edited(self, edits: Edits) -> Self:
        """A copy with these edits applied."""
        records = {**self.records}
        for (kind, id), record in edits.items():
            these = {**records[kind], id: record}
            if record is None:
                del these[id]
            records[kind] = these
        return replace(self, records=records)


@dataclass(frozen=True)
class SharedClock:
    """A hall's clock. `ticks` is from every table; `counted` has those of each campaign at this one, by identity."""

    id: str
    label: str
    kind: ClockKind
    size: int
    ticks: int
    counted: Mapping[str, int]
    stale: bool = False  # the hall is not hearing this table
    day: int = 0  # of the hall's, on each of which it starts empty


@dataclass(frozen=True)
class Sender:
    """Who sent a command, and what they could see. A player has a `character`; the GM and the buttons have none."""

    at: str = ""  # the time of day
    character: int | None = None
    key: str | None = None  # a repeat with the same key is applied once
    shown_roll: int | None = None
    shared_clocks: tuple[SharedClock, ...] = ()
    warm_roll: int | None = None  # it was thrown moments ago, and its dice have not been picked up
    just_changed: frozenset[int] = frozenset()  # the sheets that were changed by hand a moment ago
    goes_on: bool = False  # from the last command, as the taps on one card do


class Draft:
    """One command's edits. `books` has them all. `roll` is the roll that the command is about."""

    def __init__(self, books: Books, sender: Sender) -> None:
        self.books = books
        self.sender = sender
        self.game = books.game
        self.edits: dict[tuple[RecordKind, int], object] = {}
        self.news: list[News] = []
        self.remarks: list[str] = []  # for the end of the log's words
        self.roll: int | None = None
        self.by = sender.character  # whose own undo can take it back
        self.landed: int | None = None  # the id that dice which have just come were given
        self.carries_on = False  # it finishes the throw of the last entry, and is undone with it
        self.answered: int | None = None  # the roll whose question it answers
        self.named_clocks: set[int] = set()  # that its words name
        self.named_pursuits: list[Pursuit] = []

    def put(self, kind: RecordKind, id: int, record: object) -> None:
        """Store a record, or remove it if `record` is None."""
        if record != self.books.records[kind].get(id):
            self.edits[kind, id] = record
            self.books = self.books.edited({(kind, id): record})

    def change(self, kind: RecordKind, id: int = 1, /, **fields: Any) -> None:
        self.put(kind, id, replace(self.books.records[kind][id], **fields))

    def character(self, asked: int | None) -> int:
        return character_meant(asked, self.sender.character, self.books.characters)

    def character_if_any(self, asked: int | None) -> int | None:
        """A player's own character, or the one that the GM names. None if the GM names none."""
        return self.character(asked) if self.sender.character or asked else None

    def sheet(self, asked: int | None) -> Any:
        return self.books.characters[self.character(asked)]

    def sheet_in_words(self, character: int, was: Any) -> str:
        now = self.books.characters[character]
        return f"{now.name}: {changes_in_words(was, now) or 'as before'}"

    def reach(self, id: int) -> AnyRoll:
        """The roll, if the sender may change it. A player may change their newest, or any recent one of nobody's."""
        books = self.books
        own = self.sender.character
        roll = books.rolls.get(id)
        if not roll and own:
            raise RuleError("That roll is no longer there.")
        if not roll:
            raise RuleError(f"Roll {id} is gone, or is so old that only `dicewell campaign amend` can change it.")
        if own and roll.sheet and roll.owner != own:
            raise NotYoursError(f"{roll.sheet.name} has that roll.")
        is_open = roll.owner and not roll.band and not roll.closed
        reachable = [books.roll_of(own)] if roll.owner and not roll.terms.side else books.recent_rolls
        if own and not is_open and id not in reachable:
            raise NotYoursError("There has been another throw since. The GM can change any roll.")
        return roll
