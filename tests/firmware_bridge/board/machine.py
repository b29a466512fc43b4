"""A Pico's pins, for MicroPython or CPython. The file `down` lists the pins whose buttons are pressed."""


class Pin:
    IN, PULL_UP = 0, 1

    def __init__(self, number, mode=None, pull=None):
        if not 0 <= number <= 29:
            raise ValueError("invalid pin")
        self.number = number

    def value(self):
        with open("down") as file:
            return int(str(self.number) not in file.read().split())
