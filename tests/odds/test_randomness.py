from random import Random

import pytest

from cabinet.cli import rng_test
from cabinet.odds import randomness
from cabinet.rules.chance import Chance
from tests.odds.games import all_games


class NaiveShuffle(Chance):
    """The classic mistake: each card is swapped with any other, not just with a later one."""

    def deal(self, deck, count):
        cards = list(deck)
        for place in range(len(cards)):
            other = int(self.source.random() * len(cards))
            cards[place], cards[other] = cards[other], cards[place]
        return tuple(cards[:count])


class ModuloBias(Chance):
    def card(self, *piles):
        pile = self.source.choice(piles)
        return pile[self.source.getrandbits(6) % len(pile)]


class StreakyDoubleUp(Chance):
    """Red and black are even, but the colour that has come more often tends to come again."""

    def card(self, *piles):
        if len(set(map(len, piles))) > 1 and self.source.random() < 0.3:
            return super().card(min(piles, key=len))
        return super().card(*piles)


class RegularBonus(Chance):
    spins = 0

    def bonus(self, one_in):
        self.spins += 1
        return self.spins % one_in == 0


class MeanBonus(Chance):
    def bonus(self, one_in):
        return super().bonus(2 * one_in)


def failed(chance, samples=1500, **changed):
    checks = randomness.run_checks(all_games(**changed), chance, samples)
    return {(check.source, check.what) for check in randomness.failures(checks)}


def test_a_fair_machine_passes(report):
    rows = report("rng-test", "--games", 1000, "--seed", 1)
    assert all(row["passed"] for row in rows)
    sources = {"video poker deal", "double-up", "slot wheels", "slot bonus", "TRACS deal"}
    assert {row["source"] for row in rows} == sources


def test_a_biased_shuffle_fails_the_command(command, monkeypatch):
    monkeypatch.setattr(rng_test, "Chance", NaiveShuffle)
    status, out, err = command("rng-test", "--games", 8000, "--seed", 1, "--format", "csv")
    assert status == 1
    (row,) = (line for line in out.splitlines() if line.startswith("video poker deal,uniform"))
    assert row.endswith(",no")
    assert "checks failed" in err


def test_modulo_bias_is_found_in_every_deck():
    assert {"video poker deal", "double-up", "slot wheels"} <= {
        source for source, _ in failed(ModuloBias(Random(1)), samples=4000)
    }


@pytest.mark.parametrize(
    ("chance", "check"),
    [
        (RegularBonus, ("slot bonus", "independent between games")),
        (MeanBonus, ("slot bonus", "one spin in 8")),
        (StreakyDoubleUp, ("double-up", "colours independent")),
    ],
)
def test_a_fault_is_traced_to_its_source(chance, check):
    found = failed(chance(Random(1)))
    assert check in found
    assert {source for source, _ in found} == {check[0]}


@pytest.mark.parametrize("one_in", [0, 1, 1000])
def test_a_fair_bonus_passes_at_any_rate(one_in):
    assert not failed(Chance(Random(2)), slot={"bonus_one_in": one_in})


def test_an_impossible_result_fails_at_once():
    assert randomness.p_value("ab" * 100 + "c", {"a": 0.5, "b": 0.5}) == 0


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (20.515, 5, 0.001), (124.342, 100, 0.05)],
)
def test_the_tail_matches_printed_tables(statistic, freedom, tail):
    assert randomness.chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.slow
def test_fair_runs_give_small_p_values_no_more_often_than_they_should():
    runs = (randomness.run_checks(all_games(), Chance(Random(seed)), 2000) for seed in range(60))
    p_values = [check.p_value for checks in runs for check in checks]
    assert 0.02 < sum(p < 0.05 for p in p_values) / len(p_values) < 0.08
