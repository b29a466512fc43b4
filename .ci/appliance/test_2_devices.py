"""A clip in the kernel's camera makes the right rolls, and the firmware answers over USB. Each is unplugged."""

import itertools

import cv2
import pytest
from machine import until
from owner import Browser, faces, write_settings

from dicewell.simulator.tray import VirtualTray, WantedDie
from tests.picos import MICROPYTHON, Board

THROWS = [6, 6, 1], [4, 2], [3, 5, 2, 1]
GAIN_PIN, UNDO_PIN = 5, 8


@pytest.fixture
def clips(work):
    """An empty tray, each throw, and the second throw's dice at rest. All are raw frames of a webcam's size."""

    def film(name, *actions):
        with (work / "shared" / name).open("wb") as stream:
            for picture in itertools.chain(*actions, tray.rest(0.1)):
                stream.write(cv2.copyMakeBorder(picture, 80, 80, 240, 240, cv2.BORDER_REPLICATE).tobytes())

    tray = VirtualTray(seed=1)
    film("empty")
    for number, dice in enumerate(THROWS):
        film(f"throw-{number}", tray.sweep(), tray.throw([WantedDie("d6", face) for face in dice]))
        if number == 1:
            film("lying")


def test_camera(boot, plain, clips):
    def play(clip):
        pi.run(f"echo /mnt/{clip} >/run/clip")

    def throw(number):
        before = pi.bytes_written
        play(f"throw-{number}")
        until(lambda: (roll := gm.state["roll"]) and roll["id"] == number + 1)
        assert (faces(gm.state["roll"]), gm.state["question"]) == (THROWS[number], None)
        gm.command("claim", roll=number + 1, character=1)
        print(f"A throw and its claim wrote {(pi.bytes_written - before) // 1000} kB")

    with boot(plain) as pi:
        write_settings(pi, '[camera]\nsource = "/dev/v4l/camera"')
        pi.run("systemctl restart dicewell")
        gm = Browser(pi).sign_in()
        play("empty")
        pi.run("/mnt/guest/camera.sh plug")
        until(lambda: gm.state["camera"] == "still")
        throw(0)
        throw(1)

        pi.run("/mnt/guest/camera.sh unplug")
        until(lambda: gm.state["devices"]["camera"] == {"working": False, "lost": True})
        play("lying")
        pi.run("/mnt/guest/camera.sh plug")
        until(lambda: gm.state["camera"] == "still")
        throw(2)

        assert gm.rolls() == list(THROWS)
        assert pi.unit("NRestarts") == "0"
        pi.run("test ! -e /var/lib/dicewell/faults.log")
        print(pi.run(f"grep VmHWM /proc/{pi.unit('MainPID')}/status"))


@pytest.fixture
def board(tmp_path):
    assert MICROPYTHON, "MicroPython is not on the PATH"
    board = Board(tmp_path / "pico").plug()
    yield board
    board.unplug()


def test_pico(boot, plain, board):
    def hold(pin, *, paused):
        board.press(pin)
        until(lambda: gm.state["paused"] == paused)
        board.press()

    def plug_in_and_use():
        pi.run("/mnt/guest/pico.sh plug")
        until(lambda: gm.state["devices"]["Pico"]["working"])
        (board.folder / "frames").write_text("")
        hold(UNDO_PIN, paused=True)
        until(lambda: any(map(any, board.ring)))
        hold(GAIN_PIN, paused=False)

    line = ["-chardev", f"serial,id=pico,path={board.port}", "-device", "virtserialport,chardev=pico,name=pico"]
    with boot(plain, devices=line) as pi:
        gm = Browser(pi).sign_in()
        plug_in_and_use()
        assert "ID_MM_DEVICE_IGNORE=1" in pi.run("udevadm info /dev/ttyACM0")

        pi.run("/mnt/guest/pico.sh unplug")
        board.halt()
        until(lambda: gm.state["devices"]["Pico"] == {"working": False, "lost": True})
        board.boot()
        plug_in_and_use()
        assert pi.unit("NRestarts") == "0"
