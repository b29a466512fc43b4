"""An upgrade from the last release keeps everything, one that fails changes nothing, and so does a removal."""

from machine import NO_GPU, NO_KIOSK, RADIOS, TV, until
from owner import OWN_SETTINGS, SETTINGS, Browser, faces, installer, password_from, phone_joins, unpack

# It starts, and migrates the campaign to a format that the old program refuses. Only then does a page fail.
SABOTAGE = """cat >>~pi/new/dicewell/web/views.py <<END
def for_anyone(*_): raise RuntimeError("sabotaged")
END"""


def check_campaigns_and_settings(pi):
    gm = Browser(pi).sign_in()
    state = gm.state
    assert (state["campaign"], state["voice"], faces(state["roll"])) == ("Heist", True, [3, 4])
    assert pi.run(f"cat {SETTINGS}") == OWN_SETTINGS
    gm.post("/api/gm/campaigns/use", name="Dash")
    state = gm.state
    assert ([seat["name"] for seat in state["seats"]], faces(state["roll"])) == (["Mara", "Tom"], [6, 6])
    assert gm.command("enter-dice", dice=[2])["saved"]


def test_upgrade(boot, upgraded):
    with boot(upgraded, kernel=f"{RADIOS} {NO_KIOSK}") as pi:
        check_campaigns_and_settings(pi)
        pi.run("test -e /var/lib/dicewell/campaigns/Dash/format-2.sqlite")  # so the new program has opened it
        assert password_from(pi, "new") == password_from(pi, "old")
        phone_joins(pi, "Our table", password_from(pi, "old"))


def test_failed_upgrade(boot, last_release):
    with boot(last_release) as pi:
        unpack(pi, "new")
        pi.run(SABOTAGE)
        status, said = pi.attempt(installer("new"))
        assert (status, "sabotaged" in said) == (1, True)
        assert (pi.unit("ActiveState"), pi.unit("NRestarts")) == ("active", "0")
        pi.run("systemctl restart dicewell")
        check_campaigns_and_settings(pi)


def test_uninstall(boot, work, upgraded):
    with boot(work / "card.img") as pi:
        blank = set(pi.run("/mnt/guest/inventory.sh").splitlines())
    with boot(upgraded, megabytes=2048, kernel=f"{RADIOS} {NO_GPU}", devices=TV) as pi:
        until(lambda: pi.attempt("pgrep --uid dicewell-kiosk chromium")[0] == 0)
        pi.run(installer("new", "--uninstall"))
        assert pi.attempt("pgrep --list-full --full 'dicewell|chromium|cage' --ignore-ancestors")[1] == ""
        pi.reboot()
        assert pi.run("systemctl is-system-running --wait") == "running"
        for campaign in ("Dash", "Heist"):
            pi.run(f"test -s /var/lib/dicewell/campaigns/{campaign}/journal.sqlite")
        assert pi.run(f"cat {SETTINGS}") == OWN_SETTINGS
        left = set(pi.run("/mnt/guest/inventory.sh").splitlines())
    of_apts_packages = {"user dnsmasq", "/var/lib/xkb"}
    assert (left - of_apts_packages) ^ blank == {"/var/lib/dicewell", "user dicewell", "group dicewell"}
