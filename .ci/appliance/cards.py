"""What the emulated Pi is given: its cards, and the folder that it sees as /mnt. Each is kept for later runs."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
LAST_RELEASE = "cb50feb"


def call(*command):
    return subprocess.run(command, check=True, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True).stdout.strip()


def prepare(release, work):
    """The packages and the wheels are fetched whenever the file that asks for them has changed.

    The blank card is made once: delete `build/pi` after a change to `card`, `images` or `stand-ins`.
    """
    shared = work / "shared"
    shared.mkdir(parents=True, exist_ok=True)
    if not (work / "card.img").exists():
        call(HERE / "images/card.sh", release, work)
    for name, commit in (("new", "HEAD"), ("old", LAST_RELEASE)):
        call("git", "archive", "--output", shared / f"{name}.tar", f"--prefix={name}/", commit)
    for script, source, arguments in (
        ("packages.sh", "systemd/install.sh", [release, work]),
        ("wheels.sh", "pyproject.toml", [work, "HEAD", LAST_RELEASE]),
    ):
        done = work / f"{script}-{call('git', 'rev-parse', '--short', f'HEAD:{source}')}"
        if not done.exists():
            call(HERE / "images" / script, *arguments)
            done.touch()
    shutil.copytree(HERE / "guest", shared / "guest", dirs_exist_ok=True)


def overlay(card, on):
    """A copy of a card that stores only what changes. Gives it as qemu names a drive."""
    call("qemu-img", "create", "-f", "qcow2", "-b", on, "-F", "raw" if on.suffix == ".img" else "qcow2", card)
    return f"file={card},format=qcow2,cache=unsafe"
