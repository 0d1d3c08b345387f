"""The timeline, for settling a dispute at the cabinet."""

from functools import partial

from cabinet.front.view import Mood
from cabinet.journal.lines import JournalLine
from cabinet.languages.catalogue import tr_stored
from cabinet.machine.state import BILLS
from cabinet.machine.tilts import described
from cabinet.notation import dates
from cabinet.operator.log_batches import TIMELINE, Batch
from cabinet.operator.menu import LONGEST_NOTE, Item, Menu, MenuPage
from cabinet.operator.pages import logs, past_game, titles
from cabinet.operator.timeline import meanings, report
from cabinet.operator.timeline.entries import COINS, IN_PLAY, PAID_OUT, TICKETS_OUT, Entry
from cabinet.translation import tr


def page(menu: Menu) -> MenuPage:
    heads = (tr("What happened"), tr("Amount"), tr("Credit"))
    return logs.paged(TIMELINE, tr("Timeline"), heads, partial(_row, menu), menu)


def _row(menu: Menu, line: JournalLine, batch: Batch) -> Item:
    entry, context = batch.entries[line.seq], menu.context
    money = context.money_format(line.currency).written
    title, note = _words(menu, entry)
    if stopped := [name for name in entry.tilts if name != line.record.subject]:
        has_dispenser = context.settings.policy.has_dispenser
        names = ", ".join(tr(described(name, has_dispenser).title) for name in stopped)
        note += " " + tr("Play was stopped by: {tilts}.", tilts=names)
    opens, mood = None, _mood(entry)
    if entry.summary:
        games = [each for each in batch.lines if each.record.kind == "game"]
        opens = partial(past_game.page, games, games.index(line), -1)
    return Item(
        f"{dates.minute(line.time, context.locale)}  ·  {title}",
        money(entry.amount) if entry.amount else tr("Fault") if mood == "bad" else "",
        ("?" if entry.credit is None else money(entry.credit),),
        f"{dates.year_to_second(line.time, context.locale)}. {note}"[:LONGEST_NOTE],
        mood,
        opens=opens,
    )


def _words(menu: Menu, entry: Entry) -> tuple[str, str]:
    """A title and a note."""
    record, detail = entry.line.record, report.detail(entry)
    if summary := entry.summary:
        money = menu.context.money_format(entry.line.currency).written
        note = tr(
            "{result}. Stake {stake}, paid {paid}.",
            result=tr_stored(summary.result),
            stake=money(summary.stake),
            paid=logs.paid(menu, entry.line, summary),
        )
        return titles.account(menu, record.subject), (
            f"{note} {tr('Free play')}." if record.free else note
        )
    if entry.kind == IN_PLAY:
        title = tr("{game}, so far", game=titles.account(menu, record.subject))
        return title, _sentence(tr(detail))
    if entry.kind == "coin":
        return tr("Bill in") if record.subject == BILLS else tr("Coin in"), _sentence(tr(detail))
    if entry.previous or entry.kind in (*COINS, *PAID_OUT, *TICKETS_OUT):
        return logs.event_title(menu, entry.line), _sentence(tr(detail))
    stored = logs.event_detail(menu, entry.line)
    if not (meaning := meanings.of(record)):
        return logs.event_title(menu, entry.line), _sentence(stored)
    if record.detail.isalnum():  # By itself, the acceptor's name would read as a coin.
        stored = tr("Device: {name}", name=stored)
    return logs.event_title(
        menu, entry.line
    ), f"{_sentence(tr(meaning))} {_sentence(stored)}".strip()


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:].removesuffix('.')}." if words else ""


def _mood(entry: Entry) -> Mood:
    after_a_cut = entry.previous and entry.line.record.detail
    if entry.kind in ("fault", "gap") or after_a_cut:
        return "bad"
    return "good" if entry.kind == "coin" else ""
