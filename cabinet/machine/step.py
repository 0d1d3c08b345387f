"""The machine's one entry point: (state, event) -> (state, records)."""

from cabinet.games.chance import Chance
from cabinet.machine import (
    attendant,
    boundary,
    events,
    finishing,
    payout,
    play,
    rounds,
    service,
    tilts,
)
from cabinet.machine.books import Record
from cabinet.machine.draft import Draft
from cabinet.machine.state import HOPPER, House, State
from cabinet.model import Value


class Step(Value, frozen=True):
    state: State
    records: tuple[Record, ...]
    quiet: bool  # Shows no new card and moves no money.


def step(state: State, event: events.Event, house: House, chance: Chance) -> Step:
    """An event that changes nothing returns the same state, so there is nothing to commit."""
    draft = Draft(state, house)
    _handle(draft, event, chance)
    boundary.adopt_settings(draft, watched=isinstance(event, events.Action))
    payout.forget_changed_hopper(draft)
    payout.advance(draft)
    if draft.state == state:
        return Step(state, (), quiet=True)
    draft.set(revision=state.revision + 1)
    return Step(draft.state, tuple(draft.records), draft.quiet)


def _handle(draft: Draft, event: events.Event, chance: Chance) -> None:
    match event:
        case events.Action(name):
            play.act(draft, name, chance)
        case events.Abandoned():
            finishing.begin(draft, "left alone")
        case events.CabinetMove(name):
            finishing.move(draft, name, chance)
        case events.CoinsIn(device, _, mark):
            service.take_coins(draft, event)
            _keep_mark(draft, device, mark)
        case events.CoinsOut(coins, mark):
            payout.coins_left(draft, coins, by_total=mark is not None)
            _keep_mark(draft, HOPPER, mark)
        case events.HopperStopped():
            payout.hopper_stopped(draft, event)
        case events.Counted(device, cents):
            _keep_mark(draft, device, (cents,))
        case events.Fault():
            tilts.sense(draft, event)
        case events.Alarm(name, device, detail):
            tilts.alarm(draft, name, device, detail)
        case events.Note(name, detail):
            draft.log(name, detail)
        case events.KeyTurned():
            attendant.arrive(draft)
        case events.Decision(name):
            attendant.decide(draft, name)
        case events.Vacated():
            draft.set(vacant=True)
        case events.Started():
            _start(draft)
        case events.Stopping():
            draft.log("stopped")
            draft.set(running=False)
        case _:
            service.serve(draft, event)


def _keep_mark(draft: Draft, device: str, mark: events.Mark | None) -> None:
    if mark is not None:
        draft.set(marks={**draft.state.marks, device: mark})


def _start(draft: Draft) -> None:
    state, house = draft.state, draft.house
    draft.log("started", "after a power cut or crash" if state.running else "")
    draft.set(running=True, devices=tuple(sorted(house.devices)))
    payout.stop_trial(draft)
    tilts.forget_removed_devices(draft)
    draft.set(marks={name: mark for name, mark in state.marks.items() if name in house.devices})
    # A power cut in someone's visit brings back their screen, not the opening one.
    if not state.round and (state.vacant or state.start_game != house.start_game):
        rounds.leave_table(draft)
        draft.set(game=house.start_game, start_game=house.start_game)
