from math import sqrt
from random import Random

import pytest

from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.journal.lines import JournalLine
from cabinet.journal.opening import reading
from cabinet.journal.store import Journal
from cabinet.machine.events import Action, CoinsIn, Started
from cabinet.machine.step import step
from cabinet.operator import reports
from cabinet.rules.chance import Chance
from tests.visitor import configured


@pytest.mark.parametrize("spins", [3000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_one_spin_in_eight_pays_the_bonus_and_its_log_sums_to_its_meter(tmp_path, spins):
    policy, chance = configured().policy(), Chance(Random(8))
    journal = Journal(Folder(tmp_path), "sim", Disk(durable=False))
    state, records = journal.opening_state, []
    games = ((f"{spin % 4}-up", "deal", "card1", "card2", "card3") for spin in range(spins))
    actions = (Action(name) for game in games for name in game)
    for event in (Started(), CoinsIn("coin", (100 * spins,)), *actions):
        stepped = step(state, event, policy, chance)
        state = stepped.state
        records += stepped.records
    journal.commit(state, [JournalLine(seq, 0, record) for seq, record in enumerate(records, 1)])
    journal.close()

    with reading(journal.folder) as reader:
        log = list(reports.bonuses(reader.log("bonuses")))
        meters = reports.meters(reader.state())
    assert meters["games_played"] == spins
    assert len(log) == meters["bonuses"] == pytest.approx(spins / 8, abs=3 * sqrt(spins * 7 / 64))
    assert sum(row["amount"] for row in log) == meters["bonus_paid"]
    assert {(row["ante"], row["amount"]) for row in log} == {(c, c) for c in (40, 50, 90, 100)}
    print(f"{len(log)} bonuses in {spins} spins")
