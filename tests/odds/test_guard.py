import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.config import loader
from cabinet.odds import cache as caching
from cabinet.odds import guard
from cabinet.odds.cache import FILE_NAME, MOST_ENTRIES, Cache
from cabinet.rules.chance import Chance
from cabinet.rules.game import ENDLESS_CREDIT
from cabinet.rules.moves import Stake
from cabinet.rules.tracs import RARENESSES
from tests.odds.games import all_games, game

EVEN_CHART = [216 // rareness for rareness in RARENESSES]
GENEROUS = {"pays": [800, 50, 25, 10, 7, 4, 3, 2, 1], "max_bet_royal": 800}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guard")
    guard.returns(all_games(), folder)
    return folder


def test_the_standard_games_pass(folder):
    assert guard.problems(all_games(), 100, folder) == []


def test_one_chart_for_every_slot_game_is_refused(folder):
    ((key, message),) = guard.problems(all_games(slot={"pays": {"all": EVEN_CHART}}), 100, folder)
    assert key == "games.slot.pays"
    assert "Slot TRACS (1-Up) return 113.75%" in message
    assert "Lower the pays" in message


def test_the_limit_itself_is_allowed(folder):
    games = {"slot": game("slot", pays={"all": EVEN_CHART})}
    assert guard.problems(games, 113.75, folder) == []
    assert guard.problems(games, 113.74, folder)


def test_a_figure_just_over_the_limit_is_shown_to_be_over(folder):
    ((_, message),) = guard.problems({"booty": game("booty", prize=15)}, 96.3, folder)
    assert "96.3001%, over the limit of 96.3%" in message


def test_equal_bets_share_a_message(folder):
    table = GENEROUS | {"max_bet_royal": 4000}
    low, high = guard.problems(all_games(video_poker={"jacks_or_better": table}), 100, folder)
    assert "Jacks or Better (1 to 4 coins)" in low[1]
    assert "(5 coins)" in high[1]
    assert "max_bet_royal" in high[1]


@pytest.mark.parametrize(
    "changed",
    [
        {"wild": {"prize": 100, "enabled": False}},
        {"video_poker": {"jacks_or_better": GENEROUS | {"enabled": False}}},
        {"video_poker": {"jacks_or_better": GENEROUS, "enabled": False}},
    ],
)
def test_what_is_not_on_offer_is_reported_but_not_refused(folder, changed):
    assert guard.problems(all_games(**changed), 100, folder) == []
    assert any(
        r.odds.fraction > 1 and not r.bet.enabled
        for r in guard.returns(all_games(**changed), folder)
    )


def test_poker_is_judged_by_its_measurement(folder):
    assert guard.problems(all_games(poker={"prize": 10}), 100, folder) == []
    ((key, message),) = guard.problems(all_games(poker={"prize": 40}), 100, folder)
    assert key == "games.poker.prize"
    assert "return a measured 1" in message


def test_black_is_judged_by_the_best_possible_counter(folder):
    games = {"black": game("black")}
    assert guard.problems(games, 90, folder) == []
    ((key, message),) = guard.problems(games, 80, folder)  # Its first hand returns 71%.
    assert key == "games.black.enabled"
    assert "up to 88." in message


def test_every_key_is_in_the_configuration(folder):
    config, _ = loader.parse("machine.free_play = true", folder)
    keys = {key for key, _ in guard.problems(config.all_games(), 1, folder)}
    assert len(keys) == 10
    for key in keys:
        table = config
        for name in key.split("."):
            table = getattr(table, name)


def test_accounts_are_those_that_stakes_are_metered_under(folder):
    accounts = {(bet.game.name, bet.account) for bet, _ in guard.returns(all_games(), folder)}
    for name, each in all_games().items():
        move = each.play(each.table_type(), "deal", ENDLESS_CREDIT, Chance(Random(1)))
        (stake,) = (entry for entry in move.entries if isinstance(entry, Stake))
        assert (name, stake.account) in accounts


def test_an_unchanged_configuration_loads_no_solver(folder):
    script = f"""
import sys, pathlib
from cabinet.games.registry import GAMES
from cabinet.odds import guard
games = GAMES
guard.returns(games, pathlib.Path({str(folder)!r}))
guard.problems(games, 100, pathlib.Path({str(folder)!r}))
print([name for name in sys.modules if name == "numpy" or ".solver" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_new_price_or_prize_solves_no_trip(folder, monkeypatch):
    guard.returns({"wild": game("wild", prize=2)}, folder)
    monkeypatch.delattr("cabinet.games.trip.solver.SolvedTrip")
    (wild,) = guard.returns({"wild": game("wild", entry=7, prize=13, coin_cents=25)}, folder)
    assert wild.odds.fraction == pytest.approx(0.506158 * 13 / 7, abs=1e-6)


class Doubler:
    """A solver that counts its calls."""

    __name__ = "double"
    calls = 0

    def __call__(self, number):
        self.calls += 1
        return [2.0 * number]

    def through(self, folder, number=21):
        with Cache(folder) as cache:
            return cache.solved(self, number)


def test_a_cache_solves_once_and_is_not_rewritten(tmp_path):
    double = Doubler()
    double.through(tmp_path / "new")
    written = (tmp_path / "new" / FILE_NAME).stat().st_ino
    assert (double.through(tmp_path / "new"), double.calls) == ([42], 1)
    assert (tmp_path / "new" / FILE_NAME).stat().st_ino == written


@given(st.integers(0, 40), st.integers(0, 3), st.binary(max_size=3), st.booleans())
def test_a_damaged_cache_is_rebuilt(tmp_path_factory, start, length, junk, truncated):
    folder, double = tmp_path_factory.mktemp("damaged"), Doubler()
    double.through(folder)
    whole = (folder / FILE_NAME).read_bytes()
    damaged = whole[:start] + junk + (b"" if truncated else whole[start + length :])
    (folder / FILE_NAME).write_bytes(damaged)
    assert (double.through(folder), double.calls) == ([42], 1 + (damaged != whole))
    assert (folder / FILE_NAME).read_bytes() == whole


@pytest.mark.parametrize(
    "source", ["games/trip/scoring.py", "games/trip/solver.py", "rules/tracs.py", "odds/counts.py"]
)
def test_a_cache_from_other_code_is_rebuilt(tmp_path, monkeypatch, source):
    monkeypatch.setattr(caching, "__file__", str(tmp_path / "odds" / "cache.py"))
    monkeypatch.setattr(caching, "code_fingerprint", caching.code_fingerprint.__wrapped__)
    (tmp_path / source).parent.mkdir(parents=True)
    double = Doubler()
    for text in ("PAR = 4", "PAR = 4", "PAR = 5"):
        (tmp_path / source).write_text(text)
        double.through(tmp_path)
    assert double.calls == 2


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").write_text("")
    (tmp_path / "taken" / FILE_NAME).mkdir(parents=True)
    assert Doubler().through(tmp_path / "file" / "below") == [42]
    assert Doubler().through(tmp_path / "taken") == [42]
    assert [path.name for path in (tmp_path / "taken").iterdir()] == [FILE_NAME]


def test_writers_that_race_leave_one_whole_file(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        doubled = list(pool.map(lambda n: Doubler().through(tmp_path, n), range(100)))
    assert doubled == [[2 * n] for n in range(100)]
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]
    assert Cache(tmp_path)._entries


def test_a_long_edit_keeps_the_cache_small_and_the_figures_in_use(tmp_path):
    kept = Doubler()
    for edit in range(3):
        with Cache(tmp_path) as cache:
            for press in range(MOST_ENTRIES - 1):
                cache.solved(Doubler(), 1000 * edit + press)
            cache.solved(kept, -1)
    assert (kept.calls, len(Cache(tmp_path)._entries)) == (1, MOST_ENTRIES)
