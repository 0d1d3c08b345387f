"""Closed streams, odd paths, huge numbers and Ctrl-C end in a message, never a traceback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet.building import doctor
from cabinet.cli import main
from cabinet.cli.dispatch import COMMANDS
from tests.visitor import profile_text

LATIN_1 = os.fsdecode(b"caf\xe9")
HUGE = "9" * 5000
REQUIRED = {
    "route": ["."],
    "strips": ["classic", "--output", "strips.pdf"],
    "new-theme": ["mine"],
    "fit": ["slot", "--return", "95"],
    "new-words": ["mine.po"],
    "play": ["script"],
    "simulate": ["slot"],
    "restore": ["backup"],
}
ENTRIES = {
    "module": "import runpy; runpy.run_module('cabinet', run_name='__main__')",
    "script": "from cabinet.cli import main; sys.exit(main())",
}
# Presses Ctrl-C as the named module starts to load, and then acts as NumPy and pygame can.
INTERRUPT = """
import signal, sys
class Finger:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if name.startswith("cabinet"):
                    raise
                raise ImportError(name) from None
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finger())
"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    Path("loop").symlink_to("loop")
    Path("script").write_text("coin 25\nshow\n")


def shell(line):
    done = subprocess.run(
        f"exec '{sys.executable}' -m cabinet {line}", shell=True, capture_output=True, text=True
    )
    return done.returncode, done.stdout, done.stderr


def test_work_is_done_with_every_stream_closed(capsys):
    assert shell("play script --data d <&- >&- 2>&-") == (0, "", "")
    assert main(["meters", "--data", "d", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["credit"] == 25


def test_a_closed_input_is_empty():
    assert shell("play - <&-") == (0, "", "")


@pytest.mark.parametrize("redirection", ["2>&-", "2<script"])
def test_remarks_that_cannot_be_written_leave_the_results_alone(redirection):
    status, printed, _ = shell(f"wiring --format json {redirection}")
    assert (status, json.loads(printed)[0]["gpio"]) == (0, 2)


def test_output_that_cannot_be_written_is_one_message(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    status, _, said = shell("check 1<script")
    assert (status, said.splitlines()[-1][:32]) == (1, "The output: Bad file descriptor.")


@pytest.mark.parametrize("option", ["--data", "--config"])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_loop_of_links_is_named(command, option, capsys):
    for path in ("loop", "loop/inside", "missing/../loop"):
        assert main([command, *REQUIRED.get(command, []), option, path]) == 1
        assert capsys.readouterr().err.startswith(f"{path} leads into a loop of symbolic links.")


@pytest.mark.parametrize("line", ["play", "wiring --svg", "par-sheet slot --output", "metrics"])
def test_a_loop_of_links_as_a_script_or_an_output_is_named(line, capsys):
    assert main([*line.split(), "loop"]) == 1
    assert "symbolic links" in capsys.readouterr().err


def test_a_name_that_is_not_utf_8_reaches_json(monkeypatch, capsys):
    monkeypatch.setattr(doctor, "_checks", lambda config, folder: {})
    Path(LATIN_1).write_text(profile_text())
    assert main(["doctor", "--config", LATIN_1, "--data", "d", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["detail"].endswith("caf\\xe9 is valid.")


def test_a_name_that_is_not_utf_8_reaches_the_screen_and_the_log(build, tmp_path):
    (data := tmp_path / LATIN_1).mkdir()
    (data / "file").touch()
    cabinet = build(changes={"metrics.folder": "file/metrics"}, data=data)
    cabinet.run("coin 25; expect credit 25")
    assert "caf\\xe9" in cabinet.details("metrics-failed")[0]


@pytest.mark.parametrize(
    "line",
    [
        *(f"{command} --seed" for command in ("run", "play script", "simulate slot", "rng-test")),
        *("simulate slot -n", "odds --pays", "history --last", "recover --credit", "run --size"),
    ],
)
def test_a_huge_number_in_an_option_is_refused_briefly(line, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([*line.split(), HUGE])
    assert f'"{HUGE[:40]}..." should be a whole number' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"coin {'0' * 39}{HUGE}", "whole cents"),
        (f"coin {'0' * 39}5x", "whole cents"),
        (f"wait {'9' * 60_000}s", "should be a number"),
        ("screenshot ~no-such-user/x.png", '"~no-such-user" names no home folder'),
        ("screenshot ~/x.png", '"~" names no home folder'),
        ("screenshot a\0.png", "not UTF-8"),
        ("screenshot loop/x.png", "cannot be saved as loop/x.png"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_script_line_is_refused(line, complaint, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "nonexistent"))
    Path("script").write_text(line)
    assert main(["play", "script", "--size", "400x240"]) == 1
    assert complaint in capsys.readouterr().err


def test_a_screenshot_can_go_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("script").write_text("screenshot ~/shots/x.png")
    assert main(["play", "script", "--size", "400x240"]) == 0
    assert Path("shots/x.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("entry", "command", "module"),
    [
        ("module", "check", "cabinet.cli"),
        ("script", "check", "cabinet.errors"),
        ("script", "check", "msgspec"),
        ("module", "run", "pygame"),
        *(
            pytest.param(entry, command, "msgspec", marks=pytest.mark.slow)
            for entry in ENTRIES
            for command in COMMANDS
        ),
    ],
)
def test_ctrl_c_while_loading_is_quiet(entry, command, module):
    program = INTERRUPT.format(module=module) + ENTRIES[entry]
    done = subprocess.run([sys.executable, "-c", program, command], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_a_programming_error_is_not_hidden(monkeypatch):
    monkeypatch.setattr("cabinet.cli.wiring.run", lambda args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main(["wiring"])
