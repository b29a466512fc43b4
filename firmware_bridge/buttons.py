"""Buttons between a Pi's pins and ground."""

from collections.abc import Callable, Mapping
from typing import Any

from firmware_bridge.pins import pin_factory

_BOUNCE_SECONDS = 0.015  # under lgpio this delays every event, and swallows shorter presses

Tell = Callable[[int, bool], None]
"""Takes a button's place in the wiring, and whether it is now down. It must not raise, nor wait."""


class Buttons:
    """`pins` gives the GPIO number for each place. One exception in `tell` would silence every button."""

    def __init__(self, pins: Mapping[int, int], tell: Tell, factory: Any = None) -> None:
        factory = factory or pin_factory()
        from gpiozero import Button

        self._buttons: list[Any] = []  # one that is not kept stops firing
        try:
            for place, pin in pins.items():
                self._buttons.append(button := Button(pin, bounce_time=_BOUNCE_SECONDS, pin_factory=factory))
                button.when_pressed = lambda *_, place=place: tell(place, True)
                button.when_released = lambda *_, place=place: tell(place, False)
        except Exception as error:  # lgpio's errors and gpiozero's have no common base
            self.close()
            raise OSError(f"GPIO {pin} cannot be a button: {error}") from error

    def close(self) -> None:
        for button in self._buttons:
            button.close()
