"""The real-time loop: sixty turns a second, drawing only when the picture has changed."""

import gc
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from cabinet.app.hosts import Host
from cabinet.app.inputs import Inputs, KeyEvent, Pointer, WindowEvent
from cabinet.app.soundtrack import Soundtrack
from cabinet.app.systemd import Supervisor
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.speaker import Speaker
from cabinet.ui.screens import preload

_YOUNG_OBJECTS = 700  # Collected often, so that no collection is long enough to miss a frame.
FRAME_S = 1 / 60
# How long a busy thread keeps Python's lock from one that is waiting. The usual is 5 ms, which
# the hopper's stop would wait once, and a commit again after each of its writes.
SWITCH_S = 0.0005
# After a second of nothing, the cabinet is ticked only when it is due, or has rested this long.
AWAKE_MS, REST_MS = 1000, 400


class StopSignal:
    """Turns SIGTERM and Ctrl-C into a request, so that outputs are made safe and coins written."""

    def __init__(self) -> None:
        self.received = False
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, self._receive)

    def _receive(self, *_: object) -> None:
        self.received = True


class Loop:
    def __init__(self, host: Host, display: Display, supervisor: Supervisor) -> None:
        self._host, self._display, self._supervisor = host, display, supervisor
        settings = host.cabinet.config.machine
        self._speaker = Speaker(settings.volume, card=settings.sound_card)
        self._soundtrack = Soundtrack(host.cabinet, self._speaker)
        self._inputs = Inputs()
        self._drawn: object = None
        self._input_ms = self._rest_until_ms = host.now_ms()
        self.frame = Frame(display.size)
        self.frames = 0

    def run(self, stop_asked: Callable[[], bool]) -> None:
        cabinet = self._host.cabinet
        sys.setswitchinterval(SWITCH_S)
        try:
            self.turn()
            gc.freeze()  # What starting up made is never freed, so no collection need visit it.
            gc.set_threshold(_YOUNG_OBJECTS)
            self._turn_until(lambda _: stop_asked() or cabinet.quit_asked)
            cabinet.begin_stopping(self._host.advance())
            self._turn_until(lambda now_ms: now_ms >= cabinet.stopped_ms)
        finally:
            with closing(self._speaker):
                self._host.close()

    def turn(self) -> float:
        """Returns the time. On a still screen, most turns only look for a press."""
        inputs, now_ms = list(self._inputs.poll()), self._host.now_ms()
        if inputs or self._host.has_input():
            self._input_ms = now_ms
        elif now_ms < self._rest_until_ms:
            return now_ms
        now_ms = self._work(inputs)
        self._rest_until_ms = now_ms
        if now_ms > self._input_ms + AWAKE_MS:
            due_ms = min(self.frame.next_ms, self._host.cabinet.due_ms)
            self._rest_until_ms = min(now_ms + REST_MS, due_ms)
        return now_ms

    def _work(self, inputs: list[WindowEvent]) -> float:
        host, display, cabinet = self._host, self._display, self._host.cabinet
        now_ms = host.advance()
        if inputs:
            self._take(inputs, now_ms)
            now_ms = host.advance()
        self._soundtrack.step(now_ms)
        self._soundtrack.follow_card()
        scene, size = cabinet.front.scene(now_ms), display.size
        # The rest of a scene is the passage of time, and a frame says when that next matters.
        picture = (scene.view, scene.change, scene.down, scene.touched, size, host.surround())
        changed = picture != self._drawn
        if changed or now_ms >= self.frame.next_ms:
            self._drawn, self.frame = picture, host.compose(scene, size)
            display.show(self.frame)
            self.frames += 1
        if cabinet.responsive(now_ms):
            self._supervisor.alive(now_ms)
        if display.preload(preload.plan(scene, host.game_size(size))) or changed:
            self._input_ms = now_ms
        return now_ms

    def _turn_until(self, done: Callable[[float], bool]) -> None:
        due_s = time.monotonic()
        while not done(self.turn()):
            # Where the display waits for its own refresh, this finds no time left to sleep.
            due_s = max(due_s + FRAME_S, time.monotonic())
            time.sleep(max(0, due_s - time.monotonic()))

    def _take(self, inputs: list[WindowEvent], now_ms: float) -> None:
        host, display = self._host, self._display
        for happened in inputs:
            if isinstance(happened, KeyEvent):
                host.key(happened, now_ms)
            elif isinstance(happened, Pointer):
                x, y = display.point(happened.x, happened.y)
                host.point(replace(happened, x=x, y=y), self.frame, now_ms)
            elif happened == "repaint":
                self._drawn = None
            else:
                host.cabinet.quit_asked |= host.closable
