from argparse import ArgumentParser, Namespace
from random import Random

from cabinet.cli import options, output
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.odds import randomness
from cabinet.rules.chance import Chance
from cabinet.translation import phrase, tr


def add_arguments(parser: ArgumentParser) -> None:
    games = options.whole_number(1000, 200_000)
    purpose = tr("how many of each to sample (default: 20,000)")
    parser.add_argument("--games", "-n", type=games, default=20_000, metavar="N", help=purpose)
    options.add_seed(parser, tr("test the simulator's generator, not the system's"))
    output.add_format(parser)


def run(args: Namespace) -> None:
    chance = Chance(None if args.seed is None else Random(args.seed))
    checks = randomness.run_checks(options.settings(args).all_games(), chance, args.games)
    failed = randomness.failures(checks)
    rows = [(c.source, c.what, c.samples, float(c.p_value), c not in failed) for c in checks]
    formats: output.Formats = {"check": tr, "samples": "{:,}".format, "p_value": "{:.3g}".format}
    columns = ("source", "check", "samples", "p_value", "passed")
    output.print_tuples(args.format, columns, rows, formats)
    if failed:
        message = phrase(
            "{failed} of {count} checks failed. A fair machine does that once in {runs:,.0f} runs: "
            "if it happens again, take it out of service."
        )
        runs = 1 / randomness.FALSE_ALARMS
        raise Refusal(message, failed=len(failed), count=len(checks), runs=runs)
    say(tr("All {count} checks passed.", count=len(checks)))
