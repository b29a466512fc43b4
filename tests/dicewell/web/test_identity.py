"""A campaign has an identity of its own: a rename keeps it, and a copy does not share it."""

import errno
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def gm(table):
    client = table.gm()
    client.shelf = lambda what, **body: client.post(f"/api/gm/campaigns/{what}", json=body)
    return client


def test_a_switch_that_a_full_disk_refuses_leaves_play_in_its_own_campaign(table, gm, serve, monkeypatch):
    def no_room(*arguments, **more):
        raise OSError(errno.ENOSPC, "No space left on device")

    gm.shelf("new", name="Other", game="dash")
    gm.post("/api/gm/commands/seats", json={"names": ["Ilya"]})
    gm.shelf("use", name="Dash")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", no_room)
        assert gm.shelf("use", name="Other").status_code == 507
    for _ in range(3):
        assert gm.post("/api/gm/commands/enter-dice", json={"dice": [6], "character": 1}).json()["saved"]
    listed = serve().gm().get("/api/gm/campaigns").json()["campaigns"]
    assert [(each["name"], each["rolls"]) for each in listed] == [("Dash", 3), ("Other", 0)]


def test_a_phone_keeps_its_seat_through_a_rename_and_has_none_in_a_namesake(table, gm):
    player = table.player(2)
    gm.shelf("rename", name="Dash", to="Heist")
    assert player.get("/api/play/state").json()["campaign"] == "Heist"
    gm.shelf("new", name="Other", game="dash")
    gm.shelf("delete", name="Heist")
    for name in ("Heist", "Dash"):
        gm.shelf("new", name=name, game="dash")
        assert player.get("/api/play/state").status_code == 401


def test_a_folder_that_is_copied_by_hand_is_another_campaign(table, gm, data):
    player = table.player(2)
    gm.shelf("new", name="Other", game="dash")
    shutil.copytree(data / "campaigns" / "Dash", data / "campaigns" / "Copy")
    seated = [gm.shelf("use", name=name) and player.get("/api/play/state").status_code for name in ("Copy", "Dash")]
    assert seated == [401, 200]


def test_a_key_from_one_campaign_swallows_no_command_in_another_or_in_a_copy(table, gm):
    def send():
        gm.post("/api/gm/commands/momentum", json={"character": 1, "by": 1}, headers={"Idempotency-Key": "a"})
        return table.context.snapshot.campaign.characters[1].momentum

    assert send() == 3
    gm.post("/api/gm/campaigns/import?name=Copy", content=gm.get("/api/gm/campaigns/export").content)
    assert (gm.shelf("new", name="Other", game="dash").status_code, send(), send()) == (200, 3, 3)
    assert (gm.shelf("use", name="Copy").status_code, send()) == (200, 4)
    assert (gm.shelf("use", name="Dash").status_code, send()) == (200, 3)
