"""The camera's frames, for pages. None is ever stored."""

import cv2
import numpy as np
from fastapi import Response

from vision import Picture, Tray

_MOST_WIDTH = 1280  # px


def as_jpeg(picture: Picture | None) -> Response:
    if picture is None:
        return Response(status_code=204)
    if (scale := _MOST_WIDTH / picture.shape[1]) < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Response(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes(), media_type="image/jpeg")


class TrayAlone:
    """Whatever lies outside the tray's outline is black. However many screens ask, a frame is encoded once."""

    def __init__(self) -> None:
        self._latest: tuple[Picture | None, Tray | None, bytes] = None, None, b""

    def of(self, picture: Picture, tray: Tray) -> Response:
        if (latest := self._latest)[0] is not picture or latest[1] is not tray:
            x, y, width, height = tray.box
            window = picture[y : y + height, x : x + width]
            inside = np.zeros(window.shape[:2], np.uint8)
            cv2.fillPoly(inside, [np.round(np.array(tray.outline) - (x, y)).astype(np.int32)], [255])
            self._latest = latest = picture, tray, bytes(as_jpeg(cv2.bitwise_and(window, window, mask=inside)).body)
        return Response(latest[2], media_type="image/jpeg")
