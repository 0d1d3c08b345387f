import json

import pytest

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.operator.report_export import export
from tests.journal.stores import alter, play_days

REPORTS = ("meters", "days", "timeline", "periods", "history", "bonuses", "events")


@pytest.fixture
def played(build):
    cabinet = build(changes={"machine.serial": "Bar 7", "machine.currency": "€"})
    play_days(cabinet, (1,), spins=1)
    return cabinet.sim.folder


def test_each_file_is_what_its_command_prints_and_all_say_whose_they_are(played, command, tmp_path):
    files = {path.name: path.read_bytes() for path in export(played, tmp_path)}
    assert (
        files["statement-0001.html"].decode()
        == command("statement", "--format", "html", "--data", played.path)[1]
    )
    printed = command("statement", "--format", "csv", "--data", played.path)[1]
    assert files["statements.csv"] == printed.encode("utf-8-sig")
    assert "2625 means €26.25." in files["README.txt"].decode()
    for name in REPORTS:
        words = name, "--data", played.path
        printed = command(*words, "--format", "csv")[1]
        assert files[f"{name}.csv"] == printed.encode("utf-8-sig")
        head, *rows = printed.splitlines()
        assert head.endswith(",currency,serial,release")
        assert {row.endswith(f",€,Bar 7,{__version__}") for row in rows} == {True}
        found = json.loads(command(*words, "--format", "json")[1])
        assert (found if name == "meters" else found[0])["serial"] == "Bar 7"
        assert command(*words)[1].endswith(f"Cabinet Bar 7, release {__version__}\n")


def test_damage_leaves_no_file_half_written(played, tmp_path):
    alter(played, "UPDATE records SET cents = 1 WHERE kind = 'bonus'")
    with pytest.raises(Refusal, match="altered"):
        export(played, tmp_path)
    assert not (tmp_path / "bonuses.csv").exists()


def test_the_version_is_printed(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        command("--version")
    assert capsys.readouterr().out == f"cabinet {__version__}\n"
