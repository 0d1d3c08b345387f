"""What `cabinet odds` adds at an event: how many guests the prizes should last."""

from collections.abc import Sequence
from math import inf

from cabinet import progress
from cabinet.cli import output
from cabinet.cli.streams import say
from cabinet.model import Document
from cabinet.odds import simulation
from cabinet.odds.model import Bet, Odds
from cabinet.odds.spins import SpinOdds
from cabinet.odds.stock import outlook
from cabinet.rules.prizes import Prize
from cabinet.translation import phrase, tr

SAMPLED_GAMES = 20_000


def figures(prizes: Sequence[Prize], bet: Bet, odds: Odds) -> Document:
    """`guests` is until the last prize that can be won has gone. None where it is not known."""
    if not (bet.exact or bet.measurement):
        return {"guests": None, "stock": []}
    if isinstance(odds, SpinOdds):  # A prize goes by a game's whole win, which is not solved.
        with progress.solving(bet.account_title):
            odds = simulation.sampled(bet, SAMPLED_GAMES)
        text = phrase("The stock's figures for {game} come from {count:,} simulated games.")
        say(tr(text, game=bet.account_title, count=SAMPLED_GAMES))
    rows: list[Document] = [
        {
            "prize": each.name,
            "stock": each.stock,
            "chance": each.chance,
            "guests": round(each.guests) if each.guests < inf else None,
        }
        for each in outlook(prizes, odds)
    ]
    lasting = (row["guests"] for row in rows if row["guests"] is not None)
    return {"guests": max(lasting, default=None), "stock": rows}


def print_table(summaries: Sequence[Document]) -> None:
    rows = [{**bet, **prize} for bet in summaries for prize in bet["stock"]]
    print()
    columns = ("game", "bet", "prize", "stock", "chance", "guests")
    output.print_rows("table", columns, rows, {"chance": "{:.2%}".format, "guests": "{:,}".format})
    lasting = [bet["guests"] for bet in summaries if bet["guests"] is not None]
    if lasting and min(lasting) == max(lasting):
        print("\n" + tr("The stock should last about {count:,} guests.", count=lasting[0]))
    elif lasting:
        words = tr(
            "The stock should last about {least:,} to {most:,} guests, depending on their bets.",
            least=min(lasting),
            most=max(lasting),
        )
        print("\n" + words)
    say(tr("Those are averages, from a full stock and with best play. Chance varies them widely."))
    if any(row["guests"] is None for row in rows):
        say(tr("A prize with no figure for guests cannot be won with that bet."))
