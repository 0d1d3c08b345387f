"""What an update asks of the system: to run programs, and to stop and start the cabinet."""

import subprocess
import time
from pathlib import Path
from typing import IO

from cabinet.translation import phrase

SERVICE = "tracs-cabinet.service"
SERVING_S = 20  # Twice the watchdog's patience, so a loop that has hung cannot last that long.
_PROGRAM_LIMIT_S = 3600
_AS_CABINET = (
    *("setpriv", "--reuid=tracs", "--regid=tracs", "--init-groups", "--no-new-privs"),
    *("env", "HOME=/var/cache/tracs-cabinet", "XDG_CACHE_HOME=/var/cache/tracs-cabinet"),
)
DID_NOT_START = phrase("The new release did not start.")


class Failed(Exception):
    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, detail[:300]


class Computer:
    def run(
        self,
        failure: str,
        *command: str | Path,
        stdin: IO[bytes] | None = None,
        stdout: IO[bytes] | None = None,
    ) -> str:
        try:
            done = subprocess.run(
                command,
                stdin=stdin or subprocess.DEVNULL,
                stdout=stdout or subprocess.PIPE,
                stderr=subprocess.PIPE,
                timeout=_PROGRAM_LIMIT_S,
                umask=0o027,
                text=True,
                errors="replace",
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Failed(failure, str(error)) from None
        if done.returncode:
            print(done.stderr, flush=True)  # The system log gets all of it.
            raise Failed(failure, done.stderr.strip().rpartition("\n")[2])
        return done.stdout

    def as_cabinet(self, *command: str | Path) -> tuple[str | Path, ...]:
        """Root itself opens nothing in the data folder, where the cabinet could plant a link."""
        return *_AS_CABINET, *command

    def sync(self) -> None:
        """Unlike os.sync, this reports a disk that has failed."""
        folders = "/opt/tracs-cabinet", "/var/lib/tracs-cabinet"
        self.run(phrase("The storage is failing."), "sync", "--file-system", *folders)

    def stop(self) -> None:
        self._systemctl("stop", SERVICE)

    def start(self) -> None:
        """With the unit of whichever release is now the current one."""
        self._systemctl("daemon-reload")
        self._systemctl("start", "--no-block", SERVICE)

    def await_serving(self, patience_s: float) -> None:
        """Until its first process has been in service for a while."""
        give_up_s, since_s, said = time.monotonic() + patience_s, None, ""
        while since_s is None or time.monotonic() < since_s + SERVING_S:
            time.sleep(1)
            shown = self._systemctl("show", "-p", "SubState,StatusText,NRestarts,Job", SERVICE)
            unit = dict(line.split("=", 1) for line in shown.splitlines())
            state, said = unit["SubState"], unit["StatusText"] or said
            queued = state in ("dead", "failed") and unit["Job"]
            first_life = state in ("start-pre", "start", "running") and unit["NRestarts"] == "0"
            if not (queued or first_life):
                raise Failed(DID_NOT_START, "It stopped. The system log says why.")
            if state == "running":  # Even if only to show why it cannot start.
                give_up_s = min(give_up_s, time.monotonic() + SERVING_S)
            if state == "running" and said == "In service":
                since_s = since_s or time.monotonic()
            elif since_s or time.monotonic() > give_up_s:
                raise Failed(DID_NOT_START, said or "It took too long.")

    def _systemctl(self, *words: str) -> str:
        return self.run(phrase("The system refused."), "systemctl", *words)
