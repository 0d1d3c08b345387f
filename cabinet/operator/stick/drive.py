"""One job's use of the stick. Whatever goes wrong is blamed on the right one of stick and card."""

import errno
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cabinet.errors import Refusal
from cabinet.journal.backup import SPARE_BYTES, Unwritable
from cabinet.journal.disk import Disk
from cabinet.operator.stick_port import StickPort
from cabinet.progress import Follower, Task
from cabinet.theme.files import MB
from cabinet.translation import phrase
from cabinet.user_text import decoded, plain

FULL = phrase("The stick is full. Nothing was written. Delete something from it, or use another.")
READ_ONLY = phrase("The stick is read-only. Nothing was written. Unlock it, or use another.")
FAILED = phrase("The stick was pulled out, or has failed. Plug it in and try again.")
_TOO_LARGE = phrase("A FAT32 stick takes no file over 4 GB. Use one that is formatted as exFAT.")
_CHANGED = phrase("That is no longer on the stick. Plug in the same stick, and try again.")
_NO_ROOM = phrase("The SD card has no room for this: it needs {needed:,} MB, and has {free:,} MB.")
_BY_ERRNO: Mapping[int | None, str] = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
    errno.EFBIG: _TOO_LARGE,
}
_CHUNK_BYTES = 1 << 20


class Stick(Follower):
    """The frame thread reads `task`, to show how the job is going."""

    task: Task

    def __init__(self, port: StickPort, disk: Disk) -> None:
        self._port, self._disk = port, disk
        self.in_use = False
        self.begin(phrase("Opening the stick"))

    def begin(self, step: str) -> None:
        """`step` is a phrase."""
        self.task = Task(step, 0)

    @contextmanager
    def mounted(self, step: str) -> Iterator[Path]:
        """Its root. An OSError within is the stick's. After it, the stick is safe to remove."""
        self.in_use = True
        root = self._port.mount()
        try:
            self.begin(step)
            yield root
        except Unwritable as error:
            raise Refusal(FULL if error.full else FAILED) from None
        except OSError as error:
            raise Refusal(_BY_ERRNO.get(error.errno, FAILED)) from None
        finally:
            self.begin(phrase("Closing the stick"))
            self._port.unmount()  # If it was pulled, this refusal replaces whatever that caused.
            self.in_use = False

    def fetch(
        self,
        root: Path,
        names: Mapping[str, str],
        into: Path,
        copies: int = 1,
        spare_bytes: int = SPARE_BYTES,
    ) -> int:
        """Copy files off it, as `names` maps them from `root` to `into`, which is emptied first.

        The card must have room for so many `copies` of them, and some to spare. Returns their size.
        """
        if not all(is_plain_file(root, name) for name in names):
            raise Refusal(_CHANGED)
        total_bytes = sum((root / name).stat().st_size for name in names)
        self.task = Task(self.task.title, total_bytes)
        with _on_the_card():
            shutil.rmtree(into, ignore_errors=True)
            into.mkdir(mode=0o700, parents=True)
            needed, free = copies * total_bytes + spare_bytes, self._disk.free_bytes(into)
        if free < needed:
            raise Refusal(_NO_ROOM, needed=needed // MB + 1, free=free // MB)
        for name, copy in names.items():
            with (root / name).open("rb") as source, _created(into / copy) as target:
                while chunk := source.read(_CHUNK_BYTES):
                    with _on_the_card():
                        target.write(chunk)
                        target.flush()
                    self.task.done += len(chunk)
        return total_bytes


def read_text(root: Path, name: str, max_bytes: int) -> str:
    """A Refusal is about that file. An OSError is the stick's, and is left for `mounted`."""
    with (root / name).open("rb") as file:
        return plain(decoded(file.read(max_bytes + 1), Path(Path(name).name), max_bytes))


def is_plain_file(root: Path, name: str) -> bool:
    """Whether it is a file within that folder, with no link on the way."""
    return (root / name).resolve() == root.resolve() / name and (root / name).is_file()


@contextmanager
def _created(path: Path) -> Iterator[BinaryIO]:
    with _on_the_card():
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("wb")
    try:
        yield file
    finally:
        with suppress(OSError):  # Each write was flushed, so this could only repeat its error.
            file.close()


@contextmanager
def _on_the_card() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "The storage refused: {cause}. Check the SD card.", cause=error.strerror
        ) from None
