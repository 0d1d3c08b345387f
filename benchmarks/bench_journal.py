"""A cabinet with a million games behind it, against one with a thousand."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import journals
from benchmarks.harness import Figure
from benchmarks.journals import DAY_GAMES
from cabinet.games.registry import GAMES
from cabinet.journal.folder import Folder
from cabinet.operator.approval import approved
from cabinet.operator.real_wins import best_wins
from cabinet.simulator.player import Player
from cabinet.simulator.simulation import Simulation
from cabinet.simulator.stacking import read_cards

_SLOWER_AT_MOST, _BYTES_A_GAME = 1.5, 500
_RUNS = 11
_PAGES = (
    *(f"Accounting/{page}" for page in ("Meters", "Games this period", "Games in all")),
    *(f"Accounting/{page}" for page in ("Return against theory", "Takings by day", "Bonus log")),
    *(f"Accounting/{page}" for page in ("Hopper", "Collect cash", "Close the period")),
    *("Accounting/Closed periods", "Accounting", "Recall", "Recall/Slot TRACS", "Event log"),
    *("Timeline", "Accounting/Statement"),
    *("Games", "Games/Slot TRACS", "Machine", "Diagnostics", "Diagnostics/Inputs"),
)
_LONG_S = 4
_MEASURED = """
import os, sys
from cabinet.cli import main
assert main(sys.argv[1:]) == 0
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(sum(os.times()[:4]), peak, file=sys.stderr)
"""


def measure() -> Iterator[Figure]:
    big = journals.cached(1_000_000 // DAY_GAMES)
    with TemporaryDirectory() as scratch:
        yield from _sizes(big, Path(scratch))
        yield from _at_the_machine(journals.build(Path(scratch) / "small", 1), big)
    yield from _off_the_machine(journals.cached(100_000 // DAY_GAMES), big)


def _sizes(big: Folder, scratch: Path) -> Iterator[Figure]:
    what = "stored for a game, with its coin pulses, over a million"
    yield Figure(what, big.journal.stat().st_size / 1e6, "bytes", _BYTES_A_GAME)
    for game in GAMES:
        folder = journals.build(scratch / game, 100, {game: 30}, (25,) * 4)
        what = f"and if every game is {game}, paid for in serial quarters"
        yield Figure(what, folder.journal.stat().st_size / 3000, "bytes", _BYTES_A_GAME)


def _at_the_machine(*folders: Folder) -> Iterator[Figure]:
    config = approved(journals.PROFILE)
    players = [Player(Simulation(config, folder, seed=1, durable=False)) for folder in folders]
    for player in players:
        player.sim.system.set_clock(journals.LAST_DAY.replace(tzinfo=None))
        player.choose("slot")
    yield _compared("boot", players, lambda player: player.power_cut)
    yield _compared("a spin and its three picks", players, _spin)
    yield _compared("finding the best wins, off the frame thread", players, _best_wins)
    for page in _PAGES:
        yield _compared(f"menu: {page}", players, partial(_opening, page))
    for player in players:
        player.press("resume")
        player.leave()


def _spin(player: Player) -> Callable[[], None]:
    player.insert(25, 10, 5)
    player.sim.chance.cards.extend(read_cards(("RS", "BS", "RS", "BS")))
    player.sim.chance.bonuses.append(False)

    def spin() -> None:
        for action in ("deal", "card1", "card2", "card3"):
            player.press(action)

    return spin


def _best_wins(player: Player) -> Callable[[], object]:
    policy = player.sim.cabinet.policy
    return partial(best_wins, player.sim.folder, policy.open_games, policy.currency)


def _opening(page: str, player: Player) -> Callable[[], None]:
    *trail, last = page.split("/")
    player.press("resume")
    player.press("service")
    for label in trail:
        player.pick(label)
    player.pick(last)
    player.press("back")
    # The scrub has its own thread on a cabinet, but here it would be timed with the page.
    player.sim.run_for(player.sim.cabinet.recorder.due_ms - player.sim.clock.now_ms + 20)

    def open_it() -> None:
        player.press("select")
        player.frame()

    return open_it


def _compared(
    what: str, players: Sequence[Player], prepare: Callable[[Player], Callable[[], object]]
) -> Figure:
    """In CPU time. The two take turns, so that a busy computer slows both alike."""
    samples: tuple[list[float], list[float]] = ([], [])
    for _ in range(_RUNS):
        for player, times in zip(players, samples, strict=True):
            work, started = prepare(player), time.process_time()
            work()
            times.append(1000 * (time.process_time() - started))
    small, big = map(median, samples)
    return Figure(what, big, "ms", _SLOWER_AT_MOST * small, ("1,000 games", small))


def _off_the_machine(tenth: Folder, big: Folder) -> Iterator[Figure]:
    for what, at_most in (
        ("history --format csv", _LONG_S),
        ("audit", _LONG_S),
        ("timeline --format csv", None),
    ):
        (tenth_s, _, tenth_mb), (big_s, cpu_s, big_mb) = (_cost(what, f) for f in (tenth, big))
        baseline = "100,000 games"
        yield Figure(f"{what}, a million games", big_s, "s", at_most, (baseline, tenth_s))
        yield Figure("and its CPU, with that of its helpers", cpu_s, "s")
        yield Figure("and its own peak memory", big_mb, "MB", 1.2 * tenth_mb, (baseline, tenth_mb))


def _cost(words: str, folder: Folder) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of CPU, and megabytes."""
    line = (sys.executable, "-c", _MEASURED, *words.split(), "--data", str(folder.path))
    started = time.perf_counter()
    done = subprocess.run(line, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    cpu_s, peak_kib = map(float, done.stderr.split()[-2:])
    return time.perf_counter() - started, cpu_s, peak_kib * 1024 / 1e6
