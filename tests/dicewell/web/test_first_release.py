"""first_release.json has that release's routes with their arguments (! marks a needed one), and its states' fields."""

import json
import re
from pathlib import Path

import pytest

RELEASED = json.loads((Path(__file__).parent / "first_release.json").read_bytes())
REMOVED = re.compile(  # as the changelog says
    r"\.(awaited|spent|may_burn|why|roll_is_open|die\.sides|scene\.(progress|sets_up|consequences|landed|burn)"
    r"|(me|sheets\[\])\.pursuits)\b"
)


def fields_of(value, path=""):
    for name, each in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{name}"
        yield from fields_of(each, f"{path}.{name}")
    for each in value if isinstance(value, list) else ():
        yield from fields_of(each, f"{path}[]")


def test_every_route_takes_its_arguments_and_needs_no_more(table):
    api = table.app.openapi()
    for route, arguments in RELEASED["routes"].items():
        method, path = route.split()
        now = api["paths"][path][method]
        schema = now.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
        body = api["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], {})
        needed = {each["name"]: each.get("required", False) for each in now.get("parameters", [])}
        needed |= {name: name in body.get("required", []) for name in body.get("properties", {})}
        assert {each.rstrip("!") for each in arguments.split()} <= {*needed}, route
        assert {f"{name}!" for name in needed if needed[name]} <= {*arguments.split()}, route


@pytest.mark.parametrize("game", RELEASED["fields"])
def test_every_field_of_every_state_is_there_unless_it_was_removed(table, game):
    gm = table.gm()
    gm.post("/api/gm/campaigns/new", json={"name": "Test", "game": game})
    for name, body in RELEASED["commands"][game]:
        gm.post(f"/api/gm/commands/{name}", json=body).raise_for_status()
    for path, fields in RELEASED["fields"][game].items():
        found = set(fields_of((table.player() if "play" in path else gm).get(path).json()))
        removed = set(filter(REMOVED.match, fields.split()))
        assert set(fields.split()) - found == removed, path
