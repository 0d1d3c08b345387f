"""A driver on a thread of its own, so that a stalled serial port cannot stall a frame."""

from collections import deque
from collections.abc import Callable, Iterator
from threading import Event, Thread

from cabinet.hardware.driver import Driver, Outputs, Report

POLL_S = 0.01


class ThreadedDriver(Driver):
    def __init__(self, driver: Driver, now_ms: Callable[[], float]) -> None:
        self.devices = driver.devices
        self.stepped_ms = now_ms()
        self._driver = driver
        self._now_ms = now_ms
        self._outputs = Outputs()
        self._reports: deque[Report] = deque()
        self._stop = Event()
        self._thread = Thread(target=self._run, name=driver.devices[0], daemon=True)

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        self._outputs = outputs
        self.ready = self._driver.ready
        if self._thread.ident is None:
            self._thread.start()
        while self._reports:
            yield self._reports.popleft()

    @property
    def has_reports(self) -> bool:
        return bool(self._reports)

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)
        self._driver.close()

    def _run(self) -> None:
        while not self._stop.wait(POLL_S):
            self.stepped_ms = self._now_ms()
            self._reports.extend(self._driver.step(self.stepped_ms, self._outputs))
