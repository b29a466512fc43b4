import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from dicewell.reading.photos import load_photo
from tests.pictures import row_of

pillow_heif.register_heif_opener()

PICTURE = row_of("d6:2 d6:5 d10:8", style=1)
PHOTO = Image.fromarray(PICTURE[..., ::-1])
ORIENTATION = 0x112


def turned(file):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    PHOTO.rotate(90, expand=True).save(file, exif=exif.tobytes())


def mirrored(file):
    exif = Image.Exif()
    exif[ORIENTATION] = 2
    PHOTO.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(file, exif=exif)


def with_a_hidden_die(file):
    rgba = np.dstack([row_of("d6:2 d6:5 d10:8 d6:6", style=1), np.full(PICTURE.shape[:2], 255, np.uint8)])
    rgba[:, 400:, 3] = 0
    cv2.imwrite(str(file), rgba)


SAVERS = {
    "plain.jpg": PHOTO.save,
    "plain.webp": PHOTO.save,
    "IMG_0001.HEIC": PHOTO.save,
    "heic-in-disguise.jpg": lambda file: PHOTO.save(file, "HEIF"),
    "plain.avif": lambda file: PHOTO.save(file, speed=10),
    "png-in-disguise.JPG": lambda file: PHOTO.save(file, "PNG"),
    "progressive é.jpg": lambda file: PHOTO.save(file, progressive=True),
    "cmyk.jpg": PHOTO.convert("CMYK").save,
    "palette.png": PHOTO.quantize().save,
    "grey.png": PHOTO.convert("L").save,
    "grey-alpha.png": PHOTO.convert("LA").save,
    "alpha.png": with_a_hidden_die,
    "deep.png": lambda file: cv2.imwrite(str(file), PICTURE.astype(np.uint16) * 257),
    "deep-grey.png": lambda file: cv2.imwrite(str(file), np.asarray(PHOTO.convert("L")).astype(np.uint16) * 257),
    "turned.jpg": turned,
    "turned.webp": turned,
    "turned.heic": turned,
    "turned.avif": turned,
    "mirrored.jpg": mirrored,
    "narrow.png": lambda file: PHOTO.resize((320, 224)).save(file),
    "wide.jpg": lambda file: PHOTO.resize((8000, 5600)).save(file),
}


def read_faces(line):
    return [(die["kind"], die["value"]) for die in line["dice"]]


@pytest.mark.parametrize("name", SAVERS)
def test_photos_as_people_have_them_read_alike(dicewell, tmp_path, name):
    SAVERS[name](tmp_path / name)
    ran = dicewell("read", "--json", tmp_path / name)
    assert (ran.status, ran.err) == (0, "")
    assert read_faces(ran.lines[0]) == [("d6", 2), ("d6", 5), ("d10", 8)]


@pytest.mark.parametrize(("name", "times"), [("large.jpg", 14), ("large.png", 6)])
def test_a_large_photos_boxes_are_in_its_own_pixels(dicewell, photo, tmp_path, name, times):
    PHOTO.resize((PHOTO.width * times, PHOTO.height * times), Image.Resampling.NEAREST).save(
        tmp_path / name, compress_level=1
    )
    small, large = dicewell("read", "--json", photo, tmp_path / name).lines
    assert read_faces(large) == read_faces(small)
    for one, other in zip(small["dice"], large["dice"], strict=True):
        assert [part / times for part in other["box"]] == pytest.approx(one["box"], abs=8)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the decoder's memory")
def test_a_small_file_that_would_fill_the_memory_is_refused_in_one_line(dicewell, tmp_path):
    squeezer = zlib.compressobj(1)
    pixels = b"".join(squeezer.compress(bytes(1 + 3 * 9900)) for _ in range(10_000)) + squeezer.flush()
    (tmp_path / "huge.png").write_bytes(png_header(9900, 10_000, pixels))
    ran = dicewell("read", tmp_path / "huge.png")
    assert (ran.status, ran.err.count("\n"), "300 MB" in ran.err) == (1, 1, True)


@pytest.fixture
def photo(tmp_path):
    PHOTO.save(tmp_path / "good.png")
    return tmp_path / "good.png"


def test_the_json_has_the_documented_shape(dicewell, photo):
    (line,) = dicewell("read", "--json", "--game", "dash", photo).lines
    assert list(line) == ["image", "dice", "outcome", "ms"]
    assert list(line["dice"][0]) == ["kind", "value", "box", "confidence", "sure"]
    assert (line["image"], line["outcome"]["band"], line["outcome"]["counted"]) == (str(photo), "partial", [1])


def test_plain_output_is_a_line_a_photo(dicewell, photo):
    expected = f"{photo}: d6:2  d6:5  d10:8  ->  PARTIAL; 1 ignored\n"
    assert dicewell("read", "--game", "dash", photo).out == expected


@pytest.fixture
def whole_set(tmp_path):
    cv2.imwrite(str(tmp_path / "set.png"), row_of("d6:3 d20:17 d100:1 d8:5"))
    return tmp_path / "set.png"


@pytest.mark.parametrize(
    ("flags", "kinds"),
    [
        ([], "d6 other other other"),
        (["--dice", "all"], "d6 d20 d100 d8"),
        (["--dice", "D20, d%"], "other d20 d100 other"),
        (["--dice", "d20", "--game", "dash"], "d6 d20 other other"),
    ],
)
def test_the_kinds_that_are_asked_for_are_read(dicewell, whole_set, flags, kinds):
    (line,) = dicewell("read", "--json", *flags, whole_set).lines
    assert [die["kind"] for die in line["dice"]] == kinds.split()
    assert all(("value" in die) == (die["kind"] != "other") for die in line["dice"])


def test_a_game_says_how_many_dice_of_other_kinds_it_ignored(dicewell, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "set.png"), row_of("d6:5 d12:3 d8:5"))
    said = dicewell("read", "--dice", "all", "--game", "dash", photo).out
    assert said == f"{photo}: d6:5  d12:3  d8:5  ->  PARTIAL; 2 ignored\n"


@pytest.mark.parametrize("kinds", ["d7", "", "other", "d6;d8"])
def test_an_unknown_kind_is_named_with_those_there_are(dicewell, photo, kinds):
    ran = dicewell("read", "--dice", kinds, photo)
    assert (ran.status, ran.out) == (1, "")
    assert "d4,d6,d8,d10,d12,d20,d100" in ran.err


def png_header(width, height, pixels=b""):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT" + pixels)
    )


def cut_short(extension):
    PHOTO.resize((200, 140)).save(file := io.BytesIO(), Image.registered_extensions()[extension])
    whole = file.getvalue()
    return whole[: len(whole) * 2 // 3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        ("folder", "directory"),
        (b"", "empty"),
        (b"shopping list", "not a JPEG"),
        (cut_short(".jpg"), "cut short"),
        (cut_short(".png"), "cut short"),
        (cut_short(".webp"), "cut short"),
        (cut_short(".heic"), "cut short"),
        (cut_short(".avif"), "cut short"),
        (png_header(10_001, 10_000), "100 megapixels"),
        (png_header(60_000, 60_000), "100 megapixels"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_gets_one_line_and_the_rest_are_read(dicewell, photo, tmp_path, content, cause):
    bad = tmp_path / "bad.jpg"
    if content == "folder":
        bad.mkdir()
    elif content is not None:
        bad.write_bytes(content)
    ran = dicewell("read", "--json", bad, photo)
    assert (ran.status, ran.lines[0]["image"], len(ran.lines[1]["dice"])) == (1, str(bad), 3)
    assert cause in ran.lines[0]["error"]
    ran = dicewell("read", bad, photo)
    assert (ran.status, ran.err.count("\n"), ran.out.count("\n")) == (1, 1, 1)
    assert ran.err.startswith(f"{bad}: ")


def test_annotating_overwrites_neither_an_original_nor_a_namesake(dicewell, photo, tmp_path):
    PHOTO.save(tmp_path / "good.jpg")
    assert dicewell("read", "--annotate", tmp_path, photo, tmp_path / "good.jpg").status == 0
    assert np.array_equal(load_photo(photo), PICTURE)
    for name in ("good-2.png", "good-3.png"):
        panel = Image.open(tmp_path / name).crop((960, 0, 1392, 672))
        assert {(207, 234, 255), (255, 170, 0)} <= {colour for _, colour in panel.getcolors(10**6)}  # OLED and ring


def test_many_files_get_a_progress_bar_that_stays_off_stdout(dicewell, photo, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    ran = dicewell("read", "--json", *[photo] * 5)
    assert len(ran.lines) == 5
    assert "Reading" in ran.err
