import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import needs

SYSTEMD = Path(__file__).parents[2] / "systemd"
BOOT = "dtparam=audio=on\n[all]\n[pi4]\narm_boost=1\n"
# It makes a venv whose pip only writes down what it was asked for, and fails if the file `offline` is there.
PYTHON = r"""#!/bin/sh
[ "$1" = -c ] && exec echo 1.24.2
[ "$1" = -VV ] && exec cat "${0%/*}/version"
mkdir -p "$4/bin"
printf '#!/bin/sh\necho "$@" >"$0.asked"\n[ ! -e offline ]\n' | tee "$4/bin/pip" >"$4/bin/dicewell"
chmod +x "$4"/bin/*
"""
NMCLI = """#!/bin/sh
case "$*" in
    *"values NAME connection show") printf 'Home\\ndicewell-hotspot\\n' ;;
    --show-secrets*" 802-11-wireless-security.psk connection show dicewell-hotspot") echo as-it-was ;;
    *) exit 2 ;;
esac
"""


@pytest.fixture
def root(tmp_path):
    for name, text in (("boot/firmware/config.txt", BOOT), ("proc/device-tree/model", "Raspberry Pi 4 Model B")):
        (file := tmp_path / "a root" / name).parent.mkdir(parents=True)
        file.write_text(text)
    return tmp_path / "a root"


@pytest.fixture
def install(root, tmp_path):
    (python := tmp_path / "python").write_text(PYTHON)
    python.chmod(0o755)
    (tmp_path / "version").write_text("3.11.2")

    def run(*options):
        environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHON": python, "SUDO_USER": "builder"}
        return subprocess.run(
            [SYSTEMD / "install.sh", "--root", root, *options],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )

    return run


def files(root):
    return {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("*") if file.is_file()}


def test_a_dry_run_says_everything_and_does_nothing(install, root):
    before, ran = files(root), install("--dry-run", "--kiosk", "--hotspot", "Dice; well", "--country", "GB")
    assert (ran.returncode, files(root)) == (0, before)
    for words in (
        "python3-picamera2",
        "cage chromium fonts-dejavu-core xwayland dnsmasq-base",
        "wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp wifi-sec.pmf disable",
        "802-11-wireless.channel 6",
        "groupadd --force --system gpio",
        "dicewell,dialout,gpio,i2c,render,spi,video builder",
        "start dicewell-trial.service",
        ".ssid Dice; well",
        "do_wifi_country GB",
        "enable dicewell.service dicewell-power-off.path dicewell-kiosk.service",
    ):
        assert words in ran.stdout


def test_it_installs_upgrades_and_uninstalls_and_never_touches_campaigns(install, root, tmp_path):
    before = files(root)
    assert install().returncode == 0
    assert (root / "opt/dicewell/venv/bin/pip.asked").read_text().endswith(" numpy==1.24.2\n")
    assert {"etc/systemd/system/dicewell.service", "etc/udev/rules.d/70-dicewell.rules", "usr/local/bin/dicewell"} < {
        *files(root)
    }
    (root / "var/lib/dicewell/campaign").write_text("precious")
    boot, first = (root / "boot/firmware/config.txt").read_text(), (root / "opt/dicewell/venv").resolve()
    for setting in ("i2c_arm=on", "spi=on", "i2c_arm_baudrate=400000"):
        assert f"[all]\n# Dicewell\ndtparam={setting}\n" in boot
    (tmp_path / "offline").touch()
    assert (install().returncode, (root / "opt/dicewell/venv").resolve()) == (0, first)  # there is nothing to build
    (tmp_path / "version").write_text("3.13.5")
    assert (install().returncode, (root / "opt/dicewell/venv").resolve()) == (1, first)
    (tmp_path / "offline").unlink()
    assert (install().returncode, (root / "boot/firmware/config.txt").read_text()) == (0, boot)
    assert (root / "opt/dicewell/venv").resolve() != first
    assert [install("--uninstall").returncode for _ in range(2)] == [0, 0]
    assert files(root) == before | {"var/lib/dicewell/campaign": b"precious"}


def test_a_hotspot_that_is_there_keeps_its_password_and_is_never_taken_down(install, tmp_path):
    (tmp_path / "nmcli").write_text(NMCLI)
    (tmp_path / "nmcli").chmod(0o755)
    said = install("--dry-run", "--hotspot", "Another name").stdout
    (change,) = re.findall(r"\+ nmcli .*", said)
    assert change.startswith("+ nmcli connection modify") and "wifi-sec.psk" not in change
    assert "'Another name' with the password as-it-was." in said


@pytest.mark.parametrize(
    ("connected", "card"), [("1", "vc4hdmi0"), ("2", "vc4hdmi1"), ("12", "vc4hdmi0"), ("", "vc4hdmi0")]
)
def test_the_kiosks_sound_goes_to_the_socket_that_has_the_tv(tmp_path, connected, card):
    for socket in "12":
        (tmp_path / f"card1-HDMI-A-{socket}").mkdir()
        (tmp_path / f"card1-HDMI-A-{socket}/status").write_text("connected" if socket in connected else "disconnected")
    (tmp_path / "chromium").write_text('#!/bin/sh\necho "$ALSA_CARD"')
    (tmp_path / "chromium").chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DICEWELL_SOCKETS": tmp_path}
    assert subprocess.check_output([SYSTEMD / "kiosk"], env=environment, text=True).strip() == card


@pytest.mark.parametrize("options", [["--kisok"], ["--hotspot"], ["--hotspot", "--dry-run"]])
def test_a_wrong_option_does_nothing(install, options):
    ran = install(*options)
    assert (ran.returncode, ran.stdout, options[0] in ran.stderr) == (1, "", True)


def test_shellcheck():
    found = [*SYSTEMD.iterdir(), *(SYSTEMD.parent / ".ci").rglob("*")]
    scripts = [file for file in found if file.is_file() and file.read_bytes().startswith(b"#!")]
    assert subprocess.run([needs("shellcheck"), *scripts], capture_output=True, text=True).stdout == ""


def verified(tmp_path, spoil=lambda text: text):
    """It also wants each program to be there."""
    for unit in [*SYSTEMD.glob("*.service"), *SYSTEMD.glob("*.path")]:
        (tmp_path / unit.name).write_text(
            spoil(re.sub(r"(?m)^ExecStart=\S+", f"ExecStart={shutil.which('true')}", unit.read_text()))
        )
    return subprocess.run(
        [needs("systemd-analyze"), "verify", "--recursive-errors=no", *tmp_path.glob("dicewell*")],
        capture_output=True,
        text=True,
    )


def test_the_units_are_sound_and_a_misspelt_key_would_fail(tmp_path):
    assert ((ran := verified(tmp_path)).returncode, ran.stderr) == (0, "")
    assert verified(tmp_path, lambda text: text.replace("WatchdogSec", "WachdogSec")).returncode == 1


def test_the_tables_unit_is_exposed_no_more_than_four_and_a_half():
    command = [needs("systemd-analyze"), "security", "--offline=true", "--threshold=45", SYSTEMD / "dicewell.service"]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_what_the_builders_commands_make_the_service_can_write(data):
    subprocess.run(
        [sys.executable, "-m", "dicewell", "campaign", "new", "Heist"],
        env={"DICEWELL_DATA": data},
        umask=0o007,
        check=True,
    )
    subprocess.run(
        [sys.executable, "-m", "dicewell", "campaign", "seats", "Mara"],
        env={"DICEWELL_DATA": data},
        umask=0o007,
        check=True,
    )
    assert {file.stat().st_mode & 0o060 for file in data.rglob("*")} == {0o060}
