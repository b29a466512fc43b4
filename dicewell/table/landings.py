"""What each event of the tray does. Dice that land are a roll, a showing, or a throw of a fairness test."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from dicewell.campaign import AnyRoll, RecordKind
from dicewell.campaign.commands import gm
from dicewell.campaign.records import Trial
from dicewell.table import kits
from dicewell.table.controls import reread
from dicewell.table.dispatcher import Dispatcher
from dicewell.table.panel import Span
from dicewell.table.seats import Seats
from dicewell.table.throws import Throw
from rules.engine import questions, reading
from rules.engine.evidence import Evidence
from rules.engine.kits import is_known_by_its_dice, without_help_dice
from rules.engine.news import Message
from rules.errors import DicewellError
from vision import Arrived, Box, Die, looks

_SWEEP_SECONDS = 4.0  # between dice that are picked up one by one
_BREAK_SECONDS = 7200.0  # in play, after which dice that are found in the tray were surely not thrown for it


class TrayHandler:
    """Turns dice that land, or are lifted, into commands."""

    def __init__(self, table: Dispatcher) -> None:
        self._table = table
        self._panel = table.panel
        self._showing: kits.Showing | None = None

    def arrive(self, event: Arrived) -> None:
        campaign = self._table.campaign
        last = self._showing
        self._panel.stir()
        self._panel.set_claimants(())
        if trial := campaign.trial:
            self._count(trial, event)
        elif campaign.pending.showing is not None:
            self._show(event.dice)
        elif last and self._table.continues(last.made) and last.takes(event, self._panel.now):
            self._show((*last.dice, *event.dice), last.made)
        else:
            self._land(event.dice, len(event.old), event.knocked)

    def find(self, dice: tuple[Die, ...], at: str) -> None:
        """These dice came while the camera was out. `at` is the time of day."""
        if not self._table.campaign.trial and not self._is_after_a_break(at):
            self._land(dice, is_unseen=True)

    def _is_after_a_break(self, at: str) -> bool:
        last = self._table.campaign.last
        try:
            gap = datetime.fromisoformat(at) - datetime.fromisoformat(last.at if last else "")
        except (ValueError, TypeError):  # an imported log may have any text for a time
            return False
        return gap.total_seconds() > _BREAK_SECONDS

    def _land(self, thrown: tuple[Die, ...], old: int = 0, knocked: int = 0, *, is_unseen: bool = False) -> None:
        """Each person's dice are a command of their own, so that each roll can be undone alone."""
        table = self._table
        campaign = table.campaign
        throw = Throw(campaign.game, thrown, table.tray.box or Box(0, 0, 1, 1), old, campaign.house)
        dice = [die for die in thrown if die in throw.played or die in throw.questioned]
        if not dice:
            if not is_unseen:
                self._panel.show(throw.screen)
            return
        evidence = replace(self._evidence(dice), knocked=knocked, is_unseen=is_unseen)
        landed = table.tray.land(dice, campaign.sequence + 1, self._panel.now, throw.aside)
        known = without_help_dice(campaign, kits.recognised(campaign, dice), evidence)
        seen = [each._replace(kit=kit) for each, kit in zip(landed, known, strict=True)]
        with table.refusals_shown("VOID"):
            for places in questions.throws_in(campaign, throw.guesses(dice), evidence, seen):
                theirs = [dice[place] for place in places]
                doubtful = tuple(place for place, die in enumerate(theirs) if die in throw.questioned)
                land = partial(questions.land, faces=throw.guesses(theirs), evidence=evidence, doubtful=doubtful)
                table.run(partial(land, seen=[seen[place] for place in places]))
            Seats(table).ask_who_was_next()

    def _evidence(self, dice: Sequence[Die]) -> Evidence:
        """The tray's evidence, with what the look of the new dice adds to it."""
        campaign = self._table.campaign
        lies = self._table.evidence.lies
        lies = {id: lie._replace(is_unlike=self._are_unlike(campaign.rolls[id], dice)) for id, lie in lies.items()}
        return Evidence(lies, not_of=kits.unlike_declarers(campaign, dice))

    def _are_unlike(self, roll: AnyRoll, dice: Sequence[Die]) -> bool:
        lying = [each.die.look for each in self._table.tray.of(roll) if each and each.lifted_at is None]
        new = [die.look for die in dice]
        return bool(lying) and all([*lying, *new]) and looks.are_unlike(lying, new)

    def _show(self, dice: tuple[Die, ...], instead_of: Span | None = None) -> None:
        try:
            made = self._table.run_on(partial(kits.show, dice=dice), instead_of, instead=True)
        except DicewellError as refusal:
            self._panel.not_counted = str(refusal)
            raise
        self._showing = kits.Showing(dice, self._panel.now, made)

    def _count(self, trial: Trial, event: Arrived) -> None:
        """An unsure throw counts as its best guess: to pass over it would cheat the faces that are hard to read."""
        die = event.dice[0]
        why = trial.why_not_counted([each.kind for each in event.dice])
        self._panel.not_counted = why
        if why:
            self._panel.say(Message("NOT COUNTED", why))
        else:
            self._table.run(partial(gm.trial_face, face=die.value, in_doubt=not die.sure))
            self._panel.dismiss()

    def follow_a_lift(self) -> None:
        """One die alone has been taken out of the last throw before its claim. If the rest follow, it was a sweep."""
        table = self._table
        campaign = table.campaign
        id = campaign.latest(RecordKind.ROLL)
        roll = campaign.rolls.get(id)
        if not roll or not roll.band or roll.terms.side or roll.terms.rerolls:
            return
        if roll.owner and (roll.final_band or not is_known_by_its_dice(campaign, roll)):
            return
        game = campaign.game
        lie = table.evidence.of(id)
        throw = reading.throw_of(campaign, roll)
        laid = enumerate(table.tray.of(roll))
        lifts = sorted((each.lifted_at, place) for place, each in laid if each and each.lifted_at is not None)
        terms = None
        if len(lie.lifted) == 1 and len(lie.stayed) == len(roll.dice) - 1:
            terms = game.lifted(throw, min(lie.lifted))
        elif not lie.stayed and len(lifts) > 1 and 0 < lifts[1][0] - lifts[0][0] < _SWEEP_SECONDS:
            was_read = game.lifted(replace(throw, terms=game.Terms()), lifts[0][1]) == roll.terms
            terms = game.Terms() if was_read else None
        last = campaign.done[-1] if campaign.done else None
        if terms:
            table.run(reread(id, terms), joining=last.intention if last and last.roll == id else None)
