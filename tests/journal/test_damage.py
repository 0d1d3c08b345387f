import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from random import Random

import pytest

from cabinet.errors import Refusal
from cabinet.journal import opening
from cabinet.journal.audit import audit
from cabinet.journal.folder import Damaged
from cabinet.journal.recovery import recover
from cabinet.journal.schema import APPLICATION, VERSION
from tests.journal.stores import from_an_earlier_boot

NOW = datetime(2027, 1, 1)


@pytest.fixture
def stopped(cabinet):
    """Switched off in the middle of a spin, with 85 cents of credit."""
    cabinet.run("coin 100 25; stack RS RS RS BT; bonus no; pull; press card1")
    cabinet.leave()
    return cabinet


def sql(statement):
    def damage(folder):
        with closing(sqlite3.connect(folder.journal)) as db:
            db.executescript(f"DROP TRIGGER no_edits; DROP TRIGGER no_deletes; {statement}")

    return damage


FORGE_CREDIT = sql("""UPDATE state SET body = replace(body, '"credit":85', '"credit":8500')""")
DAMAGE = {
    "deleted": lambda folder: folder.journal.unlink(),
    "emptied": lambda folder: folder.journal.write_bytes(b""),
    "garbage": lambda folder: folder.journal.write_bytes(Random(1).randbytes(20_000)),
    "truncated": lambda folder: folder.journal.write_bytes(folder.journal.read_bytes()[:6000]),
    "credit edited": FORGE_CREDIT,
    "state deleted": sql("DELETE FROM state"),
    "record edited": sql("UPDATE records SET cents = 500 WHERE seq = 5"),
    "record deleted": sql("DELETE FROM records WHERE seq = 5"),
    "last record deleted": sql("DELETE FROM records WHERE seq = (SELECT max(seq) FROM records)"),
    "header altered": sql("PRAGMA user_version = 3"),
    "table dropped": sql("DROP TABLE records"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_locks_the_cabinet_until_it_is_recovered(stopped, damage):
    folder = stopped.sim.folder
    DAMAGE[damage](folder)
    evidence = folder.journal.read_bytes() if folder.journal.exists() else None
    for attempt in (lambda: audit(folder), stopped.sim.power_on, stopped.sim.power_on):
        with pytest.raises(Damaged, match="cabinet recover"):
            attempt()
    archived = recover(folder, NOW).archive / folder.journal.name
    assert (archived.read_bytes() if archived.exists() else None) == evidence
    stopped.power_cut()
    assert (stopped.credit, stopped.meters["money_in"], stopped.cards[0]) == (85, 125, "RS")
    stopped.press("card2", "card3")
    assert stopped.credit == 85 + 1080
    assert stopped.events[-4:-1] == ["opening-balances", "recovered", "started"]
    assert stopped.audits_clean


def test_an_old_copy_of_the_journal_does_not_revive_spent_credit(cabinet, tmp_path):
    folder = cabinet.sim.folder
    cabinet.insert(100)
    cabinet.leave()
    shutil.copy(folder.journal, tmp_path / "old")
    cabinet.run("power-cut; press cash-out; press service; press paid")
    cabinet.leave()
    shutil.copy(tmp_path / "old", folder.journal)
    with pytest.raises(Damaged, match="newest commits are missing"):
        cabinet.sim.power_on()
    assert recover(folder, NOW).state.books.cash.credit == 0


def test_with_only_the_records_left_a_lost_game_is_named_and_its_credit_confirmed(stopped):
    FORGE_CREDIT(stopped.sim.folder)
    stopped.sim.folder.witness.write_bytes(b"torn")
    with pytest.raises(Refusal, match=r"slot for 40 cents was cut off.*was 85 cents"):
        recover(stopped.sim.folder, NOW)
    recover(stopped.sim.folder, NOW, credit=125)
    stopped.power_cut()
    assert (stopped.credit, stopped.cards, stopped.audits_clean) == (125, [], True)


def test_a_witness_from_before_a_power_cut_cannot_revive_a_hand_pay(cabinet):
    folder = cabinet.sim.folder
    cabinet.run("coin 100; press cash-out; press service")
    lagging = from_an_earlier_boot(folder.witness.read_bytes())
    cabinet.press("paid")
    cabinet.sim.power_off()
    folder.witness.write_bytes(lagging)
    DAMAGE["garbage"](folder)
    with pytest.raises(Refusal, match="before the power failed"):
        recover(folder, NOW)
    recover(folder, NOW, credit=0)
    cabinet.power_cut()
    assert (cabinet.screen, cabinet.credit, cabinet.owed) == ("slot", 0, 0)


@pytest.mark.parametrize("content", [b"", Random(1).randbytes(5000)], ids=["empty", "random"])
def test_a_folder_with_every_file_ruined_can_be_recovered(stopped, content):
    folder = stopped.sim.folder
    folder.damage.touch()
    for path in folder.path.iterdir():
        path.write_bytes(content)
    assert recover(folder, NOW, credit=5).cause.isprintable()
    stopped.power_cut()
    assert (stopped.credit, folder.backend) == (5, "sim")


def test_coins_that_a_stopping_cabinet_cannot_write_are_named_and_recovered(cabinet):
    cabinet.run("fault disk-failing; coin 5")
    with pytest.raises(Damaged, match="5 cents in"):
        cabinet.leave()
    cabinet.sim.mend()
    assert recover(cabinet.sim.folder, NOW).state.books.cash.credit == 5


def test_with_nothing_left_the_operator_must_state_the_credit(stopped):
    folder = stopped.sim.folder
    DAMAGE["garbage"](folder)
    folder.witness.unlink()
    with pytest.raises(Refusal, match="--credit"):
        recover(folder, NOW)
    recover(folder, NOW, credit=60)
    stopped.power_cut()
    assert (stopped.credit, stopped.meters["corrections"], stopped.audits_clean) == (60, 60, True)


def test_a_sound_journal_is_left_alone(stopped):
    before = stopped.sim.folder.journal.read_bytes()
    assert recover(stopped.sim.folder, NOW, credit=5000) is None
    assert stopped.sim.folder.journal.read_bytes() == before


def test_a_torn_witness_is_harmless(stopped):
    witness = stopped.sim.folder.witness
    witness.write_bytes(witness.read_bytes().replace(b'"revision":', b'"revision":9'))
    stopped.power_cut()
    assert stopped.credit == 85


def test_the_scrub_finds_old_damage_and_keeps_the_coin_that_was_falling(stopped, monkeypatch):
    monkeypatch.setattr(opening, "RECENT_RECORDS", 3)
    DAMAGE["record edited"](stopped.sim.folder)
    stopped.sim.power_on()
    stopped.run("wait 3; signal coin 30; press card2")
    assert (stopped.tilt, stopped.cards[1]) == ("journal-damaged", "?S")
    stopped.sim.power_off()
    assert recover(stopped.sim.folder, NOW).state.books.cash.credit == 90


def test_a_newer_format_is_refused_and_not_called_damage(stopped):
    newer = (
        f"PRAGMA user_version = {VERSION + 1}; PRAGMA application_id = {APPLICATION + VERSION + 1}"
    )
    sql(newer)(stopped.sim.folder)
    with pytest.raises(Refusal, match="newer release"):
        stopped.sim.power_on()
    assert not stopped.sim.folder.damage.exists()


def test_no_flipped_byte_changes_the_credit_or_escapes_as_a_traceback(stopped):
    folder, random = stopped.sim.folder, Random(3)
    sound, refused = folder.journal.read_bytes(), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for at in random.sample(used, 300):
        folder.journal.write_bytes(sound[:at] + bytes([sound[at] ^ 0x81]) + sound[at + 1 :])
        try:
            assert opening.check_startable(folder).books.cash.credit == 85
            assert all(finding.stored == finding.rebuilt for finding in audit(folder))
        except Refusal:
            refused += 1
    assert refused > 150
