"""The cabinet: devices -> machine -> journal -> view -> outputs. Start reading at `tick`."""

from concurrent.futures import Executor
from functools import partial
from math import inf

from msgspec.structs import replace

from cabinet.config.model import Config
from cabinet.front.finisher import Finisher
from cabinet.front.front import Front
from cabinet.front.press_timing import Point
from cabinet.front.real_reels import RealReels
from cabinet.front.teaching import Background
from cabinet.front.trainer import Trainer
from cabinet.front.visibility import CommitGate
from cabinet.hardware import wiring
from cabinet.hardware.board import Board
from cabinet.hardware.driver import Driver, InputSample, Outputs, ReelsAt, Report, Switched
from cabinet.hardware.encoder import Encoder
from cabinet.hardware.pulse_faults import LEAST_SIGNAL_MS
from cabinet.hardware.threaded import ThreadedDriver
from cabinet.hardware.tilt_on_error import TiltOnError
from cabinet.journal.recorder import Recorder
from cabinet.journal.store import Journal
from cabinet.machine import events
from cabinet.machine.outputs import decide, until_revealed
from cabinet.machine.state import Tilt
from cabinet.machine.step import step
from cabinet.machine.step_builder import BooksError
from cabinet.operator import appearance
from cabinet.operator.context import MenuContext, OperatorServices, Restart
from cabinet.operator.controller import MenuController
from cabinet.operator.device_tests import DeviceTests
from cabinet.operator.jobs import Jobs
from cabinet.operator.metrics_export import MetricsExport
from cabinet.operator.past_rounds import recent_rounds
from cabinet.operator.pin import PinLock
from cabinet.operator.real_wins import RealWins
from cabinet.operator.settings import ActiveSettings, changes_since, in_force
from cabinet.operator.update_watch import UpdateWatch
from cabinet.places import SettingsFiles
from cabinet.rules.chance import Chance
from cabinet.ui.engine.memos import forget_art
from cabinet.ui.screens import stage

HUNG_MS = 60_000
# A stop waits until no coin has been seen for longer than any device leaves between two.
QUIET_MS, STOP_LIMIT_MS = 700, 10_000
MOST_PASSES = 3  # In one tick. Whatever is left after them makes the next tick due at once.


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
        _use_language(config, services.files)
        self.recorder = Recorder(journal, executor, services.system.now)
        self.encoder = Encoder(config.keys)
        self.quit_asked = False
        self.coin_ms = -inf  # When money last moved, or may have.
        self._stopping_ms = inf
        self._board, self._chance, self._background = board, chance, background
        self._worker, self._history = services.worker, partial(recent_rounds, journal.folder)
        self.drivers: list[Driver] = [
            ThreadedDriver(driver, board.now_ms) if threads and driver.blocks else driver
            for driver in map(TiltOnError, (*wiring.drivers(config, board), self.encoder))
        ]
        devices = frozenset(name for each in self.drivers for name in each.devices)
        settings = in_force(config, config, devices)
        self.config, self.policy = config, settings.policy

        self._commit_gate = CommitGate()
        self._view_is_stale = True
        self._logged_fault: Tilt | None = None
        journal.note_settings_file(services.files.saved_as)
        self._handle(events.Started())
        self._log_settings(journal.opening_settings, settings.as_json, "found at start-up")
        self.status = self._commit_gate.status(self.recorder.durable, self.recorder.latest, None)

        now_ms, jobs = board.now_ms(), Jobs(services.worker)
        self._tests = DeviceTests(config, board, self.encoder)
        self._context = MenuContext(
            services.files,
            services.system,
            journal.folder,
            journal.disk,
            self._tests,
            PinLock(journal.folder, now_ms),
            send=self._handle,
            adopt=self._adopt,
            settings=settings,
            status=self.status,
            now_ms=now_ms,
            stick=services.stick,
            updater=services.updater,
        )
        if services.news:
            self._context.tell(services.news)
        self._update_watch = UpdateWatch(self._context, jobs, journal.opening_state)
        self._menu = MenuController(self._context, jobs)
        self._metrics = MetricsExport(self._context, jobs, journal.backend)
        self._real_wins = RealWins(self._context, jobs)
        self.front = Front(
            self.policy,
            config.machine,
            self.status,
            now_ms,
            holds=config.holds,
            timeline_of=stage.timeline,
            menu=self._menu,
            trainer=Trainer(config.trainer, background, self._history),
            finisher=Finisher(background),
            listings=settings.listings,
            reels=RealReels(config.stepper_reels.game if config.stepper_reels else ""),
        )
        self._hiding_result = False  # When the outputs were last worked out.
        self.outputs = self._wanted_outputs()
        self._outputs_status = self.status  # The one that they were last worked out for.
        self._outputs_are_new = True  # Until the devices have had them.

    @property
    def ready(self) -> bool:
        """Whether it has recovered its state and its devices have started."""
        return self._booted and all(driver.ready for driver in self.drivers)

    @property
    def due_ms(self) -> float:
        if self._unsettled:
            return -inf
        parts = self.recorder.due_ms, self.front.due_ms, self._tests.due_ms, self._metrics.due_ms
        return min(*parts, self._update_watch.due_ms, *(driver.due_ms for driver in self.drivers))

    @property
    def menu_music_volume(self) -> int | None:
        """Set while the operator is trying the music."""
        return self._menu.music_volume

    @property
    def device_tests(self) -> DeviceTests:
        return self._tests

    @property
    def restart(self) -> Restart | None:
        """What the operator has asked to be done between a stop and a start."""
        return self._context.restart

    @property
    def stopped_ms(self) -> float:
        """When, after `begin_stopping`, no coin can still be in flight."""
        began_ms = self._stopping_ms
        return min(max(began_ms, self.coin_ms + QUIET_MS), began_ms + STOP_LIMIT_MS)

    def responsive(self, now_ms: float) -> bool:
        """Whether it has recovered its state and no thread has hung. A tilt is not a hang."""
        threads = (each.stepped_ms for each in self.drivers if isinstance(each, ThreadedDriver))
        hung = now_ms >= min((self.recorder.busy_since_ms, *threads)) + HUNG_MS
        return (self._booted or self.status.storage_fault is not None) and not hung

    def tick(self, now_ms: float) -> None:
        """One pass when idle. After a change, another lets lamps and lock-outs answer at once."""
        self._context.now_ms = now_ms
        if self._menu.is_patient:
            self.front.keep_staff_screen(now_ms)
        for _ in range(MOST_PASSES):
            self._step_devices(now_ms)  # Coins go to the machine, and presses to the front.
            self._step_machine()  # The actions that the front has made of presses.
            self._step_journal(now_ms)
            self._update_view(now_ms)  # As far as has reached the disk.
            self.front.step(now_ms)  # Animations, timeouts and the menu's jobs.
            self._view_is_stale |= self._real_wins.step(self.front.view.screen)
            self._update_outputs(now_ms)
            if not self._unsettled:
                break
        self._metrics.step(now_ms)
        self._update_watch.step(now_ms)
        if self.restart:
            self.begin_stopping(now_ms)

    def touch(self, now_ms: float, action: str, point: Point | None = None) -> None:
        self._context.now_ms = now_ms
        self.front.touch(now_ms, action, point)
        self._respond(now_ms)

    def begin_stopping(self, now_ms: float) -> None:
        """Refuse money and stop the hopper. Keep ticking until coins in flight have landed."""
        if self._stopping_ms < inf:
            return
        self._stopping_ms = now_ms
        if self.outputs.accept or self.outputs.order:
            self.coin_ms = now_ms
        self._handle(events.Stopping())
        self._respond(now_ms)

    def close(self) -> None:
        for driver in self.drivers:
            driver.close()
        self._board.close()
        self._worker.shutdown(wait=False, cancel_futures=True)

    @property
    def _booted(self) -> bool:
        return self.recorder.durable is not self.recorder.journal.opening_state

    @property
    def _unsettled(self) -> bool:
        return self._outputs_are_new or self._view_is_stale or bool(self.front.events)

    def _respond(self, now_ms: float) -> None:
        """Carry one input through without the devices, so that the next input sees what it did."""
        self._step_machine()
        self._step_journal(now_ms)
        self._update_view(now_ms)
        self._update_outputs(now_ms)

    def _step_devices(self, now_ms: float) -> None:
        outputs, self._outputs_are_new = self.outputs, False
        for driver in self.drivers:
            for report in list(driver.step(now_ms, outputs)):
                self._route(now_ms, report)

    def _route(self, now_ms: float, report: Report) -> None:
        if isinstance(report, events.CoinsIn | events.CoinsOut):
            self.coin_ms = now_ms
        if _shows_coins(report):
            self.front.keep_staff_screen(now_ms)
        match report:
            case Switched(button="quit"):
                self.quit_asked = True
            case Switched():
                self._respond(now_ms)
                self.front.switch(now_ms, report.button, report.down, report.at_ms)
            case InputSample():
                self._tests.add_sample(report)
            case ReelsAt():
                self._tests.reels = report
                self.front.reels_at(now_ms, report.goal)
            case events.CoinsIn() if self._tests.testing_coins:
                self._handle(replace(report, test=True))
            case _:
                self._handle(report)

    def _step_machine(self) -> None:
        while self.front.events:
            self._handle(self.front.events.popleft())

    def _handle(self, event: events.Event) -> int:
        """Step the machine and queue the result for the journal. Returns the event's revision."""
        before = self.recorder.latest
        try:
            stepped = step(before, event, self.policy, self._chance)
        except BooksError as error:
            self.recorder.mark_damaged(str(error))
            self._view_is_stale = True
            return before.revision + 1  # Which will never be durable.
        if stepped.state is not before:
            self.recorder.add(stepped.state, stepped.records)
            self._view_is_stale = True
            if isinstance(event, events.Action | events.Decision):
                self._commit_gate.hide(event.name, before, stepped)
            elif stepped.state.tables is not before.tables:
                self._commit_gate.hide("", before, stepped)
        return stepped.state.revision

    def _step_journal(self, now_ms: float) -> None:
        """Learn whether the last commit has landed, and start the next."""
        durable = self.recorder.durable
        self.recorder.step(now_ms)
        self._view_is_stale |= self.recorder.durable is not durable
        if (fault := self.recorder.storage_fault) != self._logged_fault:
            if fault:
                self._handle(events.Note(fault.name, fault.detail))
            elif self._logged_fault:
                self._handle(events.Note(f"{self._logged_fault.name}-cleared"))
            self._logged_fault, self._view_is_stale = fault, True

    def _update_view(self, now_ms: float) -> None:
        if self._view_is_stale:
            recorder, self._view_is_stale = self.recorder, False
            status = self._commit_gate.status(recorder.durable, recorder.latest, self._logged_fault)
            self.status = self._context.status = status
            self.front.show(now_ms, status)

    def _update_outputs(self, now_ms: float) -> None:
        front, last = self.front, self.outputs
        cues = front.lamps, front.lights, front.wins.last
        same_view = self.status is self._outputs_status and cues == (
            last.lamps,
            last.lights,
            last.win,
        )
        hid, self._hiding_result = self._hiding_result, self.front.hides_result
        if same_view and hid == self._hiding_result and self._tests.idle and not self._menu.is_open:
            return
        self._outputs_status = self.status
        unread = self.recorder.latest.may_have_unread_coins
        self._tests.step(now_ms, self._menu.test, self.coin_ms, unread)
        if (wanted := self._wanted_outputs()) != self.outputs:
            self.outputs, self._outputs_are_new = wanted, True

    def _wanted_outputs(self) -> Outputs:
        durable, tests = self.recorder.durable, self._tests
        storage_works = self.recorder.storage_fault is None
        money = decide(durable, self.recorder.latest, self.policy, storage_works)
        if self._hiding_result:
            money = until_revealed(money, self.outputs.order)
        takes_coins = money.takes_test_coins if tests.testing_coins else money.takes_coins
        lamps, tower = self.front.lamps, money.tower
        if (lamp := tests.request.lamp) is not None:
            lamps, tower = frozenset([lamp]), "steady" if lamp == "tower" else "off"
        return Outputs(
            accept=takes_coins and self._booted and not tests.refuses_coins,
            lamps=lamps,
            tower=tower,
            lights="test" if tests.request.lights else self.front.lights,
            win=self.front.wins.last,
            order=money.order,
            reels=tests.reel_order(durable, self.policy.games, self._context.settings.saved),
            hopper_count=durable.hopper_count,
            money_in=durable.books.counted_in,
            money_out=durable.books.counted_out,
            tickets_out=durable.books.counted_tickets,
            checkpoints=durable.checkpoints,
            measuring=tests.testing_coins,
            learning=tests.request.learning,
            test_clicks=dict(tests.clicks),
        )

    def _adopt(self, settings: ActiveSettings) -> None:
        if _use_language(settings.running, self._context.files):  # The listings have words too.
            settings = in_force(settings.saved, settings.running, settings.policy.devices)
        logged, self._context.settings = self._context.settings.as_json, settings
        self.config, self.policy = settings.running, settings.policy
        trainer = Trainer(self.config.trainer, self._background, self._history)
        self.front.adopt(self.policy, self.config.machine, trainer, settings.listings)
        self._metrics.write_soon()
        self._log_settings(logged, settings.as_json, "saved at the menu")

    def _log_settings(self, logged: str, as_json: str, how: str) -> None:
        if as_json != logged:
            self._handle(changes_since(logged, as_json, how))


def _use_language(config: Config, files: SettingsFiles) -> bool:
    saved = files.saved_as if files.saved_as and files.saved_as.exists() else files.in_force
    if changed := appearance.use_language(config, saved):
        forget_art()
    return changed


def _shows_coins(report: Report) -> bool:
    match report:
        case events.CoinsIn(cents=(_, *_)):
            return True
        case events.CoinsOut(coins):
            return coins > 0
        case InputSample(kind="pulse"):  # Even one that is refused, as long as it is no mere spike.
            return report.value >= LEAST_SIGNAL_MS
    return False
