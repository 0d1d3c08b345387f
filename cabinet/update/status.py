"""What the updater tells the cabinet. The old release and the new both read it."""

from pathlib import Path
from typing import Literal

from msgspec import DecodeError, json

from cabinet.journal.folder import write_durably
from cabinet.model import Value

PROGRAM = Path("/opt/tracs-cabinet")
OFFERED = Path(".chosen-update/bundle")  # In the data folder: what the menu hands over.
_NAME = "update.json"

Stage = Literal["checking", "installing", "backing-up", "trying", "done", "failed"]


class UpdateStatus(Value, frozen=True):
    attempt: str  # Tells it from every other update.
    stage: Stage
    old: str
    new: str = ""
    cause: str = ""  # Of a failure, as a phrase.
    detail: str = ""

    @property
    def is_over(self) -> bool:
        """Until then the cabinet must move no money, since its records may yet be put back."""
        return self.stage in ("done", "failed")


def read(program: Path = PROGRAM) -> UpdateStatus | None:
    try:
        return json.decode((program / _NAME).read_bytes(), type=UpdateStatus)
    except (FileNotFoundError, DecodeError):
        return None


def write(program: Path, status: UpdateStatus) -> None:
    write_durably(program / _NAME, json.encode(status), 0o644)
