"""The commands for Pursuits and Portents. A Pursuit is a record of the campaign, and a Portent is on its sheet."""

from dataclasses import replace

from dicewell.campaign import Campaign, RecordKind
from dicewell.campaign.audience import audience_of
from dicewell.campaign.commands import command
from dicewell.campaign.names import checked_line
from dicewell.campaign.records import Pursuit, PursuitKind, PursuitStatus
from dicewell.campaign.transaction import Message, Transaction, item_at
from dicewell.errors import DicewellError, NotYoursError
from rules.errors import within
from rules.portentious import Portent

MOST_PURSUITS, MOST_PORTENTS = 40, 60  # on one sheet

any_command = command(game="portentious")


def _on_the_sheet(campaign: Campaign, character: int | None) -> dict[int, Pursuit]:
    """A character's own Pursuits and everybody's, oldest first."""
    return {id: each for id, each in sorted(campaign.pursuits.items()) if each.character in (None, character)}


def _reach(tx: Transaction, id: int) -> Pursuit:
    """A Pursuit that the sender may change."""
    if not (found := tx.seen.pursuits.get(id)):
        raise DicewellError("There is no such Pursuit.")
    if found.character and tx.sender.character not in (None, found.character):
        raise NotYoursError("That Pursuit is another character's.")
    return found


def _put(tx: Transaction, id: int, pursuit: Pursuit) -> None:
    """Store a Pursuit that the command's words name, even if it is unchanged. Its audience is then the entry's."""
    tx.put(RecordKind.PURSUIT, id, pursuit)
    tx.audience = audience_of(vars(pursuit))


def whose(campaign: Campaign, pursuit: Pursuit) -> str:
    return campaign.characters[pursuit.character].name if pursuit.character else "The party"


def _same_words(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


@any_command
def pursuit(
    tx: Transaction,
    text: str,
    kind: PursuitKind = PursuitKind.PERSONAL,
    stakes: str = "",
    size: int = 6,
    character: int | None = None,
) -> str:
    """A new Pursuit. A shared one is everybody's, and so is a main one that the GM gives with no character."""
    common = kind is PursuitKind.SHARED or (kind is PursuitKind.MAIN and not (character or tx.sender.character))
    owner = None if common else tx.character(character)
    text = checked_line("A Pursuit", text)
    new = Pursuit(text, kind, owner, checked_line("What is at stake", stakes, 0), size, hidden=not common)
    listed = _on_the_sheet(tx.campaign, owner).values()
    if any(each.status is PursuitStatus.OPEN and _same_words(each.text, text) for each in listed):
        raise DicewellError(f"{whose(tx.campaign, new)} has that Pursuit already.")
    if len(listed) >= MOST_PURSUITS:
        raise DicewellError(f"A sheet has at most {MOST_PURSUITS} Pursuits. Remove one that has ended.")
    _put(tx, tx.campaign.unused_id(RecordKind.PURSUIT), new)
    return f"{whose(tx.campaign, new)} took up a {kind} Pursuit: “{text}”"


@any_command
def share(tx: Transaction, pursuit: int) -> str:
    """Tell the table of a character's own Pursuit. It stays theirs, and all that it does from then on is told."""
    was = _reach(tx, pursuit)
    if not was.hidden:
        raise DicewellError("The table knows of that Pursuit already.")
    _put(tx, pursuit, replace(was, hidden=False))
    tx.news.append(Message("PURSUIT", was.text))
    ending = "" if was.status is PursuitStatus.OPEN else f", already {was.status}"
    return f"{whose(tx.campaign, was)} revealed a Pursuit: {was}{ending}"


@any_command
def edit_pursuit(
    tx: Transaction,
    pursuit: int,
    text: str | None = None,
    stakes: str | None = None,
    size: int | None = None,
    reopen: bool = False,
) -> str:
    """Reword or resize a Pursuit, or take up again one that has ended."""
    was = _reach(tx, pursuit)
    now = replace(
        was,
        text=was.text if text is None else checked_line("A Pursuit", text),
        stakes=was.stakes if stakes is None else checked_line("What is at stake", stakes, 0),
        size=size or was.size,
        filled=min(was.filled, size or was.size),
        status=PursuitStatus.OPEN if reopen else was.status,
    )
    _put(tx, pursuit, now)
    return f"{whose(tx.campaign, now)} {'took up again' if reopen else 'now pursues'} {now}"


def tick(tx: Transaction, pursuit: int, ticks: int) -> Pursuit:
    now = _reach(tx, pursuit).tick(ticks)
    _put(tx, pursuit, now)
    return now


@any_command
def progress(tx: Transaction, pursuit: int, by: int = 1) -> str:
    """Tick a Pursuit's clock or, with a number below 0, lose ground on it."""
    now = tick(tx, pursuit, by)
    return f"{whose(tx.campaign, now)} {'lost ground on' if by < 0 else 'advanced'} {now}"


@any_command
def complete(tx: Transaction, pursuit: int) -> str:
    """A Pursuit is achieved, whether or not its clock is full."""
    was = _reach(tx, pursuit)
    was.check_open()
    _put(tx, pursuit, replace(was, status=PursuitStatus.COMPLETED))
    tx.news.append(Message("COMPLETED", was.text))
    return f"{whose(tx.campaign, was)} completed “{was.text}”"


@any_command
def abandon(tx: Transaction, place: int | None = None, character: int | None = None, pursuit: int | None = None) -> str:
    """Abandon a Pursuit: by its id, or by its `place` on a character's sheet, from 0."""
    if pursuit is None:
        if place is None:
            raise DicewellError("Which Pursuit?")
        pursuit = item_at(list(_on_the_sheet(tx.campaign, tx.character(character))), place)
    was = _reach(tx, pursuit)
    if was.status is PursuitStatus.COMPLETED:
        raise DicewellError("That Pursuit has been completed.")
    _put(tx, pursuit, replace(was, status=PursuitStatus.ABANDONED))
    return f"{whose(tx.campaign, was)} abandoned “{was.text}”"


@any_command
def remove_pursuit(tx: Transaction, pursuit: int) -> str:
    """Take a Pursuit off the sheets. Its Portents stay, and belong to none."""
    was = _reach(tx, pursuit)
    tx.put(RecordKind.PURSUIT, pursuit, None)
    tx.audience = audience_of(vars(was))
    for character, sheet in tx.campaign.characters.items():
        portents = tuple(replace(each, pursuit=None) if each.pursuit == pursuit else each for each in sheet.portents)
        tx.change(RecordKind.CHARACTER, character, portents=portents)
    return f"{whose(tx.campaign, was)} no longer lists “{was.text}”"


def _open_to(tx: Transaction, character: int, pursuit: int) -> Pursuit:
    found = _reach(tx, pursuit)
    if found.character not in (None, character):
        raise DicewellError(f"That Pursuit is not {tx.sheet(character).name}'s.")
    found.check_open()
    return found


@any_command
def portent(tx: Transaction, text: str, pursuit: int, character: int | None = None) -> str:
    """List a misfortune that would advance a Pursuit. The GM names a character if the Pursuit is everybody's."""
    id = tx.character(character or _reach(tx, pursuit).character)
    goal = _open_to(tx, id, pursuit).text
    new = Portent(checked_line("A Portent", text), pursuit=pursuit)
    if new in (portents := tx.sheet(id).portents):
        raise DicewellError("That Portent is listed already.")
    if len(portents) >= MOST_PORTENTS:
        raise DicewellError(f"A sheet has at most {MOST_PORTENTS} Portents. Remove one that has been invoked.")
    tx.change(RecordKind.CHARACTER, id, portents=(*portents, new))
    return f"{tx.sheet(id).name} listed a Portent for “{goal}”: {new.misfortune}"


@any_command
def invoke(
    tx: Transaction, place: int, character: int | None = None, pursuit: int | None = None, ticks: int | None = None
) -> str:
    """Invoke a Portent, which ticks its Pursuit or the one that is named. Only the GM gives other `ticks`."""
    if ticks is not None and tx.sender.character:
        raise NotYoursError("Only the GM says how far a Portent goes.")
    id = tx.character(character)
    sheet = tx.sheet(id)
    invoked = item_at(sheet.portents, place)
    if invoked.used:
        raise DicewellError("That Portent has already been invoked.")
    still_open = [n for n, each in _on_the_sheet(tx.campaign, id).items() if each.status is PursuitStatus.OPEN]
    pursuit = pursuit or invoked.pursuit or (still_open[0] if len(still_open) == 1 else None)
    words = f"{sheet.name} invoked a Portent: {invoked.misfortune}"
    if pursuit:
        _open_to(tx, id, pursuit)
        ticks = tx.campaign.house.portent_ticks if ticks is None else within("The count of ticks", ticks, 0, 8)
        words += f", for {tick(tx, pursuit, ticks)}"
    used = replace(invoked, used=True, pursuit=pursuit)
    tx.change(RecordKind.CHARACTER, id, portents=(*sheet.portents[:place], used, *sheet.portents[place + 1 :]))
    tx.news.append(Message("PORTENT", invoked.misfortune))
    return words
