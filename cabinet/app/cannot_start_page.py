"""What the cabinet's own screen shows while it cannot start."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from cabinet.app import stopped_page
from cabinet.app.systemd import Supervisor
from cabinet.config.loader import MAX_BYTES
from cabinet.errors import Refusal
from cabinet.front.view import Notice
from cabinet.translation import tr
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame
from cabinet.user_text import read_text

MAX_LINES = 10
RETRY_S = 3
_TURN_S = 0.5
_ROTATION = re.compile(r"^[^#\n]*\brotation\s*=\s*(90|180|270)\b", re.IGNORECASE | re.MULTILINE)


def page(refusal: Refusal, size: tuple[int, int], now_ms: float = 0) -> Frame:
    """It has no credit meter: the credit is unknown here, and a zero would be untrue."""
    lines = str(refusal).splitlines()
    if len(lines) > MAX_LINES:
        more = len(lines) - MAX_LINES + 1
        lines[-more:] = [tr("And {count} more. Run: cabinet check", count=more)]
    lines.insert(0, tr("Do not insert coins. Any credit is kept."))
    return stopped_page.page(Notice(tr("Out of service"), tuple(lines), alarm=True), size, now_ms)


def rotation_in(settings: Path) -> int:
    """Which way up the monitor is, by a file that may be too broken to parse."""
    with suppress(Refusal):
        if found := _ROTATION.search(read_text(settings, MAX_BYTES)):
            return int(found[1])
    return 0


def show_until_retry(
    refusal: Refusal, display: Display | None, supervisor: Supervisor, stop: Callable[[], bool]
) -> None:
    """Show the refusal until it is time to try again. A restart would only leave a black screen."""
    until_s = time.monotonic() + RETRY_S
    while time.monotonic() < until_s and not stop():
        stopped_page.show(partial(page, refusal), display, supervisor)
        time.sleep(_TURN_S)
