"""Photos, frames, the choice of camera, and the certificate."""

import io
from datetime import UTC, datetime, timedelta

import cv2
import numpy as np
import pytest
from cryptography import x509
from PIL import Image

from dicewell.reading.sources import remembered
from dicewell.runtime import camera_switch
from dicewell.web import cameras, https, photos
from tests.pictures import plain, row_of, tray_with
from vision import FoundCamera

FRAME = "/api/camera/frame?phone=a&seconds=1"


def encoded(picture, suffix=".jpg"):
    return cv2.imencode(suffix, picture)[1].tobytes()


def files(data):
    return {file: file.stat().st_size for file in data.rglob("*")}


def test_a_photo_gives_what_read_gives_and_is_no_roll_and_is_not_kept(table, data, dicewell, tmp_path):
    (turned := Image.Exif())[0x0112] = 6
    Image.fromarray(np.rot90(row_of("d6:4 d10:7 d6:6"))[..., ::-1]).save(file := tmp_path / "photo.jpg", exif=turned)
    clients = table.player(), table.gm()
    dice, before = dicewell("read", "--json", file).lines[0]["dice"], files(data)
    assert [die["value"] for die in dice] == [4, 7, 6]
    for path, client in zip(photos.PATHS, clients, strict=True):
        assert client.post(path, content=file.read_bytes()).json() == {"dice": dice}
    assert (table.context.snapshot.json["roll"], files(data)) == (None, before)


def test_a_bad_photo_is_named_and_there_are_limits(table):
    Image.new("1", (11_000, 10_000)).save(huge := io.BytesIO(), "PNG")
    player, bad = table.player(), {b"": "empty", b"words": "not a JPEG", encoded(tray_with())[:4000]: "cut short"}
    for body, cause in (bad | {huge.getvalue(): "100 megapixels"}).items():
        assert cause in player.post("/api/play/photo", content=body).json()["detail"]
    too_large = player.post("/api/play/photo", content=bytes(photos.MOST_PHOTO_BYTES + 1))
    assert (too_large.status_code, too_large.json()["detail"]) == (413, "That is too large to send. The most is 25 MB.")
    assert [player.post("/api/play/photo").status_code for _ in range(7)] == [400] * 6 + [429]
    assert table.player(2).post("/api/play/photo").status_code == 400
    table.clock.now += 3
    assert [player.post("/api/play/photo").status_code for _ in range(2)] == [400, 429]


def test_frames_need_the_gms_choice_and_key_and_must_be_sound(table, data):
    phone, gm, frame = table.camera(), table.gm(), encoded(tray_with())
    assert table.player().post("/api/camera/join", json={"key": table.context.access.code}).status_code == 401
    assert phone.post(FRAME, content=frame).status_code == 409
    gm.post("/api/gm/cameras/use", json={"source": "phone"}).raise_for_status()
    before = files(data)
    assert phone.post(f"{FRAME}&up=0&up=-0.6&up=0.8", content=frame).json() == {"still": False, "dice": [], "moves": 0}
    assert (table.context.runtime.cameras.phone.take(0).up, files(data)) == ((0, -0.6, 0.8), before)
    unsound = b"", frame[:4000], encoded(tray_with(), ".png"), encoded(tray_with()[:8]), encoded(np.zeros((2000, 2000)))
    assert [phone.post(FRAME, content=body).status_code for body in (*unsound, bytes(1_000_001))] == [400] * 5 + [413]
    for wrong in ("&up=nan&up=0&up=1", "&up=1", "&seconds=nan"):
        assert phone.post(FRAME + wrong, content=frame).status_code in (400, 422)
    gm.post("/api/gm/new-code")
    assert phone.post(FRAME, content=frame).status_code == 401


def test_the_key_is_in_no_state_but_the_gms(table):
    key = table.context.access.camera_key
    states = (table.stranger(), "/api/state"), (table.player(), "/api/play/state"), (table.gm(), "/api/gm/state")
    assert [key in client.get(path).text for client, path in states] == [False, False, True]


def test_the_gm_previews_and_picks_from_the_list_and_from_nothing_else(table, data, monkeypatch):
    def frames(source, *_):
        yield from ((plain(60 * int(source)), seconds / 10) for seconds in range(99))

    for module in (cameras, camera_switch):
        monkeypatch.setattr(module, "find_cameras", lambda: [FoundCamera("C920", "2", 2), FoundCamera("Own", "1", 1)])
    monkeypatch.setattr(camera_switch.sources, "open_source", frames)
    gm, runtime = table.gm(), table.context.runtime
    preview = np.frombuffer(gm.get("/api/gm/cameras/preview.jpg?source=1").content, np.uint8)
    assert cv2.imdecode(preview, cv2.IMREAD_COLOR).mean() == pytest.approx(60, abs=1)
    assert gm.get("/api/gm/cameras/preview.jpg?source=clip.mp4").status_code == 400
    assert gm.post("/api/gm/cameras/use", json={"source": "clip.mp4"}).status_code == 400
    for source, level in (("2", 120), ("1", 60), ("none", None)):
        gm.post("/api/gm/cameras/use", json={"source": source})
        runtime.cameras.turn()
        assert (level and runtime.camera.picture.mean(), runtime.camera.picture is None) == (level, level is None)
        assert gm.get("/api/gm/cameras").json()["source"] == remembered(data).source == source


def test_the_certificate_suits_apple_and_is_kept_until_it_runs_out_or_is_damaged(data):
    def made(days=0):
        https.tls_context(data, now + timedelta(days))
        return x509.load_pem_x509_certificate((data / https.FILE).read_bytes())

    now = datetime.now(UTC)
    first = made()
    assert (first.signature_hash_algorithm.name, (data / https.FILE).stat().st_mode & 0o007) == ("sha256", 0)
    assert first.not_valid_before_utc < now and (first.not_valid_after_utc - first.not_valid_before_utc).days <= 398
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert first.extensions.get_extension_for_class(x509.SubjectAlternativeName).value.get_values_for_type(x509.DNSName)
    assert made(300) == first != (second := made(389))
    (data / https.FILE).write_bytes((data / https.FILE).read_bytes()[:-100])
    assert made() != second
