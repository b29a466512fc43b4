"""The moment that a booth shows, with its page, any remark over it, and how long each has stood."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dicewell.booth import screens
from dicewell.booth.moment import Moment, Remark, Stage
from dicewell.table.views import countdown
from rules.engine.evidence import APART_SECONDS, TOGETHER_SECONDS


class Pace(NamedTuple):
    """In seconds."""

    late_die: float  # within which one more die joins the last throw
    idle: float  # after which a story is set aside
    ending: float
    ending_stands: float  # whatever is thrown


_PLAIN = Pace(APART_SECONDS, 20, 12, 3)
_WITH_SCENES = Pace(TOGETHER_SECONDS, 30, 40, 10)  # there is more to read, and one die is a throw of its own
_OFFER_SECONDS = 8.0  # before an offer lapses
_LEFT_SECONDS = 30.0  # for which a story that was set aside can be carried on
_TURN_SECONDS = 60.0  # that each story has in Attract
_REMARK_SECONDS = 6.0
_TV_SECONDS = 10.0  # after which a TV that has been silent has gone


class Handful(NamedTuple):
    """The last throw. If a late die joins it, it is played again from the moment and the page that it met."""

    ids: tuple[int, ...]
    at: float
    moment: Moment
    paged_at: float
    is_finished: bool = True


class Panel:
    """Each time is on the booth's clock, which stands at `now`."""

    def __init__(self, moment: Moment, now: float) -> None:
        self.now = now
        self.changes = 0  # so that the TV can tell a new moment or remark from the same again
        self.remarked_at = -math.inf
        self._tv_at = -math.inf
        self.become(moment)

    def become(self, moment: Moment) -> None:
        self.moment = moment
        self.since = self.paged_at = self._active_at = self.now
        self.remark: Remark | None = None
        self.handful: Handful | None = None
        self.changes += 1

    def say(self, remark: Remark) -> None:
        self.remark = remark
        self.remarked_at = self.now
        self.changes += 1
        self.stir()

    def stir(self) -> None:
        """Somebody is there. An offer and an ending run out all the same."""
        if self.moment.stage in (Stage.STORY, Stage.ATTRACT):
            self._active_at = self.now

    def see_a_tv(self) -> None:
        self._tv_at = self.now

    @property
    def has_a_tv(self) -> bool:
        return self.now - self._tv_at < _TV_SECONDS

    # Pages

    @property
    def pages(self) -> Sequence[screens.Timed]:
        return screens.pages(self.moment, self.pace.ending)

    @property
    def page(self) -> int:
        """The place of the OLED's page among this moment's. They turn by themselves, and the last one stays."""
        pages = self.pages
        seconds = self.now - self.paged_at + 1e-6
        if self.moment.stage is Stage.ATTRACT:
            seconds %= sum(each.seconds for each in pages)
        for place, page in enumerate(pages):
            seconds -= page.seconds
            if seconds < 0:
                return place
        return len(pages) - 1

    @property
    def is_on_the_last_page(self) -> bool:
        return self.page == len(self.pages) - 1

    def turn_to(self, page: int) -> None:
        self.paged_at = self.now - sum(each.seconds for each in self.pages[:page])

    @property
    def shows_its_options(self) -> bool:
        """Nothing is chosen blind. A TV always shows the options, and the OLED does on its last page."""
        return self.has_a_tv or not self.moment.is_begun or not self.moment.has_scenes or self.is_on_the_last_page

    # Waiting

    @property
    def pace(self) -> Pace:
        return _WITH_SCENES if self.moment.has_scenes else _PLAIN

    @property
    def patience(self) -> float:
        """The seconds for which this moment waits for somebody to do something."""
        match self.moment.stage:
            case Stage.ATTRACT:
                return _LEFT_SECONDS if self.moment.left else _TURN_SECONDS
            case Stage.BURN:
                return _OFFER_SECONDS
            case Stage.ENDING:
                return self.pace.ending
        return self.pace.idle

    @property
    def idle(self) -> float:
        """The seconds for which nobody has done anything. With no TV, the pages before a scene's menu do not count."""
        since = self._active_at
        was_on_a_tv = self.paged_at - self._tv_at < _TV_SECONDS
        if self.moment.stage is Stage.STORY and self.moment.has_scenes and not was_on_a_tv:
            since = max(since, self.paged_at + sum(each.seconds for each in self.pages[:-1]))
        return max(0, self.now - since)

    @property
    def left_to_wait(self) -> float:
        """The share of its patience that is left, in any moment that runs out."""
        if not self.moment.is_begun and not self.moment.left:
            return 0
        return countdown(self.idle, self.patience)

    def has_just_ended(self, seconds: float) -> bool:
        return self.moment.stage is Stage.ENDING and self.now - self.since < seconds

    def drop_an_old_remark(self) -> None:
        """One that asks for another die stands for longer, and the unfinished throw goes with it."""
        age = self.now - self.remarked_at
        if self.handful and not self.handful.is_finished:
            if age >= self.pace.idle:
                self.remark = self.handful = None
        elif age >= _REMARK_SECONDS:
            self.remark = None

    def lapse(self) -> None:
        """An empty booth counts from when it was left, however many stories take their turn."""
        empty_since = self.since if self.moment.stage is Stage.ATTRACT else self.now
        self.become(self.moment.lapsed())
        self.since = empty_since
