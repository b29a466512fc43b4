import gc
import os
import sys
import types
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import Adalight, Buttons, Dimmer, SpiRing, pins
from firmware_bridge.twin import RecordingSpi
from tests.picos import milliamps

COLOURS = st.lists(st.tuples(*[st.integers(0, 255)] * 3), min_size=16, max_size=60)


def test_buttons_report_their_places_even_after_a_collection():
    factory, told = MockFactory(), []
    with closing(Buttons({0: 17, 7: 12}, lambda *news: told.append(news), factory)):
        gc.collect()
        for drive in (factory.pin(12).drive_low, factory.pin(17).drive_low, factory.pin(12).drive_high):
            drive()
        with pytest.raises(OSError, match="GPIO 17 cannot be a button"):
            Buttons({0: 22, 1: 17}, print, factory)
    assert told == [(7, True), (0, True), (7, False)]


@given(COLOURS, st.floats(0.01, 1), st.integers(100, 4000))
def test_the_current_is_capped_and_what_is_lit_stays_lit(colours, brightness, most):
    levels = Dimmer(brightness, most_milliamps=most).levels(colours)
    assert milliamps(levels) <= most
    assert [*map(any, levels)] == [*map(any, colours)]


def test_gamma_and_the_way_that_the_ring_is_mounted():
    colours = [(255, 0, 0), (128, 0, 0), *[(0, 0, 0)] * 14]
    levels = Dimmer(1, top=3, clockwise=False).levels(colours)
    assert {led: red for led, (red, _, _) in enumerate(levels) if red} == {3: 255, 2: 55}


@given(COLOURS)
def test_an_spi_frame_is_one_transfer_that_starts_and_ends_with_zeros(levels):
    SpiRing(spi := RecordingSpi()).show(levels)
    assert (spi.levels, spi.sent[:240], spi.sent[-240:], spi.max_speed_hz) == (
        levels,
        bytes(240),
        bytes(240),
        6_400_000,
    )
    assert len(spi.sent) <= 4096


def test_spi_sends_green_first_and_the_top_bit_first():
    SpiRing(spi := RecordingSpi()).show([(0, 0x80, 1)])
    assert spi.sent.strip(b"\0") == b"\xf0" + b"\xc0" * 22 + b"\xf0"


def test_adalight(board):
    with closing(Adalight(board.plug(boot=False).port)) as ring:
        ring.show([(1, 2, 3)] * 24)
        assert os.read(board.line, 999) == b"Ada\x00\x17\x42" + b"\1\2\3" * 24
        board.unplug()
        with pytest.raises(OSError):
            ring.show([(1, 2, 3)] * 24)


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Gives the machine GPIO chips with these labels. One with no label cannot be opened."""

    def fit(labels):
        def opened(chip):
            if not labels[chip]:
                raise LookupError
            return chip

        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        lgpio = types.SimpleNamespace(error=LookupError, gpiochip_open=opened, gpiochip_close=int)
        lgpio.gpio_get_chip_info = lambda chip: [0, 54, f"gpiochip{chip}", labels[chip]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)

    monkeypatch.setattr(pins, "_DEVICES", tmp_path)
    return fit


@pytest.mark.parametrize("header", [0, 4, 15])
def test_the_header_is_found_by_its_label(chips, header):
    chips({0: "gpio-brcmstb", 4: "raspberrypi-exp-gpio", 10: None, header: "pinctrl-rp1"})
    assert pins.header_chip() == header


@pytest.mark.parametrize(
    ("lgpio", "words"), [(None, "apt install python3-lgpio"), (types.ModuleType("lgpio"), "placeholder")]
)
def test_a_missing_lgpio_is_named_and_nothing_stands_in_for_it(chips, monkeypatch, lgpio, words):
    chips({0: "pinctrl-rp1"})
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    with pytest.raises(OSError, match=words):
        Buttons({0: 17}, print)


def test_chips_that_cannot_be_opened_name_the_group(chips):
    chips({0: None})
    with pytest.raises(PermissionError, match="gpio group"):
        pins.header_chip()


def test_lgpio_loads_in_a_read_only_directory_and_leaves_us_in_it(tmp_path, monkeypatch):
    source = "import os\nos.chdir(os.environ['LG_WD'])\nos.mkfifo('.lgd-nfy0')\n"
    (tmp_path / "lgpio.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {**os.environ})
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    pins._lgpio()
    del sys.modules["lgpio"]
    assert (Path.cwd(), len([*tmp_path.glob("*/.lgd-nfy0")])) == (tmp_path, 1)
