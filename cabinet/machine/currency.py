"""Changing the currency, which waits until no credit is left in the old one."""

from cabinet.machine import events, rounds, service, tilts
from cabinet.machine.books import Record
from cabinet.machine.draft import Draft


def adopt(draft: Draft) -> None:
    old, new = draft.state.currency, draft.house.currency
    changing = old not in ("", new)
    held_up = changing and draft.state.cashable > 0
    tilts.sense(draft, events.Fault("currency-change", "", held_up))
    if changing and not held_up:
        service.serve(draft, events.Revoked())
        draft.post(Record("currency", 0, new, old))
        rounds.clear_tables(draft)
    if not held_up and old != new:
        draft.set(currency=new)
