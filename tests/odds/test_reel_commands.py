"""Reel slots in the commands and the guard."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from cabinet.bundle import PROFILES
from cabinet.config import reel_file
from cabinet.games.reels.solver import hits
from cabinet.games.registry import GAMES
from cabinet.odds import randomness
from cabinet.rules.chance import Chance
from cabinet.rules.reel_rules import ReelRules
from tests.games.reel_files import SMALL, design

CLASSIC = (reel_file.SHIPPED / "classic.toml").read_text()
RICH = CLASSIC.replace("3 = 1000", "3 = 5000")


def listed(folder, text=CLASSIC, more="", profile="cabinet"):
    """Settings that list starlight, and that text as mine.toml."""
    (folder / "mine.toml").write_text(text)
    table = f'\n[games.reels]\nmachines = ["starlight", "mine.toml"]\n{more}'
    (file := folder / "settings.toml").write_text(
        (PROFILES / f"{profile}.toml").read_text() + table
    )
    return file


@pytest.mark.parametrize("name", ["slot.toml", "lobby.toml", "My Slot (2).TOML", "plain", ".toml"])
def test_a_file_may_have_any_name(name, tmp_path, report, monkeypatch):
    (tmp_path / name).write_text(CLASSIC)
    monkeypatch.chdir(tmp_path)
    (row,) = report("odds", name)
    assert row["return"] == pytest.approx(13178 / 13824)


def test_json_has_any_games_keys_and_the_reels_own(report):
    (row,), slot = report("odds", "starlight"), report("odds", "slot")[0]
    assert {*slot} < {*row}
    assert all(prize.keys() == slot["prizes"][0].keys() for prize in row["prizes"])
    assert sum(prize["share"] for prize in row["prizes"]) == pytest.approx(row["return"])
    assert (row["bet"], row["exact"], row["estimated"], row["top_prize"]) == (10, True, [], 2900)
    assert row["net"] == pytest.approx(10 * (row["return"] - 1))
    assert 1 / row["free_spins_chance"] == pytest.approx(96.1, abs=0.05)
    assert next(p["pays"] for p in row["prizes"] if p["prize"].endswith("Comet")) == 50 * 10


def test_an_estimate_is_marked_everywhere(tmp_path, command, report, monkeypatch):
    monkeypatch.setattr(hits, "MOST_WORK", 0)
    monkeypatch.setattr(hits, "MOST_SAMPLES", 10_000)
    (file := tmp_path / "estimated.toml").write_text(CLASSIC)
    (row,) = report("odds", file)
    assert (row["estimated"], row["hit_rate_error"]) == (
        ["hit_rate"],
        pytest.approx(0.0014, abs=1e-4),
    )
    marked = f"~{row['hit_rate']:.2%}"
    for name in ("odds", "par-sheet"):
        _, out, err = command(name, file)
        assert marked in out
        assert "The hit rate of Cherry Bell is an estimate" in out + err


def test_listed_machines_are_among_all_the_games_with_their_settings_pays(tmp_path, report):
    settings = listed(tmp_path, more="pays.mine.wild.3 = 500")
    rows = {row["game"]: row["return"] for row in report("odds", "--config", settings)}
    assert rows["mine"] == pytest.approx((13178 - 200) / 13824)  # As sevens, they pay 800.
    assert "starlight" in rows
    assert "classic" not in rows
    assert report("odds", "Mine", "--config", settings)[0]["return"] == rows["mine"]
    (own,) = report("odds", tmp_path / "mine.toml", "--config", settings)
    assert own["return"] == pytest.approx(13178 / 13824)


def test_a_file_is_studied_though_the_settings_list_a_broken_one(tmp_path, report):
    settings = listed(tmp_path, "")
    (file := tmp_path / "other.toml").write_text(CLASSIC)
    assert report("odds", file, "--config", settings)[0]["top_prize"] == 1000


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("odds classic --pays 1,2", "Leave out --pays"),
        ("odds classic --variant bonus", "no variants"),
        ("odds clasic", 'Did you mean "classic"?'),
        ("odds absent.toml", "absent.toml cannot be read"),
        ("fit classic --return 95 --in-place", "for a reel file"),
    ],
)
def test_refusals(words, message, command):
    status, out, err = command(*words.split())
    assert (status, out) == (1, "")
    assert message in err


def test_check_gives_each_return_the_largest_spin_and_the_warnings(tmp_path, command):
    settings = listed(tmp_path, CLASSIC.replace("seven blank bar cherry", "seven blank bar chery"))
    status, out, err = command("check", "--config", settings, "--format", "json")
    wins = {row["game"]: row["largest_win"] for row in json.loads(out)}
    assert (status, wins["mine"], wins["starlight"]) == (0, 1000 * 3 * 5, 2900 * 2 * 3 * 5)
    assert "Starlight returns 95.14%" in err
    assert "Starlight is one spin's. Free spins can add to it" in err
    warning = 'mine.toml: reels has "chery", which pays nothing'
    assert warning in err
    assert warning in command("odds", tmp_path / "mine.toml")[2]


def test_the_guard_names_the_file_or_the_setting_to_blame(tmp_path, command):
    status, _, err = command("check", "--config", listed(tmp_path, RICH))
    assert status == 1
    assert "games.reels.machines lets Cherry Bell (1 coin) return 124.26%" in err
    assert "Lower the pays in mine.toml" in err
    _, _, err = command("check", "--config", listed(tmp_path, more="pays.mine.wild.3 = 5000"))
    assert "games.reels.pays.mine lets" in err
    assert "cabinet fit mine --return 95" in err
    assert command("check", "--config", listed(tmp_path, RICH, 'turned_off = ["mine"]'))[0] == 0


@pytest.mark.slow
def test_a_launch_loads_no_solver_even_after_a_reel_file_is_edited(tmp_path):
    script = """
import sys
from cabinet.cli import main, options, run
from cabinet.operator import approval
run._run_sim = lambda args, stop: print(
    approval.bet_odds(options.approved_settings(args))["mine"][""].fraction, "numpy" in sys.modules
)
main(["run", "--config", sys.argv[1]])
"""
    words = [sys.executable, "-c", script, listed(tmp_path)]
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    for _ in range(2):
        assert subprocess.check_output(words, env=env, text=True) == "0.95326968 False\n"
    (tmp_path / "mine.toml").write_text(CLASSIC.replace("3 = 1000", "3 = 500"))
    os.utime(tmp_path / "mine.toml", (0, 0))  # As a copy from a stick may be dated.
    assert subprocess.check_output(words, env=env, text=True) == "0.93880208 False\n"
    settings = Path(words[-1])
    settings.write_text(
        settings.read_text().replace(
            "[games.wild]\nenabled = true", "[games.wild]\nenabled = false"
        )
    )
    assert "enabled = false" in settings.read_text()
    env["XDG_CACHE_HOME"] = str(tmp_path / "empty")
    assert subprocess.check_output(words, env=env, text=True) == "0.93880208 False\n"


def test_simulated_play_agrees_and_counts_free_spins_as_hits(tmp_path, report):
    """Nearly half of its hits are free spins alone, and many of those win nothing."""
    (file := tmp_path / "small.toml").write_text(SMALL.replace("pays = { 3 = 1 }\n", ""))
    (row,), (odds,) = report("simulate", file, "-n", 8000, "--seed", 1), report("odds", file)
    assert row["agrees"]
    assert row["expected_return"] == odds["return"]
    assert row["hit_rate"] == pytest.approx(odds["hit_rate"], abs=0.012)
    assert row["error"] < odds["free_spins_share"] * odds["bet"] / 4


def test_the_par_sheet_has_the_strips_the_lines_and_the_prizes(tmp_path, command):
    (file := tmp_path / "x.toml").write_text(CLASSIC.replace("Triple bar", "<Triple>"))
    _, html, _ = command("par-sheet", file)
    assert "<td>&lt;Triple&gt;</td><td>1</td><td>1</td><td>1</td>" in html
    assert "<td>Blank</td><td>6</td><td>6</td><td>6</td>" in html
    assert 'points="0.5,1.5 1.5,1.5 2.5,1.5"' in html
    assert "at most 1,000 coins, once in 13,824 spins" in html
    assert "<Triple>" not in html


@pytest.mark.slow
def test_an_events_stock_goes_by_a_whole_games_win(tmp_path, report):
    (row,) = report("odds", "starlight", "--config", listed(tmp_path, profile="party"))
    assert 0.1 < sum(prize["chance"] for prize in row["stock"]) <= row["hit_rate"] + 0.01


class NeverLast(Chance):
    def card(self, *piles):
        return super().card(piles[0][:-1])


class Linked(Chance):
    """Each stop is fair alone, but is often the one before it."""

    last = "1"

    def card(self, *piles):
        self.last = self.last if self.source.random() < 0.2 else super().card(*piles)
        return self.last


@pytest.mark.parametrize(
    ("kind", "failing"), [(Chance, []), (NeverLast, ["uniform"]), (Linked, ["wheels"])]
)
def test_the_stops_are_tested_for_bias(kind, failing):
    games = {"small": GAMES["small"].with_rules(ReelRules(designs=(design(),)))}
    checks = randomness.run_checks(games, kind(Random(1)), 2000)
    assert [each.what.split()[0] for each in randomness.failures(checks)][:1] == failing
