"""Portentious as a story, for the log and the recap: a stated cost, and a change to a sheet."""

from typing import Any

from dicewell.campaign import wording
from dicewell.campaign.game import Event
from dicewell.campaign.records import Fields


def costs_in_words(struggle: str, miss: str) -> list[str]:
    return [f"{band} costs: {cost}" for band, cost in (("Struggle", struggle), ("Miss", miss)) if cost]


def field_in_words(name: str, was: Any, now: Any) -> list[str]:
    match name:
        case "wounds" | "conditions":
            came, went = wording.came_and_went(was, now)
            words = [f"suffered {_harm(each)}" for each in came] + [f"recovered from {_harm(each)}" for each in went]
            return words or [f"{name} changed"]
        case "entities":
            held = {each["name"]: each["in_control"] for each in was}
            turned = (each for each in now if held.get(each["name"], each["in_control"]) != each["in_control"])
            if words := [f"{each['name']} {'gained' if each['in_control'] else 'lost'} control" for each in turned]:
                return words
        case "in_control":
            return ["regained control" if now else "lost control"]
        case "setback":
            return [f"owes a Setback of {now}" if now else f"faced a Setback of {was}"]
        case "fatigue" | "fog":
            return [f"{name.title()} {was} to {now}"]
        case "traits":
            return [f"{each.title()} {was[each]:+} to {value:+}" for each, value in now.items() if value != was[each]]
    return wording.field_in_words(name, was, now)


def event(name: str, before: Fields, changed: Fields, words: str) -> Event | None:
    """The recap's event for a change to a sheet, if any. There are no `words` if the entry is a secret."""
    was_used, used = (sum(each["used"] for each in side.get("portents", ())) for side in (before, changed))
    if used > was_used:
        return Event(words, is_turning_point=True)
    if changed == {"setback": 0}:
        return Event(words or f"{name} lost ground, for a Setback of {before['setback']}", is_turning_point=True)
    harms = [each for each in ("wounds", "conditions") if each in changed] + ["setback"] * bool(changed.get("setback"))
    told = [phrase for each in harms for phrase in field_in_words(each, before[each], changed[each])]
    wounded = len(changed.get("wounds", ())) > len(before.get("wounds", ()))
    return Event(f"{name} {' and '.join(told)}", wounded) if told else None


def _harm(stored: dict[str, Any]) -> str:
    kind, amount = ("wound", -stored["penalty"]) if "penalty" in stored else ("condition", stored["modifier"])
    return (f"the {kind} “{stored['name']}”" if stored["name"] else f"a {kind}") + f" ({amount:+})" * bool(amount)
