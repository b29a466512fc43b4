import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from display import Arc, Colour, Face, Mark, Notice, Oled, Pointer, Question, RecordingBus, Result, draw_screen

SCREENS = [
    Notice("DASH", "READY", ("Throw your d6",)),
    Result("+1 WHO?", "PARTIAL", (Face(5, True), Face(2)), "0 dots: BAD"),
    Question((Mark(0.2, 0.3, 4), Mark(1, 1, None)), "Cocked or stacked", "Reroll it or hold FIX"),
]


@pytest.mark.parametrize("screen", SCREENS)
def test_the_bytes_on_the_bus_are_the_screen(screen):
    bus = RecordingBus()
    Oled(bus).show(screen)
    assert bus.picture().getbbox()
    assert bus.picture().tobytes() == draw_screen(screen).tobytes()


def test_a_repeated_screen_is_not_sent():
    class Counting(RecordingBus):
        writes = 0

        def write_i2c_block_data(self, *arguments):
            self.writes += 1

    bus = Counting()
    oled = Oled(bus)
    oled.show(SCREENS[0])
    once = bus.writes
    oled.show(SCREENS[0])
    assert bus.writes == once > 0


def test_the_box_moves_with_the_counted_die():
    first, second = (Result("", "", (Face(5, left), Face(5, not left))) for left in (True, False))
    assert draw_screen(first).getbbox()[0] < draw_screen(second).getbbox()[0]


def test_a_fistful_fits_and_keeps_the_counted_die_in_view():
    many = draw_screen(Result("", "", (*[Face(1)] * 30, Face(6, True))))
    few = draw_screen(Result("", "", (Face(6, True), *[Face(1)] * 30)))
    assert many.tobytes() == few.tobytes()
    assert 0 < many.getbbox()[0] < many.getbbox()[2] < 128


@given(st.text(max_size=60), st.text(max_size=60))
def test_any_text_stays_on_its_own_line(title, headline):
    image = draw_screen(Notice(title, headline))
    assert (image.size, image.mode) == ((128, 64), "1")
    assert image.crop((0, 40, 128, 64)).getbbox() is None


def lit(colours):
    return [led for led, colour in enumerate(colours) if any(colour)]


def test_an_arc_has_no_gaps_and_lasts_three_seconds():
    arc = Arc(1 / 4, Colour.VERMILION)
    assert arc.colours(2.9) == [Colour.VERMILION.value] * 6 + [(0, 0, 0)] * 18
    assert lit(arc.colours(3)) == []
    assert len(lit(Arc(1, Colour.WHITE, steady=True).colours(600))) == 24


def test_the_spin_moves_but_no_led_flashes_more_than_twice_a_second():
    frames = [Arc(1, Colour.BLUE, spin=True).colours(n / 100) for n in range(100)]
    assert all(len(lit(frame)) == 24 for frame in frames)
    assert {sum(a[led] != b[led] for a, b in itertools.pairwise(frames)) for led in range(24)} <= {1, 2}


def test_a_pointer_is_three_leds():
    assert lit(Pointer((0,)).colours()) == [0, 1, 23]
    assert lit(Pointer((0.25,)).colours(leds=60)) == [14, 15, 16]
