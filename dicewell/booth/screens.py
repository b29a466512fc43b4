"""A moment on the OLED and the ring, which between them tell the whole story: a few pages, and then a menu."""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicewell.booth.moment import Moment, Remark, Stage
from dicewell.booth.visit import Card, Visit
from dicewell.table.asking import KEYS
from dicewell.table.outcomes import TONES
from display import (
    COLUMNS,
    PAGE_LINES,
    Arc,
    Colour,
    Comet,
    Face,
    Menu,
    Notice,
    Page,
    Pattern,
    Race,
    Result,
    Row,
    Screen,
    Strip,
)
from display.lettering import can_draw, clipped
from display.ring import DARK
from rules.engine.plots import Track
from rules.engine.stories import Ending

_GLANCE_SECONDS = 2.5
_LETTERS_A_SECOND = 22  # of reading, beyond a first second
_INVITATION_SECONDS = 8.0
_HINT_SECONDS = 2.0  # for which the way to start afresh takes the place of a title, and then leaves it
_SCORE_SHARE = 0.3  # the least of an ending's time that its last page has
_ATTRACT_RING = Comet(4)
_ENDINGS = {Ending.WON: Arc(1, Colour.BLUE, spin=True), Ending.CLOSE: TONES["mixed"], Ending.LOST: TONES["bad"]}


class Timed(NamedTuple):
    screen: Screen
    ring: Pattern
    seconds: float = _GLANCE_SECONDS


@lru_cache(maxsize=2)
def pages(moment: Moment, ending_seconds: float) -> tuple[Timed, ...]:
    """The last of them has whatever can be chosen."""
    if moment.stage is Stage.ATTRACT:
        return tuple(_attract(moment))
    visit = moment.visit
    if moment.stage is Stage.ENDING:
        told = [*_result(visit), *_ending(moment)]
        speed = max(1, sum(each.seconds for each in told[:-1]) / (ending_seconds * (1 - _SCORE_SHARE)))
        return tuple(each._replace(seconds=each.seconds / speed) for each in told)
    offer = visit.standing.offer
    assert offer
    ring = _clocks_ring(visit)
    menu = Menu(_line(offer.briefly or offer.title), _rows(moment), _strip(visit), _line(visit.cover.title))
    if moment.stage is Stage.BURN:  # it lapses too soon for any page but its own
        return (Timed(menu, ring),)
    is_a_new_scene = bool(visit.result.next) or not visit.steps
    return *_result(visit), *_prose(offer.text if is_a_new_scene else "", ring), Timed(menu, ring)


def _attract(moment: Moment) -> Iterator[Timed]:
    cover = moment.visit.cover
    title = _line(cover.title)
    if moment.left:
        yield Timed(Menu("Still there?", _rows(moment), heading=title), _ATTRACT_RING)
        return
    lines = ("or press + to play",) if moment.has_scenes else _lines(cover.invitation, 2)
    yield Timed(Notice(title, "THROW", lines), _ATTRACT_RING, _INVITATION_SECONDS)
    yield from _prose(cover.opening, _ATTRACT_RING)
    if moment.best:
        best = moment.best[0]
        yield Timed(Notice("Can you beat", str(best.points), (_line(best.name),)), _ATTRACT_RING)
    if moment.other:
        yield Timed(Page(("Press - for", "another story:", _line(moment.other))), _ATTRACT_RING)


def _result(visit: Visit) -> Iterator[Timed]:
    result = visit.result
    ring = _clocks_ring(visit)
    if rolled := result.rolled:
        ring = TONES.get(visit.game.tone(rolled.band) or "", ring)
        faces = tuple(Face(value, place in rolled.counted) for place, value in enumerate(rolled.dice))
        yield Timed(Result(rolled.handling, rolled.headline.upper(), faces, rolled.briefly), ring)
    yield from _prose(result.words, ring)
    if result.changes:
        counts = [f"{each.filled}/{each.size}" for each in visit.clocks] + [str(visit.momentum)]
        lines = []
        for track, count in zip(list(Track)[-len(counts) :], counts, strict=True):
            by = result.ticks(track)
            tail = f" {by:+}: {count}" if by else f": {count}"
            lines.append((_line(visit.name_of(track), COLUMNS - len(tail)) or track.title()) + tail)
        yield Timed(Page(tuple(lines)), _clocks_ring(visit))


def _ending(moment: Moment) -> Iterator[Timed]:
    visit = moment.visit
    ending = visit.standing.ending
    assert ending and visit.score
    ring = _ENDINGS[ending]
    headline, words = visit.cover.ending(ending)
    yield from _prose(visit.plot.why_it_ended(visit.standing), ring)
    yield Timed(Notice("", "YOU WIN" if ending is Ending.WON else "THE END", _lines(headline, 2)), ring)
    yield from _prose(words, ring)
    if ending is Ending.WON and visit.person:
        yield from _prose(visit.person.epilogue, ring)
    yield Timed(Notice(_line(visit.score.name), str(visit.score.points), (moment.boast, "Fetch a friend!")), ring)


def _prose(text: str, ring: Pattern) -> Iterator[Timed]:
    """Text that is too long for one page is spread evenly over more."""
    lines = _lines(text)
    count = math.ceil(len(lines) / PAGE_LINES)
    for page in range(count):
        these = lines[page * len(lines) // count : (page + 1) * len(lines) // count]
        yield Timed(Page(these), ring, 1 + sum(map(len, these)) / _LETTERS_A_SECOND)


def _rows(moment: Moment) -> tuple[Row, ...]:
    return tuple(_row(card, place) for place, card in enumerate(moment.shown_cards, 1))


def _row(card: Card, place: int) -> Row:
    """The figure is the chance of anything better than the worst band."""
    option = card.option
    figure = option.briefly
    if option.odds:
        worst = next(iter(option.odds.values()))
        figure = f"{min(99, round(100 * (1 - worst)))}%"
    if not card.button:
        return Row("", option.briefly or option.label, figure)
    return Row(KEYS[card.button], _line(option.label) or f"Option {place}", figure)


def _strip(visit: Visit) -> Strip | None:
    if not visit.clocks or not visit.steps:
        return None
    goal, danger = visit.clocks
    return Strip((goal.filled, goal.size), visit.momentum, (danger.filled, danger.size))


def _clocks_ring(visit: Visit) -> Pattern:
    if not visit.clocks:
        return TONES.get(visit.game.tone(visit.rolled.band if visit.rolled else None) or "", DARK)
    return Race(*(each.filled / each.size for each in visit.clocks))


def with_a_way_out(screen: Screen, idle: float, patience: float) -> Screen:
    """A menu that has stood a while tells a newcomer, now and then, how to start afresh."""
    if isinstance(screen, Menu) and screen.strip and idle > patience / 2 and idle // _HINT_SECONDS % 2:
        return replace(screen, title="New player? UNDO")
    return screen


def remarking(remark: Remark) -> tuple[Screen, Pattern]:
    throw = remark.throw
    if throw and remark.is_of_a_doubt:
        return throw.map(throw.questioned, remark.words), throw.ring
    advice = remark.words.replace("! ", ". ").rpartition(". ")[2]
    return Notice("", remark.headline, _lines(advice)), throw.ring if throw else DARK


def camera_down(moment: Moment) -> tuple[Screen, Pattern]:
    return Notice(_line(moment.visit.cover.title), "SORRY", ("The camera is down.",)), DARK


def _line(text: str, columns: int = COLUMNS) -> str:
    """What the OLED cannot draw is left to the TV."""
    return clipped(text, columns) if can_draw(text) else ""


def _lines(text: str, most: int | None = None) -> tuple[str, ...]:
    return tuple(textwrap.wrap(text, COLUMNS, max_lines=most, placeholder="…")) if can_draw(text) else ()
