"""The storage under a journal, as far as a simulation needs to stand in for it."""

import shutil
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path


class Disk:
    def __init__(self, durable: bool = True) -> None:
        self.durable = durable  # False only for a journal that is thrown away afterwards.

    def free_bytes(self, folder: Path) -> int:
        return shutil.disk_usage(folder).free

    def writing(self) -> AbstractContextManager[None]:
        """Surrounds each commit."""
        return nullcontext()
