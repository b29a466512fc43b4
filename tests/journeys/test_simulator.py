import signal
import socket
import subprocess
import sys

import httpx
import pytest
from fastapi.testclient import TestClient

from dicewell.errors import DicewellError
from dicewell.games import GAMES
from dicewell.simulator.script import parse
from dicewell.simulator.stage import Stage
from dicewell.table import Table
from dicewell.web.app import make_app
from display import Colour, Face, Notice, Result, draw_screen


@pytest.fixture
def stage(reader):
    return Stage(Table(GAMES["dash"], reader), seed=1, paced=False)


def shows(stage, screen):
    return stage.table.bus.picture().tobytes() == draw_screen(screen).tobytes()


def test_a_throw_reaches_the_oled_bus_and_the_ring(stage):
    stage.play(parse("throw d6:5"))
    assert shows(stage, Result("+1 WHO?", "PARTIAL", (Face(5, True),)))
    assert stage.table.ring == [Colour.AMBER.value] * 12 + [(0, 0, 0)] * 12
    stage.play(parse("wave\nbump\nsweep"))
    assert stage.table.state()["throws"] == 1
    assert not any(map(any, stage.table.ring))


def test_a_doubt_is_settled_by_a_fix(stage):
    stage.play(parse("throw runes:1"))
    assert stage.table.state()["roll"]["sure"] is False
    stage.play(parse("fix 1 4"))
    assert shows(stage, Result("+1 WHO?", "PARTIAL", (Face(4, True),)))
    for step, cause in (("fix 2 4", "no die 2"), ("fix 1 7", "a d6 has no 7")):
        with pytest.raises(DicewellError, match=cause):
            stage.play(parse(step))


def test_a_camera_that_fails_is_shown(reader, tmp_path):
    stage = Stage(Table(GAMES["dash"], reader), str(tmp_path / "gone.mp4"))
    stage.start()
    stage.submit([]).result(30)
    stage.stop()
    assert "no such video file" in stage.table.activity
    assert shows(stage, Notice("DASH", "NO CAMERA", ("Check its cable",)))


def test_a_script_may_be_typed_loosely():
    assert parse("\ufeff  THROW d10:0\td6  # a comment\r\n\r\nwait .5") == parse("throw d10:10 d6\nwait 0.5")


@pytest.mark.parametrize(
    "line", ["throw", "throw d6:7", "throw d4", "wait nan", "wait 61", "game chess", "dance", "fix 1"]
)
def test_a_bad_line_is_reported_by_number(line):
    with pytest.raises(DicewellError, match=r"^line 2: "):
        parse(f"sweep\n{line}")


@pytest.fixture
def client(stage):
    stage.start()
    yield TestClient(make_app(stage), "http://localhost", client=("127.0.0.1", 1))
    stage.stop()


def test_the_api_answers_once_the_dice_are_read(client):
    assert client.get("/api/state").json() == {"game": "dash", "throws": 0, "roll": None}
    state = client.post("/api/simulator", json={"script": "game portentious\nthrow d10:8 d10:10"}).json()
    assert (state["roll"]["total"], state["roll"]["band"]) == (18, "progress")
    assert client.get("/api/state").json() == state


def test_a_bad_script_plays_none_of_its_steps(client):
    answer = client.post("/api/simulator", json={"script": "game portentious\nthrow d6:9"})
    assert (answer.status_code, client.get("/api/state").json()["game"]) == (400, "dash")


@pytest.mark.parametrize(
    ("headers", "script", "status"),
    [({"origin": "http://other.example"}, "", 403), ({"host": "other.example"}, "", 400), ({}, "#" * 20_000, 413)],
)
def test_other_sites_and_large_bodies_are_refused(client, headers, script, status):
    assert client.post("/api/simulator", json={"script": script}, headers=headers).status_code == status


def test_another_machine_sees_the_state_but_not_the_camera_or_controls(stage):
    stranger = TestClient(make_app(stage), "http://localhost", client=("192.0.2.7", 1))
    assert stranger.get("/api/state").status_code == 200
    assert stranger.get("/simulator/tray.jpg").status_code == 403
    assert stranger.post("/api/simulator", json={"script": "bump"}).status_code == 403


def test_with_no_terminal_it_says_where_to_look_and_ends_on_sigterm(data):
    command = [sys.executable, "-m", "dicewell", "run", "--simulate", "--port", "0", "--data", data]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as running:
        try:
            page = httpx.get(running.stdout.readline().split()[3], follow_redirects=True, trust_env=False, timeout=30)
        finally:
            running.send_signal(signal.SIGTERM)
    assert "Throw" in page.text
    assert running.returncode == 0


def test_a_busy_port_is_one_line(dicewell):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = dicewell("run", "--simulate", "--port", taken.getsockname()[1])
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert "already in use" in ran.err
