"""Each everyday command, from start to exit, on a day's journal and on a million games."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import journals
from benchmarks.harness import CABINET, Figure, command_seconds

_SPIN = "coin 25 10 5\npull\npress card1\npress card2\npress card3\n"
_REPORTS = (
    "check",
    "meters",
    "meters --from 2020-01-01",
    "history",
    "history --from 2020-01-01 --to 2020-01-02",
    "bonuses",
    "events",
    "days",
    "periods",
    "metrics -",
    "statement",
    "timeline",
    "timeline --from 2026-06-01T11:55 --to 2026-06-01T12:05",
)
_PROMPT_S = 0.5


def measure() -> Iterator[Figure]:
    python = ("starting Python", command_seconds(sys.executable, "-c", ""))
    big = journals.cached(1_000_000 // journals.DAY_GAMES).path
    with TemporaryDirectory() as name:
        scratch = Path(name)
        small = journals.build(scratch / "small", 1).path
        for words in _REPORTS:
            day, million = (_seconds(words, "--data", str(data)) for data in (small, big))
            yield Figure(f"{words}, a million games", million, "s", _PROMPT_S, ("a day's", day))
        yield Figure("wiring", _seconds("wiring"), "s", _PROMPT_S, python)
        yield Figure("play, an empty script", _played(scratch, ""), "s", _PROMPT_S, python)
        yield Figure("play, 1,000 spins and their coins", _played(scratch, 1000 * _SPIN, 1), "s")
        yield Figure("play, an idle hour", _played(scratch, "wait 3600"), "s", _PROMPT_S, python)
        for game, at_most in ("wild", 7), ("video-poker", 1.1):
            seconds = _seconds(f"simulate {game} --games 50000 --seed 1")
            yield Figure(f"simulate, 50,000 games of {game}", seconds, "s", at_most, python)
        yield from _backing_up(big, scratch)


def _backing_up(big: Path, scratch: Path) -> Iterator[Figure]:
    file = str(scratch / "big.backup")
    copy = ("cp", command_seconds("cp", str(big / "journal.sqlite3"), file, runs=1))
    Path(file).unlink()
    seconds = _seconds("backup", file, "--data", str(big), runs=1)
    yield Figure("backup, a million games", seconds, "s", None, copy)
    seconds = _seconds("restore", file, "--credit", "0", "--data", str(scratch / "new"), runs=1)
    yield Figure("restore, which audits them all", seconds, "s", 4, copy)
    shutil.rmtree(scratch / "new")
    yield Figure("route, of that backup", _seconds("route", file, runs=1), "s", None, copy)


def _played(scratch: Path, script: str, runs: int = 3) -> float:
    (scratch / "script").write_text(script)
    return _seconds("play", str(scratch / "script"), runs=runs)


def _seconds(words: str, *more: str, runs: int = 3) -> float:
    return command_seconds(CABINET, *words.split(), *more, runs=runs)
