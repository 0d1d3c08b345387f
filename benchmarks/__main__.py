"""`python -m benchmarks [TOPIC...]` runs each bench_TOPIC module's `measure`."""

import importlib
import pkgutil
import subprocess
import sys

import benchmarks
from benchmarks.harness import Figure


def line(figure: Figure) -> str:
    text = f"  {figure.what:<64}{figure.value:>10.4g} {figure.unit:<6}"
    if figure.at_most is not None:
        text += f" {'MISSED' if figure.missed else 'within'} {figure.at_most:.4g}"
    if figure.baseline:
        name, value = figure.baseline
        text += f"  [{figure.value / value:.2f} x {name}, {value:.4g}]"
    return text


def measure(topic: str) -> bool:
    print(topic)
    missed = False
    for figure in importlib.import_module(f"benchmarks.bench_{topic}").measure():
        print(line(figure), flush=True)
        missed |= figure.missed
    return missed


def main() -> int:
    modules = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    known = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
    topics = sys.argv[1:] or known
    if unknown := set(topics) - set(known):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    if len(topics) == 1:
        return measure(topics[0])
    # A process for each, so that one topic's caches and memory cannot flatter or burden the next.
    return max(subprocess.call([sys.executable, "-m", "benchmarks", topic]) for topic in topics)


sys.exit(main())
