"""Every sound's name, its file and its place in the mix."""

from pathlib import Path

from cabinet import theme

RATE_HZ = 32_000

# Each file's peak, as a fraction of full scale. What is heard most often is quietest.
PEAKS = {
    "press": 0.16,
    "refuse": 0.20,
    "coin": 0.26,
    "arm": 0.28,
    "spin": 0.10,
    "reel-stop": 0.32,
    "flip": 0.20,
    "deal": 0.18,
    "slide": 0.11,
    "hold": 0.15,
    "unhold": 0.14,
    "bet": 0.14,
    "chip": 0.20,
    "tick": 0.07,
    "lose": 0.10,
    "win-small": 0.20,
    "win-medium": 0.39,
    "win-big": 0.50,
    "jackpot": 0.64,
    "bonus": 0.36,
    "save": 0.13,
    "strike": 0.20,
    "shuffle": 0.20,
    "collect": 0.17,
    "tilt": 0.30,
    "hand-pay": 0.28,
    "payout": 0.17,
}
# What comes in runs is played at each of these speeds in turn, so that neighbours differ.
_IN_RUNS = ("deal", "flip", "chip", "payout", "reel-stop")
_SPEEDS = (1, 0.94, 1.05)


def takes(name: str) -> dict[Path, float]:
    """Each of a sound's files, and how fast it plays the recipe."""
    speeds = _SPEEDS if name in _IN_RUNS else _SPEEDS[:1]
    return {
        theme.folder("sounds") / f"{name}{f'-{take}' if take else ''}.wav": speed
        for take, speed in enumerate(speeds)
    }
