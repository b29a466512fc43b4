import socket
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from dicewell.reading.store import ReaderStore
from dicewell.runtime.camera import CameraWorker
from dicewell.runtime.camera_connection import CameraConnection
from dicewell.runtime.devices import HANG_SECONDS, Device
from dicewell.runtime.loop import GameLoop
from dicewell.runtime.runtime import Runtime
from dicewell.runtime.wiring import Ports
from dicewell.settings import CameraSettings, OledSettings, PicoSettings, Settings
from dicewell.simulator.mocks import MockDevices
from dicewell.simulator.players import FakeClock
from dicewell.system import service
from dicewell.table import Button, Camera, Down, Table, Up
from rules.engine.news import Message
from tests.driver import campaign_of
from tests.pictures import CORNERS, row_of, tray_with
from tests.waiting import until
from vision import Arrived, CameraError, Tray


@pytest.fixture
def host():
    return GameLoop(Table(campaign_of()), None, FakeClock())


def test_a_device_that_hangs_delays_nothing_and_is_replaced(host):
    stuck, let_go, closed = threading.Event(), threading.Event(), []

    class Hanging:
        def work(self, view, now):
            if not stuck.is_set():
                stuck.set()
                let_go.wait()
            return 0.01

        def close(self):
            closed.append(self)

    (part := Device("OLED", Hanging, host, stopwatch=host.clock)).start()
    stuck.wait()
    for event in (Down(Button.GOAL), Up(Button.GOAL)):
        host.send(event)
    host.turn()
    assert len(host.snapshot.campaign.clocks) == 1
    host.clock.now += HANG_SECONDS + 0.1
    faults = []
    host.on_change.append(lambda: faults.append(host.snapshot.faults))
    until(lambda: host.turn() or faults[-2:] == [{"OLED": "it does not answer"}, {}])
    let_go.set()
    assert len(until(lambda: closed)) == 1
    part.stop()


def test_a_camera_that_hangs_is_no_camera(data):
    def frames():
        if not hung.is_set():
            yield tray_with(), 0
            hung.set()
            never.wait()
        raise CameraError("busy")

    hung, never, mocks = threading.Event(), threading.Event(), MockDevices(Settings(), FakeClock())
    runtime = Runtime(data, mocks.settings, replace(mocks.ports, frames=frames))
    runtime.start()
    until(lambda: hung.is_set() and runtime.loop.snapshot.faults == {"camera": "busy"})
    assert (runtime.loop.snapshot.facts["camera"], runtime.camera.picture) == ("none", None)
    never.set()
    runtime.stop()


def test_a_camera_that_takes_half_a_minute_to_open_works(data):
    def frames():
        opening.set()
        assert opened.wait(30)
        while True:
            yield tray_with(), 0

    opening, opened, mocks = threading.Event(), threading.Event(), MockDevices(Settings(), FakeClock())
    runtime = Runtime(data, mocks.settings, replace(mocks.ports, frames=frames))
    (device := runtime.cameras._device)._stopwatch = stopwatch = FakeClock()
    runtime.start()
    assert opening.wait(30)
    stopwatch.now, opening_on = 30, device._worker
    device._check_for_hang()
    opened.set()
    until(lambda: runtime.loop.snapshot.facts["camera"] != "none")
    runtime.stop()
    assert (device._worker, runtime.loop.snapshot.faults) == (opening_on, {})


def test_a_camera_that_opens_too_late_does_not_blind_the_one_in_its_place(data, host):
    camera = CameraWorker(ReaderStore(data), "0", lambda event: None)
    CameraConnection(camera, (frame for frame in [(tray_with(), 0)]), live=True).work(host.snapshot.view, 0)
    CameraConnection(camera, (frame for frame in ()), live=True).close()
    assert camera.picture is not None


def test_a_slow_save_does_not_turn_a_tap_into_a_hold(host):
    for event in (Down(Button.GOAL), Up(Button.GOAL)):
        host.send(event)
    host.clock.now += 5
    host.turn()
    assert len(host.snapshot.campaign.clocks) == 1


def test_a_fault_in_one_command_does_not_stop_the_table(host):
    failing, next_one = host.ask(lambda table: 1 / 0), host.ask(lambda table: table.campaign.name)
    host.turn()
    assert (type(failing.exception()), next_one.result()) == (ZeroDivisionError, "Test")


def test_a_change_is_saved_before_it_is_shown(data):
    settings = replace(Settings(), camera=CameraSettings("none"))
    runtime, saved = Runtime(data, settings, Ports(), clock=FakeClock()), []

    def check():
        with runtime.loop.storage.library.reading("Dash") as db:
            saved.append(
                db.execute("SELECT max(number) FROM entries").fetchone()[0]
                == runtime.loop.snapshot.campaign.last.number
            )

    runtime.loop.on_change.append(check)
    for event in (Down(Button.GOAL), Up(Button.GOAL)) * 3:
        runtime.loop.send(event)
    runtime.loop.stop()
    assert (len(saved) >= 3, all(saved)) == (True, True)


def test_a_pico_that_is_absent_then_plugged_in_then_pulled_mid_press(data, board):
    settings = replace(
        Settings(),
        camera=CameraSettings("none"),
        oled=OledSettings("none"),
        pico=PicoSettings(board.port),
        buttons=replace(Settings().buttons, pins=(), seat_pins=()),
    )
    runtime = Runtime(data, settings, Ports(), clock=(clock := FakeClock()))

    def turned(seconds=0.001):
        clock.now += seconds
        runtime.turn()
        return runtime.loop.snapshot

    assert turned().facts["devices"] == {"Pico": {"working": False, "lost": False}}
    board.plug()
    until(lambda: not turned(1.1).faults)
    board.press(6)
    until(lambda: turned() and runtime.loop._machine._presses.building_since)
    board.press()
    until(lambda: turned().campaign.clocks and any(map(any, board.ring)))
    board.press(8)
    until(lambda: turned() and runtime.loop._machine._presses.building_since)
    board.unplug()
    until(lambda: turned().faults)
    assert (turned(2).facts["paused"], len(turned().campaign.clocks), turned().facts["devices"]["Pico"]["lost"]) == (
        False,
        1,
        True,
    )
    runtime.stop()


def test_a_frozen_camera_is_a_fault_and_never_a_roll(data, host):
    told, frames = [], ((row_of("d6:6"), n / 5) for n in range(99))
    with (
        closing(CameraConnection(CameraWorker(ReaderStore(data), "0", told.append), frames, live=True)) as watching,
        pytest.raises(CameraError, match="frozen"),
    ):
        while True:
            watching.work(host.snapshot.view, 0)
    assert (any(isinstance(event, Arrived) for event in told), told[-1]) == (False, Camera(None))


def test_a_set_up_that_no_longer_fits_the_camera_is_dropped_and_the_table_told(data, host):
    ReaderStore(data).save_tray(Tray.set_up(tray_with(), CORNERS), "0")
    camera = CameraWorker(ReaderStore(data), "0", (told := []).append)
    CameraConnection(camera, ((tray_with()[:300], 0) for _ in range(1)), live=True).work(host.snapshot.view, 0)
    assert (camera.tray, type(told[0]), ReaderStore(data).tray() is not None) == (None, Message, True)


@pytest.mark.parametrize("abstract", [False, True])
def test_the_watchdog_is_fed_over_systemds_socket(tmp_path, monkeypatch, abstract):
    place = str(tmp_path)[-60:] if abstract else "notify"
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" * abstract + place)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" * abstract + place)
        service.Watchdog().feed()
        assert systemd.recv(99) == b"WATCHDOG=1"
