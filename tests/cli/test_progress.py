import sys
import time
from contextlib import contextmanager

import pytest

from cabinet import progress
from cabinet.cli import progress_bar
from tests.journal.stores import play_days


def be_a_terminal(monkeypatch, first_s):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress_bar, "FIRST_S", first_s)
    monkeypatch.setattr(progress_bar, "EVERY_S", 0.001)


def test_a_long_task_shows_a_bar_and_wipes_it(capsys, monkeypatch):
    be_a_terminal(monkeypatch, 0)
    shown, give_up_s = "", time.monotonic() + 60
    with progress_bar.shown(), progress.task("Outer", 4) as task, progress.task("Inner"):
        task.done = 3
        while "Outer:  75%" not in shown:
            assert time.monotonic() < give_up_s, shown
            time.sleep(0.005)
            shown += capsys.readouterr().err
    shown += capsys.readouterr().err
    assert ("Inner" in shown, shown.split("\r")[-2].strip()) == (False, "")


def test_a_quick_task_shows_nothing(capsys, monkeypatch):
    be_a_terminal(monkeypatch, 600)
    with progress_bar.shown(), progress.solving("Mine"):
        pass
    assert capsys.readouterr().err == ""


def test_a_follower_words_the_innermost_task():
    follower = progress.Follower()

    def work():
        with progress.task("Outer"):
            inner = [follower.words for _ in progress.counted("Inner", "abcd", 4)]
            return [*inner, follower.words]

    assert follower.run(work) == [*(f"Inner: {n}%" for n in (0, 25, 50, 75)), "Outer"]
    assert follower.words == ""


@pytest.mark.parametrize(
    "words",
    [
        "audit",
        "backup",
        "history --format csv",
        "history --format json",
        "timeline --format csv",
        "timeline --format json",
        "mistakes --format json",
        "recover",
        "simulate slot -n 9",
    ],
)
def test_work_that_grows_with_its_input_counts_its_way(cabinet, command, monkeypatch, words):
    tasks = []

    @contextmanager
    def noting(task):
        yield
        tasks.append(task)

    play_days(cabinet, (1,), spins=1)
    cabinet.leave()
    monkeypatch.chdir(cabinet.sim.folder.path.parent)
    monkeypatch.setattr(progress_bar, "shown", lambda: progress.watched_by(noting))
    assert command(*words.split(), "--data", cabinet.sim.folder.path)[0] == 0
    assert any(task.percent for task in tasks)
