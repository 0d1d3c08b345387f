"""What the real-time loop needs from a backend, and the Pi's backend."""

from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from cabinet.app.cabinet import Cabinet
from cabinet.app.inputs import KeyEvent, Pointer
from cabinet.config.model import Config
from cabinet.front.view import Scene
from cabinet.hardware.board import Board
from cabinet.hardware.threaded import ThreadedDriver
from cabinet.journal.store import Journal
from cabinet.operator.context import OperatorServices, own_settings, services_worker
from cabinet.operator.news import News
from cabinet.operator.stick_port import SystemdStickPort
from cabinet.operator.system import Systemd
from cabinet.operator.updater import Updater
from cabinet.places import SettingsFiles
from cabinet.rules.chance import Chance
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens import stage


class Host(ABC):
    """By default the picture is the game alone, and a key does what the settings bind it to."""

    cabinet: Cabinet
    closable = False  # Whether closing the window stops the cabinet.

    @abstractmethod
    def now_ms(self) -> float: ...

    def has_input(self) -> bool:
        """Whether an input has moved that the window knows nothing of."""
        return False

    @abstractmethod
    def advance(self) -> float:
        """Bring the cabinet up to the present, and return that time."""

    def surround(self) -> object:
        """Whatever else the picture depends on, besides the scene."""
        return None

    def game_size(self, size: tuple[int, int]) -> tuple[int, int]:
        return size

    def compose(self, scene: Scene, size: tuple[int, int]) -> Frame:
        return stage.compose(scene, size)

    def key(self, key: KeyEvent, now_ms: float) -> None:
        self.cabinet.encoder.key(key.name, key.down, now_ms)

    def point(self, pointer: Pointer, frame: Frame, now_ms: float) -> None:
        """`frame` is the one on the screen, so a touch acts on what was seen."""
        if pointer.phase == "down":
            point = pointer.x, pointer.y
            self.cabinet.touch(now_ms, frame.action_at(*point), point)
        elif pointer.phase == "up":
            self.cabinet.front.lift()

    def close(self) -> None:
        self.cabinet.close()
        with closing(self.cabinet.recorder.journal):
            self.cabinet.recorder.flush()


class PiHost(Host):
    def __init__(
        self,
        config: Config,
        journal: Journal,
        board: Board,
        files: SettingsFiles | None = None,
        news: News | None = None,
    ) -> None:
        self._board = board
        self.cabinet = Cabinet(
            config,
            journal,
            board,
            executor=ThreadPoolExecutor(1, "journal"),
            chance=Chance(),
            services=OperatorServices(
                files or own_settings(journal.folder.path),
                Systemd(),
                services_worker(),
                SystemdStickPort(),
                Updater(),
                news,
            ),
            background=ThreadPoolExecutor(1, "odds").submit,
            threads=True,
        )

    def now_ms(self) -> float:
        return self._board.now_ms()

    def has_input(self) -> bool:
        serial = (each for each in self.cabinet.drivers if isinstance(each, ThreadedDriver))
        return self._board.has_input or any(each.has_reports for each in serial)

    def advance(self) -> float:
        now_ms = self.now_ms()
        self.cabinet.tick(now_ms)
        return now_ms
