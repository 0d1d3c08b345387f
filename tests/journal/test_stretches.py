import sys
from datetime import datetime
from random import Random

import pytest

from cabinet.journal import audit, stretches, tallies
from cabinet.journal.opening import reading
from cabinet.machine import events
from tests.journal.stores import alter, play_days, query

LONG = (("audit",), ("history", "--format", "csv"), ("timeline", "--format", "csv"))


@pytest.fixture
def folder(cabinet):
    play_days(cabinet, (1, 2, 5, 3), spins=1)
    cabinet.leave()
    return cabinet.sim.folder


@pytest.fixture
def with_helpers(monkeypatch):
    """Calling it makes each day a stretch. It gives those that this process then does itself."""

    def begin():
        monkeypatch.setattr(stretches, "STRETCH_RECORDS", 1)
        monkeypatch.setattr(stretches, "LEAST_FOR_HELPERS", 2)
        monkeypatch.setattr(stretches, "MOST_HELPERS", 2)
        follow, here = tallies._follow_logs, []
        monkeypatch.setattr(tallies, "_follow_logs", lambda *a: here.append(follow(*a)))
        return here

    return begin


def test_helpers_give_what_one_process_does(folder, command, with_helpers):
    wanted = (*LONG, (*LONG[1], "--from", "2026-12-02", "--to", "2026-12-03"))
    alone = [command(folder, *words) for words in wanted]
    assert [printed.count("slot") for _, printed, _ in (alone[1], alone[3])] == [4, 2]
    here = with_helpers()
    assert [command(folder, *words) for words in wanted] == alone
    assert here == []


def test_with_no_helper_to_be_had_the_work_is_done_here(folder, command, with_helpers, monkeypatch):
    alone, here = command(folder, "audit"), with_helpers()
    monkeypatch.setattr(sys, "executable", str(folder.path / "missing"))
    assert (command(folder, "audit"), len(here) > 1) == (alone, True)


@pytest.mark.parametrize("harm", ["UPDATE records SET cents = 7", "DELETE FROM records"])
def test_damage_that_a_helper_meets_is_named(folder, command, with_helpers, harm):
    (seq,) = query(folder.journal, "SELECT seq FROM records WHERE kind = 'game'")[2]
    alter(folder, f"{harm} WHERE seq = {seq}")
    with_helpers()
    for words in LONG[:2]:
        status, _, said = command(folder, *words)
        assert (status, f"record {seq}" in said) == (1, True)


@pytest.mark.parametrize("seed", range(3))
def test_counted_records_give_the_same_books_with_service_credit_among_them(build, seed):
    cabinet, random = build("hopper", {"machine.speed": 300}, seed=seed), Random(seed)
    steps = ("coin 25", "coin 100", "pull", "pull", "press card1; press card2; press card3")
    for turn in range(25):
        if random.random() < 0.15:
            cabinet.sim.system.set_clock(datetime(2026, 12, random.randrange(1, 4), 12))
        if turn % 7 == seed:
            cabinet.sim.cabinet.front.events.append(events.Granted(random.choice((15, 40, 100))))
        if "cash-out" in cabinet.actions and random.random() < 0.2:
            cabinet.press("cash-out")
        cabinet.run(random.choice(steps))
    with reading(cabinet.sim.folder) as reader:
        rebuilt = {each.meter: each.rebuilt for each in audit.check_meters(reader)}
        assert min(rebuilt["granted"], rebuilt["games_played"]) > 0
        audit.require_sound(reader)
