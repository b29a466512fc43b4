"""What a campaign needs of a game. docs/adding-a-game.md walks through it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple, Self

from dicewell.campaign.campaign import Campaign
from dicewell.campaign.records import AnyRoll, Declaration, DieFace, Fields, RecordKind
from dicewell.campaign.schema import Schema
from dicewell.campaign.transaction import Transaction
from dicewell.errors import DicewellError
from dicewell.system import plugins
from rules import RuleError
from rules.errors import MOST, clamped

Odds = Mapping[Any, Fraction]


@dataclass(frozen=True)
class Ruling:
    """What a roll's dice mean."""

    band: str
    words: str  # one line, for a terminal, a log or a page
    counted: tuple[int, ...]  # places among the dice
    figures: Mapping[str, int] = field(default_factory=dict)  # the game's own, for JSON
    sheet: Any = None  # its owner's, afterwards
    why: tuple[str, ...] = ()  # a sentence for each step


class UnfinishedError(RuleError):
    """`rule` raises this for a roll that is `missing` some dice, or for the place of a die whose reroll is `owed`."""

    def __init__(self, words: str, *, missing: int = 0, owed: int | None = None) -> None:
        super().__init__(words)
        self.missing, self.owed = missing, owed

    @classmethod
    def for_want_of(cls, kinds: Sequence[str]) -> Self:
        words = " and ".join(f"{count} more {kind}" for kind, count in Counter(kinds).items())
        return cls(f"Throw {words}", missing=len(kinds))


class Plan(NamedTuple):
    """A declared roll, as it would be thrown now. Each row of `odds` has a name."""

    terms: Any
    dice: int
    words: str
    why: tuple[str, ...]
    odds: Mapping[str, Odds]


class Names(NamedTuple):
    """What each character is called, and each clock that may be told of."""

    characters: Mapping[int, str]
    clocks: Mapping[int, str]


class Event(NamedTuple):
    words: str
    is_turning_point: bool = False


class Game(Schema):
    """A game must give `NAME`, `DIE`, `Band` and `rule`. Everything else has a default."""

    END_SCENE = "New scene"  # what that command is called
    GM_TERMS: tuple[str, ...] = ()  # the fields of `Terms` that a player cannot set with `read-as`
    TRACKS: tuple[str, ...] = ()  # the fields of a sheet whose change over a scene a recap tells

    def rule(self, campaign: Campaign, roll: AnyRoll) -> Ruling:
        """Read the roll's faces and terms, and its `sheet` once it is claimed. Raise RuleError if it is no roll."""
        raise NotImplementedError

    def luck(self, roll: AnyRoll, house: Any) -> tuple[str, Odds]:
        """For statistics: the band of the dice as they first fell, and the chance that each band had."""
        raise RuleError("This game gives no odds.")

    @property
    def luck_bands(self) -> list[str]:
        """The bands that `luck` speaks of, worst first."""
        return list(self.Band)

    def tone(self, band: str | None) -> str | None:
        """How pages colour a band, and what it sounds like: "bad", "mixed" or "good". None is neutral."""
        bands = list(self.Band)
        if band not in bands:
            return None
        return "bad" if band == bands[0] else "mixed" if band == bands[1] != bands[-1] else "good"

    def spoken(self, roll: AnyRoll) -> str:
        """A settled roll's outcome, for a voice."""
        return roll.words.lower()

    def significance(self, faces: Sequence[DieFace], house: Any) -> object:
        """A value that is equal for dice with the same meaning. A doubt that cannot change it is not queried."""
        return sorted(faces)

    def plan(self, campaign: Campaign, declared: Declaration[Any]) -> Plan:
        """Work out a declared roll. Raise RuleError if it cannot be made."""
        raise RuleError("This game has no declared rolls.")

    def adjusted(self, tx: Transaction, id: int, was: AnyRoll | None, roll: AnyRoll) -> AnyRoll:
        """Bring a roll's terms into line before it is ruled on. `was` is None for a new throw."""
        return roll

    def follow(self, tx: Transaction, id: int, was: AnyRoll | None) -> None:
        """Bring the GM's effects into line after a roll has changed."""

    def before_a_roll(self, sheet: Any) -> Any:
        """The sheet with only what a roll needs of it, since each roll keeps a copy."""
        return sheet

    def overwritten(self, sheet: Any, fields: Fields) -> Any:
        """The sheet with some fields from outside, and whatever must change with them."""
        return self.changed(RecordKind.CHARACTER, sheet, fields)

    def momentum_range(self, sheet: Any, house: Any) -> range:
        """What the sheet's `COUNTER` may be."""
        return range(MOST + 1)

    def change_momentum(self, tx: Transaction, character: int, by: int) -> str:
        allowed = self.momentum_range(sheet := tx.sheet(character), tx.campaign.house)
        now = clamped(self.counter(sheet) + by, allowed[0], allowed[-1])
        return tx.put_sheet(character, replace(sheet, **{self.COUNTER: now}))

    def standing(self, sheet: Any, house: Any) -> str:
        """A sheet in one line, for pages and recaps."""
        return f"{self.COUNTER} {self.counter(sheet)}"

    def waiting(self, campaign: Campaign) -> list[str]:
        """A few words for each thing of the game's own that stands until it is used or taken back."""
        return []

    def costs(self, roll: AnyRoll) -> list[str]:
        """What the GM said beforehand that this outcome would cost. Every screen shows it with the roll."""
        return []

    def recap(self, roll: AnyRoll) -> list[str]:
        """A line for each of a roll's `gm_effects` as it stands, which anyone may see. None names a clock."""
        return []

    def approach(self, roll: AnyRoll, house: Any) -> str:
        """What a roll was for, in words that follow its dice: "for Brawn"."""
        return ""

    def told(self, roll: AnyRoll, names: Names) -> list[str]:
        """For the log and the recap: what came of a roll, by name. Say nothing of a clock that has no name here."""
        return self.recap(roll)

    def turning_points(self, roll: AnyRoll, names: Names, house: Any) -> list[str]:
        """A sentence for anything about a roll that the players will remember."""
        return []

    def event(self, name: str, before: Fields, changed: Fields, words: str) -> Event | None:
        """What a recap says of a change to a sheet that no roll made, if anything. `words` are the log's."""
        return None

    def threads(self, campaign: Campaign) -> list[str]:
        """Lines for the end of a recap: what is still unresolved, other than clocks and sheets."""
        return []

    def end_scene(self, tx: Transaction) -> None:
        """Do whatever the end of a scene does."""

    def open_session(self, tx: Transaction) -> None:
        """Do whatever a new session does."""


class _Games(Mapping[str, Game]):
    """Each game is imported when it is first wanted."""

    def __getitem__(self, name: str) -> Game:
        if not isinstance(game := plugins.member(name, "game", "GAME"), Game) or name != game.NAME:
            raise DicewellError(f"the game {name} has no module `game` whose GAME has that NAME; mend or uninstall it")
        return game

    def __contains__(self, name: object) -> bool:
        return name in plugins.packages()

    def __iter__(self) -> Iterator[str]:
        return iter(plugins.packages())

    def __len__(self) -> int:
        return len(plugins.packages())


GAMES: Mapping[str, Game] = _Games()


def game_of(campaign: Campaign) -> Game:
    assert isinstance(campaign.game, Game)
    return campaign.game
