"""What GAME, --variant and --pays mean, for the commands that study the odds."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from cabinet.cli import options
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.games import tracs
from cabinet.games.base import Game
from cabinet.games.contest import Contest
from cabinet.games.registry import GAMES
from cabinet.games.slot import Charts, Slot
from cabinet.games.video_poker.game import VideoPoker
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.odds import analysers
from cabinet.odds.model import Bet, Games
from cabinet.text import unknown

MOST_PAY = 100_000


def add_game(parser: ArgumentParser, required: bool = False) -> None:
    parser.add_argument("game", nargs=None if required else "?", help=", ".join(GAMES))


def add_terms(parser: ArgumentParser) -> None:
    parser.add_argument("--variant", metavar="V", help=", ".join(VARIANTS))
    parser.add_argument(
        "--pays",
        type=_pays,
        metavar="A,B,...",
        help="per coin and best hand first, for every bet; for the slot, rarest first; "
        "for a game with one prize, that prize in coins",
    )


def chosen(args: Namespace, config: Config) -> tuple[Game[Any, Any], list[Bet]]:
    """The game asked for, with any pays given, and its bets. In video poker, one variant's."""
    if not args.game and not args.variant:
        raise Refusal("Name the game that those pays are for, such as: video-poker --pays ...")
    game = config.all_games()[named("game", args.game or VideoPoker.name, GAMES)]
    variant = ""
    if isinstance(game, VideoPoker):
        variant = named("variant", args.variant or game.rules.variants()[0], VARIANTS)
    elif args.variant:
        raise Refusal(f"{game.title} has no variants. Leave out --variant.")
    if args.pays:
        game = type(game)(replace(game.rules, **_new_pays(game, variant, args.pays)))
    return game, [bet for bet in analysers.bets([game]) if bet.variant == variant]


def chosen_or_all(args: Namespace, config: Config) -> tuple[Games, list[Bet]]:
    """With no game named, every bet that is on offer."""
    if args.game or args.variant or args.pays:
        game, bets = chosen(args, config)
        return {game.name: game}, bets
    games = config.all_games()
    return games, [bet for bet in analysers.bets(games.values()) if bet.enabled]


def named(what: str, written: str, known: Iterable[str]) -> str:
    name = re.sub(r"[\s_]+", "-", written.strip().lower())
    if name not in known:
        raise Refusal(unknown(what, written, known))
    return name


def _pays(written: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;/\[\]]+", written)
    if not words:
        raise ArgumentTypeError("list the pays, such as 800,50,25,9,6,4,3,2,1")
    return tuple(map(options.whole_number(0, MOST_PAY), words))


def _new_pays(game: Game[Any, Any], variant: str, pays: tuple[int, ...]) -> dict[str, Any]:
    """The changes to a game's rules that give it these pays."""

    def require(title: str, lines: list[str]) -> None:
        if len(pays) != len(lines):
            wanted = f"{len(lines)}, for: {', '.join(lines)}"
            raise Refusal(f"--pays lists {len(pays)}, but {title} takes {wanted}.")

    match game:
        case VideoPoker():
            hands = [prize.title.lower() for prize in VARIANTS[variant].prizes]
            require(VARIANTS[variant].title, hands)
            table = replace(game.rules.paytable(variant), pays=pays, max_bet_royal=pays[0])
            return {variant.replace("-", "_"): table}
        case Slot():
            require(game.title, [f"rareness {rareness}" for rareness in tracs.RARENESSES])
            return {"pays": Charts(all=pays)}
        case Contest():
            require(game.title, ["the prize"])
            return {"prize": pays[0]}
    raise Refusal(f"{game.title} has no paytable. Leave out --pays.")
