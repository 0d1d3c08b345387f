import re
import tomllib
from concurrent.futures import Future
from datetime import datetime

import pytest

from cabinet.operator.controller import MenuController
from cabinet.operator.stick import search
from tests.stick.using import SPIN, do, files_on

WRITERS = ("Export reports", "Back up", "Save settings")


def test_each_goes_under_the_serial_and_never_over_another(plugged, stick):
    cabinet = plugged(changes={"machine.serial": "Bar: 1/2"})
    cabinet.sim.system.set_clock(datetime(2027, 1, 31, 21, 0))
    assert files_on(stick) == []
    said = [do(cabinet, row) for row in (*WRITERS, "Back up")]
    stem = "TRACS/Bar-1-2/Bar-1-2-2027-01-31-2100"
    names = [stem + end for end in ("-reports", ".backup", "-settings.toml", "-2.backup")]
    assert said == [f"Written: {name}. Safe to remove." for name in names]
    assert (stick / names[0] / "meters.csv").is_file()
    assert tomllib.loads((stick / names[2]).read_text())["machine"]["serial"] == "Bar: 1/2"
    assert cabinet.details("backup") == names[1::2]
    assert not cabinet.sim.stick.mounted


@pytest.mark.parametrize(
    ("fault", "words"), [("full", "full"), ("read-only", "read-only"), ("pulled", "pulled out")]
)
def test_a_bad_stick_is_named_and_nothing_is_lost(plugged, stick, fault, words):
    cabinet = plugged()
    cabinet.run(f"coin 100; fault stick-{fault}")
    for row in WRITERS:
        assert re.match(f"The stick (is|was) {words}", do(cabinet, row))
    assert (files_on(stick), cabinet.tilt, cabinet.credit) == ([], None, 100)
    assert (len(cabinet.details("stick-failed")), cabinet.sim.stick.mounted) == (3, False)
    cabinet.run("fault clear; power-cut")
    assert do(cabinet, "Back up").endswith("Safe to remove.")


def test_with_no_stick_it_says_so(plugged):
    cabinet = plugged()
    cabinet.run("usb out")
    assert do(cabinet, "Back up") == "There is no USB stick. Plug one in, and try again."


def test_a_stuck_stick_holds_up_neither_play_nor_the_menu(plugged, stick, monkeypatch):
    cabinet, stuck, held = plugged(), Future(), []
    cabinet.open_menu("USB stick")
    monkeypatch.setattr(MenuController, "busy", False)  # Or each press would wait for the stick.
    jobs = cabinet.sim.cabinet._menu._jobs
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "submit", lambda *job: held.append(job) or stuck)
        cabinet.pick("Back up")
    cabinet.wait(130_000)
    assert cabinet.page["figure"]["caption"] == "Opening the stick   2:10"
    cabinet.run(f"press resume; coin 100; {SPIN}; expect meters.games_played 1")
    cabinet.open_menu("Machine", "Volume")
    cabinet.press("minus")
    assert cabinet.save() == "Saved."
    ((work, *arguments),) = held
    stuck.set_result(work(*arguments))
    cabinet.open_menu()
    assert cabinet.rows["USB stick"] == ["See the result"]
    cabinet.pick("USB stick")
    assert cabinet.page["message"].endswith(".backup. Safe to remove.")


def test_a_search_keeps_to_its_limits(stick, monkeypatch):
    for depth in (0, search.DEEPEST, search.DEEPEST + 1):
        (folder := stick.joinpath(*"d" * depth)).mkdir(parents=True, exist_ok=True)
        (folder / f"{depth}.TOML").touch()
    (stick / "loop").symlink_to(stick)

    def names():
        found, complete = search.search(stick, lambda path: path.suffix == ".toml")
        return sorted(each.path.stem for each in found), complete

    assert names() == (["0", "5"], True)
    monkeypatch.setattr(search, "MOST_ENTRIES", 4)
    assert names() == (["0"], False)
