"""`python -m tests.soak [--seed N]`: many lives of the cabinet, or a replay of one."""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.soak.world import live

EVENTS_A_LIFE = 1000


def attempt(seed):
    try:
        return live(seed, EVENTS_A_LIFE)
    except Exception:
        traceback.print_exc(limit=-3)
        print(f"FAILED. Replay it with: make soak SOAK='--seed {seed}'", flush=True)
        return Counter(failures=1)


def main():
    parser = ArgumentParser()
    parser.add_argument("--lives", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first life's seed")
    parser.add_argument("--seed", type=int, help="replay just this life")
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.lives) if args.seed is None else [args.seed]
    with ProcessPoolExecutor() as pool:
        total = sum(pool.map(attempt, seeds), Counter())
    for what, count in sorted(total.items()):
        print(f"{count:>14,}  {what}")
    print(f"{len(seeds) - total['failures']} passed, {total['failures']} failed")
    return bool(total["failures"])


if __name__ == "__main__":
    sys.exit(main())
