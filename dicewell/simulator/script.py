"""Steps for the simulator, one a line. The whole script is checked before any of it runs."""

import re
from dataclasses import dataclass

from dicewell.errors import DicewellError
from dicewell.games import GAMES, Game
from dicewell.simulator.tray import MOST_DICE, Wish

MOST_STEPS = 100
_MOST_WAIT_SECONDS = 60
_FACES = {"d6": 6, "d10": 10, "runes": 6, "cocked": 6, "d8": 0}  # that can be asked for


@dataclass(frozen=True)
class Throw:
    dice: tuple[Wish, ...]


@dataclass(frozen=True)
class Gesture:
    """Sweep, wave or bump."""

    name: str


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class Play:
    game: Game


@dataclass(frozen=True)
class Fix:
    """`die` counts from 1, left to right."""

    die: int
    value: int


Step = Throw | Gesture | Wait | Play | Fix


def parse(script: str) -> list[Step]:
    steps = []
    for number, line in enumerate(script.removeprefix("\ufeff").splitlines(), 1):
        try:
            if words := line.partition("#")[0].lower().split():
                steps.append(_step(words))
        except DicewellError as error:
            raise DicewellError(f"line {number}: {error}") from None
    if len(steps) > MOST_STEPS:
        raise DicewellError(f"a script has at most {MOST_STEPS} steps")
    return steps


def _step(words: list[str]) -> Step:
    match words:
        case ["throw", *dice] if 0 < len(dice) <= MOST_DICE:
            return Throw(tuple(map(_wish, dice)))
        case ["sweep" | "wave" | "bump" as name]:
            return Gesture(name)
        case ["wait", seconds] if re.fullmatch(r"\d*\.?\d+", seconds) and float(seconds) <= _MOST_WAIT_SECONDS:
            return Wait(float(seconds))
        case ["game", name] if name in GAMES:
            return Play(GAMES[name])
        case ["fix", die, value] if re.fullmatch(r"\d\d? \d\d?", f"{die} {value}"):
            return Fix(int(die), int(value))
    usage = {
        "throw": f"throw takes 1 to {MOST_DICE} dice, as in: throw d6:6 d6",
        "wait": f"wait takes up to {_MOST_WAIT_SECONDS} seconds, as in: wait 2",
        "game": f"game takes {' or '.join(GAMES)}",
        "fix": "fix takes a die's place and its true value, as in: fix 1 6",
    }
    raise DicewellError(usage.get(words[0], "the steps are throw, sweep, wave, bump, wait, game and fix"))


def _wish(word: str) -> Wish:
    shape, colon, face = word.partition(":")
    if shape not in _FACES:
        raise DicewellError(f"there is no die called {shape[:20]!r}; there are {', '.join(_FACES)}")
    if (shape, face) == ("d10", "0"):
        face = "10"
    if colon and face not in map(str, range(1, _FACES[shape] + 1)):
        raise DicewellError(f"a {shape} cannot be asked to show {face[:20]!r}")
    return Wish(shape, int(face) if colon else None)
