"""The frames that may soon be drawn, likeliest first, so that their art can be made in time."""

from collections.abc import Iterator

from cabinet.front.view import Scene
from cabinet.ui import chrome, stage
from cabinet.ui.frame import Frame


def frames_ahead(scene: Scene, size: tuple[int, int]) -> Iterator[Frame]:
    yield stage.compose(scene, size)
    frame = Frame(size)
    chrome.rehearse(frame, scene)
    yield frame
