"""What dice that land do at a booth: they take an option, join the last throw, or get a remark."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from dicewell.booth.moment import Remark, Stage
from dicewell.booth.panel import Handful, Panel
from dicewell.booth.visit import MOST_DICE
from dicewell.table.throws import Throw
from dicewell.table.tray import TrayState
from rules.engine.evidence import TOGETHER_SECONDS
from rules.engine.plots import Rolled
from rules.faces import FACES
from vision import Arrived, Box, Die


class TrayHandler:
    """Turns dice that land into the panel's next moment, and remembers the latest rolls for the TV."""

    def __init__(self, panel: Panel, tray: TrayState) -> None:
        self._panel = panel
        self._tray = tray
        self._game = panel.moment.visit.game
        self._landings = 0
        self._rolled: tuple[int, ...] = ()  # the ids of the dice of the latest roll
        self.recent: deque[Rolled] = deque(maxlen=20)  # to replay while the camera is down

    @property
    def boxes(self) -> list[Box | None]:
        """Where each die that the TV shows is lying, or None if it has been lifted."""
        remark = self._panel.remark
        if self._tray.box and remark and remark.throw:
            return [die.box if die in self._tray.lying else None for die in remark.throw.dice]
        if not self._panel.moment.is_begun:
            return []
        lying = self._lying(self._rolled)
        return [lying[id].box if id in lying else None for id in self._rolled]

    def arrive(self, event: Arrived) -> None:
        """Every throw gets an answer."""
        panel = self._panel
        sided = f"{len(FACES[self._game.DIE])}-sided"
        dice = [die for die in event.dice if die.kind in self._game.kinds]
        if not dice:
            panel.say(Remark("OTHER DICE", f"Those are not my dice. Throw the {sided} ones."))
            return
        if any(not die.sure for die in event.dice if die not in dice):  # it may be one of the game's after all
            panel.say(Remark("AGAIN", "I cannot tell how many dice that is. Throw those again."))
            return
        self._landings += 1
        ids = [each.id for each in self._tray.land(dice, self._landings, panel.now)]
        if event.knocked or not self._joins(ids):
            self._throw(ids, event.knocked)
        if len(dice) < len(event.dice) and not panel.remark:
            panel.say(Remark("", f"Only the {sided} dice count."))

    def _joins(self, ids: list[int]) -> bool:
        """Takes the new dice as part of the last throw, or as a second visitor's, if they are."""
        panel = self._panel
        last = panel.handful
        lying = self._lying(last.ids) if last else {}
        if not last or not lying:
            return False
        together = [*lying, *ids]
        if not last.is_finished:
            if len(together) > MOST_DICE:
                return False
            self._throw(together)
            return True
        if len(lying) < len(last.ids) or panel.now - last.at > panel.pace.late_die:
            return False
        if len(ids) == 1 and last.moment.card_of_a_throw(len(together)):
            sequence = panel.moment.day.sequence + 1  # a hall keeps the tally with the highest
            panel.become(replace(last.moment, day=replace(last.moment.day, sequence=sequence)))
            panel.paged_at = last.paged_at
            self._throw(together)
            return True
        if panel.now - last.at > TOGETHER_SECONDS:
            return False
        panel.say(Remark("", "One throw at a time! The first one stands."))
        return True

    def _throw(self, ids: list[int], knocked: int = 0) -> None:
        panel = self._panel
        if panel.moment.otherwise:
            panel.become(panel.moment.lapsed())
            return
        if panel.has_just_ended(panel.pace.ending_stands):
            panel.say(Remark("THE END", "That story is over. Throw again in a moment."))
            return
        if panel.moment.stage is Stage.ENDING:
            panel.become(panel.moment.attracting())
        met = panel.moment
        handful = Handful(tuple(ids), panel.now, met, panel.paged_at)
        throw = self._throw_of(list(self._lying(ids).values()))
        card = met.card_of_a_throw(len(ids) - knocked)
        is_a_roll = bool(card and card.option.dice)
        if not panel.shows_its_options:
            panel.turn_to(len(panel.pages) - 1)
            panel.handful = handful
        elif is_a_roll and knocked:
            panel.say(Remark("AGAIN", "An old die was hit. Throw those again."))
            panel.handful = None
        elif is_a_roll and throw.questioned:
            which = "that one" if len(throw.questioned) == 1 else "those"
            panel.say(Remark("AGAIN", f"Throw {which} again", throw, is_of_a_doubt=True))
            panel.handful = handful._replace(is_finished=False)
        elif card:
            panel.become(met.choosing(card, tuple(face.value for face in throw.guesses(throw.dice))))
            if is_a_roll and (rolled := panel.moment.visit.rolled):
                self._rolled = tuple(ids)
                self.recent.append(rolled)
            panel.handful = handful
        elif not knocked and (more := met.card_of_a_throw(len(ids) + 1)) and more.option.dice:
            panel.say(Remark("ONE MORE", "Throw one more", throw))
            panel.handful = handful._replace(is_finished=False)
        else:
            panel.handful = None
            self._refuse(throw)

    def _refuse(self, throw: Throw) -> None:
        """A fistful gets a verdict that counts for nothing."""
        panel = self._panel
        moment = panel.moment
        cards = moment.cards if moment.has_scenes else moment.visit.cards
        *most, last = [str(each.dice) for each in cards if each.dice and each.option.is_shown]
        counts = f"{', '.join(most)} or {last}" if most else last
        wanted = "1 die" if counts == "1" else f"{counts} dice"
        if len(throw.dice) <= MOST_DICE:
            panel.say(Remark(f"NOT {len(throw.dice)}", f"That does not count. Throw {wanted}."))
            return
        best = sorted(throw.dice, key=lambda die: -(die.value or 0))[: self._game.POOL[-1]]
        free = self._throw_of([die for die in throw.dice if die in best])
        panel.say(Remark("TOO MANY", f"A free throw! For the story, throw {wanted}.", free))

    def _throw_of(self, dice: Sequence[Die]) -> Throw:
        return Throw(self._game, tuple(dice), self._tray.box or Box(0, 0, 1, 1))

    def _lying(self, ids: Sequence[int]) -> dict[int, Die]:
        return {each.id: each.die for each in self._tray.state.dice if each.id in ids and each.lifted_at is None}
