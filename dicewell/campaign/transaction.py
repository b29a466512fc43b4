"""Running one command. It works on a `Transaction`, and all that it changes becomes one entry, or none if it raises."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from dicewell.campaign.audience import Audience, Role
from dicewell.campaign.campaign import Campaign
from dicewell.campaign.entries import EntryKind
from dicewell.campaign.records import AnyRoll, DieFace, RecordKind
from dicewell.campaign.secrecy import seen_by, sight_of
from dicewell.errors import DicewellError, NotYoursError
from rules import ClockKind

_Item = TypeVar("_Item")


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


@dataclass(frozen=True)
class Sender:
    """Who sent a command, and what they could see. A player has a `character`; the GM and the buttons have none."""

    at: str = ""  # the time of day
    character: int | None = None
    key: str | None = None  # a repeat with the same key is applied once
    shown_roll: int | None = None
    shared_clocks: tuple[SharedClock, ...] = ()


@dataclass(frozen=True)
class Message:
    headline: str
    words: str = ""
    seconds: float = 3.0


@dataclass(frozen=True)
class ClockNews:
    clock: int | str


@dataclass(frozen=True)
class MomentumNews:
    character: int


@dataclass(frozen=True)
class RollNews:
    """A roll was thrown or changed. If its dice were corrected, `read_as` has them as they were."""

    roll: int
    read_as: tuple[DieFace, ...] | None = None


class Cue(Enum):
    NEXT_ROLL = auto()  # the table is preparing another roll
    NEW_SCENE = auto()
    PAUSE = auto()
    RESUME = auto()
    CAMERA_BUSY = auto()  # with dice that are no rolls
    CAMERA_FREE = auto()


News = Message | ClockNews | MomentumNews | RollNews | Cue
"""What a command has to tell the table, beyond its entry."""


class Transaction:
    """One command's edits. `campaign` has them all, and `before` none. `roll` is the entry's roll."""

    def __init__(self, campaign: Campaign, sender: Sender) -> None:
        self.before, self.campaign, self.sender = campaign, campaign, sender
        self.edits: dict[tuple[RecordKind, int], object] = {}
        self.news: list[News] = []
        self.roll: int | None = None
        self.by = sender.character  # whose own undo can take it back
        self.joining: int | None = None
        self.named_clocks: set[int] = set()
        self.audience: Audience | None = None  # of the entry's words, if it is not that of the records that it changes

    @property
    def seen(self) -> Campaign:
        """The campaign as the sender may see it. Look here for what they name, so that no refusal tells a secret."""
        return seen_by(self.campaign, self.sender.character or Role.GM)

    def put(self, kind: RecordKind, id: int, record: object) -> None:
        """Store a record, or remove it if `record` is None."""
        if record != self.campaign.records[kind].get(id):
            self.edits[kind, id] = record
            self.campaign = self.campaign.edited({(kind, id): record})

    def change(self, kind: RecordKind, id: int = 1, /, **fields: Any) -> None:
        self.put(kind, id, replace(self.campaign.records[kind][id], **fields))

    def character(self, asked: int | None) -> int:
        """The character that a command is about: a player's own, or the one that the GM names."""
        if (own := self.sender.character) and asked not in (None, own):
            raise NotYoursError("A player changes only their own character.")
        if (character := own or asked) is None or character not in self.campaign.characters:
            raise DicewellError("Which character?" if asked is None else "There is no such character.")
        return character

    def sheet(self, asked: int | None) -> Any:
        return self.campaign.characters[self.character(asked)]

    def put_sheet(self, asked: int | None, sheet: Any) -> str:
        """Store a character's sheet. Returns words that name each field that changed."""
        game, was = self.campaign.game, self.sheet(asked)
        self.put(RecordKind.CHARACTER, self.character(asked), sheet)
        news = game.changes_in_words(*(game.written(RecordKind.CHARACTER, each) for each in (was, sheet)))
        return f"{sheet.name}: {news or 'as before'}"

    def put_party(self, sheets: Iterable[Any]) -> None:
        """A new sheet for every character, in the order of `Campaign.characters`."""
        for id, sheet in zip(self.campaign.characters, list(sheets), strict=True):
            self.put(RecordKind.CHARACTER, id, sheet)

    def reach(self, id: int) -> AnyRoll:
        """The roll, if the sender may change it. A player may change their newest, or a recent unclaimed one."""
        campaign, own = self.campaign, self.sender.character
        if not (roll := campaign.rolls.get(id)):
            raise DicewellError(f"There is no roll {id} within reach. `dicewell campaign amend` reaches the oldest.")
        if own and roll.sheet and roll.owner != own:
            raise NotYoursError(f"{roll.sheet.name} has that roll.")
        if own and id not in ([campaign.roll_of(own)] if roll.owner else campaign.recent_rolls):
            raise NotYoursError("There has been another throw since. The GM can change any roll.")
        return roll


def item_at(items: Sequence[_Item], place: int) -> _Item:
    if not 0 <= place < len(items):
        raise DicewellError("That is no longer there.")
    return items[place]


Action = Callable[[Transaction], str]
"""A command with its arguments given. It returns the words of its entry."""


class Applied(NamedTuple):
    campaign: Campaign
    news: list[News]


def run(
    campaign: Campaign, action: Action, sender: Sender, *, joining: int | None = None, instead_of: int | None = None
) -> Applied:
    """Run an action, and return the new campaign and the news. `joining` is as in `Campaign.record`.

    With `instead_of`, the action takes the place of every entry from that number on. That is how a second tap makes
    one change of 2 out of a change of 1.
    """
    base, reversal = campaign, {}
    if instead_of:
        kept = tuple(entry for entry in campaign.done if entry.number < instead_of)
        reversal = dict(campaign.reversal(campaign.done[len(kept) :]))
        base = replace(campaign.edited(reversal), done=kept)
    words = action(tx := Transaction(base, sender))
    if tx.campaign.last is not base.last:  # an undo or a redo makes its own entry
        return Applied(tx.campaign, _for_the_table(tx.news, campaign, tx.campaign))
    edits, roll = reversal | tx.edits, tx.campaign.rolls.get(tx.roll or 0)
    stray = roll and tx.roll not in campaign.rolls and roll.owner is None and len(edits) == 1
    after = campaign.record(
        words or "As before",
        edits,
        sender.at,
        kind=EntryKind.THROW if stray else EntryKind.CHANGE,
        roll=tx.roll,
        joining=joining or tx.joining,
        author=(tx.by, sender.key),
        audience=tx.audience or _audience_of_named(tx),
    )
    return Applied(after, _for_the_table(tx.news, campaign, after))


def _audience_of_named(tx: Transaction) -> Audience | None:
    """A command may name a hidden clock and leave it as it was."""
    named = (clock for id, clock in tx.campaign.clocks.items() if id in tx.named_clocks)
    return Role.GM if any(clock.hidden for clock in named) else None


def _for_the_table(news: list[News], before: Campaign, after: Campaign) -> list[News]:
    """The news that anybody may have. Of a secret entry, the table hears only that something was undone or redone."""
    sight = sight_of(after, Role.TABLE)
    entry = None if after.last is before.last else after.last
    told: list[News] = []
    for each in news:
        if isinstance(each, ClockNews) and isinstance(each.clock, int):
            if each.clock in after.clocks and sight.sees(RecordKind.CLOCK, each.clock):
                told.append(each)
        elif not (isinstance(each, Message) and entry) or sight.reads(entry):
            told.append(each)
        elif not entry.can_be_undone:
            told.append(replace(each, words=""))
    return told
