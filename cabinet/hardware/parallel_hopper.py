"""A parallel hopper or ticket dispenser: a motor, and a sensor that pulses for each coin."""

from collections.abc import Iterator
from math import inf
from threading import Lock

from cabinet.config.devices import Hopper
from cabinet.hardware.board import Board
from cabinet.hardware.debounce import Edge
from cabinet.hardware.driver import Driver, FaultReporter, Outputs, Report
from cabinet.hardware.exit_sensor import ExitSensor
from cabinet.machine.books import HOPPER
from cabinet.machine.events import Alarm, CoinsOut, HopperStopped
from cabinet.machine.outputs import Order

COAST_MS = 500  # A coin may still fall this long after the motor stops.


class ParallelHopper(Driver):
    devices = (HOPPER,)

    def __init__(self, board: Board, settings: Hopper) -> None:
        self._settings = settings
        self._motor = board.output(settings.motor)
        self._lock = Lock()  # Between the GPIO callback and the loop. Neither holds it for long.
        self._sensor = board.input(settings.sensor, 0, 0)
        self._coins = ExitSensor(self._sensor.level.active, settings)
        self._sensor.on_edge = self._sensed
        self._jam = FaultReporter("hopper-jam", HOPPER)
        self._offset: int | None = None  # The journal's count when this one was at zero.
        # After a start or an error, the motor may have run with no count kept.
        self._count_lost = True
        self._reported = 0
        self._goal = 0
        self._given_up = 0  # The last order that it will not run again.
        self._stopping: Order | None = None
        self._progress_ms = self._ran_ms = -inf
        self._due_ms = inf

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        order = outputs.order
        if self._offset is None:
            self._offset = outputs.hopper_count
        if self._count_lost and order:
            self._given_up = order.number
            yield HopperStopped(order.number, counted=False)
        self._count_lost = False
        for _ in self._sensor.edges(now_ms):
            pass  # The callback has counted them.
        with self._lock:
            self._coins.settle(now_ms)
            reports = list(self._drive(now_ms, order, self._offset))
            reports += self._coins.ignored.notes(now_ms)
        yield from reports

    @property
    def due_ms(self) -> float:
        return min(self._due_ms, self._sensor.due_ms, self._coins.due_ms)

    def make_safe(self) -> None:
        with self._lock:
            self._motor.set(False)
            self._count_lost = True

    def _sensed(self, edge: Edge) -> None:
        """Stop as the last coin reaches the sensor, without waiting for a frame or the disk."""
        with self._lock:
            self._coins.feed(edge)
            if self._coins.in_sight >= self._goal:
                self._motor.set(False)

    def _drive(self, now_ms: float, order: Order | None, offset: int) -> Iterator[Report]:
        coins, settings = self._coins, self._settings
        if fresh := coins.count - self._reported:
            self._reported, self._progress_ms = coins.count, now_ms
            yield CoinsOut(fresh)
        if self._motor.on:
            self._ran_ms = now_ms
        jam_ms = self._jam_ms()
        yield from self._jam.update(now_ms >= jam_ms)
        empty = self._motor.on and now_ms >= self._progress_ms + settings.empty_after_ms
        if empty:
            yield Alarm("hopper-empty", HOPPER)

        live = order if order and order.number != self._given_up else None
        if live and (empty or self._jam.present or not live.go):
            self._given_up, self._stopping, live = live.number, live, None
        self._goal = live.until - offset if live else 0
        run = coins.in_sight < self._goal
        if run and not self._motor.on:
            self._progress_ms = now_ms
        self._motor.set(run)

        coasted_ms = self._ran_ms + COAST_MS if self._stopping else inf
        if self._stopping and now_ms >= coasted_ms:
            yield HopperStopped(self._stopping.number)
            self._stopping, coasted_ms = None, inf
        empty_ms = self._progress_ms + settings.empty_after_ms if run else inf
        self._due_ms = min(coasted_ms, empty_ms, inf if self._jam.present else self._jam_ms())

    def _jam_ms(self) -> float:
        since_ms = self._coins.blocked_since_ms
        if self._settings.kind == "tickets":
            # At rest on a notch is no jam, but staying on it under power is.
            since_ms = max(since_ms, self._progress_ms) if self._motor.on else inf
        return since_ms + self._settings.jam_after_ms
