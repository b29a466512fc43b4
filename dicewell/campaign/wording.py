"""A change to a record, in words. It works on stored fields, so it can tell of any entry in the log."""

from typing import Any


def title_of(item: Any) -> str:
    """What an item of a list is called: itself, or its first text."""
    texts = item.values() if isinstance(item, dict) else [item]
    return next((each for each in texts if isinstance(each, str)), "")


def came_and_went(was: list[Any], now: list[Any]) -> tuple[list[Any], list[Any]]:
    """The items that were added, and those removed. They are matched by title, so an edit is in neither."""
    came, went = list(now), []
    for item in was:
        alike = [item] if item in came else [each for each in came if title_of(each) == title_of(item)]
        if alike:
            came.remove(alike[0])
        else:
            went.append(item)
    return came, went


def _called(kind: str, item: Any) -> str:
    return f"{kind} “{title_of(item)}”" if title_of(item) else kind


def field_in_words(name: str, was: Any, now: Any) -> list[str]:
    """A long text is not quoted, since a log's words may be shown to the whole table."""
    label = name.replace("_", " ")
    if isinstance(now, bool):
        return [label if now else f"no longer {label}"]
    if isinstance(now, int):
        return [f"{label} {was} to {now}"]
    if isinstance(now, dict):
        return [
            f"{each.title()} {was.get(each, 0)} to {value}" for each, value in now.items() if value != was.get(each)
        ]
    if isinstance(now, list):
        (came, went), one = came_and_went(was, now), label.replace("ities", "itys").removesuffix("s")
        words = [f"new {_called(one, each)}" for each in came] + [f"{_called(one, each)} gone" for each in went]
        return words or [f"{label} changed"]
    return [f"was {was}" if name == "name" else f"new {label}"]
