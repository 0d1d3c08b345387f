"""Launch and frames at 1080p with a Japanese cabinet in photographs, beside the default."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

import tomlkit

from benchmarks import bench_frames
from benchmarks.bench_launch import BARE_WINDOW, launched, peak_mb
from benchmarks.harness import CABINET, Figure
from cabinet.bundle import PROFILES
from cabinet.config import loader
from cabinet.operator import appearance
from cabinet.theme.review import CARDS, SYMBOLS

T = TypeVar("T")

_RUNS = 7
_PHOTOGRAPH = (4032, 3024)
_MACHINES = {
    "default": {},
    "photographs": {
        "theme": "photos",
        "name": "居酒屋さくら",
        "currency": "JPY",
        "locale": "ja_JP",
    },
    "neon": {"theme": "neon"},
    "garden": {"theme": "garden"},
}


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        _apart(_make_photographs, home / "photos")
        files = {name: _settings(home, name) for name in _MACHINES}
        yield from _launches(home, files)
        plain = _apart(_frames, files["default"])
        for ours, theirs in zip(_apart(_frames, files["photographs"]), plain, strict=True):
            what = f"photographs: {ours.what}"
            yield replace(ours, what=what, baseline=("the default", theirs.value))


def _apart(work: Callable[[Path], T], path: Path) -> T:
    """In a new process, whose peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, path).result()


def _make_photographs(folder: Path) -> None:
    """Noise, which is the slowest to decode, from a phone that was held upright."""
    from PIL import ExifTags, Image

    photograph = Image.merge("RGB", [Image.effect_noise(_PHOTOGRAPH, 60) for _ in "RGB"])
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    folder.mkdir()
    photograph.save(logo := folder / "logo.jpg", quality=92, exif=exif)
    for part, names in (("backdrops", ("all",)), ("cards", CARDS), ("symbols", SYMBOLS)):
        (folder / part).mkdir()
        for name in names:
            (folder / part / f"{name}.jpg").hardlink_to(logo)


def _settings(home: Path, name: str) -> Path:
    document = tomlkit.parse((PROFILES / "cabinet.toml").read_text()).unwrap()
    document["machine"] |= _MACHINES[name]
    (file := home / f"{name}.toml").write_text(tomlkit.dumps(document))
    return file


def _frames(settings: Path) -> list[Figure]:
    appearance.use_theme(config := loader.load(settings), settings)
    return list(bench_frames.measure(config))


def _launches(home: Path, files: dict[str, Path]) -> Iterator[Figure]:
    def launch(name: str, wait_s: float = 0) -> tuple[float, float]:
        (own := home / f"{name}-home").mkdir(exist_ok=True)
        options = ("--config", str(files[name]), "--data", str(own / "data"))
        with launched((CABINET, "run", "--size", "1920x1080", *options), own) as (seconds, pid):
            time.sleep(wait_s)
            return seconds, peak_mb(pid)

    first = {name: launch(name, wait_s=12) for name in files}
    later: dict[str, list[float]] = {name: [] for name in files}
    bare = []
    for _ in range(_RUNS):
        for name in files:
            later[name].append(launch(name)[0])
        with launched((sys.executable, "-c", BARE_WINDOW), home) as (seconds, _):
            bare.append(seconds)
    (plain_s, plain_mb), plain_later_s = first.pop("default"), median(later["default"])
    for name, (seconds, resident_mb) in first.items():
        yield Figure(f"{name}: the very first launch", seconds, "s", 1.5, ("the default", plain_s))
        yield Figure(f"{name}: its peak memory", resident_mb, "MB", 150, ("the default", plain_mb))
        baseline = ("the default", plain_later_s)
        yield Figure(
            f"{name}: a later launch", median(later[name]), "s", 3.5 * median(bare), baseline
        )
