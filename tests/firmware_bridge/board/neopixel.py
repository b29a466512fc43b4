"""Each frame becomes a line of the file `frames`."""


class NeoPixel:
    def __init__(self, pin, count):
        self.leds = [(0, 0, 0)] * count

    def __setitem__(self, led, levels):
        self.leds[led] = levels

    def write(self):
        with open("frames", "a") as file:
            file.write(repr(self.leds) + "\n")
