"""The booth: it turns dice, presses and time into its next `Moment`. Left alone, it always goes back to Attract."""

import math
from collections.abc import Sequence
from dataclasses import replace

from dicewell.booth import facts, views
from dicewell.booth.day import Day
from dicewell.booth.landings import TrayHandler
from dicewell.booth.moment import Moment, Stage
from dicewell.booth.panel import Panel
from dicewell.booth.shapes import BoothFacts
from dicewell.booth.story import AnyPlot
from dicewell.booth.visit import Visit
from dicewell.campaign import Campaign, Entry
from dicewell.table import Button, Camera, DeviceStatus, Down, Hall, Input, Request, View
from dicewell.table.asking import KEYS
from dicewell.table.facts import hardware_facts
from dicewell.table.hall import hall_json
from dicewell.table.tray import TrayState
from vision import Arrived, Covered, Lifted, TrayEvent

_COVERED_SECONDS = 3.0  # of a hand over the tray, which set a story aside
_DOUBLE_TAP_SECONDS = 0.5
_ENDING_PRESS_SECONDS = 3.0  # before a press can leave an ending
_THROW_SECONDS = 4.0  # from the first movement in the tray until its dice are read
_SPARKLE_REST_SECONDS = 1.5  # so that no mashing can make the ring flash


class Booth:
    """Plays the stories, which are of one game. The caller saves `day`, and passes it back after a restart."""

    saved = b""

    def __init__(self, plots: Sequence[AnyPlot], now: float = 0, day: Day | None = None) -> None:
        openings = tuple(map(Visit.begun, plots))
        self._panel = Panel(Moment(openings, day or Day(), openings[0]), now)
        self._tray = TrayState()
        self._dice = TrayHandler(self._panel, self._tray)
        self._hall: Hall | None = None
        self._devices: dict[str, DeviceStatus] = {}
        self._sparkled_at = self._pressed_at = -math.inf
        self._covered_at = math.inf

    def take(self, event: Input | None, now: float, at: str) -> None:
        panel = self._panel
        panel.now = max(now, panel.now)
        if at[:10] != self.day.date:
            self._begin(Day(at[:10]))
        self._wait()
        if isinstance(event, TrayEvent | Camera):
            self._tray.see(event, panel.now)
            self._covered_at = min(self._covered_at, panel.now) if isinstance(event, Covered) else math.inf
        match event:
            case Arrived():
                self._dice.arrive(event)
            case Lifted():
                panel.stir()
            case Camera(None):
                panel.remark = panel.handful = None
            case Down(button):
                self._press(button)
            case DeviceStatus(name):
                self._devices[name] = event
            case Hall():
                self._hall = event

    def see_a_tv(self) -> None:
        self._panel.see_a_tv()

    def outcome(self) -> tuple[list[Entry], list[Request]]:
        return [], []

    def end_burst(self) -> None:
        """A booth counts no taps."""

    def land_roll_as(self) -> None:
        """A booth has no ROLL AS."""

    def settle(self) -> None:
        """Go back to Attract, with nothing to carry on."""
        self._panel.become(self._panel.moment.attracting())

    def warn(self, words: str) -> None:
        raise TypeError("a booth has no journal")

    def open(self, campaign: Campaign, saved: bytes) -> None:
        raise TypeError("a booth opens no campaign")

    @property
    def day(self) -> Day:
        return self._panel.moment.day

    @property
    def campaign(self) -> Campaign:
        return self._panel.moment.visit.campaign

    @property
    def facts(self) -> BoothFacts:
        hardware = hardware_facts(self._tray, self._devices, None)
        hardware["boxes"] = self._dice.boxes
        booth = facts.of_a_booth(self._panel, self._dice.recent, camera_down=not self._tray.box)
        hall = hall_json(self.campaign, self._hall) if self._hall else None
        return {**hardware, "booth": booth, "hall": hall}

    @property
    def view(self) -> View:
        return views.view(self._panel, self._tray, self._sparkled_at)

    def _begin(self, day: Day) -> None:
        panel = self._panel
        panel.moment = replace(panel.moment, day=day)
        panel.handful = None
        if panel.moment.stage is Stage.ENDING:  # its score was yesterday's
            self.settle()

    @property
    def _has_dice_in_the_air(self) -> bool:
        """No wait runs out on a throw that has begun."""
        since = self._tray.busy_since
        return since is not None and self._panel.now - since < _THROW_SECONDS

    def _wait(self) -> None:
        panel = self._panel
        panel.drop_an_old_remark()
        if panel.now - self._covered_at >= _COVERED_SECONDS and panel.moment.stage is Stage.STORY:
            self._covered_at = math.inf
            panel.become(panel.moment.set_aside())
        elif panel.idle >= panel.patience and not self._has_dice_in_the_air:
            panel.lapse()

    def _press(self, button: Button) -> None:
        panel = self._panel
        moment = panel.moment
        if panel.now - self._sparkled_at >= _SPARKLE_REST_SECONDS:
            self._sparkled_at = panel.now
        if panel.now - self._pressed_at < _DOUBLE_TAP_SECONDS:
            return
        if moment.stage is Stage.STORY:
            panel.stir()
        card = moment.card_of_a_button(button)
        if button is Button.UNDO:
            panel.become(moment.set_aside())
            self._pressed_at = panel.now
        elif card and panel.shows_its_options and not panel.has_just_ended(_ENDING_PRESS_SECONDS):
            panel.become(moment.choosing(card))
            self._pressed_at = panel.now
        elif not panel.is_on_the_last_page or button not in KEYS:
            panel.turn_to((panel.page + 1) % len(panel.pages))
            if not panel.has_a_tv:
                self._pressed_at = panel.now
