"""Real processes, and a real Mosquitto."""

import subprocess
import sys
from pathlib import Path

from dicewell.hall.broker import Address, Broker
from dicewell.hall.messages import HALL_TOPIC, HallState, Presence, table_topic
from tests.programs import PIN, Dicewell, Mosquitto, needs
from tests.waiting import until

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_the_totals_outlast_a_kill_of_the_broker_the_table_and_the_hall(started, data, tmp_path):
    broker = started(Mosquitto(tmp_path))
    hall = started(Dicewell(tmp_path / "hall", "hall", "--broker", broker.url))
    table = started(Dicewell(data, "run", "--simulate", "--hall", broker.url, "--name", "Red"))

    def wall_shows(online, rolls, ticks):
        def shown():
            state = hall.state
            return [(each["name"], each["online"], each["rolls"]) for each in state["tables"]], state["clocks"][0][
                "filled"
            ]

        return until(lambda: shown() == ([("Red", online, rolls)], ticks))

    organisers = [
        path
        for path in hall.client.get("/openapi.json").json()["paths"]
        if path not in ("/api/state", "/api/events", "/api/join")
    ]
    assert {hall.client.post(path, json={}).status_code for path in organisers} == {401}
    hall.post("/api/join", pin=PIN)
    hall.post("/api/organiser/new-clock", name="Doom", size=20)
    hall.post("/api/organiser/say", line="Ten minutes left")
    until(lambda: table.state["hall"]["line"] == "Ten minutes left")
    table.play("hold DANGER; tap DANGER; throw d6:6")
    assert wall_shows(True, 1, 1)

    broker.stop(kill=True)
    table.play("throw d6:2; tap DANGER; tap DANGER")
    table.stop(kill=True)
    assert table.start().play("tap DANGER; wait 1.1; tap DANGER; tap UNDO")["hall"]["clocks"][0]["filled"] == 4
    assert wall_shows(False, 1, 1)
    broker.start()
    assert wall_shows(True, 2, 4)

    assert (table.stop(), wall_shows(False, 2, 4), hall.stop()) == (0, True, 0)
    broker.stop(kill=True)
    hall.start()
    assert wall_shows(False, 2, 4)


def client(address, topic):
    heard = []
    broker = Broker(address, topic, lambda *message: heard.append(message), lambda: None)
    broker.start()
    return broker, heard


def test_passwords_tls_and_the_guides_acl(started, tmp_path, caplog):
    key, certificate, passwords = (tmp_path / name for name in ("key.pem", "certificate.pem", "passwords"))
    names = ["-subj", "/CN=hall", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(
        [needs("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names], capture_output=True, check=True
    )
    passwords.write_text("hall:p@ss/word\nTable 1:one\n")
    subprocess.run([needs("mosquitto_passwd"), "-U", passwords], check=True)
    rules = f"password_file {passwords}\nacl_file {EXAMPLES / 'mosquitto.acl'}\ncertfile {certificate}\nkeyfile {key}"
    where = f"127.0.0.1:{started(Mosquitto(tmp_path, rules)).port}"
    hall, heard = client(Address.of(f"mqtts://hall:p%40ss%2Fword@{where}", "", certificate), "dicewell/+/tables/+/+")
    table, told = client(Address.of(f"mqtts://Table%201@{where}", "one", certificate), "dicewell/#")
    others = [
        client(Address.of(f"mqtts://hall:{password}@{where}", "", trust), "#")[0]
        for password, trust in (("wrong", certificate), ("x", None))
    ]
    until(
        lambda: (
            hall.connected
            and table.connected
            and "check the user name" in caplog.text
            and "CERTIFICATE_VERIFY_FAILED" in caplog.text
        )
    )
    table.say(HALL_TOPIC, HallState(line="forged"))
    for name in ("Table 2", "Table 1"):
        table.say(table_topic(name, "online"), Presence(online=True))
    assert [topic for topic, _ in until(lambda: heard)] == ["dicewell/v1/tables/Table 1/online"]
    hall.say(HALL_TOPIC, HallState(line="true"))
    assert [HallState.model_validate_json(payload).line for _, payload in until(lambda: told)] == ["true"]
    for each in (hall, table, *others):
        each.stop()


def test_the_example_turns_a_light_the_colour_of_a_roll(started, data, tmp_path):
    broker = started(Mosquitto(tmp_path))
    light, heard = client(Address.of(broker.url), "wled/room/col")
    started(Dicewell(data, "run", "--simulate", "--hall", broker.url, "--name", "Red")).play("throw d6:4")
    with subprocess.Popen(
        [sys.executable, EXAMPLES / "room_lights.py", "127.0.0.1", str(broker.port), "wled/room"]
    ) as example:
        try:
            assert until(lambda: heard) == [("wled/room/col", b"#FFAA00")]
        finally:
            example.kill()
            light.stop()
