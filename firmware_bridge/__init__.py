"""Wires: buttons on a Pi's pins, three ways to an LED ring, and the Pico that can carry both.

`Buttons` and `Pico` report each button by its place in the wiring. A `Dimmer` turns colours into what the LEDs should
be sent, and `SpiRing`, `Adalight` and `Pico` send it. Any fault is an OSError: close the device and make another.
`FIRMWARE` is the file that the Pico runs, and `flash` copies it there; docs/pico.md gives its protocol.
"""

from firmware_bridge.buttons import Buttons
from firmware_bridge.dimmer import Dimmer
from firmware_bridge.flashing import flash
from firmware_bridge.pico_link import FIRMWARE, Pico, find_picos
from firmware_bridge.rings import Adalight, SpiRing

__all__ = ["FIRMWARE", "Adalight", "Buttons", "Dimmer", "Pico", "SpiRing", "find_picos", "flash"]
