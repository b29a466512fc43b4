"""A campaign as a value, and the entries that change it. Nothing here does any I/O."""

from dicewell.campaign.campaign import Campaign
from dicewell.campaign.entries import Change, Entry, EntryKind
from dicewell.campaign.things import Kind, Layout, Roll, Session, TableClock

__all__ = ["Campaign", "Change", "Entry", "EntryKind", "Kind", "Layout", "Roll", "Session", "TableClock"]
