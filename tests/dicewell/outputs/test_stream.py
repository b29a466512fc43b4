import json
import shutil
from pathlib import Path

import pytest

from dicewell.campaign.summary import roll_json
from dicewell.outputs import stream
from tests.driver import Driver
from tests.evenings import evening, play
from tests.programs import PIN, Dicewell
from tests.waiting import until

VERSION_1 = Path(__file__).parents[1] / "journal" / "version_1"


def test_each_change_to_a_roll_is_an_event_that_shows_the_roll_as_it_then_stood(played):
    played.roll(6, 2, character=None).phone("claim", 1, roll=1).phone("momentum", 1, by=1)
    played.phone("correct", roll=1, dice=[4, 2]).phone("undo").phone("redo").phone("drop", roll=1)
    told = [(each["type"], each["roll"]["band"], each["roll"]["who"], each["removed"]) for each in played.events()]
    assert told == [
        ("roll", "full", None, False),
        ("claim", "full", "Seat 1", False),
        ("correction", "partial", "Seat 1", False),
        ("undo", "full", "Seat 1", False),
        ("redo", "partial", "Seat 1", False),
        ("undo", "partial", "Seat 1", True),
    ]
    speech = [each["speech"] for each in played.events()]
    assert (speech[0], speech[-1]) == ("6, 2. Full.", "Seat 1's roll is undone.")
    assert speech[2].startswith("Corrected. Seat 1 rolled 4, 2. Partial")


@pytest.mark.parametrize("game", ["dash", "portentious", "ironsworn"])
def test_over_any_evening_it_resumes_from_every_id_and_adds_up_to_the_campaign(played, game, monkeypatch):
    monkeypatch.setattr(stream, "PAGE", 7)
    journal = played.restart(game).storage.journal
    campaign = play(Driver(played.loop._machine, journal=journal), evening(game, 7, 120)).campaign
    events, rolls = played.restart().events(), {}
    for place, event in enumerate(events):
        assert played.stream.after(event["id"]).events[:2] == events[place + 1 : place + 3]
        rolls[event["roll"]["id"]] = None if event["removed"] else event["roll"]
    assert {id: roll for id, roll in rolls.items() if roll} == {id: roll_json(campaign, id) for id in campaign.rolls}
    assert [event["id"] for event in events] == sorted({event["id"] for event in events})


def test_a_hidden_clock_leaves_no_event_and_no_word(played):
    played.phone("new-clock", kind="danger", name="The traitor", hidden=True).phone("dash/stakes", risk=3).roll(2)
    before = played.events()
    played.phone("tick", clock=1).phone(
        "dash/consequence", harm="complication", character=1, roll=1, clock=1, note="Spy"
    )
    assert played.events() == before
    told = json.dumps(played.phone("correct", roll=1, dice=[4]).phone("undo").phone("undo").events())
    assert ("traitor" in told, "Spy" in told, "complication" in told.lower()) == (False, False, False)


def test_it_follows_the_table_from_campaign_to_campaign_and_tells_nothing_twice(played, dicewell, data):
    played.roll(1).ask(lambda table: table.open(*played.storage.play("blades"))).roll(2).loop.stop()
    assert dicewell("campaign", "use", "Dash").status == dicewell("campaign", "amend", 1, 5).status == 0
    played.start("dash")
    told = [(each["game"], each["roll"]["dice"][0]["value"]) for each in played.roll(3).restart().events()]
    assert told == [("dash", 1), ("blades", 2), ("dash", 5), ("dash", 3)]
    shutil.rmtree(data / "campaigns" / "Blades")
    assert len(played.restart().events()) == 3


def test_a_campaign_that_is_renamed_keeps_its_events(played, dicewell):
    before = played.roll(1).events()
    played.loop.stop()
    assert dicewell("campaign", "rename", "Dash", "The heist").status == 0
    played.start()
    *old, new = played.phone("correct", roll=1, dice=[2]).restart().events()
    assert (old, new["campaign"], new["type"]) == (before, "The heist", "correction")


def test_ids_rise_even_if_the_streams_own_file_is_damaged(played, data):
    heard = played.restart().roll(1).roll(2).events()[-1]["id"]
    (data / "outputs" / "stream.json").write_text("junk")
    (event,) = played.restart().roll(3).events()
    assert (event["id"] > heard, event["roll"]["id"]) == (True, 3)


def test_it_goes_on_while_the_disk_is_full(played, fill_the_disk):
    played.roll(1)
    fill_the_disk()
    assert [each["roll"]["id"] for each in played.roll(2).events()] == [1, 2]
    assert played.loop.snapshot.unsaved


@pytest.mark.parametrize("game", ["dash", "portentious"])
def test_it_begins_with_the_rolls_that_the_first_release_stored(played, data, game):
    played.loop.stop()
    shutil.rmtree(data)
    shutil.copytree(VERSION_1 / f"{game}-evening", data / "campaigns" / "Old")
    played.start()
    standing = {event["roll"]["id"]: not event["removed"] for event in played.events()}
    assert {id for id, stands in standing.items() if stands} == played.loop.snapshot.campaign.rolls.keys()


def heard(lines):
    return next(json.loads(line.removeprefix("data: ")) for line in lines if line.startswith("data: "))


def test_a_client_resumes_across_a_kill_and_a_webhook_gets_the_same(started, data, receiver):
    settings = f'web.pin = "{PIN}"\nwebhook.url = "{receiver.url}"'
    table = started(Dicewell(data, "run", "--simulate", settings=settings))
    table.post("/api/join", pin=PIN)
    table.post("/api/gm/commands/enter-dice", dice=[1])
    with table.client.stream("GET", "/api/rolls") as live:
        table.post("/api/gm/commands/enter-dice", dice=[2])
        second = heard(live.iter_lines())
    table.post("/api/gm/commands/correct", roll=2, dice=[3])
    table.stop(kill=True)
    with table.start().client.stream("GET", "/api/rolls", headers={"Last-Event-ID": str(second["id"])}) as live:
        missed = heard(lines := live.iter_lines())
        table.post("/api/gm/commands/undo")
        undone = heard(lines)
    assert [each["text"][:8] for each in (second, missed, undone)] == ["Rolled 2", "Rolled 3", "Rolled 2"]
    until(lambda: receiver.received and receiver.received[-1].body == undone)
    posted = {each.headers["Idempotency-Key"]: each.body for each in receiver.received}
    assert [*posted.values()][1:] == [second, missed, undone]
    assert (table.stop(), "s3cr3t" in table.said) == (0, False)
