"""Who may take a seat, and what the buttons give of the GM's PIN."""

import json

import pytest

from dicewell.live.joining import Invitations
from dicewell.table import Button, DeviceStatus, Down, Up
from tests.programs import PIN


def sit(table, phone, seat=1):
    return phone.post("/api/join", json={"code": table.context.access.code, "seat": seat})


def seat_of(phone):
    return phone.get("/api/join").json()["character"]


def test_a_seat_that_a_phone_holds_is_not_taken_with_the_code_even_after_a_restart(serve):
    table = serve()
    own = table.stranger()
    assert sit(table, own).status_code == 200
    other = (table := serve()).stranger()
    assert (sit(table, other).status_code, other.get("/api/play/state").status_code) == (403, 401)
    assert other.post("/api/join", json={"code": table.context.access.code}).json()["taken"] == [True] + [False] * 3
    (again := table.stranger()).cookies = own.cookies
    assert (seat_of(again), sit(table, again).status_code) == (1, 200)


@pytest.mark.parametrize("how", ["leaves", "moves", "is put out"])
def test_a_seat_is_free_again_when_its_phone_goes(table, how):
    own, other = table.player(1), table.stranger()
    if how == "leaves":
        own.post("/api/leave")
    elif how == "moves":
        sit(table, own, 2)
    else:
        table.gm().post("/api/gm/seats/free", json={"seat": 1})
    assert (sit(table, other).status_code, seat_of(own)) == (200, 2 if how == "moves" else None)


def test_a_phone_that_leaves_its_seat_in_one_campaign_keeps_its_seat_in_another(table):
    own, gm = table.player(1), table.gm()
    gm.post("/api/gm/campaigns/new", json={"name": "One shot", "game": "dash"})
    sit(table, own, 2)
    own.post("/api/leave")
    assert seat_of(own) is None
    gm.post("/api/gm/campaigns/use", json={"name": "Dash"})
    assert seat_of(own) == 1


def test_a_player_who_lost_their_cookie_gets_their_seat_by_one_tap_of_the_gms(table):
    old, new, stranger, gm = table.player(1), table.stranger(), table.stranger(), table.gm()
    tags = [sit(table, phone).json()["asking"] for phone in (new, stranger)]
    asking = gm.get("/api/gm/state").json()["join"]["asking"]
    assert asking == [{"seat": 1, "phone": tag} for tag in tags]
    assert old.post("/api/gm/seats/pass", json=asking[1]).status_code == 401
    gm.post("/api/gm/seats/pass", json=asking[0]).raise_for_status()
    assert [seat_of(phone) for phone in (old, new, stranger)] == [None, 1, None]
    assert "no longer asking" in gm.post("/api/gm/seats/pass", json=asking[1]).text


def test_a_refusal_or_a_new_code_leaves_the_seat_to_its_phone(table):
    own, other, gm = table.player(1), table.stranger(), table.gm()
    gm.post("/api/gm/seats/pass", json={"seat": 1, "phone": sit(table, other).json()["asking"], "allow": False})
    assert (other.get("/api/join").json()["asking"], seat_of(other), seat_of(own)) == (None, None, 1)
    gm.post("/api/gm/new-code")
    assert (seat_of(own), sit(table, other).status_code, sit(table, own).status_code) == (None, 403, 200)


def press(table, *buttons, hold=False):
    loop = table.context.runtime.loop
    for button in buttons:
        loop.send(Down(button))
        table.clock.now += 0.9 if hold else 0.05
        loop.send(Up(button))
    for _ in range(3):  # a turn for the request, and one for its answer
        loop.ask(lambda machine: None).result()
    return table.context.snapshot.view.oled.screen


def on_the_codes_line(table, oleds_fault=None):
    Invitations(table.context, lambda: False)
    table.context.runtime.loop.send(DeviceStatus("OLED", oleds_fault))
    press(table, Button.UNDO, hold=True)
    press(table, *[Button.ROLL_AS] * 4)


def test_the_oled_shows_the_pin_until_a_gm_has_joined_and_the_tv_never_does(table):
    on_the_codes_line(table)
    assert press(table, Button.GAIN).headline == PIN
    table.gm()
    assert (press(table).headline, table.stranger().get("/api/panel.png").status_code) == (PIN, 204)
    assert press(table, Button.GAIN).headline == "NEW PIN"


@pytest.mark.parametrize("pin", ["", PIN])
def test_after_that_it_shows_only_a_new_pin_which_signs_the_gm_out_and_is_announced(serve, capsys, pin):
    old = (table := serve(pin=pin)).context.access.pin
    cookies = table.joined(pin=old).cookies
    (gm := (table := serve(pin=pin)).stranger()).cookies = cookies
    player = table.player()
    on_the_codes_line(table)
    assert (old in str(press(table, Button.GAIN)), gm.get("/api/gm/state").status_code) == (False, 200)
    new = press(table, Button.GAIN, hold=True).headline
    assert (new.isdecimal(), new == old, new in capsys.readouterr().out) == (True, False, True)
    assert [gm.get("/api/gm/state").status_code, gm.post("/api/join", json={"pin": old}).status_code] == [401, 401]
    states = [player.get("/api/state"), player.get("/api/play/state"), table.joined(pin=new).get("/api/gm/state")]
    assert [each.json()["new_pin"] for each in states] == [True] * 3
    assert player.get("/api/panel.png").status_code == 204
    table.clock.now += 601
    press(table)
    assert not player.get("/api/state").json()["new_pin"]


def test_with_no_oled_to_show_it_the_buttons_make_no_new_pin(table):
    gm = table.gm()
    on_the_codes_line(table, oleds_fault="unplugged")
    assert press(table, Button.GAIN, hold=True).headline == "NO OLED"
    assert gm.get("/api/gm/state").json()["new_pin"] is False


def test_the_keys_that_the_last_release_stored_still_let_the_gm_in_but_stay_off_the_oled(serve, data):
    data.mkdir()
    (data / "access.json").write_text(json.dumps({"version": 1, "secret": "ab", "code": "ACDEFH", "pin": "123456"}))
    table = serve(pin="")
    on_the_codes_line(table)
    assert press(table, Button.GAIN).headline == "NEW PIN"
    assert table.joined(pin="123456").get("/api/gm/state").json()["join"]["code"] == "ACDEFH"
