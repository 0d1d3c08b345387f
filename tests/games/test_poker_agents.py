"""The agents of Poker TRACS: fair, sensible, distinct, and not beaten by a simple habit."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cabinet.games.poker.agents import AGENTS
from cabinet.games.poker.game import START_CHIPS, agent_move, take
from cabinet.games.poker.hand import DISCARDS, NO_FLUSH, ante, rank, replay
from cabinet.rules import tracs
from cabinet.rules.chance import Chance


def sensible_draw(hand):
    colours = [tracs.colour(card) for card in hand.cards(0)]
    odd = [place for place in range(3) if colours.count(colours[place]) == 1]
    return DISCARDS[odd[0]] if odd else "stand"


# The first two draw well, which makes them harder to beat.
HABITS = {
    "always-call": lambda hand, luck: (
        sensible_draw(hand) if hand.drawing else "call" if hand.owed else "check"
    ),
    "always-raise": lambda hand, luck: sensible_draw(hand) if hand.drawing else hand.options()[-1],
    "random": lambda hand, luck: luck.choice(hand.options()),
}


def played(habit, hands, seed=1):
    """Each hand, as a list of its moments."""
    chance = Chance(Random(seed))
    for number in range(hands):
        moments = [ante(chance.deal(tracs.DECK, 12), START_CHIPS, number % 4)]
        while not (hand := moments[-1]).over:
            if hand.waiting[0]:
                moments.append(agent_move(hand, chance))
                assert moments[-1].steps[-1].action in hand.options()
            else:
                moments.append(take(hand, HABITS[habit](hand, chance.source), chance))
        yield moments


def choices(agent, cards, letters):
    """What an agent in seat 1 does there, over many whims."""
    dealt = f"RT BS BC {cards} RT BS RC BS RT BC".split()
    *_, hand = replay(dealt, letters, START_CHIPS, 0)
    return Counter(agent.choose(hand.seen_from(1), Random(seed)) for seed in range(100))


@pytest.mark.parametrize("hands", [700, pytest.param(20_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("habit", HABITS)
def test_a_simple_habit_loses_chips(habit, hands):
    gains = [moments[-1].standings()[0] - 120 for moments in played(habit, hands)]
    error = stdev(gains) / sqrt(hands)
    print(f"{habit}: {fmean(gains):.2f} chips a hand, standard error {error:.2f}")
    assert fmean(gains) < -4 * error


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_no_choice_depends_on_a_colour_that_the_seat_has_not_seen(seed):
    luck = Random(seed)
    (moments,) = played("always-call", 1, seed)
    for hand in moments[:-1]:
        if seat := hand.waiting[0]:
            others = [place for place, owner in enumerate(hand.owners) if owner != seat]
            own = [card for place, card in enumerate(hand.dealt) if place not in others]
            # Deal the other seats' cards afresh, with the same tracks.
            rest = list((Counter(tracs.DECK) - Counter(own)).elements())
            luck.shuffle(rest)
            dealt = list(hand.dealt)
            for place in others:
                dealt[place] = next(card for card in rest if card[1] == dealt[place][1])
                rest.remove(dealt[place])
            twins = (hand, replace(hand, dealt=tuple(dealt)))
            assert len({agent_move(each, Chance(Random(seed))).steps for each in twins}) == 1


@pytest.mark.parametrize("agent", AGENTS, ids=lambda agent: agent.name)
def test_an_agent_draws_to_a_flush_and_keeps_and_backs_a_rare_one(agent):
    assert set(choices(agent, "RS BT RC", "xxxxs")) == {"card2"}
    assert set(choices(agent, "RS RS RC", "xxxxs")) == {"stand"}
    assert set(choices(agent, "RS RS RC", "b")) == {"raise"}
    assert choices(agent, "RT BS RT", "xxxxssssxxxxssssb").most_common(1)[0][0] == "fold"


def test_each_has_its_own_style_and_sometimes_bluffs():
    moves, bluffs, check_raises = Counter(), Counter(), Counter()
    for *_, hand in played("always-call", 600):
        checked = set()
        for step in hand.steps:
            moves[step.seat, step.action] += 1
            if step.action == "check":
                checked.add((step.seat, step.stage))
            check_raises[step.seat] += step.action == "raise" and (step.seat, step.stage) in checked
            last_bet = step.stage == 4 and step.action == "bet"
            bluffs[step.seat] += last_bet and rank(hand.cards(step.seat)) == NO_FLUSH
    hoot, cog, blaze = 1, 2, 3
    assert moves[hoot, "bet"] < moves[cog, "bet"] < moves[blaze, "bet"] > 2 * moves[hoot, "bet"]
    assert moves[hoot, "fold"] > moves[cog, "fold"] > moves[blaze, "fold"]
    assert 0 < bluffs[hoot] < bluffs[cog] < bluffs[blaze]
    assert check_raises[cog] > 2 * max(check_raises[hoot], check_raises[blaze])
