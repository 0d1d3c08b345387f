"""A simulated USB port. Its stick is a folder: full, read-only or pulled out on request."""

import errno
import os
from pathlib import Path, PosixPath
from typing import Any, NoReturn

from cabinet.errors import Refusal
from cabinet.operator.stick_port import NO_STICK, StickPort
from cabinet.simulator.twins.twin import Twin


class SimStickPort(StickPort, Twin):
    def __init__(self, folder: Path | None) -> None:
        Twin.__init__(self)
        self.mounted = False
        self.plug(folder)

    def plug(self, folder: Path | None) -> None:
        """A sound stick, in place of any other. None leaves the port empty."""
        if folder and not os.path.isdir(folder):  # noqa: PTH112 (pathlib's raises for a long name)
            raise Refusal("There is no folder {folder} to be the stick. Make it.", folder=folder)
        self.folder = folder and folder.resolve()
        self.faults = tuple(_ROOTS) if folder else ()
        self.mend()

    def mount(self) -> Path:
        if not (self.folder and self.folder.is_dir()):
            raise Refusal(NO_STICK)
        self.mounted = True
        root = next((kind for fault, kind in _ROOTS.items() if fault in self.failing), Path)
        return root(self.folder)

    def unmount(self) -> None:
        self.mounted = False
        if "stick-pulled" in self.failing or not self.folder:
            raise Refusal("The stick was pulled out, or has failed. Plug it in and try again.")


def _fail(code: int) -> NoReturn:
    raise OSError(code, os.strerror(code))


# Every path that is made from one of these roots is of its kind, and so fails as it does.
class _Full(PosixPath):
    """It has room for everything but the last step."""

    def rename(self, target: Any) -> NoReturn:
        _fail(errno.ENOSPC)


class _ReadOnly(PosixPath):
    def mkdir(self, *args: Any, **options: Any) -> NoReturn:
        _fail(errno.EROFS)


class _Pulled(PosixPath):
    """It goes once a job has found what it wants to read, or has written all but the last step."""

    def rename(self, target: Any) -> NoReturn:
        _fail(errno.EIO)

    def open(self, *args: Any, **options: Any) -> NoReturn:
        _fail(errno.EIO)


_ROOTS: dict[str, type[Path]] = {
    "stick-pulled": _Pulled,
    "stick-read-only": _ReadOnly,
    "stick-full": _Full,
}
