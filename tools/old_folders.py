"""Has release 0.1.0 write the format 1 data folders that the upgrade tests start from.

    mkdir /tmp/0.1.0 && git archive 6903de6 | tar -x -C /tmp/0.1.0
    python -m tools.old_folders /tmp/0.1.0

Each folder is left by a SIGKILL, with its write-ahead log, unless it is listed in STOPPED. Beside
it goes what that release reported of it, and what it showed as the visit went on.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ARCHIVE = Path(__file__).parents[1] / "tests" / "journal" / "format1.tar.xz"
REPORTS = ("meters", "days", "periods", "history", "bonuses", "events")
SPIN = "stack RS BS RS BT; bonus yes; pull; press card1; press card2; press card3"
CLOSE = "press service; choose Accounting; choose Close the period; press confirm; press resume"
COLLECT = (
    "press service; choose Accounting; choose Collect cash; choose Cash box; enter 1.00; "
    "press confirm; press resume"
)
ROYAL = (
    "coin 100; game video-poker; stack As Ks Qs Js Ts; press bet-max; press hold1; press hold2; "
    "press hold3; press hold4; press hold5; press deal"
)
PAY = "press cash-out; press service; press paid"
TRIP = "coin 100; game {}; pull; press left; press continue"


class Visit(NamedTuple):
    before: str
    after: str  # How it goes on, once the cabinet has started again.
    profile: str = "cabinet"


VISITS = {
    "slot": Visit(
        f"coin 100; {SPIN}; {CLOSE}; stack RS RS RS BT; bonus yes; pull; press card1; {COLLECT}",
        "press card2; press card3",
    ),
    "video-poker": Visit("coin 100; game video-poker; pull; press hold2", "pull"),
    "waiting-win": Visit(ROYAL, "press collect"),
    "double-up": Visit(
        "coin 100; game video-poker; stack 9c 9d 4h 4s Kc 2d 5h; pull; press hold1; press hold2; "
        "press hold3; press hold4; pull; press double; press red; press half-double",
        "stack 3h; press red; press collect",
    ),
    **{game: Visit(TRIP.format(game), "press right") for game in ("straight", "wild", "booty")},
    "black": Visit("coin 100; game black; pull; press bet-2", "press card1"),
    "poker": Visit("coin 100; game poker; pull", "press check; press call; press stand"),
    "hand-pay": Visit("coin 100; press cash-out; press service", "press service; press paid"),
    "payout": Visit(
        "coin 100 100; fault hopper-jam; press cash-out", "press service; press resume", "hopper"
    ),
    "tilt": Visit("coin 100; press service; choose Machine; choose Out of service", "coin 25"),
    "stopped": Visit(f"coin 100; {SPIN}; {CLOSE}; coin 25", SPIN),
    "recovered": Visit(f"coin 100; {SPIN}", SPIN),
    "currency": Visit(f"coin 100; {SPIN}; {CLOSE}; coin 25; {SPIN}; {PAY}", "coin 10"),
}
STOPPED = ("stopped", "recovered", "currency")


class Release:
    def __init__(self, source: Path) -> None:
        self._source = source

    def run(self, *words: str | Path, script: str = "") -> str:
        line = (sys.executable, "-B", "-m", "cabinet", *words)
        lines = script.replace(";", "\n")
        return subprocess.check_output(line, input=lines, text=True, cwd=self._source)

    def play(self, data: Path, profile: str, script: str) -> str:
        return self.run(*self._playing(data, profile), script=script)

    def kill_after(self, data: Path, profile: str, script: str) -> None:
        line = (sys.executable, "-B", "-m", "cabinet", *self._playing(data, profile))
        pipe = subprocess.PIPE
        with subprocess.Popen(line, stdin=pipe, stdout=pipe, text=True, cwd=self._source) as child:
            assert child.stdin
            assert child.stdout
            print(f"{script}; wait 1; show".replace(";", "\n"), file=child.stdin, flush=True)
            assert child.stdout.readline()
            child.kill()

    def _playing(self, data: Path, profile: str) -> tuple[str, ...]:
        config = f"config/{profile}.toml"
        return "play", "-", "--seed", "1", "--data", str(data), "--config", config


def write_folder(release: Release, name: str, data: Path) -> None:
    before, _, profile = VISITS[name]
    (release.play if name in STOPPED else release.kill_after)(data, profile, before)
    if name == "recovered":
        (data / "journal.sqlite3").write_bytes(b"ruined")
        release.run("recover", "--data", data)
        release.play(data, profile, "coin 25")
    if name == "currency":
        (data / "settings.toml").write_text(
            (Path(sys.argv[1]) / "config" / "cabinet.toml").read_text().replace('"$"', '"€"')
        )
        release.play(data, profile, f"coin 100 100; {SPIN}; {CLOSE}; coin 5")
    (data / "reserve").unlink(missing_ok=True)


def observe(release: Release, name: str, data: Path) -> dict[str, object]:
    _, after, profile = VISITS[name]
    reports = {
        report: json.loads(release.run(report, "--data", data, "--format", "json"))
        for report in REPORTS
    }
    script = f"show; {after}; show"
    shown = [json.loads(line) for line in release.play(data, profile, script).splitlines()]
    return {"profile": profile, "reports": reports, "script": script, "shown": shown}


def main() -> None:
    release = Release(Path(sys.argv[1]))
    with TemporaryDirectory() as scratch, tarfile.open(ARCHIVE, "w:xz") as archive:
        for name in VISITS:
            data, notes = Path(scratch, name), Path(scratch, f"{name}.json")
            write_folder(release, name, data)
            copy = shutil.copytree(data, Path(scratch, "copies", name))
            notes.write_text(json.dumps(observe(release, name, copy)))
            archive.add(data, name)
            archive.add(notes, notes.name)
        for name in ("waiting-win", "currency"):
            backup = Path(scratch, f"{name}.backup")
            release.run("backup", backup, "--data", Path(scratch, name))
            archive.add(backup, backup.name)


if __name__ == "__main__":
    main()
