"""Checks of the machine that a cabinet runs on. Whatever is wrong comes with its remedy."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Literal

from cabinet import places
from cabinet.app.window import CabinetScreen
from cabinet.builder import frames, pins, storage
from cabinet.config.devices import Input
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.hardware import pi
from cabinet.journal.folder import Folder
from cabinet.journal.reader import check_startable
from cabinet.model import Value
from cabinet.operator.approval import approved
from cabinet.ui.engine.speaker import Speaker

DEV = Path("/dev")
BOOT_CONFIG = Path("/boot/firmware/config.txt")
SERVICE_FOLDER = Path("/run") / places.NAME  # It exists only while the service runs.

LATE_MS, LATE_SHARE = 25, 0.05  # A frame that takes this long has missed a refresh at 60 Hz.
LOW_SPACE_MB = 100
SOUND_S = 0.5
SYNCS, SLOW_SYNC_MS, STALL_MS = 50, 50, 500
_NODES = ("dri/card*", "dri/render*", "input/event*", "snd/pcm*", "gpiochip*")
_LOW_VOLTAGE = 0x10001  # Now, and since the boot. The firmware's other flags are for slowing down.
_SETTLE_S = 0.05

Status = Literal["ok", "warning", "failed", "skipped"]


class Finding(Value, frozen=True):
    status: Status
    detail: str
    remedy: str = ""


def examine(settings: Path, folder: Folder) -> Iterator[tuple[str, Finding]]:
    """Each check's name and what it found. One that fails never stops the others."""
    config = None
    try:
        config = approved(settings)
        yield "settings", Finding("ok", f"{settings} is valid.")
    except Refusal as refusal:
        for problem in str(refusal).splitlines():
            yield "settings", _failure(problem)
    for name, findings in _checks(config, folder).items():
        try:
            yield from ((name, finding) for finding in findings)
        except Refusal as refusal:
            yield name, _failure(str(refusal))
        except OSError as error:
            yield name, Finding("failed", f"{error}.", "Check that file, or use sudo.")


def _checks(config: Config | None, folder: Folder) -> dict[str, Iterable[Finding]]:
    """None of them starts until it is iterated."""
    unset = [Finding("skipped", "It needs valid settings.", "Correct them first.")]
    checks: dict[str, Iterable[Finding]] = {
        "permissions": _permissions(),
        "storage": _storage(folder, config),
        "sync": _sync(folder),
        "journal": _journal(folder),
        "gpio": _gpio(config) if config else unset,
        "boot": _boot(config) if config else unset,
        "serial": _serial(config) if config else unset,
        "sound": _sound(),
        "display": _display(config),
        "power": _power(),  # Last, since drawing is what makes a weak supply sag.
    }
    if SERVICE_FOLDER.exists():
        stop = f"Stop it first: sudo systemctl stop {places.NAME}"
        held = [Finding("skipped", "The running cabinet holds it.", stop)]
        checks.update(gpio=held, sound=held, display=held)
    return checks


def _failure(refusal: str) -> Finding:
    """A refusal's first sentence is its cause, and the rest is its remedy."""
    cause, stop, remedy = refusal.partition(". ")
    return Finding("failed", cause + stop.strip(), remedy or "Correct that, and run this again.")


def _permissions() -> Iterator[Finding]:
    nodes = [node for pattern in _NODES for node in sorted(DEV.glob(pattern))]
    closed = {node.group(): node for node in nodes if not os.access(node, os.R_OK | os.W_OK)}
    for node in closed.values():
        yield _closed(node)
    if not closed:
        yield Finding("ok", f"This user may open all {len(nodes)} devices that a cabinet uses.")


def _closed(node: Path) -> Finding:
    remedy = f"Join its group and log in again: sudo adduser $USER {node.group()}"
    if node.group() == "root":
        remedy = "It has no group of its own. Run systemd/install.sh and reboot."
    return Finding("failed", f"This user may not open {node}.", remedy)


def _existing(folder: Folder) -> Path:
    return next(path for path in (folder.path, *folder.path.parents) if path.is_dir())


def _storage(folder: Folder, config: Config | None) -> Iterator[Finding]:
    free_mb = shutil.disk_usage(_existing(folder)).free >> 20
    found = f"{folder.path} is on {storage.filesystem(folder.path)}, with {free_mb:,} MB free."
    if forgets := storage.forgets(folder.path):
        finding = _failure(str(forgets))
        free_play = config and config.machine.free_play
        yield Finding("warning" if free_play else "failed", finding.detail, finding.remedy)
    elif os.statvfs(_existing(folder)).f_flag & os.ST_RDONLY:
        remedy = "Mount it for writing. If `dmesg` shows disk errors, replace the card."
        yield Finding("failed", f"{folder.path} is read-only.", remedy)
    elif free_mb < LOW_SPACE_MB:
        yield Finding("failed", found, f"Free {LOW_SPACE_MB} MB or more: sudo apt clean")
    else:
        yield Finding("ok", found)


def _sync(folder: Folder) -> Iterator[Finding]:
    if not os.access(_existing(folder), os.W_OK):
        yield Finding("skipped", f"This user may not write to {folder.path}.", "Use sudo.")
        return
    times_ms = storage.sync_times_ms(_existing(folder), SYNCS)
    typical_ms, worst_ms = median(times_ms), max(times_ms)
    found = f"{SYNCS} synced writes: median {typical_ms:.1f} ms, slowest {worst_ms:.1f} ms."
    if typical_ms > SLOW_SYNC_MS or worst_ms > STALL_MS:
        yield Finding("warning", found, "Every deal waits for one. Use an A2 card or an SSD.")
    else:
        yield Finding("ok", found)


def _journal(folder: Folder) -> Iterator[Finding]:
    folder.check_backend("pi")
    yield Finding("ok", f"It is sound, with {check_startable(folder).books.seq:,} records.")


def _gpio(config: Config) -> Iterator[Finding]:
    wired = pins.connections(config)
    with (
        pi.scratch_folder() as scratch,
        closing((board := pi.open_board(scratch)).factory),
        closing(board),
    ):
        for wire in pins.outputs(config):
            board.output(wire)
        lines = [(c, board.input(c.wire, 1, 1)) for c in wired if isinstance(c.wire, Input)]
        time.sleep(_SETTLE_S)
        for _, line in lines:
            list(line.edges(board.now_ms()))
        active = [each for each, line in lines if line.level.active]
    yield Finding("ok", f"The header is there, and all {len(wired)} pins are free.")
    for each in active:
        yield Finding(
            "warning",
            f"{each.name} (GPIO {each.wire.pin}) is active now.",
            f"If it is at rest, check its wire and its NO/NC contact, or change {each.key}.active.",
        )
    for each in (each for each in wired if each.caution):
        yield Finding(
            "warning",
            f"{each.name} (GPIO {each.wire.pin}) is {each.caution}.",
            "Use an active-high driver on one of GPIO 16 to 27.",
        )


def _boot(config: Config) -> Iterator[Finding]:
    if not BOOT_CONFIG.exists():
        yield Finding("skipped", f"There is no {BOOT_CONFIG}.", "Run this on the Pi.")
        return
    written = BOOT_CONFIG.read_text(errors="replace").splitlines()
    if missing := [line for line in pins.boot_lines(config) if line not in written]:
        remedy = "Run systemd/install.sh again, and reboot."
        yield Finding("failed", f"{BOOT_CONFIG} lacks {' and '.join(missing)}.", remedy)
    else:
        yield Finding("ok", f"{BOOT_CONFIG} keeps every output off until the cabinet starts.")


def _serial(config: Config) -> Iterator[Finding]:
    """No port is opened, since that could take a coin's bytes from a running cabinet."""
    ports = dict(pins.ports(config))
    stable = {name.resolve(): str(name) for name in sorted(DEV.glob("serial/by-id/*"))}
    if not ports:
        yield Finding("ok", "No device needs a port.")
    for key, port in ((key, Path(name)) for key, name in ports.items()):
        if not port.is_char_device():
            choice = f"one of: {', '.join(stable.values())}" if stable else "its name"
            remedy = f"Plug the adapter in, or set {key} to {choice}"
            yield Finding("failed", f"There is no serial port {port}.", remedy)
        elif not os.access(port, os.R_OK | os.W_OK):
            yield _closed(port)
        elif port in stable:
            remedy = f'Set {key} = "{stable[port]}"'
            yield Finding("warning", f"{port} may be renamed when it is replugged.", remedy)
        else:
            yield Finding("ok", f"{port} is there, and this user may open it.")


def _sound() -> Iterator[Finding]:
    with closing(Speaker(volume_percent=70, opens_after_ms=0)) as speaker:
        speaker.wait()
        if not speaker.available:
            remedy = "Find the card's name with `aplay -l`, and name it in /etc/asound.conf."
            yield Finding("warning", "The default sound card will not open.", remedy)
            return
        speaker.play("coin")
        time.sleep(SOUND_S)
    yield Finding("ok", "The default sound card has just played the coin sound.")


def _display(config: Config | None) -> Iterator[Finding]:
    with closing(CabinetScreen()) as screen:
        display = screen.open(config.display.rotation if config else 0)
        yield Finding("ok", "The picture is {}x{}.".format(*display.size))
        for game, times_ms in frames.times_ms(config, display) if config else ():
            yield _smoothness(game, times_ms)


def _smoothness(game: str, times_ms: list[float]) -> Finding:
    late = sum(ms > LATE_MS for ms in times_ms)
    found = (
        f"{game}: {1000 * len(times_ms) / sum(times_ms):.0f} frames a second; "
        f"{late} of {len(times_ms)} late, the slowest {max(times_ms):.0f} ms."
    )
    if late <= LATE_SHARE * len(times_ms):
        return Finding("ok", found)
    remedy = "Cool the Pi, or add video=HDMI-A-1:1280x720@60 to /boot/firmware/cmdline.txt."
    return Finding("warning", found, remedy)


def _power() -> Iterator[Finding]:
    try:
        answer = subprocess.run(("vcgencmd", "get_throttled"), capture_output=True, timeout=5)
        flags = int(answer.stdout.partition(b"=")[2], 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        remedy = "On a Pi, install raspi-utils and use sudo."
        yield Finding("skipped", "`vcgencmd get_throttled` gives no answer.", remedy)
        return
    if flags & _LOW_VOLTAGE:
        remedy = "Use the official supply, and power lamps, coils and hoppers from another."
        yield Finding("failed", "The Pi has had under-voltage since it booted.", remedy)
    elif flags:
        remedy = "Fit a fan, and give the cabinet vents."
        yield Finding("warning", "The Pi has slowed down to keep cool.", remedy)
    else:
        yield Finding("ok", "There has been no under-voltage or overheating since the boot.")
