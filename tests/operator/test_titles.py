import pytest

from cabinet.bundle import PROFILES
from cabinet.config.loader import wires
from cabinet.hardware.wiring import fitted
from cabinet.machine.books import METERS, TILL_METERS
from cabinet.machine.tilts import TILTS
from cabinet.model import settings_key
from cabinet.operator.pages import titles
from tests.visitor import configured


def test_every_meter_and_tilt_has_a_phrase():
    assert set(titles.METERS) == {*METERS, *TILL_METERS}
    assert {*TILTS, *(f"{name}-cleared" for name in TILTS)} <= set(titles.EVENTS)


@pytest.mark.parametrize("profile", sorted(path.stem for path in PROFILES.glob("*.toml")))
def test_every_wire_has_a_phrase(profile):
    config = configured(profile)
    named = {w: n for table in (config.switches, config.lamps) for n, w in fitted(table).items()}
    names = {settings_key(named.get(wire, path)) for path, wire in wires(config)}
    assert names <= set(titles.WIRES)


def test_an_event_from_another_release_is_spelt_out():
    assert titles.of(titles.EVENTS, "ticket-printed") == "Ticket printed"
