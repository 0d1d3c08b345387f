"""What the menu's pages can see of the cabinet, and what they can do to it."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cabinet.errors import Refusal
from cabinet.front.visibility import Status
from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.machine.books import Till
from cabinet.machine.events import Event
from cabinet.machine.state import State
from cabinet.notation.money import MoneyFormat
from cabinet.operator.device_tests import DeviceTests
from cabinet.operator.news import News
from cabinet.operator.pin import PinLock
from cabinet.operator.settings import ActiveSettings
from cabinet.operator.stick_port import StickPort
from cabinet.operator.system import System
from cabinet.operator.updater import Updater
from cabinet.places import SettingsFiles

if TYPE_CHECKING:
    from cabinet.operator.pages.stick_job import StickJob


class OperatorServices(NamedTuple):
    """What a backend gives the operator's side."""

    files: SettingsFiles
    system: System
    worker: Executor
    stick: StickPort
    updater: Updater | None  # Only an installed cabinet has one.
    news: News | None = None  # From before this start.


def services_worker() -> Executor:
    """Threads enough that a long backup and a stuck stick hold up no page, nor the metrics."""
    return ThreadPoolExecutor(4, "operator")


def own_settings(data: Path) -> SettingsFiles:
    """For settings that came from no file."""
    return SettingsFiles(data / "settings.toml", data / "settings.toml")


class Restart(NamedTuple):
    """Work for the host to do with the cabinet stopped and its journal closed. It then starts."""

    title: str  # Of the notice that is shown meanwhile.
    work: Callable[[State], News]  # Given the last state.


class CashCount(NamedTuple):
    till: Till  # What it was counted against. Once that has moved, the count is out of date.
    box_cents: int | None
    hopper_coins: int | None


@dataclass
class MenuContext:
    files: SettingsFiles
    system: System
    folder: Folder
    disk: Disk
    tests: DeviceTests
    pin: PinLock
    send: Callable[[Event], int]  # To the machine. Returns the revision that will hold the event.
    adopt: Callable[[ActiveSettings], None]  # Puts saved settings in force, and logs the changes.
    settings: ActiveSettings  # The cabinet keeps this and the next two current.
    status: Status
    now_ms: float
    stick: StickPort
    updater: Updater | None
    update_begun: bool = False
    news: News | None = None  # Until it is shown.
    stick_job: "StickJob | None" = None  # Until the operator has seen how it ended.
    restart: Restart | None = None  # Setting it stops the cabinet.
    sounds: list[str] = field(default_factory=list)
    interrupted_count: CashCount | None = None
    job_running: bool = False  # One that changes a file or the system. It may outlast the menu.

    @property
    def state(self) -> State:
        return self.status.visible

    @property
    def saved_as(self) -> Path:
        """Where the menu saves the settings."""
        return self.files.saved_as or self.files.in_force

    @property
    def serial(self) -> str:
        """It may read the disk."""
        return self.settings.saved.machine.serial or self.folder.serial

    @property
    def currency(self) -> str:
        return self.state.currency or self.settings.policy.currency

    @property
    def locale(self) -> str:
        return self.state.notation.locale

    def money_format(self, currency: str = "") -> MoneyFormat:
        """Of the currency in force, unless an earlier one is named."""
        return self.state.notation.format(currency or self.currency)

    def money(self, cents: int, currency: str = "") -> str:
        return self.money_format(currency).written(cents)

    def require_no_job(self) -> None:
        if self.job_running:
            raise Refusal("The last job has not finished. Try again in a moment.")

    def tell(self, news: News) -> None:
        self.news = news
        if news.logged:
            self.send(news.logged)

    def require_storage(self) -> None:
        """Every change is logged, so none may be made while the journal cannot be written."""
        if self.status.storage_fault:
            raise Refusal("Nothing can be changed until the storage is mended.")
