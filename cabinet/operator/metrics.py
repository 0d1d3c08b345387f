"""Meters, tilts and device health, in the text format of Prometheus's node exporter."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from msgspec.structs import asdict

from cabinet.errors import Refusal
from cabinet.journal.folder import write_durably
from cabinet.journal.identity import Identity
from cabinet.journal.recorder import DAMAGED
from cabinet.machine.books import GAME_METERS, METERS, TILL_METERS
from cabinet.machine.state import State, Tilt
from cabinet.machine.tilts import TILTS
from cabinet.model import Value
from cabinet.operator import reports

Samples = Iterable[tuple[Mapping[str, str], int]]  # Labels and a value.
Family = tuple[str, str, Samples]  # With its name and its meaning.
# These can fall, which a counter may not.
_SIGNED = ("corrections", "over_or_short", "tickets_corrected", "tickets_over_or_short")


class MetricsFile(Value, frozen=True):
    state: State
    tilts: tuple[Tilt, ...]
    backend: str
    now: datetime
    whose: Identity

    def write(self, folder: Path) -> Path:
        """The file is replaced whole, so the collector never reads half of one."""
        path = folder / f"cabinet-{self.backend}.prom"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_durably(path, self.text().encode(), 0o644)
        except OSError as error:
            raise Refusal(
                "{file} cannot be written: {cause}. Name a folder that this user may write to.",
                file=path,
                cause=error.strerror,
            ) from None
        return path

    def text(self) -> str:
        lines: list[str] = []
        for name, meaning, samples in self._families():
            kind = "counter" if name.endswith("_total") else "gauge"
            lines += f"# HELP cabinet_{name} {meaning}", f"# TYPE cabinet_{name} {kind}"
            for labels, value in samples:
                named = {**asdict(self.whose), "backend": self.backend, **labels}.items()
                pairs = ",".join(f'{label}="{_escaped(text)}"' for label, text in named)
                lines.append(f"cabinet_{name}{{{pairs}}} {value}")
        return "\n".join(lines) + "\n"

    def _families(self) -> Iterator[Family]:
        state, raised = self.state, {tilt.name for tilt in self.tilts}
        in_service = state.running and not self.tilts
        yield "in_service", "1 while running with no tilt.", [({}, int(in_service))]
        written = int(self.now.timestamp())
        yield "written_timestamp_seconds", "When this was written.", [({}, written)]
        if DAMAGED in raised:  # Nothing else is known to be true.
            yield "tilt", "1 while raised.", [({"tilt": DAMAGED}, 1)]
            return
        yield "tilt", "1 while raised.", [({"tilt": name}, int(name in raised)) for name in TILTS]
        failing = {tilt.device for tilt in self.tilts}
        healthy = [({"device": name}, int(name not in failing)) for name in state.devices]
        yield "device_up", "1 while the device has no tilt.", healthy
        yield "free_play", "1 in free play.", [({}, int(state.free_play))]
        yield "currency_info", "The currency in force.", [({"currency": state.currency}, 1)]
        yield from self._money()
        if reports.has_tickets(state):
            tickets = state.books.tickets
            yield "tickets_owed", "Won, and not yet paid.", [({}, tickets.owed)]
            yield "dispenser_tickets", "What the dispenser should hold.", [({}, tickets.held)]
        if reports.has_prizes(state):
            yield from self._prizes()

    def _prizes(self) -> Iterator[Family]:
        state, every = self.state, self.state.books_by_currency.values()
        won = [
            ({"prize": name}, sum(books.prizes.won.get(name, 0) for books in every))
            for name in reports.prize_names(state)
        ]
        yield "prize_won_total", "How many of each prize were won.", won
        left = [({"prize": name}, count) for name, count in state.stock.items()]
        yield "prize_stock", "How many of each are still to be won.", left
        waiting = int(bool(state.books.prizes.waiting))
        yield "prize_waiting", "1 while a prize waits to be claimed.", [({}, waiting)]

    def _money(self) -> Iterator[Family]:
        """Once there are two currencies each series names its own, so that none holds both."""
        state = self.state
        parts = [
            ({"currency": currency} if state.books.earlier else {}, books)
            for currency, books in state.books_by_currency.items()
        ]
        for meter in (*METERS, *TILL_METERS, *reports.mode_meters(state)):
            whole = [(labels, books.lifetime.meters.get(meter, 0)) for labels, books in parts]
            yield _name(meter), f"The lifetime meter {meter}.", whole
        for meter in GAME_METERS:
            games = [
                ({**labels, "game": game}, meters.get(meter, 0))
                for labels, books in parts
                for game, meters in books.lifetime.accounts.items()
            ]
            yield f"game_{_name(meter)}", f"The lifetime meter {meter}, by game.", games
        present, owed = parts[0][0], state.payout.cents if state.payout else 0
        yield "credit_cents", "On the credit meter.", [(present, state.books.cash.credit)]
        yield "owed_cents", "A payout in progress.", [(present, owed)]
        tills = [(labels, books.till) for labels, books in parts]
        yield "box_cents", "What the cash box should hold.", [(n, t.box) for n, t in tills]
        yield "hopper_cents", "What the hopper should hold.", [(n, t.hopper) for n, t in tills]


def _name(meter: str) -> str:
    unit = "" if meter in reports.COUNTS else "_cents"
    return f"{meter}{unit}" if meter in _SIGNED else f"{meter}{unit}_total"


def _escaped(label: str) -> str:
    return label.replace("\\", "\\\\").replace('"', '\\"')
