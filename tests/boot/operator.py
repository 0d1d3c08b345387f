"""An operator at the emulated cabinet, with only the key, the five buttons and a USB stick."""

import subprocess
import time
from itertools import count

from tests.boot.guest import WIRE, until
from tests.boot.screens import still

KEY, UP, DOWN, THIRD, SELECT, BACK = 12, 5, 6, 7, 8, 9  # Their pins.
STICK_AT = "/media/tracs-stick"
_PARTITION_MB = 1
_plugs = count()


class Stick:
    """An image with one partition. Only a FAT32 one can be read or written from outside."""

    def __init__(self, path, kind="vfat", size_mb=400):
        self.path, self.volume = path, f"{path}@@{_PARTITION_MB}M"
        volume = path.with_suffix(".volume")
        for file, mb in ((path, size_mb), (volume, size_mb - _PARTITION_MB)):
            with file.open("wb") as image:
                image.truncate(mb << 20)
        _run(*(("mkfs.vfat", "-F32") if kind == "vfat" else (f"mkfs.{kind}",)), volume)
        _run("sfdisk", path, input=f"start={_PARTITION_MB}M, type={'c' if kind == 'vfat' else 7}")
        _run(
            "dd",
            f"if={volume}",
            f"of={path}",
            "bs=1M",
            f"seek={_PARTITION_MB}",
            "conv=notrunc,sparse",
        )
        volume.unlink()

    def put(self, file):
        _run("mcopy", "-i", self.volume, file, "::")
        return self

    def copy_off(self, folder):
        """Fails unless it was left in good order."""
        volume = self.path.with_suffix(".volume")
        _run(
            "dd", f"if={self.path}", f"of={volume}", "bs=1M", f"skip={_PARTITION_MB}", "conv=sparse"
        )
        _run("fsck.vfat", "-n", volume)
        _run("mcopy", "-s", "-i", self.volume, "::*", folder)


class Operator:
    """Nothing here can read the screen, so a simulated cabinet says where each row is."""

    def __init__(self, guest, simulated):
        self.guest, self._simulated, self._plug = guest, simulated, ""

    def plug(self, stick, read_only=False, bytes_per_s=0):
        self.unplug()
        self._plug = name = f"stick{next(_plugs)}"
        drive = f"if=none,id={name},file={stick.path},format=raw,throttling.bps-write={bytes_per_s}"
        line = f"drive_add 0 {drive},readonly={'on' if read_only else 'off'}"
        self.guest.monitor("human-monitor-command", **{"command-line": line})
        self.guest.monitor("device_add", driver="usb-storage", drive=name, id=name, removable=True)
        until(lambda: self.guest.sh("lsblk -no FSTYPE /dev/sd?1 2>/dev/null || true"), "the stick")

    def unplug(self):
        if self._plug and self.guest.attempt("ls /dev/sd?")[0] == 0:
            self.guest.monitor("device_del", id=self._plug)
            until(lambda: self.guest.attempt("ls /dev/sd?")[0], "the stick to go")
        self._plug = ""

    @property
    def stick_is_mounted(self):
        return self.guest.attempt(f"mountpoint {STICK_AT}")[0] == 0

    def press(self, pin, settle=True):
        """Then waits for the page, and for any job on the stick, whose page has a running clock."""
        edges = f"echo {pin} 0 >{WIRE}; sleep 0.15; echo {pin} 1 >{WIRE}; sleep 0.1"
        self.guest.sh(f"chrt --fifo 50 sh -c '{edges}'")
        if settle:
            time.sleep(1)
            still(self.guest, 6)

    def open(self, *rows):
        """From play, to the page of the last row but one, and onto the last."""
        self.press(KEY)
        self._simulated.open_menu()
        for number, row in enumerate(rows, 1):
            labels = [each[0] for each in self._simulated.page["rows"]]
            self.move((at := labels.index(row)) - len(labels) * (at > len(labels) / 2))
            if number < len(rows):
                self.press(SELECT)
                self._simulated.pick(row)

    def move(self, rows):
        for _ in range(abs(rows)):
            self.press(DOWN if rows > 0 else UP, settle=False)
            still(self.guest, 2)

    def leave(self, pages):
        """Back to the game, which is never still."""
        for left in reversed(range(pages)):
            self.press(BACK, settle=left > 0)
        time.sleep(5)

    def last_event(self):
        found = self.guest.report("events")[-1]
        return found["event"], found["detail"]


def _run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
