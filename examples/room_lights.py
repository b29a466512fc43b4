"""Turn a WLED light the colour of the hall's latest roll: python examples/room_lights.py HOST PORT wled/room"""

import json
import sys
from typing import Any

from paho.mqtt import subscribe
from paho.mqtt.client import Client, MQTTMessage

COLOURS = {"bad": "#FF3C0A", "miss": "#FF3C0A", "partial": "#FFAA00", "struggle": "#FFAA00", "critical": "#FFFFFF"}
host, port, light = sys.argv[1:]
last: dict[str, object] = {}


def heard(client: Client, _: Any, message: MQTTMessage) -> None:
    """A table repeats its state every few seconds, so only a change counts."""
    roll = json.loads(message.payload or "{}").get("roll")
    if roll and roll["band"] and last.get(message.topic) != (roll["id"], roll["band"]):
        last[message.topic] = roll["id"], roll["band"]
        client.publish(f"{light}/col", COLOURS.get(roll["band"], "#006EFF"))


subscribe.callback(heard, "dicewell/v1/tables/+/state", hostname=host, port=int(port))
