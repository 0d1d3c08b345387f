"""`cabinet rng-test`"""

from argparse import ArgumentParser, Namespace
from random import Random

from cabinet.cli import options, report
from cabinet.odds import randomness
from cabinet.rules.chance import Chance


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        "-n",
        type=options.whole_number(1000, 200_000),
        default=20_000,
        metavar="N",
        help="how many of each to sample (default: 20,000)",
    )
    options.add_seed(parser, "test the simulator's generator, not the system's")
    report.add_format(parser)


def run(args: Namespace) -> int:
    chance = Chance(None if args.seed is None else Random(args.seed))
    checks = randomness.run_checks(options.settings(args).all_games(), chance, args.games)
    failed = randomness.failures(checks)
    rows = [
        {
            "source": check.source,
            "check": str(check.what),
            "samples": check.samples,
            "p_value": float(check.p_value),
            "passed": check not in failed,
        }
        for check in checks
    ]
    formats: report.Formats = {"samples": "{:,}".format, "p_value": "{:.3g}".format}
    report.print_rows(args.format, list(rows[0]), rows, formats)
    if failed:
        options.say(
            f"{len(failed)} of {len(checks)} checks failed. A fair machine does that once in "
            f"{1 / randomness.FALSE_ALARMS:,.0f} runs: if it happens again, take it out of service."
        )
    else:
        options.say(f"All {len(checks)} checks passed.")
    return bool(failed)
