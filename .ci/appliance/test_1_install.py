"""After the real installer and a reboot, the table is up under its sandboxed unit."""

import io
import wave

from machine import until
from owner import SETTINGS, Browser, as_owner


def test_install(boot, plain):
    with boot(plain) as pi:
        gm = Browser(pi).sign_in()
        assert pi.run("systemctl is-system-running --wait") == "running"
        assert pi.unit("NRestarts") == "0"
        for page in ("/gm", "/screen", "/help/", "/help/pictures/dash/roll.png"):
            assert gm.client.get(page).status_code == 200

        pid = pi.unit("MainPID")
        assert pi.run(f"stat -c %U /proc/{pid}") == "dicewell"
        status = pi.run(f"cat /proc/{pid}/status")
        for line in ("CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"):
            assert line in status
        assert "Read-only file system" in pi.attempt(f"nsenter --mount --target {pid} touch /opt/dicewell/x")[1]
        pi.run("test -p /run/dicewell/.lgd-nfy0")  # lgpio could make its pipe
        pi.run("/opt/dicewell/venv/bin/python -c 'import picamera2'")  # which fails with any numpy but the system's

        gm.command("enter-dice", dice=[6, 2])
        (event,) = gm.events()
        with wave.open(io.BytesIO(gm.client.get(f"/api/rolls/{event['id']}/speech.wav").content)) as speech:
            assert speech.getnframes() > speech.getframerate() / 2
        assert "Dash" in pi.run(as_owner("dicewell campaign list"))
        pi.run("test ! -e /var/lib/dicewell/faults.log")
        print(pi.run("systemd-analyze time; free --mega"), f"Faults: {gm.state['faults']}", sep="\n")


def test_upkeep_needs_no_shell(boot, plain):
    """The sandbox lets the GM's page change settings that root wrote, restore a backup and make a report."""
    with boot(plain) as pi:
        pi.run(f"echo '# Mine' >{SETTINGS}")
        gm = Browser(pi).sign_in()
        pid = pi.unit("MainPID")
        for is_booth in (True, False):
            gm.post("/api/gm/settings", changes={"booth.on": is_booth})
            until(lambda: not gm.wait().get("/api/gm/settings")["pending"])
            assert gm.get("/api/join")["has_seats"] != is_booth
        assert (pi.unit("MainPID"), "# Mine" in pi.run(f"cat {SETTINGS}")) == (pid, True)

        backup = gm.client.get("/api/gm/backup").raise_for_status().content
        gm.command("enter-dice", dice=[6, 2])
        gm.client.post("/api/gm/backup", content=backup, headers={"Content-Type": "application/zip"}).raise_for_status()
        assert len(gm.get("/api/gm/campaigns")["campaigns"]) == 2
        assert gm.rolls() == [[6, 2]]
        assert "aarch64" in gm.client.get("/api/gm/report").raise_for_status().text
