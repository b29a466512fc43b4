"""The one way in. Buttons, the tray and phones all have their commands run here."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from dicewell.campaign import Campaign, Entry, EntryKind, RecordKind, transaction
from dicewell.campaign.transaction import Action
from dicewell.stats.fairness import verdict
from dicewell.table import kits
from dicewell.table.inputs import Request
from dicewell.table.outcomes import stays_up
from dicewell.table.panel import Panel, Pause, Span
from dicewell.table.tray import TrayState
from display import Notice
from rules import ClockKind
from rules.engine import claims, declaring, questions, tallies
from rules.engine.asking import Topic
from rules.engine.books import Sender, SharedClock
from rules.engine.evidence import WARM_SECONDS, Evidence
from rules.engine.fields import capitalised
from rules.engine.news import Cue, Message, News, RollNews, SheetNews
from rules.engine.questions import Asked
from rules.errors import DicewellError

_VERDICT_SECONDS = 10.0


def _claimed(entry: Entry) -> list[int]:
    """The rolls to which the entry gave an owner. A change has only the fields that differ, or all of a new roll's."""
    changes = (each for each in entry.changes if each.kind is RecordKind.ROLL)
    return [each.id for each in changes if each.after and each.after.get("owner")]


class Dispatcher:
    """Owns the campaign, runs each command, and passes its news to the panel and the tray."""

    def __init__(self, campaign: Campaign, panel: Panel, tray: TrayState) -> None:
        self.campaign = campaign
        self.panel = panel
        self.tray = tray
        self.shared_clocks: tuple[SharedClock, ...] = ()
        self._at = ""
        self._evidence: tuple[object, Evidence] = None, Evidence()
        self._entries: list[Entry] = []
        self._requests: list[Request] = []

    def advance(self, at: str, shared_clocks: tuple[SharedClock, ...]) -> None:
        self._at = at
        self.shared_clocks = shared_clocks

    def request(self, *requests: Request) -> None:
        self._requests += requests

    def outcome(self) -> tuple[list[Entry], list[Request]]:
        """All that has come of the commands since the last call."""
        found = (self._entries, self._requests)
        self._entries = []
        self._requests = []
        return found

    def run(
        self,
        action: Action,
        *,
        character: int | None = None,
        key: str | None = None,
        joining: int | None = None,
        instead_of: int | None = None,
    ) -> Entry | None:
        """Returns the entry, or None if nothing changed. A command that is refused raises, and changes nothing."""
        was = self.campaign
        sender = Sender(
            self._at,
            character,
            key,
            self.panel.state.roll,
            self.shared_clocks,
            self._warm_roll,
            self.panel.just_changed,
            goes_on=joining is not None,
        )
        self.campaign, news = transaction.run(was, action, sender, joining=joining, instead_of=instead_of)
        entry = self.campaign.last if self.campaign.last is not was.last else None
        if entry:
            self._entries.append(entry)
            self._follow_history(entry, was)
        if was.trial != self.campaign.trial:
            self._follow_trial(was)
        if was.pending.showing != self.campaign.pending.showing:
            self.panel.not_counted = ""
        for each in news:
            self._tell(each, was)
        if self.panel.state.roll not in (None, *self.campaign.recent_rolls):
            flash = self.panel.flash
            self.panel.show_roll(next(iter(self.campaign.recent_rolls), None))
            if flash:
                self.panel.show(flash.shown, flash.until - flash.since, oled_only=flash.oled_only)
        if self.panel.state.selected not in self.campaign.characters:
            self.panel.select(None)
        self._follow_questions(was)
        if entry and entry.kind is EntryKind.CHANGE:
            self._follow_a_claim(entry, was)
            for id in _claimed(entry):
                self.ask_if_it_was_next(id, joining=entry.intention, by=entry.by)
        return entry

    def ask_if_it_was_next(self, id: int, joining: int | None = None, by: int | None = None) -> None:
        """The roll may have taken help or stakes that were meant for another throw."""
        if question := claims.who_was_next(self.campaign, id, self.evidence):
            self.run(partial(questions.pose, id=id, question=question), character=by, joining=joining)

    def _follow_a_claim(self, entry: Entry, was: Campaign) -> None:
        """Dice that somebody had to claim may be theirs in another light. This is undone with the claim."""
        roll = self.campaign.rolls.get(entry.roll or 0)
        before = was.rolls.get(entry.roll or 0)
        if not (self.campaign.kits and roll and roll.owner and before and not before.owner):
            return
        dice = [laid.die for laid, seen in zip(self.tray.of(roll), roll.seen, strict=True) if laid and not seen.kit]
        refresh = partial(kits.refresh, owner=roll.owner, dice=dice)
        self.run(refresh, character=entry.by, joining=entry.intention)

    def _follow_questions(self, was: Campaign) -> None:
        asked = questions.first(self.campaign)
        if asked != questions.first(was):
            self.panel.turn_to(0)
        if not asked or asked.question.about is Topic.SPENT:  # the throw that raises that one comes first
            return
        is_new = all(each.id != asked.id for each in questions.waiting(was))
        if is_new or was.rolls[asked.roll].dice != self.campaign.rolls[asked.roll].dice:
            self.panel.ask()

    @property
    def evidence(self) -> Evidence:
        """One tap asks for it several times, so it is kept until any of its sources changes."""
        touched = self.panel.state.roll, self.panel.roll_age
        sources = self.campaign, self.tray.state, self.panel.now, touched
        if sources != self._evidence[0]:
            self._evidence = sources, self.tray.evidence(self.campaign, self.panel.now, touched)
        return self._evidence[1]

    @property
    def question_on_the_screen(self) -> Asked | None:
        is_covered = self.campaign.trial or not self.panel.gives_way_to_a_question()
        return None if is_covered else questions.first(self.campaign)

    def bring_back(self, id: int) -> bool:
        """A press acts only on what the screen shows. Returns whether it had to put the roll back there instead."""
        campaign = self.campaign
        is_beneath = self.panel.state.roll not in (None, id)
        if is_beneath or (self.panel.state.roll and (self.panel.roll_is_warm or stays_up(campaign, id))):
            return False
        self.panel.show_roll(id)
        if self.panel.paused:
            self.panel.say(Message("PAUSED", "Resume to see that roll", 2))
        return True

    def tally(
        self, target: ClockKind | str, by: int, character: int | None, clock: int | str | None, *, goes_on: bool
    ) -> Action | None:
        """The command for a tick or some harm, if it is for a roll. It `goes_on` from earlier taps.

        That is the first that calls for it: the roll on the screen, the chosen seat's, or the last to be settled.
        """
        campaign = self.campaign
        shown = self.panel.state.roll
        own = campaign.roll_of(character or self.panel.state.selected)
        last = None if character else campaign.last_settled()
        rolls = [each for each in (shown, own, last) if each and each in campaign.recent_rolls]
        suited = [(each, kind) for each in rolls if (kind := tallies.kind_for(campaign, each, target))]
        for id, kind in suited:
            is_late = id != shown or not self.panel.roll_is_warm
            held = tallies.counted(campaign, id, kind, character, clock)
            if held and (goes_on or not is_late):
                is_for_it = by > 0 or bool(held.ruling.amount)
            else:
                is_for_it = by > 0 and (not is_late or tallies.may_be_late(campaign, id, kind))
            if is_for_it:
                return lambda tx: tallies.count(tx, id, kind, by, character, clock, is_late=is_late)
        return None

    @property
    def _warm_roll(self) -> int | None:
        laid = self.tray.of(self.campaign.rolls.get(self.panel.state.roll or 0))
        is_picked_up = any(each and each.lifted_at is not None for each in laid)
        is_old = any(each and self.panel.now - each.landed_at >= WARM_SECONDS for each in laid)
        return self.panel.state.roll if self.panel.roll_is_warm and not (is_picked_up or is_old) else None

    def continues(self, made: Span | None) -> Span | None:
        """The run of taps, if nothing else has happened since."""
        return made if made and made.last == self.campaign.sequence and self.campaign.done else None

    def run_on(self, action: Action, made: Span | None, *, instead: bool) -> Span | None:
        """Run one of a run of taps, which are undone together. It may stand `instead` of the earlier ones."""
        made = self.continues(made)
        joining = made and self.campaign.done[-1].intention
        entry = self.run(action, joining=joining, instead_of=made.first if made and instead else None)
        return Span(made.first if made else entry.number, entry.number) if entry else made

    @contextmanager
    def refusals_shown(self, headline: str = "NO") -> Iterator[None]:
        try:
            yield
        except DicewellError as refusal:
            self.panel.say(Message(headline, capitalised(str(refusal))))

    def _follow_history(self, entry: Entry, was: Campaign) -> None:
        if entry.kind in (EntryKind.UNDO, EntryKind.REDO):
            self.panel.count_roll_as(0)
            if entry.roll and not all(each.kind is RecordKind.NOTE for each in entry.changes):
                self._tell(RollNews(entry.roll), was)
            elif declaring.has_declared(was, self.campaign):
                self._tell(Cue.NEXT_ROLL, was)

    def _follow_trial(self, was: Campaign) -> None:
        self.panel.not_counted = ""
        if was.trial and not self.campaign.trial:
            lines = verdict(was.trial.counts).briefly, "UNDO reopens the test"
            self.panel.show(Notice(was.trial.label, "ENDED", lines), _VERDICT_SECONDS)

    def _tell(self, news: News, was: Campaign) -> None:
        panel = self.panel
        campaign = self.campaign
        match news:
            case Message():
                panel.say(news)
            case RollNews(id):
                if id in campaign.recent_rolls:
                    panel.show_roll(id)
                    owner = campaign.rolls[id].owner
                    if owner and (id not in was.rolls or owner != was.rolls[id].owner):
                        panel.select(owner)
            case SheetNews(character):
                panel.touch_sheet(character)
            case Cue.NEXT_ROLL:
                panel.show_roll(None)
                panel.pass_the_question()
            case Cue.NEW_SCENE:
                panel.show_roll(None)
            case Cue.PAUSE:
                panel.pause(Pause.ASKED)
            case Cue.RESUME:
                panel.resume()
            case Cue.CAMERA_BUSY:
                panel.pause(Pause.CAMERA)
            case Cue.CAMERA_FREE:
                panel.resume(Pause.CAMERA)
            case _:
                panel.show(news)
