"""Every sound's name, its file and its place in the mix."""

from pathlib import Path

from cabinet.bundle import ASSETS

RATE_HZ = 32_000

# Each file's peak, as a fraction of full scale. What is heard most often is quietest.
PEAKS = {
    "press": 0.16,
    "refuse": 0.18,
    "coin": 0.30,
    "arm": 0.28,
    "spin": 0.14,
    "reel-stop": 0.28,
    "flip": 0.20,
    "deal": 0.18,
    "slide": 0.11,
    "hold": 0.18,
    "unhold": 0.14,
    "bet": 0.17,
    "chip": 0.20,
    "tick": 0.07,
    "lose": 0.10,
    "win-small": 0.28,
    "win-medium": 0.38,
    "win-big": 0.48,
    "jackpot": 0.58,
    "bonus": 0.36,
    "save": 0.24,
    "strike": 0.20,
    "shuffle": 0.20,
    "collect": 0.26,
    "tilt": 0.30,
    "hand-pay": 0.36,
    "payout": 0.24,
}


def sound_file(name: str) -> Path:
    return ASSETS / "sound" / f"{name}.wav"
