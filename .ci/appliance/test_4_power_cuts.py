"""Nothing that was shown is lost in a power cut. And how much does an evening write to the card?"""

import itertools
import json
import random
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
import pytest
from cards import call
from machine import until
from owner import Browser, faces

from dicewell.journal.library import Library

CUTS = 30


class ForgetfulCard:
    """A card that holds each write in its cache until it is told to flush. So its `image` is what a cut leaves."""

    def __init__(self, image, socket):
        self.image = image
        self.address = f"nbd+unix:///?socket={socket}"
        socket.unlink(missing_ok=True)
        command = ["nbdkit", "--foreground", "--unix", socket, "--filter=cache", "file", image, "cache=writeback"]
        self._server = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        until(socket.exists)

    @contextmanager
    def stopped(self):
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def close(self):
        self._server.kill()
        self._server.wait()


def test_the_card_loses_what_was_not_flushed(tmp_path):
    image = tmp_path / "card.img"
    image.write_bytes(bytes(2**20))
    with closing(ForgetfulCard(image, tmp_path / "nbd")) as card:
        steps = ("write -P 1 0 4k", "flush", "write -P 2 512k 4k", "read -P 2 512k 4k", "sigraise 9")
        command = ["qemu-io", "--format=raw", "--cache=writeback", *(f"--cmd={step}" for step in steps), card.address]
        assert "read 4096/4096" in subprocess.run(command, capture_output=True, text=True).stdout
    assert set(image.read_bytes()) == {0, 1}


class Witness:
    """Plays as quickly as the table can, and notes all that its big screen shows."""

    def __init__(self, luck):
        self.rolls = {}
        self.session = 1
        self._luck = luck

    def watch(self, gm):
        with suppress(httpx.TransportError), gm.client.stream("GET", "/api/events") as stream:
            for line in stream.iter_lines():
                if line.startswith("data: ") and line.endswith("}"):
                    self._see(json.loads(line.removeprefix("data: ")))

    def play(self, gm):
        with suppress(httpx.TransportError):
            while True:
                assert gm.command("enter-dice", dice=self._luck.choices(range(1, 7), k=3), character=1)["saved"]
                self._see(gm.get("/api/state"))
                if self._luck.random() < 0.05:
                    gm.command("new-session")

    def _see(self, state):
        if state["roll"]:
            self.rolls[state["roll"]["id"]] = faces(state["roll"])
        self.session = max(self.session, state["session"])


@pytest.fixture
def image(work, plain):
    call("qemu-img", "convert", "-O", "raw", plain, work / "cut.img")
    yield work / "cut.img"
    (work / "cut.img").unlink()


def check_a_cut_from_outside(card, witness, folder):
    """The card is copied as a cut would leave it now. The copy is mended as at a boot, and opened on this machine."""
    copy = card.image.with_name("copy.img")
    with card.stopped():
        call("cp", "--sparse=always", card.image, copy)
        shown = dict(witness.rolls)
    assert subprocess.run(["e2fsck", "-p", copy], capture_output=True).returncode in (0, 1)
    subprocess.run(["debugfs", "-R", f"rdump /var/lib/dicewell {folder}", copy], capture_output=True, check=True)
    copy.unlink()
    with closing(Library(folder / "dicewell").open("Dash")) as journal:
        assert {id: list(journal.old_roll(id).dice) for id in shown} == shown
        assert journal.take_news() == []
    shutil.rmtree(folder / "dicewell")


def check_after_a_boot(pi, gm, witness):
    stored = {event["roll"]["id"]: faces(event["roll"]) for event in gm.events()}
    assert witness.rolls.items() <= stored.items()
    state = gm.state
    assert (state["session"] >= witness.session, state["news"]) == (True, [])
    pi.run("test ! -e /var/lib/dicewell/faults.log")


def test_power_cuts(powered, image, tmp_path, pytestconfig):
    cuts_per_boot = pytestconfig.getoption("cuts_per_boot")
    luck = random.Random(1)
    witness = Witness(random.Random(2))
    cookies = None
    for cuts in itertools.count(0, cuts_per_boot):
        with closing(ForgetfulCard(image, tmp_path / "nbd")) as card, powered(f"file={card.address},format=raw") as pi:
            gm = Browser(pi).wait()
            cookies = cookies or gm.sign_in().client.cookies  # the GM stays signed in through every cut
            gm.client.cookies = cookies
            check_after_a_boot(pi, gm, witness)
            print(f"After {cuts} cuts, all {len(witness.rolls)} rolls that were shown are there")
            if cuts >= CUTS:
                break
            with ThreadPoolExecutor() as threads:
                tasks = [threads.submit(witness.watch, gm), threads.submit(witness.play, gm)]
                try:
                    for _ in range(cuts_per_boot - 1):
                        time.sleep(luck.uniform(0.5, 3))
                        check_a_cut_from_outside(card, witness, tmp_path)
                    time.sleep(luck.uniform(0.5, 3))
                finally:
                    pi.pull_plug()
            for task in tasks:
                task.result()
    assert len(witness.rolls) > CUTS


def test_what_an_evening_writes(boot, plain):
    """Each change is followed by a `sync`, as the minutes between two rolls would be."""
    # As on Raspberry Pi OS, systemd's journal stays in memory. It has a line for every command that is sent here.
    with boot(plain, kernel="systemd.mask=systemd-journal-flush.service") as pi:
        gm = Browser(pi).sign_in()
        started = pi.bytes_written
        pi.run("sleep 30")
        rested = pi.bytes_written
        luck = random.Random(1)
        for roll in range(1, 101):
            gm.command("enter-dice", dice=luck.choices(range(1, 7), k=3))
            pi.run("sync")
            gm.command("claim", roll=roll, character=1 + roll % 3)
            pi.run("sync")
        played = pi.bytes_written
        print(f"\nA boot wrote {started // 1000} kB, and an idle half minute {(rested - started) // 1000} kB")
        print(f"100 rolls and their claims wrote {(played - rested) // 1000} kB")
        evening = 1.5 * (played - rested) + 480 * (rested - started)
        print(f"So four hours with 150 rolls write {evening / 1e6:.0f} MB")
        assert evening < 200e6
