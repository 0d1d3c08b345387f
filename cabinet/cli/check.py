from argparse import Namespace

from cabinet import places, progress
from cabinet.cli import odds, options, output, reel_options
from cabinet.cli.streams import say
from cabinet.config import coin_warnings
from cabinet.config.mistakes import ConfigError
from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable
from cabinet.odds.analyser import all_bets
from cabinet.odds.cache import Cache
from cabinet.odds.model import Bet
from cabinet.odds.spins import SpinOdds
from cabinet.operator import appearance
from cabinet.translation import phrase, tr

add_arguments = output.add_format


def run(args: Namespace) -> None:
    file = options.settings_path(args)
    with progress.solving(file.name):
        config = options.approved_settings(args)
    appearance.check_own_words(config, file)
    if problems := [*appearance.undrawable(config, file), *appearance.theme_faults(config, file)]:
        raise ConfigError(file, problems)
    # A file that is named without --data may be for another cabinet, so no journal is checked.
    if (args.data or not args.config) and (data := options.data_folder(args)):
        check_startable(Folder(data))
    with Cache(places.cache()) as cache:
        games = config.all_games()
        reels = odds.solve(all_bets(games[d.name] for d in config.games.reels.designs), cache)
    wins = {game.name: game.largest_win() for game in config.policy().open_games}
    amount = config.machine.money_format.written
    if args.format != "table" or not config.event:  # An event pays no money.
        output.print_tuples(
            args.format, ("game", "largest_win"), wins.items(), {"largest_win": amount}
        )
    if args.format == "table" and not config.event:
        print("\n" + tr("The largest possible win is {amount}.", amount=amount(max(wins.values()))))
    for entry, (bet, solved) in zip(config.games.reels.machines, reels, strict=True):
        assert isinstance(solved, SpinOdds)
        _describe(bet, solved)
        reel_options.warn(solved.design, entry)
    measured = (bet for bet in all_bets(config.policy().open_games) if bet.measurement)
    with Cache(places.cache()) as cache:
        for bet in measured:
            say(bet.measurement_note(bet.solve(cache)))
        for warning in coin_warnings.warnings(config, cache):
            say(tr("Warning: {warning}", warning=warning))
    say(tr("The settings in force are {file}, and they are valid.", file=file))


def _describe(bet: Bet, solved: SpinOdds) -> None:
    game = bet.account_title
    say(tr("{game} returns {figure:.2%}.", game=game, figure=solved.fraction))
    if bet.setting.startswith("pays."):
        text = phrase("[games.reels.{table}] in the settings overrides some of its file's pays.")
        say(tr(text, table=bet.setting))
    if bet.enabled and solved.free_spins:
        say(tr("The largest win of {game} is one spin's. Free spins can add to it.", game=game))
    if bet.enabled and not solved.top.exact:
        say(tr("The largest win of {game} is a ceiling, which no spin may reach.", game=game))
