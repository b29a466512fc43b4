import os
import subprocess
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from dicewell.doctor import devices, machine
from dicewell.doctor.checks import findings
from dicewell.doctor.findings import examined
from dicewell.doctor.interactive import Builder, interactive_checks
from dicewell.runtime.wiring import Ports
from dicewell.settings import RingSettings, Settings
from dicewell.system import service
from display import RecordingBus
from firmware_bridge import FIRMWARE
from firmware_bridge.twin import RecordingSpi
from tests.pictures import row_of, save_clip
from vision.cameras import ribbon


@pytest.fixture(autouse=True)
def desktop(tmp_path, monkeypatch):
    """A machine with nothing plugged in, whatever this one has. Gives a way to add programs to it."""
    for name in ("dev", "bin"):
        (tmp_path / name).mkdir()
    for place in (
        "dicewell.doctor.machine.DEVICES",
        "firmware_bridge.pins._DEVICES",
        "vision.cameras.webcams._DEVICES",
    ):
        monkeypatch.setattr(place, tmp_path / "dev")
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    monkeypatch.setattr("dicewell.runtime.wiring.find_picos", list)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def program(name, script):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / "bin" / name).chmod(0o755)

    return program


@pytest.fixture
def pi(tmp_path, monkeypatch, desktop):
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    for node in ("i2c-1", "spidev0.0"):
        (tmp_path / "dev" / node).touch()
    monkeypatch.setattr(devices, "header_chip", lambda: 4)
    desktop("vcgencmd", "echo throttled=0x0")
    return Ports(i2c=RecordingBus(), spi=RecordingSpi(), pins=MockFactory())


def with_settings(data, text):
    data.mkdir(exist_ok=True)
    (data / "settings.toml").write_text(text)
    return data


def test_on_a_bare_desktop_it_says_calmly_what_is_absent(dicewell, data):
    ran = dicewell("doctor", "--json")
    absent = [each["part"] for each in ran.lines[0]["checks"] if each["state"] == "absent"]
    assert (ran.status, ran.err, absent, data.exists()) == (
        0,
        "",
        ["power", "camera", "oled", "buttons", "pico", "ring"],
        False,
    )


def test_a_whole_pi_is_well(pi, data, board, tmp_path):
    clip = save_clip(tmp_path / "clip.mp4", [row_of("d6:5 d6:2")] * 5)
    found = dict(
        findings(with_settings(data, f'[camera]\nsource = "{clip}"\n[pico]\nport = "{board.plug().port}"'), pi)
    )
    assert {each.state for each in found.values()} == {"ok"}
    assert "firmware 1.1" in found["pico"].words


def test_each_failure_has_its_fix(pi, data, tmp_path, desktop, monkeypatch):
    clip = save_clip(tmp_path / "clip.mp4", [row_of("d6:5") // 8] * 5)
    with_settings(data, f'[camera]\nsource = "{clip}"\n[ring]\ntransport = "spi"\n[pico]\nport = "{tmp_path}/gone"')
    (tmp_path / "dev" / "spidev0.0").unlink()
    desktop("vcgencmd", "echo throttled=0x50005")
    monkeypatch.setattr(os, "access", lambda path, mode: "i2c" not in str(path))
    pi.i2c.plugged = False
    found = dict(findings(data, pi))
    fixes = {
        "power": "official supply",
        "groups": "usermod -aG i2c",
        "camera": "dark",
        "oled": "i2cdetect",
        "pico": "--flash",
        "ring": "do_spi 0",
    }
    assert [part for part, words in fixes.items() if words not in found[part].fix] == []


def test_bad_settings_are_a_failure_and_the_rest_is_still_checked(dicewell, data):
    with_settings(data, "[ring]\nledz = 1")
    ran = dicewell("doctor")
    assert (ran.status, "Did you mean leds" in ran.out, "No camera" in ran.out) == (1, True, True)


def test_a_check_that_hangs_is_a_failure():
    never = threading.Event()
    assert examined(never.wait, "Reseat it.", patience=0.01).state == "failed"
    never.set()


def test_while_the_service_runs_commands_say_how_to_stop_it(dicewell, desktop):
    desktop("systemctl", "exit 0")
    assert service.HOW_TO_STOP in dicewell("doctor").out
    assert service.HOW_TO_STOP in dicewell("tray", "check").err


def test_a_picamera2_that_will_not_load_is_no_absent_camera(data, monkeypatch):
    def clashing(name):
        raise ValueError("numpy.dtype size changed")

    monkeypatch.setattr(ribbon, "importlib", SimpleNamespace(import_module=clashing))
    assert "system's own numpy" in examined(lambda: devices.camera(Settings(), data), "").words


def test_hands_on_shows_patterns_and_asks_for_each_button(pi):
    fingers, seen = iter([17, 22, None, 23, 24, 5, 6, 12, None]), []

    def press(words):
        if pin := next(fingers):
            pi.pins.pin(pin).drive_low()
            pi.pins.pin(pin).drive_high()

    def look(question):
        seen.append(
            pi.i2c.picture().getbbox()
            if "OLED" in question
            else [level.index(max(level)) for level in pi.spi.levels[:3]]
        )
        return "OLED" in question

    settings = replace(Settings(), ring=RingSettings("spi"))
    found = dict(interactive_checks(settings, pi, {"oled", "ring", "buttons"}, Builder(press, look, 0.01)))
    assert (bool(seen[0]), seen[1], found["ROLL_AS"].words) == (True, [0, 1, 2], "That one is wired as SPEND.")
    assert [part for part, each in found.items() if each.state != "ok"] == ["ring pattern", "ROLL_AS", "SPEND", "SEAT2"]


def test_flashing_hands_the_firmware_to_mpremote_and_reports_its_refusal(dicewell, data, tmp_path, monkeypatch):
    assert "no Pico is plugged in" in dicewell("doctor", "--flash").err
    with_settings(data, f'[pico]\nport = "{tmp_path}/gone"')
    assert "failed to access" in dicewell("doctor", "--flash").err
    asked = []
    monkeypatch.setattr(service, "is_running", bool)
    monkeypatch.setattr(
        subprocess, "run", lambda command, **_: asked.extend(command) or subprocess.CompletedProcess(command, 0)
    )
    assert (dicewell("doctor", "--flash").status, asked[-4:]) == (0, [str(FIRMWARE), ":main.py", "+", "reset"])


def test_bench_times_each_step_and_leaves_nothing(dicewell, data):
    (found,) = dicewell("bench", "--json").lines
    assert (len(found["milliseconds"]), min(found["milliseconds"].values()) > 0, [*data.iterdir()]) == (5, True, [])
