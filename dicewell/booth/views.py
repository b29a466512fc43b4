"""What a booth's OLED and ring show now: the moment's page, unless something has taken its place."""

from dicewell.booth import screens
from dicewell.booth.moment import Stage
from dicewell.booth.panel import Panel
from dicewell.table import View
from dicewell.table.tray import TrayState
from display import Colour, Comet, Dressed

_SPARKLE_SECONDS = 0.6
_REST_SECONDS = 90.0  # of an empty booth, before the OLED dims
_DRIFT_SECONDS = 20.0


def view(panel: Panel, tray: TrayState, sparkled_at: float) -> View:
    moment = panel.moment
    screen, ring, _ = panel.pages[panel.page]
    since = panel.since
    if not tray.box:
        screen, ring = screens.camera_down(moment)
    elif panel.remark and panel.remark.headline:
        screen, ring = screens.remarking(panel.remark)
        since = panel.remarked_at
    elif moment.stage is Stage.STORY and panel.is_on_the_last_page:
        screen = screens.with_a_way_out(screen, panel.idle, panel.patience)
    if panel.now - sparkled_at < _SPARKLE_SECONDS:
        ring = Comet(_SPARKLE_SECONDS, Colour.WHITE)
        since = sparkled_at
    empty = panel.now - panel.since if moment.stage is Stage.ATTRACT and not panel.remark else 0
    rests = int(empty // _DRIFT_SECONDS) if empty > _REST_SECONDS else None
    busy = tray.busy_since is not None
    return View(Dressed(screen, busy, rests=rests, countdown=panel.left_to_wait), ring, since, busy)
