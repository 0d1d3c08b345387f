"""What the kill tests interrupt: python -m tests.journal.operations NAME DATA"""

import sys
from datetime import datetime
from pathlib import Path

from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.journal.recovery import recover
from cabinet.journal.restore import restore
from cabinet.journal.store import Journal

NOW = datetime(2027, 2, 1, 12)


def run(name, data):
    folder = Folder(data)
    if name == "recover":
        recover(folder, NOW, 75)
    elif name == "restore":
        restore(folder, data.with_name("one.backup"), NOW, 35, data / "settings.toml")
    else:
        Journal(folder, "sim", Disk()).close()


if __name__ == "__main__":
    run(sys.argv[1], Path(sys.argv[2]))
