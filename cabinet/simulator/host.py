"""The simulator's window: a drawn control panel that works the simulated devices."""

import time
from functools import partial

from cabinet.app.hosts import Host
from cabinet.app.inputs import KeyEvent, Pointer
from cabinet.front.button_map import ARM, EXTRAS, SERVICE
from cabinet.front.view import Scene
from cabinet.hardware.buttons import hold_times
from cabinet.simulator import panel
from cabinet.simulator.panel import Control, Panel
from cabinet.simulator.shelf import Shelf
from cabinet.simulator.simulation import Simulation
from cabinet.simulator.twins.rig import Rig
from cabinet.simulator.twins.twin import AcceptorTwin
from cabinet.translation import phrase, tr
from cabinet.ui.engine.frame import Frame

DOOR = "door"
_OWN_KEYS = {"s": SERVICE, "d": DOOR}
_COIN_KEYS = "zxcvnjkl"
_SHORTEST_PRESS_MS = 40  # A click can be quicker than any real switch.
_CLOSING_PULL = 0.75  # How far the arm travels before its switch closes.
_WARM_UP_LIMIT_MS = 3000
_EXTRA_LABELS = {
    "deal": phrase("Deal"),
    "bet-one": phrase("Bet one"),
    "bet-max": phrase("Bet max"),
    "cash-out": phrase("Cash out"),
    "games": phrase("Games"),
}
_FAULT_LABELS = {  # The caption over each fault's switch, and the word on it.
    "coin-jam": (phrase("Coin"), phrase("jam")),
    "acceptor-reset": (phrase("Acceptor"), phrase("reset")),
    "acceptor-unplugged": (phrase("Acceptor"), phrase("unplugged")),
    "hopper-empty": (phrase("Hopper"), phrase("empty")),
    "hopper-jam": (phrase("Hopper"), phrase("jam")),
    "hopper-runaway": (phrase("Hopper"), phrase("runaway")),
    "hopper-memory": (phrase("Hopper"), phrase("memory")),
    "hopper-reset": (phrase("Hopper"), phrase("reset")),
    "hopper-unplugged": (phrase("Hopper"), phrase("unplugged")),
    "line-noise": (phrase("Line"), phrase("noise")),
    "reel-stall": (phrase("Reel"), phrase("stall")),
    "reel-nudged": (phrase("Reel"), phrase("nudged")),
    "reel-jam": (phrase("Reel"), phrase("jam")),
    "lights-failing": (phrase("Lights"), phrase("failing")),
    "disk-full": (phrase("Disk"), phrase("full")),
    "disk-slow": (phrase("Disk"), phrase("slow")),
    "disk-failing": (phrase("Disk"), phrase("failing")),
    "stick-full": (phrase("Stick"), phrase("full")),
    "stick-read-only": (phrase("Stick"), phrase("read-only")),
    "stick-pulled": (phrase("Stick"), phrase("pulled")),
}


def _money(rig: Rig) -> list[tuple[AcceptorTwin, int]]:
    """Each coin and then each bill that the panel has room for, with the device that takes it."""
    takers = {cents: each for each in reversed(rig.acceptors) for cents in each.coins}
    coins = [(takers[cents], cents) for cents in sorted(takers)]
    bills = [(rig.bills, cents) for cents in rig.bills.coins] if rig.bills else []
    return [*coins[: len(_COIN_KEYS) - len(bills[:1])], *bills][: len(_COIN_KEYS)]


def _shelf(rig: Rig) -> Shelf | None:
    reels, lights, on = rig.reels, rig.lights, rig.outputs_on
    if not rig.needs_shelf:
        return None
    return Shelf(
        strips=reels.strips if reels else (),
        rows=reels.rows if reels else 0,
        places=reels.places if reels else (),
        signals=tuple((name, name in on) for name in rig.signals),
        pixels=lights.colours if lights else (),
        current_ma=10 * round(lights.current_ma / 10) if lights else 0,
    )


class SimHost(Host):
    closable = True

    def __init__(self, sim: Simulation) -> None:
        self.cabinet, self._sim = sim.cabinet, sim
        self._money = {f"money {index}": pair for index, pair in enumerate(_money(sim.rig))}
        own = _OWN_KEYS | dict(zip(_COIN_KEYS, self._money, strict=False))
        self._own_keys = {
            key: name for key, name in own.items() if not sim.cabinet.encoder.button(key)
        }
        self._held = ""  # The control under the pointer's button.
        self._closed_ms = self._grip_y = self._pull = 0.0
        self._closed = self._door_open = False
        self._surround: object = None
        self.panel = self._describe()
        # Nobody wants to wait for a simulated acceptor to warm up.
        while not sim.devices_ready and sim.clock.now_ms < _WARM_UP_LIMIT_MS:
            sim.run_for(100)
        self._origin_ms = 1000 * time.monotonic() - sim.clock.now_ms

    def now_ms(self) -> float:
        return max(1000 * time.monotonic() - self._origin_ms, self._sim.clock.now_ms)

    def advance(self) -> float:
        sim = self._sim
        sim.run_for(self.now_ms() - sim.clock.now_ms)
        sim.tick()
        return sim.clock.now_ms

    def surround(self) -> object:
        rig = self._sim.rig
        return (
            (self._held, self._pull, self._door_open, self._sim.failing),
            (rig.lit("tower"), rig.hopper and rig.hopper.given_coins),
            [acceptor.accepting for acceptor, _ in self._money.values()],
            _shelf(rig),
        )

    def game_size(self, size: tuple[int, int]) -> tuple[int, int]:
        return panel.game_size(size, self._sim.rig.needs_shelf)

    def compose(self, scene: Scene, size: tuple[int, int]) -> Frame:
        if (surround := (self.surround(), scene.lamps, scene.down)) != self._surround:
            self._surround, self.panel = surround, self._describe()
        return panel.compose(scene, self.panel, size)

    def key(self, key: KeyEvent, now_ms: float) -> None:
        name = self._own_keys.get(key.name)
        if name and key.down:
            self._grab(name)
            self._let_go()
        elif key.name == "escape" and not self.cabinet.encoder.button(key.name):
            self.cabinet.quit_asked = True
        else:
            super().key(key, now_ms)

    def point(self, pointer: Pointer, frame: Frame, now_ms: float) -> None:
        if pointer.phase == "down" and (
            name := panel.control_at(self.panel, frame.size, pointer.x, pointer.y)
        ):
            self._grip_y = pointer.y
            self._grab(name)
        elif not self._held:
            super().point(pointer, frame, now_ms)
        elif pointer.phase == "up":
            if self._held == ARM and self._pull < 0.1:  # A click pulls it too.
                self._close_switch()
            self._let_go()
        elif self._held == ARM:
            dragged = pointer.y - self._grip_y
            self._pull = panel.pull_for(frame.size, dragged, self._sim.rig.needs_shelf)
            if self._pull >= _CLOSING_PULL:
                self._close_switch()

    def _grab(self, name: str) -> None:
        sim = self._sim
        self._let_go()
        self._held = name
        if name in self._money:
            acceptor, cents = self._money[name]
            if not acceptor.insert(cents):
                self.cabinet.front.sounds.append("refuse")
        elif name in sim.failing:
            sim.mend()
        elif name in sim.faults:
            sim.fail(name)
        elif name == DOOR:
            self._door_open = not self._door_open
            sim.switch(DOOR, self._door_open)
        elif name != ARM:
            self._close_switch()

    def _close_switch(self) -> None:
        sim = self._sim
        if not self._closed:
            self._closed, self._closed_ms = True, sim.clock.now_ms
            sim.switch(self._held, True)
            sim.run_for(hold_times(self._held)[0])  # So that this very frame can answer it.

    def _let_go(self) -> None:
        sim = self._sim
        if self._closed:
            left_ms = max(0, self._closed_ms + _SHORTEST_PRESS_MS - sim.clock.now_ms)
            sim.clock.after(left_ms, partial(sim.switch, self._held, False))
        self._held, self._pull, self._closed = "", 0, False

    def _describe(self) -> Panel:
        sim, rig = self._sim, self._sim.rig
        scene = self.cabinet.front.scene(sim.clock.now_ms)
        own_keys = {name: key for key, name in self._own_keys.items()}

        def control(name: str, label: str = "", down: bool = False) -> Control:
            key = (sim.key_for(name) or own_keys.get(name, "")).title()
            return Control(name, label, key, name in scene.lamps, down or name in scene.down)

        faults: dict[str, tuple[Control, ...]] = {}
        for name in sim.faults:
            device, label = map(tr, _FAULT_LABELS[name])
            if sim.config.has_dispenser and name.startswith("hopper"):
                device = tr("Dispenser")
            faults[device] = (*faults.get(device, ()), control(name, label, name in sim.failing))
        return Panel(
            holds=tuple(control(name, tr("Hold {n}", n=name[-1])) for name in scene.view.holds),
            extras=tuple(
                control(name, tr(_EXTRA_LABELS[name])) for name in EXTRAS if sim.has(name)
            ),
            arm=control(ARM),
            pull=self._pull,
            coins=tuple(
                control(name, scene.view.amounts.money.written(cents), name == self._held)
                for name, (_, cents) in self._money.items()
            ),
            accepting=any(acceptor.accepting for acceptor, _ in self._money.values()),
            service=control(SERVICE, tr("Service")),
            door=control(DOOR, tr("Door"), self._door_open) if sim.has(DOOR) else None,
            tower=rig.lit("tower") if "tower" in rig.lamps else None,
            tray_cents=rig.hopper.given_coins * rig.hopper.coin_cents if rig.hopper else 0,
            tickets=rig.hopper.given_coins if rig.hopper and sim.config.has_dispenser else None,
            faults=faults,
            shelf=_shelf(rig),
        )
