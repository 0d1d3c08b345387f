"""A summary of every bet, then a card of pays and frequencies for each that differs."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from math import sqrt
from string import Template
from typing import Any, NamedTuple

from cabinet.games.base import Game
from cabinet.games.slot import Slot
from cabinet.games.trip.game import Trip
from cabinet.games.video_poker.game import VideoPoker
from cabinet.odds import analysers, figures
from cabinet.odds.cache import Cache
from cabinet.odds.guard import percent
from cabinet.odds.model import Bet, Games, Odds, span
from cabinet.odds.par_sheet import plot

_FONTS = {
    "heading": ("fontpkg_bebas_neue", "BebasNeue-Regular.ttf"),
    "regular": ("fontpkg_barlow", "Barlow-Regular.ttf"),
    "semibold": ("fontpkg_barlow", "Barlow-SemiBold.ttf"),
}


class _Entry(NamedTuple):
    """Bets that differ only in scale, with the odds of the smallest."""

    bet: Bet
    label: str
    odds: Odds


def render(
    name: str,
    max_return_percent: float,
    games: Games,
    bets: Sequence[Bet],
    cache: Cache,
) -> str:
    def likeness(bet: Bet) -> object:
        odds = bet.solve(cache)
        return bet.account, [(each.pays / each.stake, each.ways) for each in odds.lines]

    groups = [list(alike) for _, alike in groupby(bets, likeness)]
    entries = [_Entry(alike[0], span(alike), alike[0].solve(cache)) for alike in groups]
    cards = (
        _card(number, entry, _note(games[entry.bet.game], entry, cache))
        for number, entry in enumerate(entries)
        if entry.bet.exact
    )
    return Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        name=escape(name),
        limit=f"{max_return_percent:g}%",
        confidence=f"{plot.CONFIDENCE:.0%}",
        summary=_summary(entries, max_return_percent),
        cards="\n".join(cards),
        **{
            role: b64encode(files(package).joinpath("files", font).read_bytes()).decode()
            for role, (package, font) in _FONTS.items()
        },
    )


def _row(cells: Iterable[str], tag: str = "td", style: str = "") -> str:
    return f'<tr class="{style}">{"".join(f"<{tag}>{cell}</{tag}>" for cell in cells)}</tr>'


def _table(style: str, heads: Iterable[str], rows: Iterable[str]) -> str:
    body = "\n".join(rows)
    return f'<table class="{style}"><thead>{_row(heads, "th")}</thead><tbody>{body}</tbody></table>'


def _bar(fraction: float) -> str:
    return f'<span class="bar"><i style="width:{min(fraction, 1):.1%}"></i></span>'


def _one_in(chance: float) -> str:
    return f"{1 / chance:,.1f}" if chance else "never"


def _summary(entries: Sequence[_Entry], limit: float) -> str:
    rows = []
    for number, (bet, label, odds) in enumerate(entries):
        first = not number or entries[number - 1].bet.account != bet.account
        over = percent(odds) > limit
        figure = f"{'' if bet.exact else 'at most '}{odds.fraction:.2%}"
        exact = f"{1 - odds.fraction:.2%} {odds.hit_rate:.2%} {plot.volatility(odds):.2f}".split()
        cells = (
            bet.title if first else "",
            f'<a href="#bet{number}">{label}</a>' if bet.exact else label,
            f"{figure} (over the limit)" if over else figure,
            *(exact if bet.exact else ["–"] * len(exact)),
            _bar(plot.volatility(odds) / _most_volatile(entries)) if bet.exact else "",
        )
        rows.append(_row(cells, style=f"{'first' * first} {'over' * over}"))
    heads = "Game", "Bet", "Return", "Hold", "Hit rate", "Volatility", ""
    return _table("summary", heads, rows)


def _most_volatile(entries: Sequence[_Entry]) -> float:
    return max(plot.volatility(entry.odds) for entry in entries) or 1


def _card(number: int, entry: _Entry, note: str) -> str:
    bet, label, odds = entry
    most = max(map(odds.share, odds.lines)) or 1
    prizes = (
        _row(
            (
                line.name,
                f"{line.pays:,}",
                _one_in(odds.chance(line)),
                f"{odds.chance(line):.4%}",
                f"{odds.share(line):.2%}",
                _bar(odds.share(line) / most),
            ),
            style="" if line.pays else "loss",
        )
        for line in odds.lines
    )
    tiles = {
        "Return": f"{odds.fraction:.4%}",
        "Hit rate": f"{odds.hit_rate:.2%}",
        "Variance": f"{odds.variance:,.2f}",
        "Std dev": f"{sqrt(odds.variance):,.2f}",
        "Volatility": f"{plot.volatility(odds):,.2f}",
    }
    lows, highs = zip(*(plot.likely_range(odds, 10**power) for power in plot.POWERS), strict=True)
    ranges = [
        _row([side, *(f"{fraction:.1%}" for fraction in ends)])
        for side, ends in (("High", highs), ("Low", lows))
    ]
    return f"""<section class="card" id="bet{number}">
<header><h2>{bet.title} <small>{label}</small></h2>
<dl>{"".join(f"<div><dt>{what}</dt><dd>{value}</dd></div>" for what, value in tiles.items())}</dl>
</header>
<div>{_table("prizes", ("Result", "Pays", "One in", "Chance", "Return", ""), prizes)}
<p class="note">{note}</p></div>
<figure>{plot.funnel(odds)}
{_table("range", ("Games", *map(plot.games_label, plot.POWERS)), ranges)}</figure>
</section>"""


def _note(game: Game[Any, Any], entry: _Entry, cache: Cache) -> str:
    stake = entry.odds.stake
    match game:
        case Slot():
            return f"Pays are coins, for an ante of {stake:g}. A bonus comes on top of any result."
        case VideoPoker():
            return f"Pays are coins, for a bet of {stake:g}. Doubling is at even odds."
        case Trip():
            (chance,) = cache.solved(figures.trip_wins, game.name, "full-deck")
            return (
                f"Pays are coins, for an entry of {stake:g}. A player who wagers well, but picks "
                f"tracks by the full deck's odds without counting, wins {chance:.2%} of games and "
                f"is returned {analysers.contest_odds(game, chance).fraction:.2%}."
            )
    (counted,) = cache.solved(figures.black_perfect_counting)
    return (
        f"Pays are chips. The play that loses least bets {stake:.2f} on a deck's first hand and "
        f"loses {-entry.odds.net:.4f}. Perfect counting loses {-counted:.4f} a hand over the deck."
    )
