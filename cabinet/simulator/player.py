"""Someone at a simulated cabinet. Each move works the devices, then waits for the cabinet."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from cabinet.config.panel import HOLDS
from cabinet.errors import Refusal
from cabinet.front import button_map, preferences
from cabinet.front.button_map import ARM, MORE, SERVICE
from cabinet.front.controls import LONG_PRESS_MS, NO, YES, pages
from cabinet.front.press_timing import Point
from cabinet.front.view import Dial, Gauges, Page, Replay, Screen, View
from cabinet.games.registry import GAMES
from cabinet.hardware.buttons import hold_times
from cabinet.languages.catalogue import in_english
from cabinet.machine.state import LOBBY
from cabinet.model import Document
from cabinet.operator import menu
from cabinet.operator.reports import lifetime
from cabinet.simulator.simulation import Simulation
from cabinet.simulator.twins.twin import AcceptorTwin
from cabinet.translation import phrase, tr
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens import stage
from cabinet.user_text import unknown

if TYPE_CHECKING:
    from cabinet.simulator.camera import Camera

SCREEN_SIZE = (1920, 1080)
ACTIONS = menu.ACTIONS.union(
    (*HOLDS, *button_map.EXTRAS, ARM, SERVICE, *GAMES, "help", "hint", "more", "cancel"),
    ("paid", "return-to-credit", "resume", "coin-fell", "finish", "menu", "dispense", "claimed"),
    (button_map.TEACHER.action,),
    preferences.ACTIONS,
    *(game.actions for game in GAMES.values()),
)
_PRESS_MS = 60
_NEXT_COIN_MS = 150
_NOTICE_MS = 3000  # Long enough for any driver to notice that its device has failed or recovered.
_TOO_LONG = phrase(
    '"{text}" cannot be dialled here. Use its characters, in up to {most} characters.'
)
_WRONG_FORM = phrase('"{text}" cannot be dialled here. Use its characters, in the form {shape}.')


class Player:
    def __init__(self, sim: Simulation, size: tuple[int, int] = SCREEN_SIZE) -> None:
        self.sim = sim
        self.size = size[::-1] if sim.config.display.rotation % 180 else size
        self._camera: Camera | None = None
        sim.settle()

    @property
    def view(self) -> View:
        return self.sim.cabinet.front.view

    def frame(self) -> Frame:
        return stage.compose(self.sim.cabinet.front.scene(self.sim.clock.now_ms), self.size)

    def show(self) -> Document:
        """What a player can see, and the meters."""
        view, status = self.view, self.sim.cabinet.status
        table, payout = view.table, status.visible.payout
        offered, tickets = (*view.offers, *view.keys), status.visible.books.tickets
        return {
            "screen": view.screen_name,
            "credit": view.credit,
            "win": table.win if table else 0,
            "bonus": table.bonus if table else 0,
            "cards": list(table.cards) if table else [],
            "actions": list(dict.fromkeys(offer.action for offer in offered if offer.enabled)),
            "tilt": status.tilts[0].name if status.tilts else None,
            "owed": payout.cents if payout else tickets.owed * tickets.ticket_cents,
            "free_play": view.free_play,
            "kept_credit": view.kept_credit,
            "banner": view.banner and view.banner.title,
            "tickets": msgspec.to_builtins(view.tickets),
            "prize": status.visible.books.prizes.waiting or None,
            "stock": status.visible.stock,
            "outputs": self.sim.rig.outputs_on,
            "reels": self.sim.rig.reels and self.sim.rig.reels.stops,
            "meters": lifetime(status.visible),
            "page": view.page and _page(view.page),
            "lesson": msgspec.to_builtins(view.lesson, enc_hook=str),
        }

    def insert(self, *coins: int) -> None:
        self._feed(self.sim.rig.acceptors, coins)

    def insert_bills(self, *bills: int) -> None:
        if self.sim.rig.bills is None:
            raise Refusal("This cabinet takes no bills. Add [bill_validator] to its configuration.")
        self._feed([self.sim.rig.bills], bills)

    def pull(self) -> None:
        self.push(ARM)

    def push(self, button: str, hold_ms: float = _PRESS_MS) -> None:
        """Press one real button, whatever it carries, and let go."""
        sim = self.sim
        if not sim.has(button):
            words = phrase("This cabinet has no {button}. Add it under [switches] or [keys].")
            raise Refusal(words, button=button)
        for down, span_ms in ((True, hold_ms), (False, hold_times(button)[1] + 1)):
            sim.switch(button, down)
            sim.run_for(span_ms)
        sim.settle()

    def press(self, name: str) -> None:
        """A panel button, or whichever buttons it now takes to carry out that action."""
        controls = self.sim.cabinet.front.controls
        if controls.asking_about and name not in (*HOLDS, YES, NO, controls.asking_about):
            self._press(NO)
        if controls.asking_about != name:
            self._press(name)
        if controls.asking_about == name:
            self._press(YES)

    def _press(self, name: str) -> None:
        offer = self.view.offer(name)
        if name not in (*ACTIONS, *self.sim.cabinet.policy.games) and not offer:
            raise Refusal(unknown(tr("button or action"), name, ACTIONS))
        holds = self.view.holds
        if name in (*holds, ARM, SERVICE) or (name in button_map.EXTRAS and self.sim.has(name)):
            self.push(name)
        elif name == MORE.action and MORE in self.view.keys:
            self.push(holds[-1])
        elif offer and offer.on == "arm":
            self.pull()
        elif offer and offer.on == "long-press":
            self.push(HOLDS[(offer.button or 1) - 1], LONG_PRESS_MS[name] + _PRESS_MS)
        elif offer and offer.on == "touch":
            self._tap(name)
        elif offer:
            for _ in pages(self.view):
                if offer in self.view.keys:
                    self.push(holds[self.view.keys.index(offer)])
                    return
                self.push(holds[-1])

    def choose(self, game: str) -> None:
        """Go to a game. Like a player, get no further if the one in progress cannot be left."""
        games = self.sim.cabinet.policy.games
        if game not in games:
            raise Refusal(unknown(tr("game"), game, games))
        if not games[game].rules.enabled:
            raise Refusal("{game} is not enabled in this configuration.", game=game)
        while self.view.screen is Screen.TEACHER:
            self.press("cancel")
        if self.view.screen_name in ("attract", "help"):
            self.push(self.view.holds[-1])
        if self.view.screen is Screen.GAME and self.view.screen_name != game:
            self.press("games")
        if self.view.screen_name == LOBBY:
            self.press(game)

    def pick(self, label: str) -> None:
        """Walk to a row of the menu with Up and Down, and select it if it can be selected."""
        page = self._open_page()
        labels = [" ".join(row.label.lower().split()) for row in page.rows]
        wanted = " ".join(label.lower().split())
        if not any(wanted in each for each in labels):  # Scripts may keep to English.
            parts = (map(in_english, row.label.split("  ·  ")) for row in page.rows)  # As in logs.
            labels = [" ".join(" · ".join(each).lower().split()) for each in parts]
        matches = [at for at, each in enumerate(labels) if wanted in each]
        if page.selected is None or not matches:
            what = tr("row to choose on the page {title} called", title=page.title)
            raise Refusal(unknown(what, wanted, labels))
        at = labels.index(wanted) if wanted in labels else matches[0]
        self._turn("up", "down", at - page.selected, len(labels))
        if page.rows[at].kind in ("open", "do"):
            self.press("select")

    def enter(self, text: str) -> None:
        """Dial a figure or some words with the real buttons, and press OK."""
        alphabets = self._dial().alphabets
        if "," in alphabets:  # Scripts may keep to a decimal point.
            text = text.replace(".", ",")
        padded = (
            text.ljust(len(alphabets)) if " " in alphabets[-1] else text.rjust(len(alphabets), "0")
        )
        if len(padded) > len(alphabets) or not all(map(str.__contains__, alphabets, padded)):
            shape = "".join(alphabet[0] if len(alphabet) == 1 else "0" for alphabet in alphabets)
            words = _TOO_LONG if " " in alphabets[-1] else _WRONG_FORM
            raise Refusal(words, text=text[:40], most=len(alphabets), shape=shape)
        visited = set()
        while (at := (dial := self._dial()).cursor) not in visited:
            visited.add(at)
            by = alphabets[at].index(padded[at]) - alphabets[at].index(dial.cells[at])
            self._turn("minus", "plus", by, len(alphabets[at]))
            self.press("next")
        self.press("ok")

    def touch(self, x: float, y: float) -> None:
        self._tap(self.frame().action_at(x, y), (x, y))

    def signal(self, line: str, *spans_ms: float) -> None:
        lines = self.sim.rig.inputs
        if line not in lines:
            raise Refusal(unknown(tr("input line"), line, lines))
        self.sim.rig.header.play(lines[line], spans_ms)
        self.wait(sum(spans_ms) + hold_times(line)[1])

    def send(self, data: bytes) -> None:
        if self.sim.rig.socket is None:
            raise Refusal("This cabinet has no serial acceptor. Try --config config/dg600f.toml.")
        self.sim.rig.socket.send(data)
        self.sim.settle()

    def fault(self, name: str) -> None:
        self.sim.mend() if name == "clear" else self.sim.fail(name)
        self.wait(_NOTICE_MS)

    def door(self, is_open: bool) -> None:
        if "door" not in self.sim.rig.switches:
            raise Refusal("This cabinet has no door switch. Add door under [switches].")
        self.sim.switch("door", is_open)
        self.wait(500)

    def wait(self, span_ms: float) -> None:
        self.sim.run_for(span_ms)
        self.sim.settle()

    def power_cut(self) -> None:
        self.sim.power_off()
        self.sim.run_for(1000)
        self.sim.power_on()
        self.sim.settle()

    def screenshot(self, path: Path) -> None:
        from cabinet.simulator.camera import Camera  # Which loads pygame.

        self._camera = self._camera or Camera(self.size)
        self._camera.save(self.frame(), path)

    def leave(self) -> None:
        """Switch the cabinet off in good order."""
        if self._camera:
            self._camera.close()
        if self.sim.running:
            self.sim.cabinet.begin_stopping(self.sim.clock.now_ms)
            self.sim.run_for(_NOTICE_MS)
            try:
                self.sim.cabinet.recorder.flush()
            finally:
                self.sim.kill()

    def _open_page(self) -> Page:
        if self.view.page is None:
            raise Refusal("The operator's menu is not open. First: press service")
        return self.view.page

    def _dial(self) -> Dial:
        page = self._open_page()
        if not isinstance(page.figure, Dial):
            words = phrase("The page {title} has nothing to dial. Choose a row that has.")
            raise Refusal(words, title=page.title)
        return page.figure

    def _turn(self, back: str, on: str, by: int, around: int) -> None:
        """Move so far round a ring, the shorter way."""
        by %= around
        for action in [on] * by if by <= around / 2 else [back] * (around - by):
            self.press(action)

    def _feed(self, acceptors: list[AcceptorTwin], amounts: tuple[int, ...]) -> None:
        for cents in amounts:
            any(acceptor.insert(cents) for acceptor in acceptors)
            self.sim.run_for(_NEXT_COIN_MS)
            while any(acceptor.crowded for acceptor in acceptors):
                self.sim.run_for(_NEXT_COIN_MS)
        self.sim.settle()

    def _tap(self, action: str, point: Point | None = None) -> None:
        self.sim.cabinet.touch(self.sim.clock.now_ms, action, point)
        self.sim.cabinet.front.lift()
        self.sim.settle()


def _page(page: Page) -> Document:
    rows = [[row.label, *filter(None, (row.value, *row.more))] for row in page.rows]
    label, *values = [None] if page.selected is None else rows[page.selected]
    figure = page.figure
    if isinstance(figure, Dial):
        shown = {"cells": figure.cells, "cursor": figure.cursor}
    elif isinstance(figure, Replay):
        shown = {"caption": figure.caption, "cards": figure.table and list(figure.table.cards)}
    elif isinstance(figure, Gauges):
        shown = {
            gauge.label.lower().replace(" ", "_"): round(gauge.percent, 2)
            for gauge in figure.gauges
        }
    else:
        shown = msgspec.to_builtins(figure)
    return {
        "title": page.title,
        "rows": rows,
        "selected": label,
        "value": " ".join(map(str, values)),
        "note": page.note,
        "message": page.message,
        "figure": shown,
    }
