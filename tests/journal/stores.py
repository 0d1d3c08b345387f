"""Making data folders with a past, and harming them."""

import json
import os
import sqlite3
import tarfile
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from io import BytesIO
from pathlib import Path
from zlib import crc32

PAGE = 4096
NOBODY = 65534
SPIN = "stack RS BS RS BT; bonus yes; pull; press card1; press card2; press card3"
ROYAL = (
    "coin 100; game video-poker; stack As Ks Qs Js Ts; press bet-max; press hold1; press hold2; "
    "press hold3; press hold4; press hold5; press deal"
)
PAY = "press cash-out; press service; press paid"
LOGS = ("days", "periods", "history", "bonuses", "events")


def close_period(cabinet):
    cabinet.open_menu("Accounting", "Close the period")
    cabinet.press("confirm", "resume")


def play_days(cabinet, days, spins=3):
    """On each of these days of December 2026: a dollar in, some spins, and a period closed."""
    for day in days:
        cabinet.sim.system.set_clock(datetime(2026, 12, day, 12))
        cabinet.insert(100)
        for _ in range(spins):
            cabinet.run(SPIN)
        close_period(cabinet)


def alter(folder, statement):
    with closing(sqlite3.connect(folder.journal)) as db:
        triggers = [
            sql for (sql,) in db.execute("SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
        ]
        db.executescript(
            f"DROP TRIGGER no_edits; DROP TRIGGER no_deletes; {statement}; {'; '.join(triggers)}"
        )


def make_an_empty_blob(folder, column):
    """As one flipped bit would, though the table's types forbid it."""
    ((strict,),) = query(folder.journal, "SELECT sql FROM sqlite_schema WHERE name = 'records'")

    def declare(sql):
        with closing(sqlite3.connect(folder.journal, isolation_level=None)) as db:
            db.execute("PRAGMA writable_schema = ON")
            db.execute("UPDATE sqlite_schema SET sql = ? WHERE name = 'records'", (sql,))

    declare(strict.replace(f"{column} TEXT", f"{column} ANY"))
    first = f"(SELECT min(seq) FROM records WHERE {column} = '')"
    alter(folder, f"UPDATE records SET {column} = x'' WHERE seq = {first}")
    declare(strict)


def query(path, statement):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(statement).fetchall()


def root_page(folder, name):
    """Where the first page of a table or an index begins."""
    ((number,),) = query(
        folder.journal, f"SELECT rootpage FROM sqlite_schema WHERE name = '{name}'"
    )
    return (number - 1) * PAGE


def overwrite(path, at, content):
    old = path.read_bytes()
    path.write_bytes(old[:at] + content + old[at + len(content) :])


def flipped(content, at, bit):
    return content[:at] + bytes([content[at] ^ 1 << bit]) + content[at + 1 :]


def from_an_earlier_boot(witness):
    first, _, content = witness.partition(b"\n")[0].split(b" ", 2)
    if first != b"witness":  # Format 1.
        return b"an-earlier-boot " + witness.partition(b" ")[2]
    version, _, body = content.split(b" ", 2)
    content = b"%s an-earlier-boot %s" % (version, body)
    return b"witness %d %s\n" % (crc32(content), content)


def lose_the_log(folder):
    """As a card does that had not stored what it said it had."""
    for suffix in ("-wal", "-shm"):
        Path(f"{folder.journal}{suffix}").unlink(missing_ok=True)


def lag_the_witness(folder):
    folder.witness.write_bytes(from_an_earlier_boot(folder.witness.read_bytes()))


def ruin(folder):
    lose_the_log(folder)
    folder.journal.write_bytes(b"ruined")


def files(path):
    """Each file's content, less those that SQLite makes in order to read."""
    return {
        str(each.relative_to(path)): each.read_bytes()
        for each in sorted(path.rglob("*"))
        if each.is_file() and each.stat().st_size and not each.name.endswith("-shm")
    }


@contextmanager
def only_reading(data):
    """As a member of the cabinet's group, who may read all but its key and write nothing."""
    for path in (data.parent, data, *data.iterdir()):
        path.chmod(0 if path.name == "key" else 0o555)
    privileged = os.getuid() == 0
    if privileged:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if privileged:
            os.setresuid(0, 0, 0)
        for path in (data.parent, data, *data.iterdir()):
            path.chmod(0o700)


@cache
def _format1():
    """What release 0.1.0 wrote, by way of tools/old_folders.py."""
    content = BytesIO(Path(__file__).with_name("format1.tar.xz").read_bytes())
    with tarfile.open(fileobj=content) as archive:
        return {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}


def old_folder(name, into):
    """Unpack one of its folders or backups."""
    for inner, content in _format1().items():
        if inner == name or inner.startswith(f"{name}/"):
            (into / inner).parent.mkdir(parents=True, exist_ok=True)
            (into / inner).write_bytes(content)
    return into / name


def old_notes(name):
    """What that release reported of the folder, and showed as the visit went on."""
    return json.loads(_format1()[f"{name}.json"])


def old_names():
    return [name.removesuffix(".json") for name in _format1() if name.endswith(".json")]
