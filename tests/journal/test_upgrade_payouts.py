"""A payout that was open under format 1, in each condition that its fields could describe."""

import json
import sqlite3
from contextlib import closing
from typing import NamedTuple
from zlib import crc32

import pytest

from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable
from cabinet.machine.payout_states import (
    HandPayCalled,
    HandPayFixed,
    HopperInDoubt,
    HopperPaying,
    HopperWaiting,
    Payout,
)
from tests.journal.stores import old_folder

BY_HAND = {"cents": 200, "coin_cents": 0, "frozen": True, "order": 0, "ordered": 0, "uncertain": 0}
BY_HOPPER = BY_HAND | {"coin_cents": 25, "order": 45}
IN_DOUBT = {"name": "coins-uncertain", "device": "", "detail": "up to 3", "present": False}
ONE_FELL = "press service; press coin-fell; press resume"


class Case(NamedTuple):
    stored: dict
    upgraded: Payout
    script: str  # What the attendant does to see it paid.
    by_hand: int
    in_tray: int  # Less than the rest by any coin that fell before the upgrade.
    tilts: tuple = ()


CASES = {
    "called": Case(
        BY_HAND | {"frozen": False}, HandPayCalled(200), "press service; press paid", 200, 0
    ),
    "fixed": Case(BY_HAND, HandPayFixed(200), "press service; press paid", 200, 0),
    "waiting": Case(BY_HOPPER, HopperWaiting(200, 25), "wait 0", 0, 200),
    "paying": Case(BY_HOPPER | {"ordered": 3}, HopperPaying(200, 25, 45, 3), ONE_FELL, 0, 175),
    "in doubt": Case(
        BY_HOPPER | {"uncertain": 3}, HopperInDoubt(200, 25, 3), ONE_FELL, 0, 175, (IN_DOUBT,)
    ),
}


def owing(case, into):
    """The folder that release 0.1.0 left owing all of its $2.00, with this payout for its own."""
    folder = Folder(old_folder("payout", into))
    with closing(sqlite3.connect(folder.journal)) as db, db:
        state = json.loads(db.execute("SELECT body FROM state").fetchone()[0])
        assert state["payout"] == BY_HOPPER
        body = json.dumps(state | {"payout": case.stored, "tilts": case.tilts})
        db.execute("UPDATE state SET body = ?, crc = ?", (body, crc32(body.encode())))
    return folder


@pytest.mark.parametrize("recovered", [False, True], ids=["upgraded", "recovered"])
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_it_gets_its_state_and_is_paid_once(build, command, tmp_path, case, recovered):
    folder = owing(case, tmp_path)
    if recovered:
        folder.mark_damaged("a test says so")
        assert command(folder, "recover")[0] == 0
    assert check_startable(folder).payout == case.upgraded
    cabinet = build("hopper", data=folder.path)
    for script in (case.script, "power-cut; wait 5"):
        cabinet.run(script)
        meters, in_tray = cabinet.meters, 25 * cabinet.sim.rig.hopper.given_coins
        assert (meters["hand_paid"], in_tray) == (case.by_hand, case.in_tray)
        assert (meters["money_out"], meters["overpaid"]) == (200 - case.by_hand, 0)
        assert (cabinet.credit, cabinet.owed, cabinet.tilt) == (0, 0, None)
    assert cabinet.audits_clean
