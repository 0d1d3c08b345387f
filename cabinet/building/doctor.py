"""Checks of the machine that a cabinet runs on. Whatever is wrong comes with its remedy."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial, reduce
from pathlib import Path
from statistics import median
from typing import NamedTuple

from cabinet import places
from cabinet.app.window import CabinetScreen
from cabinet.building import frame_times, pins, storage
from cabinet.config.bell_and_lights import LightStrip
from cabinet.config.devices import Input
from cabinet.config.model import Config
from cabinet.config.stepper_reels import StepperReels
from cabinet.errors import Refusal
from cabinet.hardware import pi
from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable
from cabinet.operator.approval import approved
from cabinet.translation import phrase
from cabinet.ui.engine import modes, sdl
from cabinet.ui.engine.speaker import TEST_SOUND, Speaker

DEV = Path("/dev")
BOOT_CONFIG = Path("/boot/firmware/config.txt")
SERVICE_FOLDER = Path("/run") / places.NAME  # It exists only while the service runs.

LATE_MS, LATE_SHARE = 25, 0.05  # A frame that takes this long has missed a refresh at 60 Hz.
LOW_SPACE_MB = 100
SOUND_S = 1
SURE_STEP_MS = 10
SYNCS, SLOW_SYNC_MS, STALL_MS = 50, 50, 500
_NODES = ("dri/card*", "dri/render*", "input/event*", "snd/pcm*", "gpiochip*")
_LOW_VOLTAGE = 0x10001  # Now, and since the boot. The firmware's other flags are for slowing down.
_SETTLE_S = 0.05


class Finding(NamedTuple):
    """Its words are phrases, since they also go out as JSON and CSV."""

    status: str
    detail: str
    remedy: str = ""


_ok = partial(Finding, phrase("ok"))
_warning = partial(Finding, phrase("warning"))
_failed = partial(Finding, phrase("failed"))
_skipped = partial(Finding, phrase("skipped"))


def examine(settings: Path, folder: Folder) -> Iterator[tuple[str, Finding]]:
    """Each check's name and what it found. One that fails never stops the others."""
    config = None
    try:
        config = approved(settings)
        yield "settings", _ok(phrase("{file} is valid.", file=settings))
        for caution in config.coin_cautions():
            yield "settings", _refused(caution)._replace(status=phrase("warning"))
        yield from (("settings", finding) for finding in _coils(config))
    except Refusal as refusal:
        yield from (("settings", _refused(problem)) for problem in str(refusal).splitlines())
    for name, findings in _checks(config, folder).items():
        try:
            yield from ((name, finding) for finding in findings)
        except Refusal as refusal:
            yield name, _refused(str(refusal))
        except OSError as error:
            yield name, _failed(f"{error}.", phrase("Check that file, or use sudo."))


def _checks(config: Config | None, folder: Folder) -> dict[str, Iterable[Finding]]:
    """None of them starts until it is iterated."""
    unset = [_skipped(phrase("It needs valid settings."), phrase("Correct them first."))]
    checks: dict[str, Iterable[Finding]] = {
        "permissions": _permissions(),
        "storage": _storage(folder.path, config),
        "sync": _sync(folder.path),
        "journal": _journal(folder),
        "gpio": _gpio(config) if config else unset,
        "boot": _boot(config) if config else unset,
        "serial": _serial(config) if config else unset,
        "lights": _lights(config.light_strip) if config and config.light_strip else (),
        "reels": _reels(config.stepper_reels) if config and config.stepper_reels else (),
        "sound": _sound(config.machine.sound_card if config else ""),
        "display": _display(config),
        "power": _power(),  # Last, since drawing is what makes a weak supply sag.
    }
    if SERVICE_FOLDER.exists():
        stop = phrase("Stop it first: sudo systemctl stop {service}", service=places.NAME)
        held = [_skipped(phrase("The running cabinet holds it."), stop)]
        checks.update(gpio=held, sound=held, display=held)
    return checks


def _refused(refusal: str) -> Finding:
    """A refusal's first sentence is its cause, and the rest is its remedy."""
    cause, stop, remedy = refusal.partition(". ")
    return _failed(cause + stop.strip(), remedy or phrase("Correct that, and run this again."))


def _permissions() -> Iterator[Finding]:
    nodes = [node for pattern in _NODES for node in sorted(DEV.glob(pattern))]
    closed = {node.group(): node for node in nodes if not os.access(node, os.R_OK | os.W_OK)}
    yield from map(_no_access, closed.values())
    if not closed:
        yield _ok(phrase("This user may open all {n} devices that a cabinet uses.", n=len(nodes)))


def _no_access(node: Path) -> Finding:
    group = node.group()
    remedy = phrase("Join its group and log in again: sudo adduser $USER {group}", group=group)
    if group == "root":
        remedy = phrase("It has no group of its own. Run systemd/install.sh and reboot.")
    return _failed(phrase("This user may not open {device}.", device=node), remedy)


def _existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if path.is_dir())


def _storage(folder: Path, config: Config | None) -> Iterator[Finding]:
    mb, kind = shutil.disk_usage(_existing(folder)).free >> 20, storage.filesystem(folder)
    found = phrase("{folder} is on {kind}, with {mb:,} MB free.", folder=folder, kind=kind, mb=mb)
    if why := storage.volatile(folder):
        yield _warning(*why) if config and config.machine.free_play else _failed(*why)
    elif os.statvfs(_existing(folder)).f_flag & os.ST_RDONLY:
        remedy = phrase("Mount it for writing. If `dmesg` shows disk errors, replace the card.")
        yield _failed(phrase("{folder} is read-only.", folder=folder), remedy)
    elif mb < LOW_SPACE_MB:
        yield _failed(found, phrase("Free {mb} MB or more: sudo apt clean", mb=LOW_SPACE_MB))
    else:
        yield _ok(found)


def _sync(folder: Path) -> Iterator[Finding]:
    if not os.access(_existing(folder), os.W_OK):
        found = phrase("This user may not write to {folder}.", folder=folder)
        yield _skipped(found, phrase("Use sudo."))
        return
    times_ms = storage.sync_times_ms(_existing(folder), SYNCS)
    typical_ms, worst_ms = median(times_ms), max(times_ms)
    found = phrase(
        "{n} synced writes: median {median:.1f} ms, slowest {worst:.1f} ms.",
        n=SYNCS,
        median=typical_ms,
        worst=worst_ms,
    )
    remedy = phrase("Every deal waits for one. Use an A2 card or an SSD.")
    yield (
        _warning(found, remedy) if typical_ms > SLOW_SYNC_MS or worst_ms > STALL_MS else _ok(found)
    )


def _journal(folder: Folder) -> Iterator[Finding]:
    folder.check_backend("pi")
    yield _ok(phrase("It is sound, with {n:,} records.", n=check_startable(folder).books.seq))


def _gpio(config: Config) -> Iterator[Finding]:
    wired = pins.connections(config)
    with (
        pi.scratch_folder() as scratch,
        closing((board := pi.open_board(scratch)).factory),
        closing(board),
    ):
        reels = config.stepper_reels.reel if config.stepper_reels else ()
        steps, optos = [reel.step for reel in reels], [reel.index for reel in reels]
        for wire in pins.outputs(config):
            if wire not in steps:
                board.output(wire)
        if steps:
            board.wave_pins(steps)
        lines = [(c, board.input(c.wire, 1, 1)) for c in wired if isinstance(c.wire, Input)]
        time.sleep(_SETTLE_S)
        for _, line in lines:
            list(line.edges(board.now_ms()))
        active = [each for each, line in lines if line.level.active]
    if sum(each.wire in optos for each in active) < len(optos):  # A reel may rest on its tab.
        active = [each for each in active if each.wire not in optos]
    yield _ok(phrase("The header is there, and all {n} pins are free.", n=len(wired)))
    for each in active:
        found = phrase("{wire} (GPIO {pin}) is active now.", wire=each.name, pin=each.wire.pin)
        remedy = phrase(
            "If it is at rest, check its wire and its NO/NC contact, or change {key}.active.",
            key=each.key,
        )
        yield _warning(found, remedy)
    for name, pin in ((each.name, each.wire.pin) for each in wired if each.caution):
        found = phrase("{wire} (GPIO {pin}) is on while the Pi boots.", wire=name, pin=pin)
        yield _warning(found, phrase("Use an active-high driver on one of GPIO 16 to 27."))


def _boot(config: Config) -> Iterator[Finding]:
    file = BOOT_CONFIG
    if not file.exists():
        yield _skipped(phrase("There is no {file}.", file=file), phrase("Run this on the Pi."))
        return
    written = file.read_text(errors="replace").splitlines()
    if missing := [line for line in pins.boot_lines(config) if line not in written]:
        lines = reduce(lambda a, b: phrase("{a} and {b}", a=a, b=b), missing)
        found = phrase("{file} lacks {lines}.", file=file, lines=lines)
        yield _failed(found, phrase("Run systemd/install.sh again, and reboot."))
    else:
        yield _ok(phrase("{file} keeps every output off until the cabinet starts.", file=file))


def _serial(config: Config) -> Iterator[Finding]:
    """No port is opened, since that could take a coin's bytes from a running cabinet."""
    ports = {key: Path(name) for key, name in pins.ports(config).items()}
    stable = {name.resolve(): str(name) for name in sorted(DEV.glob("serial/by-id/*"))}
    if not ports:
        yield _ok(phrase("No device needs a port."))
    for key, port in ports.items():
        if not port.is_char_device():
            names = ", ".join(stable.values())
            remedy = (
                phrase("Plug the adapter in, or set {key} to one of: {names}", key=key, names=names)
                if names
                else phrase("Plug the adapter in, or set {key} to its name", key=key)
            )
            yield _failed(phrase("There is no serial port {port}.", port=port), remedy)
        elif not os.access(port, os.R_OK | os.W_OK):
            yield _no_access(port)
        elif port in stable:
            remedy = phrase('Set {key} = "{name}"', key=key, name=stable[port])
            yield _warning(phrase("{port} may be renamed when it is replugged.", port=port), remedy)
        else:
            yield _ok(phrase("{port} is there, and this user may open it.", port=port))


def _coils(config: Config) -> Iterator[Finding]:
    for signal in config.signal_output:
        if signal.is_cut_short:
            found = phrase(
                "{name} is cut short after {seconds:g} s, as a coil.",
                name=signal.name,
                seconds=signal.most_on_s,
            )
            yield _warning(found, phrase('Lower its seconds or, if it is one, add load = "lamp".'))


def _reels(reels: StepperReels) -> Iterator[Finding]:
    step_ms = reels.pace.running_ms
    rate = 60_000 / (step_ms * reels.steps_a_turn)
    found = phrase("A step takes {ms} ms: {rate:.0f} turns a minute.", ms=step_ms, rate=rate)
    remedy = phrase("A busy Pi may not keep that up. If a reel stalls, raise running_ms.")
    yield _warning(found, remedy) if step_ms < SURE_STEP_MS else _ok(found)
    if not reels.full_current:
        remedy = phrase("Wire full_current, unless the drivers reduce their own.")
        yield _warning(phrase("Nothing reduces the motors' current at rest."), remedy)


def _lights(strip: LightStrip) -> Iterator[Finding]:
    device = DEV / Path(strip.device).name
    if not device.exists():
        remedy = phrase('Run systemd/install.sh again, and reboot. Only a Pi 5 has "pio".')
        yield _failed(phrase("There is no {file}.", file=device), remedy)
    elif not os.access(device, os.W_OK):
        yield _no_access(device)
    else:
        yield _ok(phrase("{port} is there, and this user may open it.", port=device))


def _sound(card: str) -> Iterator[Finding]:
    with closing(Speaker(volume_percent=70, opens_after_ms=0, card=card)) as speaker:
        speaker.wait()
        status = speaker.status
        if status.in_use:
            time.sleep(SOUND_S)  # For a television to wake.
            speaker.play(TEST_SOUND)
            time.sleep(SOUND_S)
    if status.in_use:
        yield _ok(phrase("The coin sound has just played on: {card}.", card=status.in_use.title))
    if status.doubt:
        yield _warning(*status.doubt)


def _display(config: Config | None) -> Iterator[Finding]:
    with closing(CabinetScreen()) as screen:
        display = screen.open(config.display.rotation if config else 0)
        yield _mode(sdl.current_mode(), sdl.desktop_mode())
        for game, times_ms in frame_times.times_ms(config, display) if config else ():
            yield _smoothness(game, times_ms)


def _mode(mode: sdl.Mode, at_boot: sdl.Mode) -> Finding:
    def named(each: sdl.Mode) -> str:
        size = f"{each.width}x{each.height}"
        return phrase("{size} at {hz} Hz", size=size, hz=each.hz) if each.hz else size

    found = phrase("The monitor is driven at {mode}.", mode=named(mode))
    if mode != at_boot:
        found = phrase(
            "The monitor is driven at {mode}, in place of {other}.",
            mode=named(mode),
            other=named(at_boot),
        )
    if modes.is_too_much(mode) or modes.is_jerky(mode):
        remedy = phrase("Add video=HDMI-A-1:1920x1080@60 to /boot/firmware/cmdline.txt.")
        return _warning(found, remedy)
    return _ok(found)


def _smoothness(game: str, times_ms: list[float]) -> Finding:
    late = sum(ms > LATE_MS for ms in times_ms)
    found = phrase(
        "{game}: {rate:.0f} frames a second; {late} of {n} late, the slowest {worst:.0f} ms.",
        game=game,
        rate=1000 * len(times_ms) / sum(times_ms),
        late=late,
        n=len(times_ms),
        worst=max(times_ms),
    )
    remedy = phrase("Cool the Pi, or add video=HDMI-A-1:1280x720@60 to /boot/firmware/cmdline.txt.")
    return _warning(found, remedy) if late > LATE_SHARE * len(times_ms) else _ok(found)


def _power() -> Iterator[Finding]:
    try:
        answer = subprocess.run(("vcgencmd", "get_throttled"), capture_output=True, timeout=5)
        flags = int(answer.stdout.partition(b"=")[2], 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        remedy = phrase("On a Pi, install raspi-utils and use sudo.")
        yield _skipped(phrase("`vcgencmd get_throttled` gives no answer."), remedy)
        return
    if flags & _LOW_VOLTAGE:
        remedy = phrase("Use the official supply, and power lamps, coils and hoppers from another.")
        yield _failed(phrase("The Pi has had under-voltage since it booted."), remedy)
    elif flags:
        remedy = phrase("Fit a fan, and give the cabinet vents.")
        yield _warning(phrase("The Pi has slowed down to keep cool."), remedy)
    else:
        yield _ok(phrase("There has been no under-voltage or overheating since the boot."))
