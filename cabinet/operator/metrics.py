"""Meters, tilts and device health, in the text format of Prometheus's node exporter."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from cabinet.errors import Refusal
from cabinet.journal.folder import write_durably
from cabinet.machine.books import COUNTERS, GAME_METERS, METERS, TILL_METERS
from cabinet.machine.state import State, Tilt
from cabinet.machine.tilts import TILTS
from cabinet.model import Value

Samples = Iterable[tuple[Mapping[str, str], int]]  # Labels and a value.
_SIGNED = ("corrections", "over_or_short")  # These can fall, which a counter may not.


class Figures(Value, frozen=True):
    state: State
    tilts: tuple[Tilt, ...]
    backend: str
    now: datetime

    def write(self, folder: Path) -> Path:
        """The file is replaced whole, so the collector never reads half of one."""
        path = folder / f"cabinet-{self.backend}.prom"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_durably(path, self.text().encode(), 0o644)
        except OSError as error:
            raise Refusal(
                f"{path} cannot be written: {error.strerror}. Name a folder that this user may "
                "write to."
            ) from None
        return path

    def text(self) -> str:
        lines: list[str] = []
        for name, meaning, samples in self._families():
            kind = "counter" if name.endswith("_total") else "gauge"
            lines += f"# HELP cabinet_{name} {meaning}", f"# TYPE cabinet_{name} {kind}"
            for labels, value in samples:
                # Every label is one of the program's own names, so none needs escaping.
                named = {"backend": self.backend, **labels}.items()
                pairs = ",".join(f'{label}="{text}"' for label, text in named)
                lines.append(f"cabinet_{name}{{{pairs}}} {value}")
        return "\n".join(lines) + "\n"

    def _families(self) -> Iterator[tuple[str, str, Samples]]:
        state, books = self.state, self.state.books
        totals = books.lifetime
        for meter in (*METERS, *TILL_METERS):
            yield _name(meter), f"The lifetime meter {meter}.", [({}, totals.meters.get(meter, 0))]
        for meter in GAME_METERS:
            games = [({"game": g}, meters.get(meter, 0)) for g, meters in totals.accounts.items()]
            yield f"game_{_name(meter)}", f"The lifetime meter {meter}, by game.", games
        for name, meaning, value in (
            ("credit_cents", "On the credit meter.", books.cash.credit),
            ("owed_cents", "A payout in progress.", state.payout.cents if state.payout else 0),
            ("box_cents", "What the cash box should hold.", books.till.box),
            ("hopper_cents", "What the hopper should hold.", books.till.hopper),
            ("free_play", "1 in free play.", state.free_play),
            ("in_service", "1 while running with no tilt.", state.running and not self.tilts),
            ("written_timestamp_seconds", "When this was written.", self.now.timestamp()),
        ):
            yield name, meaning, [({}, int(value))]
        raised, failing = {t.name for t in self.tilts}, {t.device for t in self.tilts}
        yield "tilt", "1 while raised.", [({"tilt": name}, int(name in raised)) for name in TILTS]
        healthy = [({"device": name}, int(name not in failing)) for name in state.devices]
        yield "device_up", "1 while the device has no tilt.", healthy


def _name(meter: str) -> str:
    return meter + "_cents" * (meter not in COUNTERS) + "_total" * (meter not in _SIGNED)
