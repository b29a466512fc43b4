"""Each Pursuit becomes one record, and each entry gains its audience.

Until format 3, a Pursuit was on its character's sheet, and one that was everybody's had a copy on every sheet. A
character's own was secret until it advanced or ended. One that had been told in that way is not hidden now.
"""

import itertools
import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dicewell.campaign import Change, Entry, EntryKind, RecordKind
from dicewell.campaign.records import MAY_BE_HIDDEN, Fields
from dicewell.campaign.schema import schema_of
from dicewell.journal import rows
from rules.engine.audience import Audience, Role, narrowest

Sheets = Mapping[int, list[Fields]]
"""The list of Pursuits on each character's sheet."""

_GAME = "portentious"
_KINDS = {"gm": "main", "shared": "shared", "chosen": "personal"}


def _take_pursuits(game: str, kind: RecordKind, fields: Any) -> list[Fields] | None:
    """Take the list of Pursuits out of a sheet, or out of a roll's copy of one. Returns it, if there was one."""
    if game != _GAME or kind not in (RecordKind.CHARACTER, RecordKind.ROLL) or not isinstance(fields, dict):
        return None
    sheet = fields.get("sheet") if kind is RecordKind.ROLL else fields
    return sheet.pop("pursuits", None) if isinstance(sheet, dict) else None


def _take_from_records(db: sqlite3.Connection) -> Sheets:
    game = rows.game_of(db).NAME
    sheets: dict[int, list[Fields]] = {}
    if game != _GAME:
        return sheets
    db.execute("""UPDATE things SET fields = replace(fields, '"pursuits":[],', '') WHERE kind = ?""", [RecordKind.ROLL])
    for kind, id, text in db.execute("""SELECT * FROM things WHERE instr(fields, '"pursuits":')""").fetchall():
        fields = json.loads(text)
        listed = _take_pursuits(game, RecordKind(kind), fields)
        db.execute("UPDATE things SET fields = ? WHERE kind = ? AND id = ?", [rows.packed(fields), kind, id])
        if kind == RecordKind.CHARACTER:
            sheets[id] = listed or []
    return sheets


def _owner(character: int, listed: Fields) -> int | None:
    return None if listed.get("for_all") or listed.get("kind") == "shared" else character


class _Numbers:
    """A lasting id for each Pursuit. One with none, as on a sheet of format 1, takes the id that it got later, if any.

    The id of a Pursuit that was removed could be given to another character's, and an undo could then bring the first
    back. So an id stays with the last owner to have it, and any other's Pursuit gets a new one.
    """

    def __init__(self, db: sqlite3.Connection, sheets: Sheets) -> None:
        self._first_ids: dict[object, int] = {}
        self._new_ids: dict[object, int] = {}
        self._owners: dict[int, int | None] = {}
        logged = rows.entries(db, "WHERE instr(changes, ?) ORDER BY number", '"pursuits":[{')
        changes = (each for entry, _ in logged for each in entry.changes if each.kind is RecordKind.CHARACTER)
        lists = ((each.id, (each.after or {}).get("pursuits", [])) for each in changes)
        for character, listed in itertools.chain(lists, sorted(sheets.items(), reverse=True)):
            for each in (each for each in listed if each.get("id")):
                self._first_ids.setdefault(self._key(character, each), each["id"])
                self._owners[each["id"]] = _owner(character, each)
        self._unused = itertools.count(max(self._owners, default=0) + 1)

    def _key(self, character: int, listed: Fields) -> object:
        return _owner(character, listed), tuple(listed["goal"].casefold().split())

    def choices(self, character: int, listed: Fields) -> Iterator[int]:
        """Ids for a Pursuit, best first."""
        owner = _owner(character, listed)
        words = self._key(character, listed)
        id = listed.get("id") or self._first_ids.get(words)
        if id and self._owners.get(id) == owner:
            yield id
        for attempt in itertools.count():
            key = id or words, owner, attempt
            if key not in self._new_ids:
                self._new_ids[key] = next(self._unused)
            yield self._new_ids[key]


class Pursuits:
    """It takes the Pursuits out of the records. Give `rewritten` every entry, in order, and then call `store`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        game = rows.game_of(db)
        self._db = db
        self._game = game.NAME
        self._private = schema_of(game).private
        self._stored = _take_from_records(db)
        self._numbers = _Numbers(db, self._stored)
        self._sheets: dict[int, list[Fields]] = {}
        self._records: dict[RecordKind, dict[int, Fields]] = {kind: {} for kind in MAY_BE_HIDDEN}
        self._of_pursuits: dict[int, list[Change]] = {}  # by intention
        self._audiences: dict[int, Audience] = {}  # by intention, where it is not the table

    def store(self) -> None:
        for id, fields in self._pursuits_on(self._stored).items():
            self._db.execute("INSERT INTO things VALUES (?, ?, ?)", [RecordKind.PURSUIT, id, rows.packed(fields)])

    def _pursuits_on(self, sheets: Sheets, told: str = "") -> dict[int, Fields]:
        """The records for these sheets. One whose goal is quoted in the words that were `told` is not hidden."""
        found: dict[int, Fields] = {}
        for character, listed in sorted(sheets.items()):
            for each in listed:
                owner = _owner(character, each)
                choices = self._numbers.choices(character, each)
                id = next(n for n in choices if n not in found or not (owner or found[n]["character"]))
                status = next((ended for ended in ("abandoned", "completed") if each.get(ended)), "open")
                was = self._records[RecordKind.PURSUIT].get(id)
                was_told = was and (was["character"], was["text"], was["hidden"]) == (owner, each["goal"], False)
                is_told = was_told or each.get("filled") or status != "open" or f"“{each['goal']}”" in told
                record = {
                    "text": each["goal"],
                    "kind": _KINDS[each.get("kind", "chosen")],
                    "character": owner,
                    "stakes": each.get("stakes", ""),
                    "size": each.get("size", 6),
                    "filled": each.get("filled", 0),
                    "status": status,
                    "hidden": bool(owner and not is_told),
                }
                found.setdefault(id, record)
        return found

    def rewritten(self, entry: Entry) -> Entry:
        listed_before = dict(self._sheets)
        kept = self._without_pursuits(entry)
        told = _told_of_a_pursuit(kept)
        if entry.kind is EntryKind.UNDO and entry.intention in self._of_pursuits:
            added = [each.reversed() for each in reversed(self._of_pursuits[entry.intention])]
        elif entry.kind is EntryKind.REDO and entry.intention in self._of_pursuits:
            added = self._of_pursuits[entry.intention]
        elif told or self._sheets != listed_before:
            added = self._differences(self._pursuits_on(self._sheets, entry.words if told else ""))
            self._of_pursuits.setdefault(entry.intention, []).extend(added)
        else:
            added = []
        changes = (*kept, *added) or entry.changes[:1]
        audience = narrowest([self._apply(change) for change in changes])
        clocks = self._records[RecordKind.CLOCK].values()
        if any(each.get("hidden") and each.get("name") and each["name"] in entry.words for each in clocks):
            audience = Role.GM  # it may name a hidden clock and leave it as it was
        if not entry.can_be_undone:
            audience = self._audiences.get(entry.intention, audience)
        elif told:
            audience = Role.TABLE
        elif audience is not Role.TABLE:
            self._audiences[entry.intention] = narrowest([audience, self._audiences.get(entry.intention, audience)])
        return replace(entry, changes=changes, audience=audience)

    def _without_pursuits(self, entry: Entry) -> list[Change]:
        """The entry's changes that hold anything else. The lists that they held are noted."""
        for change in entry.changes:
            _take_pursuits(self._game, change.kind, change.before)
            listed = _take_pursuits(self._game, change.kind, change.after)
            if change.kind is RecordKind.CHARACTER and change.after is None:
                self._sheets.pop(change.id, None)
            elif change.kind is RecordKind.CHARACTER and listed is not None:
                self._sheets[change.id] = listed
        return [change for change in entry.changes if change.before or change.after or change.before != change.after]

    def _differences(self, now: dict[int, Fields]) -> list[Change]:
        """A Pursuit that was told, and then given secret words, is replaced, so that its past stays told."""
        was = self._records[RecordKind.PURSUIT]
        changes = []
        for id in sorted(was.keys() | now.keys()):
            before = was.get(id)
            after = now.get(id)
            if before and after and after["hidden"] and not before["hidden"]:
                changes += [Change(RecordKind.PURSUIT, id, before, None), Change(RecordKind.PURSUIT, id, None, after)]
            elif before != after:
                changes.append(Change.between(RecordKind.PURSUIT, id, before, after))
        return changes

    def _apply(self, change: Change) -> Audience:
        """Returns who may read of the change."""
        records = self._records.get(change.kind, {})
        was = records.pop(change.id, None)
        now = change.applied_to(was)
        if now is not None:
            records[change.id] = now
        return change.audience(now or was or {}, self._private)


def _told_of_a_pursuit(changes: list[Change]) -> bool:
    """Whether a Portent was invoked, or a Setback was faced as lost ground. A recap then told the entry's words."""
    for change in changes:
        if change.kind is RecordKind.CHARACTER and change.before and change.after:
            sides = change.before, change.after
            was, now = (sum(bool(each.get("used")) for each in side.get("portents", ())) for side in sides)
            if now > was or change.after == {"setback": 0}:
                return True
    return False
