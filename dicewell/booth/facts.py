"""A booth as JSON, for the TV."""

from collections.abc import Sequence
from functools import lru_cache

from dicewell.booth import pictures
from dicewell.booth.moment import ANOTHER, BACK, Moment, Stage
from dicewell.booth.panel import Panel
from dicewell.booth.shapes import (
    BoothJson,
    ChangeJson,
    EndingJson,
    MomentJson,
    OptionJson,
    ResultJson,
    RolledJson,
    SettingJson,
    ThrowJson,
)
from dicewell.booth.visit import Card, Visit
from dicewell.table.asking import KEYS
from dicewell.table.throws import Throw
from rules.engine.game import AnyGame
from rules.engine.plots import Rolled
from rules.engine.stories import Ending

_REPLAY_SECONDS = 5.0


def of_a_booth(panel: Panel, recent: Sequence[Rolled], *, camera_down: bool) -> BoothJson:
    """The `recent` rolls are replayed while the camera is down."""
    game = panel.moment.visit.game
    day = panel.moment.day
    booth: BoothJson = {
        **_of_a_moment(panel.moment),
        "changes": panel.changes,
        "camera_down": camera_down,
        "tally": day.bands(game),
        "day": {"id": day.id, "sequence": day.sequence},
        "aside": None,
        "remark": "",
        "replay": None,
        "patience": panel.left_to_wait,
    }
    if camera_down:
        booth |= {"headline": "Back soon", "line": "The camera is down.", "prompt": ""}
        if recent:
            replayed = recent[int(panel.now // _REPLAY_SECONDS) % len(recent)]
            booth["replay"] = _of_dice(game, replayed)
    elif panel.remark:
        booth |= {"prompt": panel.remark.words, "remark": panel.remark.words}
        if panel.remark.throw:
            booth["aside"] = _of_a_throw(panel.remark.throw)
    return booth


def _of_dice(game: AnyGame, rolled: Rolled) -> RolledJson:
    return {
        "dice": [{"kind": game.DIE, "value": value, "sure": True} for value in rolled.dice],
        "counted": rolled.counted,
        "band": rolled.band,
        "tone": game.tone(rolled.band),
        "headline": rolled.headline,
        "reason": rolled.reason,
    }


def _of_a_throw(throw: Throw) -> ThrowJson:
    """Dice that are no roll of the story's."""
    return {
        "dice": [{"kind": die.kind, "value": die.value, "sure": die not in throw.questioned} for die in throw.dice],
        "counted": [throw.dice.index(die) for die in throw.counted],
        "band": None if throw.questioned else throw.band,
    }


@lru_cache(maxsize=2)
def _of_a_moment(moment: Moment) -> MomentJson:
    visit = moment.visit
    cover = visit.cover
    headline, line = _words(moment)
    person = visit.person
    return {
        "stage": moment.stage,
        "title": cover.title,
        "opening": cover.opening,
        "caption": cover.link_caption,
        "has_link": bool(cover.link),
        "bands": dict(visit.plot.BANDS),
        "points": visit.plot.MOMENTUM,
        "headline": headline,
        "line": line,
        "prompt": _prompt(moment),
        "picture": _picture(moment),
        "scene": _scene(moment),
        "person": {"name": person.name, "picture": person.picture} if person else None,
        "result": _result(visit),
        "options": [_option(moment, card) for card in moment.shown_cards],
        "score": sum(visit.points.values()),
        "best": [{"name": each.name, "points": each.points} for each in moment.best],
        "ending": _ending(moment),
    }


def _words(moment: Moment) -> tuple[str, str]:
    """A headline and a sentence, which are all that an overlay has room for."""
    visit = moment.visit
    offer = visit.standing.offer
    if moment.left:
        return "Still there?", "Carry on with that story, or throw two dice for a new one."
    if not moment.is_begun:
        return visit.cover.invitation, visit.cover.opening
    if visit.standing.ending:
        headline, words = visit.cover.ending(visit.standing.ending)
        return headline, words
    rolled = visit.result.rolled
    return "", visit.result.words or (offer.text if offer else "") or (rolled.reason if rolled else "")


def _prompt(moment: Moment) -> str:
    offer = moment.visit.standing.offer
    if not moment.is_begun or not offer:
        return ""
    if offer.prompt:
        return offer.prompt
    rolls = [bool(each.dice) for each in offer.options]
    if all(rolls):
        return f"You chose “{offer.title}”. Now throw for it!"
    if any(rolls):
        return offer.title
    question = "What do you do?" if offer.text and moment.visit.setting else offer.title
    return f"{question} Choose by its button, or by its count of dice."


def _picture(moment: Moment) -> list[str]:
    visit = moment.visit
    if not moment.has_scenes:
        return []
    chosen = visit.setting.picture if visit.setting else ""
    if visit.standing.ending:
        chosen = getattr(visit.cover, f"{visit.standing.ending}_picture") or chosen
    portrait = visit.person.picture if visit.person else ""
    names = (portrait if each == pictures.YOU else each for each in (chosen or visit.cover.picture).split())
    return [each for each in names if each]


def _scene(moment: Moment) -> SettingJson | None:
    visit = moment.visit
    if moment.stage is not Stage.STORY or not moment.has_scenes:
        return None
    if not visit.setting:
        return {"title": visit.cover.title, "text": visit.cover.opening}
    return {"title": visit.setting.title, "text": visit.setting.text}


def _result(visit: Visit) -> ResultJson | None:
    result = visit.result
    if not result.rolled and not result.changes:
        return None
    changes = [
        ChangeJson(track=each.track, name=visit.name_of(each.track), by=each.by, why=each.why)
        for each in result.changes
    ]
    told: ResultJson = {"headline": result.headline, "words": result.words, "changes": changes}
    return {**told, **_of_dice(visit.game, result.rolled)} if result.rolled else told


def _option(moment: Moment, card: Card) -> OptionJson:
    option = card.option
    visit = moment.visit
    notes = [moment.other] if card is ANOTHER else list(option.notes)
    if moment.stage is Stage.STORY and card is not BACK and not option.dice:
        after = visit.plot.after(visit.standing, option.result(()))
        if after.ending is Ending.LOST:
            notes.append("This would end your story!")
    called = option.bands or visit.plot.BANDS
    return {
        "label": option.label,
        "key": KEYS[card.button] if card.button else None,
        "dice": card.dice if option.dice or moment.has_scenes else None,  # with no scenes, only buttons pick
        "is_roll": bool(option.dice),
        "notes": notes,
        "picture": option.picture,
        "odds": [
            {"band": band, "called": called[band], "chance": float(chance)} for band, chance in option.odds.items()
        ],
    }


def _ending(moment: Moment) -> EndingJson | None:
    visit = moment.visit
    ending = visit.standing.ending
    if not ending or not visit.score:
        return None
    return {
        "kind": ending,
        "why": visit.plot.why_it_ended(visit.standing),
        "epilogue": visit.person.epilogue if visit.person and ending is Ending.WON else "",
        "name": visit.score.name,
        "points": [{"reason": reason, "points": points} for reason, points in visit.points.items()],
        "rank": moment.rank,
        "boast": moment.boast,
    }
