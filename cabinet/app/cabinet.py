"""The cabinet: device -> event -> machine -> journal -> view and outputs."""

from concurrent.futures import Executor
from math import inf

from msgspec.structs import replace

from cabinet.config.model import Config
from cabinet.front.finisher import Finisher
from cabinet.front.front import Front
from cabinet.front.press_timing import Point
from cabinet.front.status import CommitGate
from cabinet.front.trainer import Background, Trainer
from cabinet.hardware import wiring
from cabinet.hardware.board import Board
from cabinet.hardware.driver import Driver, InputSample, Outputs, Switched
from cabinet.hardware.encoder import Encoder
from cabinet.hardware.guarded import Guarded
from cabinet.hardware.pulse_faults import LEAST_SIGNAL_MS
from cabinet.hardware.threaded import Threaded
from cabinet.journal.recorder import Recorder
from cabinet.journal.store import Journal
from cabinet.machine import events
from cabinet.machine.builder import BooksError
from cabinet.machine.outputs import decide
from cabinet.machine.step import step
from cabinet.operator import pages
from cabinet.operator.context import Desk, OperatorServices
from cabinet.operator.device_tests import Bench
from cabinet.operator.menu import Menu
from cabinet.operator.settings import ActiveSettings, in_force
from cabinet.rules.chance import Chance
from cabinet.ui.screens import stage

HUNG_MS = 60_000


class Cabinet:
    """Never waits and never reads a clock: its owner calls `tick` with the time."""

    def __init__(
        self,
        config: Config,
        journal: Journal,
        board: Board,
        *,
        executor: Executor,
        chance: Chance,
        services: OperatorServices,
        background: Background,
        threads: bool = False,
    ) -> None:
        self.recorder = Recorder(journal, executor, services.system.now)
        self.encoder = Encoder(config.keys)
        self.quit_asked = False
        self.coin_ms = -inf  # When money last moved, or may have.
        self._board, self._chance, self._background = board, chance, background
        self._worker = services.worker
        self.drivers: list[Driver] = [
            Threaded(guarded, board.now_ms) if threads and guarded.blocks else guarded
            for guarded in map(Guarded, (*wiring.drivers(config, board), self.encoder))
        ]
        devices = frozenset(name for each in self.drivers for name in each.devices)
        terms = in_force(config, config, devices)
        self.config, self.policy = config, terms.policy
        self._bench = Bench(config, board, self.encoder)
        self._desk = Desk(services, journal, self._bench, terms, self._handle, self._adopt)
        self._menu = Menu(self._desk, pages.enter)
        self._commit_gate = CommitGate()
        self._booted = False
        self._handle(events.Started())
        self._desk.log_settings("found at start-up")
        self.status = self._commit_gate.status(self.recorder.durable, self.recorder.latest, None)
        self._desk.status = self.status
        self._shown: tuple[object, ...] = ()
        self._driven: tuple[object, ...] = ()
        self.front = Front(
            self.policy,
            config.machine,
            self.status,
            board.now_ms(),
            pace=stage.timeline,
            menu=self._menu,
            trainer=Trainer(config.trainer, background),
            finisher=Finisher(background),
            listings=terms.listings,
        )
        self.outputs = Outputs()
        self._stepped_with: Outputs | None = None

    @property
    def ready(self) -> bool:
        """Whether it has recovered its state and its devices have started."""
        return self._booted and all(driver.ready for driver in self.drivers)

    @property
    def due_ms(self) -> float:
        if self._stepped_with is not self.outputs:
            return -inf
        drivers = (driver.due_ms for driver in self.drivers)
        return min(self.recorder.due_ms, self.front.due_ms, self._bench.due_ms, *drivers)

    def responsive(self, now_ms: float) -> bool:
        """Whether it has recovered its state and no thread has hung. A tilt is not a hang."""
        threads = (each.stepped_ms for each in self.drivers if isinstance(each, Threaded))
        working_since_ms = min((self.recorder.busy_since_ms, *threads))
        return (
            self._booted or bool(self.status.storage_fault)
        ) and now_ms < working_since_ms + HUNG_MS

    def tick(self, now_ms: float) -> None:
        self._desk.now_ms = now_ms
        self._catch_up(now_ms)
        self._step_drivers(now_ms)
        self.front.step(now_ms)
        self._catch_up(now_ms)
        if self._stepped_with is not self.outputs:
            self._step_drivers(now_ms)  # So that lamps and lock-outs answer within this tick.

    def touch(self, now_ms: float, action: str, point: Point | None = None) -> None:
        self._desk.now_ms = now_ms
        self.front.touch(now_ms, action, point)
        self._catch_up(now_ms)

    def begin_stopping(self, now_ms: float) -> None:
        """Refuse money and stop the hopper. Keep ticking until coins in flight have landed."""
        if self.outputs.accept or self.outputs.order:
            self.coin_ms = now_ms
        self._handle(events.Stopping())
        self._catch_up(now_ms)

    def close(self) -> None:
        for driver in self.drivers:
            driver.close()
        self._board.close()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _step_drivers(self, now_ms: float) -> None:
        self._stepped_with = outputs = self.outputs
        for driver in self.drivers:
            for report in list(driver.step(now_ms, outputs)):
                if isinstance(report, events.CoinsIn | events.CoinsOut):
                    self.coin_ms = now_ms
                if _shows_coins(report):
                    self.front.keep_staff_screen(now_ms)
                if isinstance(report, InputSample):
                    self._bench.hear(report)
                elif isinstance(report, events.CoinsIn) and self._bench.testing:
                    self._handle(replace(report, test=True))
                elif not isinstance(report, Switched):
                    self._handle(report)
                elif report.button == "quit":
                    self.quit_asked = True
                else:
                    self._catch_up(now_ms)
                    self.front.switch(now_ms, report.button, report.down, report.at_ms)
        self._catch_up(now_ms)

    def _handle(self, event: events.Event) -> int:
        """Returns the revision that holds it."""
        before = self.recorder.latest
        try:
            stepped = step(before, event, self.policy, self._chance)
        except BooksError as error:
            self.recorder.lock_up(str(error))
            return before.revision + 1  # Which will never be durable.
        if stepped.state is not before:
            self.recorder.add(stepped.state, stepped.records)
            if isinstance(event, events.Action | events.Decision):
                self._commit_gate.hold(event.name, before, stepped)
            elif stepped.state.tables is not before.tables:
                self._commit_gate.hold("", before, stepped)
        return stepped.state.revision

    def _catch_up(self, now_ms: float) -> None:
        """Bring the view and the outputs up to what has reached the disk."""
        recorder, front = self.recorder, self.front
        while front.events:
            self._handle(front.events.popleft())
        recorder.step(now_ms)
        if (storage_fault := recorder.storage_fault) != self.status.storage_fault:
            ended = self.status.storage_fault
            name = storage_fault.name if storage_fault else f"{ended and ended.name}-cleared"
            self._handle(events.Note(name, storage_fault.detail if storage_fault else ""))
        shown = (recorder.durable.revision, recorder.latest.revision, storage_fault)
        if shown != self._shown:
            self._shown = shown
            self._booted |= recorder.durable is not recorder.journal.opening_state
            self.status = self._commit_gate.status(recorder.durable, recorder.latest, storage_fault)
            self._desk.status = self.status
            front.show(now_ms, self.status)
        bench = self._bench
        bench.follow(now_ms, self._menu.probe, self.coin_ms, recorder.latest.may_have_unread_coins)
        testing = (bench.probe, bench.testing, bench.refuses_coins, bench.clicks.total())
        if (driven := (shown, front.lamps, testing)) != self._driven:
            self._driven = driven
            if (new := self._wanted()) != self.outputs:
                self.outputs = new

    def _adopt(self, terms: ActiveSettings) -> None:
        self.config, self.policy = terms.running, terms.policy
        trainer = Trainer(self.config.trainer, self._background)
        self.front.adopt(self.policy, self.config.machine, trainer, terms.listings)

    def _wanted(self) -> Outputs:
        durable, books, bench = self.recorder.durable, self.recorder.durable.books, self._bench
        storage_works = self.status.storage_fault is None
        money = decide(durable, self.recorder.latest, self.policy, storage_works)
        takes_coins = money.takes_test_coins if bench.testing else money.takes_coins
        outputs = Outputs(
            accept=takes_coins and self._booted and not bench.refuses_coins,
            lamps=self.front.lamps,
            tower=money.tower,
            order=money.order,
            hopper_count=durable.hopper_count,
            money_in=books.counted_in,
            money_out=books.counted_out,
            checkpoints=durable.checkpoints,
            measuring=bench.testing,
            learning=bench.probe.learning,
            test_clicks=dict(bench.clicks),
        )
        if (lamp := bench.probe.lamp) is None:
            return outputs
        return replace(
            outputs, lamps=frozenset([lamp]), tower="steady" if lamp == "tower" else "off"
        )


def _shows_coins(report: object) -> bool:
    match report:
        case events.CoinsIn(cents=(_, *_)):
            return True
        case events.CoinsOut(coins):
            return coins > 0
        case InputSample(kind="pulse"):  # Even one that is refused, as long as it is no mere spike.
            return report.figure >= LEAST_SIGNAL_MS
    return False
