"""The one family of errors that the rules raise, and the checks that both games make."""

from enum import Enum
from typing import TypeVar

_Choice = TypeVar("_Choice", bound=Enum)

MOST = 999  # of anything that the games leave without a limit


class RuleError(ValueError):
    """The rules do not allow this. The message is worded for a player."""


def within(what: str, number: int, least: int = 0, most: int = MOST) -> int:
    if type(number) is not int and not isinstance(number, Enum):
        raise RuleError(f"{what} is a whole number, not {number!r}.")
    if not least <= number <= most:
        sign = "+" if least < 0 else ""
        raise RuleError(f"{what} runs from {least} to {most:{sign}}, so it cannot be {number}.")
    return number


def one_of(choices: type[_Choice], choice: object) -> _Choice:
    """A member, given as itself or as its value."""
    try:
        return choices(choice)
    except ValueError:
        raise RuleError(f"{choice!r} is not one of {', '.join(str(each.value) for each in choices)}.") from None


def clamped(number: int, least: int, most: int) -> int:
    return max(least, min(number, most))
