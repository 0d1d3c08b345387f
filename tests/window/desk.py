"""The real program in a real window, worked by real key presses and clicks."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from cabinet.errors import Refusal
from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable

SIZE = (1480, 914)


class Desk:
    """The window fills the screen, so a point of one is a point of the other."""

    def __init__(self, display, data):
        self.folder = Folder(data)
        self._env = {k: v for k, v in os.environ.items() if k != "SDL_VIDEODRIVER"}
        self._env["DISPLAY"] = display
        self.process = None

    def start(self, *words):
        before = self._revision()
        line = [sys.executable, "-m", "cabinet", "run", "--data", self.folder.path, *words]
        self.process = subprocess.Popen([*line, "--size", "{}x{}".format(*SIZE)], env=self._env)
        self.until(lambda state: state.revision > before)
        time.sleep(1)
        self.xdo(
            "mousemove", 5, 5
        )  # With no window manager, keys go to the window under the mouse.

    def xdo(self, *words):
        subprocess.run(
            ["xdotool", *map(str, words)], env=self._env, check=True, capture_output=True
        )

    @property
    def state(self):
        return check_startable(self.folder)

    def until(self, done):
        """The limit only stops a failure from hanging."""
        give_up = time.monotonic() + 30
        while not (self._revision() and done(self.state)):
            assert time.monotonic() < give_up, self.state
            time.sleep(0.05)

    def act(self, *words):
        """Repeat an input until the cabinet takes it: the first may only skip an animation."""
        before = self._revision()
        for _ in range(20):
            self.xdo(*words)
            time.sleep(0.6)
            if self._revision() > before:
                return
        raise AssertionError(f"{words} does nothing in {self.state}")

    def _revision(self):
        try:
            return self.state.revision
        except Refusal:
            return 0


@contextmanager
def desk_with(data):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool: apt install xvfb xdotool")
    line = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SIZE), "-noreset"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        desk = Desk(f":{server.stdout.readline().strip()}", data)
        try:
            yield desk
        finally:
            if desk.process:
                desk.process.kill()
                desk.process.wait()
            server.terminate()
