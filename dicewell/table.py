"""Frames in; the latest roll, the OLED and the ring out."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from dicewell.errors import DicewellError
from dicewell.games import Game
from dicewell.rolls import DARK, Roll, die_json, tray_box
from display import Notice, Oled, Pattern, RecordingBus, Screen
from vision import Arrived, Covered, Die, Kind, Lesson, Moving, Picture, Reader, Settled, Tracker

_COVERED_SECONDS = 5  # before the screen mentions it


class Table:
    """One thread calls the methods that change it; any may read it. `learn` is told of each corrected die."""

    def __init__(self, game: Game, reader: Reader, learn: Callable[[Lesson], None] | None = None) -> None:
        self.game, self.bus = game, RecordingBus()
        self.picture: Picture | None = None
        self.roll: Roll | None = None
        self.activity = "Waiting for the camera"
        self.dice_in_place = False
        self._reader, self._tracker, self._oled, self._learn = reader, Tracker(reader), Oled(self.bus), learn
        self._throws, self._seconds = 0, 0.0
        self._covered_at: float | None = None
        self._ring: tuple[Pattern, float] = DARK, 0
        self._thrown_in: Picture | None = None
        self._oled.show(self._screen)

    def see(self, picture: Picture, seconds: float) -> None:
        self.picture, self._seconds = picture, seconds
        for event in self._tracker.see(picture, seconds):
            match event:
                case Moving():
                    self.activity, self.dice_in_place = "Moving", False
                case Covered():
                    self.activity = "Covered"
                    self._covered_at = seconds if self._covered_at is None else self._covered_at
                case Arrived(dice, old):
                    self._throws, self._thrown_in = self._throws + 1, picture
                    self._announce(Roll(self.game, dice, tray_box(self._reader, picture), len(old)))
                case Settled(dice):
                    self.activity, self._covered_at = "Still", None
                    self.dice_in_place = bool(self.roll and all(_lies_among(die, dice) for die in self.roll.dice))
        self._oled.show(self._screen)

    def play(self, game: Game) -> None:
        self.game = game
        self._announce(None)

    def fix(self, place: int, value: int) -> None:
        """The table outranks the camera. A die of another shape becomes the game's own."""
        if not self.roll or place not in range(len(self.roll.dice)):
            raise DicewellError(f"the latest roll has no die {place + 1}")
        dice, die = list(self.roll.dice), self.roll.dice[place]
        kind = Kind(self.game.DIE)
        if value not in kind.faces:
            raise DicewellError(f"a {kind} has no {value}")
        dice[place] = replace(die, kind=kind, value=value, confidence=1.0, doubt=None)
        self._announce(replace(self.roll, dice=tuple(dice)))
        if self._learn and self._thrown_in is not None and dice[place] != die:
            self._learn(Lesson.of(self._thrown_in, die, kind, value))

    def lose_camera(self, why: str, *, fault: bool) -> None:
        self.activity = why
        if fault:
            self._oled.show(Notice(self.game.NAME.upper(), "NO CAMERA", ("Check its cable",)))

    def _announce(self, roll: Roll | None) -> None:
        self.roll, self._ring = roll, (roll.ring if roll else DARK, self._seconds)
        self._oled.show(self._screen)

    @property
    def _screen(self) -> Screen:
        if self._covered_at is not None and self._seconds - self._covered_at >= _COVERED_SECONDS:
            return Notice(self.game.NAME.upper(), "COVERED", ("Tray covered",))
        return (
            self.roll.screen if self.roll else Notice(self.game.NAME.upper(), "READY", (f"Throw your {self.game.DIE}",))
        )

    @property
    def ring(self) -> list[tuple[int, int, int]]:
        pattern, since = self._ring
        return pattern.colours(self._seconds - since)

    def state(self) -> dict[str, Any]:
        roll = self.roll
        latest = roll and {"dice": [die_json(die) for die in roll.dice], **roll.outcome_json()}
        return {"game": self.game.NAME, "throws": self._throws, "roll": latest}


def _lies_among(die: Die, dice: Iterable[Die]) -> bool:
    return any(math.dist(die.box[:2], other.box[:2]) < die.box.width / 4 for other in dice)
