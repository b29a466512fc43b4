"""A second radio joins the hotspot and takes a seat. The kiosk shows the big screen, and sends its sound to the TV."""

import json

import numpy as np
from machine import NO_GPU, NO_KIOSK, RADIOS, TV, until
from owner import Browser, installer, password_from, phone_joins
from PIL import Image

BLUE, VERMILION = (0x62, 0xAA, 0xFF), (0xFF, 0x7A, 0x52)  # of a good outcome and a bad one, in style.css


def test_hotspot(boot, upgraded):
    """The installer is run again, with no need to build the program. The password is still the first one."""
    with boot(upgraded, kernel=f"{RADIOS} {NO_KIOSK}") as pi:
        gm = Browser(pi).sign_in()
        pi.run("tar -xf /mnt/new.tar -C ~pi new/systemd")  # so that with --keep it is still this commit's installer
        assert "installed already" in pi.run(installer("new", "--hotspot 'Our table' --country IE"))
        assert pi.run("tail -n 1 /var/log/raspi-config") == "nonint do_wifi_country IE"
        pi.run("nmcli connection up dicewell-hotspot")
        phone_joins(pi, "Our table", password_from(pi, "old"))
        address, code = until(lambda: "10.42." in (link := gm.state["join"]["link"]) and link).split("#")
        curl = "ip netns exec phone curl --silent --show-error --fail --cookie /run/jar --cookie-jar /run/jar"
        pi.run(f"{curl} --json '{json.dumps({'code': code, 'seat': 2})}' {address}api/join")
        assert "<title>Play" in pi.run(f"{curl} {address}play")
        assert json.loads(pi.run(f"{curl} {address}api/play/state"))["me"]["id"] == 2

        # One that is made afresh has a new password, and starts by itself.
        pi.run("nmcli connection delete dicewell-hotspot")
        pi.run(installer("new", "--hotspot 'Café; 2'"))
        assert password_from(pi, "new") != password_from(pi, "old")
        phone_joins(pi, "Café; 2", password_from(pi, "new"))


def test_kiosk(boot, upgraded, work):
    def shows(colour):
        assert pi.unit("NRestarts", "dicewell-kiosk") == "0"
        pi.monitor.ask("screendump", filename=str(work / "screen.ppm"))
        with Image.open(work / "screen.ppm") as screen:
            screen.save(work / "screen.png")
            outcome = np.asarray(screen)[:, screen.width // 2 :]
            return (outcome == colour).all(axis=2).sum() > 3000

    def heard_on(card):
        return "RUNNING" in pi.run(f"cat /proc/asound/{card}/pcm0p/sub*/status")

    # Two loopback sound cards have the names and the order of a Pi 4's jack and its first HDMI socket.
    sound = "modules_load=snd_aloop snd_aloop.enable=1,1 snd_aloop.id=Headphones,vc4hdmi0"
    with boot(upgraded, megabytes=2048, kernel=f"{sound} {NO_GPU}", devices=TV) as pi:
        gm = Browser(pi).sign_in()
        gm.command("enter-dice", dice=[1, 2], character=1)
        until(lambda: shows(VERMILION), 900)
        assert not shows(BLUE)
        gm.command("enter-dice", dice=[6, 6], character=2)
        until(lambda: heard_on("vc4hdmi0"))
        assert not heard_on("Headphones")
        until(lambda: shows(BLUE) and not shows(VERMILION))
