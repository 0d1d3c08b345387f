"""The real cabinet on simulated wires, in time that passes only when it is told to."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeVar

from cabinet.app.cabinet import Cabinet
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.journal.folder import Damaged, Folder
from cabinet.journal.store import Journal
from cabinet.model import settings_key
from cabinet.operator import appearance
from cabinet.operator.approval import approved
from cabinet.operator.context import OperatorServices, own_settings, services_worker
from cabinet.operator.news import News
from cabinet.operator.updater import Updater
from cabinet.places import SettingsFiles
from cabinet.rules.chance import StackedChance
from cabinet.simulator.clock import Clock
from cabinet.simulator.disk import SimDisk, VirtualWorker
from cabinet.simulator.stick import SimStickPort
from cabinet.simulator.system import SimulatedSystem
from cabinet.simulator.twins.rig import Rig
from cabinet.translation import tr
from cabinet.user_text import unknown

SETTLE_LIMIT_MS = 3_600_000
_POLL_MS = 40
_START_LIMIT_MS = 30_000

T = TypeVar("T")


class Simulation:
    """With `real_time`, the journal gets a real thread, and the caller keeps the clock going."""

    def __init__(
        self,
        config: Config,
        folder: Folder,
        seed: int | None = None,
        *,
        durable: bool = True,
        real_time: bool = False,
        files: SettingsFiles | None = None,
        stick: Path | None = None,
        news: News | None = None,
    ) -> None:
        self.config, self.folder = config, folder
        self.files = files or own_settings(folder.path)
        self._settings_are_fresh = files is not None  # Whoever names them has just read them.
        self.clock = Clock()
        self.rig = Rig(config, self.clock)
        self.disk = SimDisk(folder, durable, real_time)
        self.stick = SimStickPort(stick)
        self.news = news  # This and the next are for the next start.
        self.updater: Updater | None = None
        self._twins = (*self.rig.twins, self.disk, self.stick)
        self.chance = StackedChance(seed)
        self.after_tick: Callable[[], None] = lambda: None
        self._real_time = real_time
        epoch_s = time.time()
        self.system = SimulatedSystem(
            time.time if real_time else lambda: epoch_s + self.clock.now_ms / 1000
        )
        self.power_on()

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fault for twin in self._twins for fault in twin.faults))

    @property
    def failing(self) -> set[str]:
        return {fault for twin in self._twins for fault in twin.failing}

    @property
    def devices_ready(self) -> bool:
        return all(driver.ready for driver in self.cabinet.drivers)

    def power_on(self) -> None:
        self._boot_id = os.urandom(8).hex()
        for twin in self._twins:
            twin.power_on()
        self.start()

    def start(self) -> None:
        """Start the program, on devices that have power already."""
        if not self._settings_are_fresh and (saved := self.files.saved_as) and saved.exists():
            self.config = approved(saved)
            appearance.use_theme(self.config, saved)
        self._settings_are_fresh = False
        journal = Journal(self.folder, "sim", self.disk)
        virtual = partial(VirtualWorker, self.clock, self.disk, self._wake)
        self._worker: Executor = ThreadPoolExecutor(1, "journal") if self._real_time else virtual()
        self.cabinet = Cabinet(
            self.config,
            journal,
            self.rig.header.board(self._boot_id),
            executor=self._worker,
            chance=self.chance,
            services=OperatorServices(
                self.files,
                self.system,
                services_worker() if self._real_time else virtual(),
                self.stick,
                self.updater,
                self.news,
            ),
            background=ThreadPoolExecutor(1, "odds").submit if self._real_time else _at_once,
        )
        self.running, self._started_ms, self.news = True, self.clock.now_ms, None
        self._wake()

    def kill(self) -> None:
        """End the program at once, dropping all that is not durable. Devices keep their power."""
        if self.running:
            self.running = False
            self._worker.shutdown()
            self.cabinet.close()
            self.cabinet.recorder.journal.close()

    def restart(self) -> None:
        """Do what the cabinet has stopped for, and start it again."""
        cabinet = self.cabinet
        assert cabinet.restart
        with suppress(Damaged):  # A damaged journal is what a restore is for.
            cabinet.recorder.flush()
        self.kill()
        self.news = cabinet.restart.work(cabinet.recorder.latest)
        self.start()

    def power_off(self) -> None:
        for twin in self._twins:
            twin.power_off()
        self.kill()

    def key_for(self, button: str) -> str:
        """A key that is bound to the button, if there is one."""
        bound = self.config.keys.bound()
        return next((key for key, field in bound if field == settings_key(button)), "")

    def has(self, button: str) -> bool:
        return button in self.rig.switches or bool(self.key_for(button))

    def switch(self, button: str, down: bool) -> None:
        """Work a button through its pin or, if it has none, through its encoder."""
        if button in self.rig.switches:
            self.rig.header.drive(self.rig.switches[button], down)
        else:
            self.cabinet.encoder.key(self.key_for(button), down, self.clock.now_ms)

    def fail(self, fault: str) -> None:
        if fault not in self.faults:
            raise Refusal(unknown(tr("device here that can have the fault"), fault, self.faults))
        next(twin for twin in self._twins if fault in twin.faults).fail(fault)

    def mend(self) -> None:
        for twin in self._twins:
            twin.mend()

    def run_for(self, span_ms: float) -> None:
        clock, header = self.clock, self.rig.header
        end_ms = clock.now_ms + span_ms
        while True:
            due_ms = min(self.cabinet.due_ms, self._restart_ms) if self.running else end_ms + 1
            while not (header.woken and self.running) and clock.due_ms <= min(due_ms, end_ms):
                clock.advance(clock.due_ms)
            if not (header.woken and self.running):
                clock.advance(min(due_ms, end_ms))
                if due_ms > end_ms:
                    return
            self.tick()

    def tick(self) -> None:
        self.rig.header.woken = False
        self.cabinet.tick(self.clock.now_ms)
        self.after_tick()
        if self.clock.now_ms >= self._restart_ms:
            self.restart()

    def settle(self) -> None:
        """Run until the cabinet waits for the player."""
        give_up_ms = self.clock.now_ms + SETTLE_LIMIT_MS
        self.run_for(_POLL_MS)
        while self._busy():
            while self._busy():
                if self.clock.now_ms > give_up_ms:
                    raise Refusal("The cabinet has been busy for an hour, and may never finish.")
                self.run_for(_POLL_MS)
            self.run_for(_POLL_MS)  # What a device has just finished may still be on its way.
        self.cabinet.front.sounds.clear()

    @property
    def _restart_ms(self) -> float:
        """In real time it is left to the window's loop, as on a Pi."""
        cabinet = self.cabinet
        return cabinet.stopped_ms if cabinet.restart and not self._real_time else inf

    def _busy(self) -> bool:
        cabinet = self.cabinet
        if cabinet.restart:
            return True
        if any(twin.busy for twin in self._twins) or cabinet.front.busy(self.clock.now_ms):
            return True
        if any(driver.busy for driver in cabinet.drivers):
            return True
        if cabinet.recorder.storage_fault:  # Some devices never start without the disk.
            return not self.devices_ready and self.clock.now_ms < self._started_ms + _START_LIMIT_MS
        paying = cabinet.outputs.order is not None and "hopper-unplugged" not in self.failing
        return cabinet.recorder.behind or paying or not cabinet.ready

    def _wake(self) -> None:
        self.rig.header.woken = True


def _at_once(work: Callable[[], T]) -> Future[T]:
    done: Future[T] = Future()
    done.set_result(work())
    return done
