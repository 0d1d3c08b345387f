"""What every benchmark shares: a figure with its target, and ways to time things."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

CABINET = str(Path(sys.executable).with_name("cabinet"))


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    at_most: float | None = None
    baseline: tuple[str, float] | None = None  # What it is compared with, in the same unit and run.

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most


def percentile(samples: Sequence[float], fraction: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(fraction * len(samples)))]


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    samples = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        samples.append(time.perf_counter() - started)
    return median(samples)


def command_seconds(*command: str, runs: int = 5) -> float:
    return median_seconds(lambda: subprocess.run(command, check=True, capture_output=True), runs)
