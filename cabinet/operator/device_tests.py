"""What the diagnostics see of the devices, and what they ask of them."""

from collections import Counter, deque
from math import inf
from typing import Literal

from msgspec.structs import replace

from cabinet.config.loader import wires
from cabinet.config.model import Config
from cabinet.hardware.board import Board
from cabinet.hardware.driver import InputSample, ReelsAt
from cabinet.hardware.encoder import Encoder
from cabinet.machine.outputs import ReelOrder, reel_goal
from cabinet.machine.state import State
from cabinet.model import Value
from cabinet.operator.sound_test import SoundTest
from cabinet.rules.game import Games

# How long after the gate shuts, and after the last pulse, money may still be on its way.
COIN_QUIET_MS, BILL_QUIET_MS = 1500, 5000
PULSES_KEPT = 200


def reel_key(reel: int) -> str:
    """Under which `clicks` counts its test spins."""
    return f"reel {reel}"


class ReelTrial(Value, frozen=True):
    stops: tuple[int, ...]
    offsets: tuple[int, ...]


class TestRequest(Value, frozen=True):
    """What the open page wants of the devices. Leaving the page ends it."""

    coins: Literal["play", "refuse", "test"] = "play"
    lamp: str | None = None  # The only one to light, or "" for none.
    learning: bool = False
    lights: bool = False  # Show red, green and blue on the strip.
    reels: ReelTrial | None = None


NO_TEST = TestRequest()


class DeviceTests:
    """A coin test opens and closes behind a shut gate, so that no coin lands on the wrong side."""

    def __init__(self, config: Config, board: Board, encoder: Encoder) -> None:
        self.wired = config  # As the cabinet started. Saved changes to the devices wait.
        self.wires = dict(wires(config))
        self.board, self.encoder = board, encoder
        self.started_ms = board.now_ms()
        self.request = NO_TEST
        self.testing_coins = False  # Whether a coin that lands now is the operator's.
        self.pulses: deque[InputSample] = deque(maxlen=PULSES_KEPT)
        self.pressed: InputSample | None = None
        self.clicks: Counter[str] = Counter()
        self.reels = ReelsAt()
        self.sound = SoundTest()
        self.due_ms = inf
        self._quiet_ms = BILL_QUIET_MS if config.bill_validator else COIN_QUIET_MS
        self._can_shut = all(each.lock_out for each in config.acceptors) and not config.keys.coin
        self._shut_ms: float | None = None
        self._was_unread = False

    @property
    def idle(self) -> bool:
        """Whether the tests ask nothing of the outputs."""
        gate_is_free = not self.testing_coins and self._shut_ms is None
        return gate_is_free and self.request is NO_TEST and not self.clicks

    @property
    def refuses_coins(self) -> bool:
        return self.request.coins == "refuse" or self._shut_ms is not None

    def step(self, now_ms: float, request: TestRequest, coin_ms: float, unread: bool) -> None:
        """While coins may be `unread`, they stay on the side that they went in on."""
        self.request, self.due_ms = request, inf
        wanted = request.coins == "test"
        # With no gate to shut, the very next coin after a test may be a player's.
        if wanted == self.testing_coins or not (wanted or self._can_shut):
            self.testing_coins, self._shut_ms = wanted, None
            return
        if self._shut_ms is None or unread or self._was_unread:
            self._shut_ms, self._was_unread = now_ms, unread
        self.due_ms = max(self._shut_ms, coin_ms) + self._quiet_ms
        if now_ms >= self.due_ms:
            self.testing_coins, self._shut_ms, self.due_ms = wanted, None, inf
            self.pulses.clear()

    def reel_offsets(self, saved: Config) -> tuple[int, ...]:
        """Unlike the rest of a device's settings, they apply as soon as they are saved."""
        wired, now = (
            each.stepper_reels.reel if each.stepper_reels else () for each in (self.wired, saved)
        )
        return tuple(reel.offset for reel in (now if len(now) == len(wired) else wired))

    def reel_order(self, durable: State, games: Games, saved: Config) -> ReelOrder | None:
        """The journal's result, unless the open page is lining the reels up."""
        wired = self.wired.stepper_reels
        if not wired or not (goal := reel_goal(durable, games[wired.game])):
            return None
        spins = tuple(goal.spin + self.clicks[reel_key(reel)] for reel in range(len(wired.reel)))
        if trial := self.request.reels:
            return ReelOrder(replace(goal, stops=trial.stops), spins, trial.offsets)
        return ReelOrder(goal, spins, self.reel_offsets(saved))

    def add_sample(self, sample: InputSample) -> None:
        if sample.kind in ("pulse", "coin"):
            self.pulses.append(sample)
        else:
            self.pressed = self.pressed or sample
