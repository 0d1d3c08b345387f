from contextlib import closing
from threading import Event

from cabinet import progress
from cabinet.app import stopped_page
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.drawn_text import words_on
from cabinet.ui.screens import stage


def test_slow_work_shows_each_percentage_with_all_of_its_words(cabinet, monkeypatch):
    monkeypatch.setattr(stopped_page, "_TURN_S", 0.001)
    shown, seen, wanted = {}, Event(), [""]

    def work():
        for done in progress.counted("Checking every record", range(4), 4):
            seen.clear()
            wanted[0] = f"record: {25 * done}%"
            assert seen.wait(60)
        return "done"

    with closing(Display((1920, 1080), title="", cache=None)) as display:
        issue = display.issue

        def watched(frame):
            issue(frame)
            if (step := wanted[0]) and step not in shown and step in str(words_on(frame)):
                shown[step] = display.holds(frame)
                seen.set()

        monkeypatch.setattr(display, "issue", watched)
        assert stopped_page.waited_for("Starting", work, display) == "done"
        display.show(first := stage.compose(cabinet.sim.cabinet.front.scene(0), display.size))
        assert display.holds(first)  # The game that follows is whole at once, as at any launch.
    assert list(shown.values()) == [True] * 4
