"""Choosing a backup on the stick, and seeing it beside the books that it would replace."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from cabinet.errors import Refusal
from cabinet.front.view import Paragraphs
from cabinet.journal.backup import continues
from cabinet.journal.recorder import DAMAGED
from cabinet.machine.events import Note
from cabinet.machine.state import State
from cabinet.notation import dates
from cabinet.operator import reports
from cabinet.operator.context import MenuContext, Restart
from cabinet.operator.menu import Item, Menu, MenuPage, button
from cabinet.operator.pages import dialogs, setup, stick_job, titles
from cabinet.operator.stick import restoring, wiring
from cabinet.operator.stick.drive import Stick
from cabinet.operator.stick.restoring import Audited, Candidate
from cabinet.operator.stick.search import Listing
from cabinet.translation import number, phrase, tr

_TITLE = phrase("Restore")
_MOST_OWED_CENTS = 999_999
_WOULD_NOT_START = phrase(
    "The cabinet would not start on the backup's settings. Turn on Keep the present settings."
)


@dataclass
class _Choices:
    audited: Audited
    serial: str  # This cabinet's.
    keep_settings: bool = False
    added_cents: int = 0
    collected: bool = False


async def begin(menu: Menu) -> None:
    def found(listing: Listing[Candidate]) -> stick_job.Outcome:
        if not listing.found:
            return stick_job.nothing(tr("There is no backup on the stick."), listing)
        return partial(_backups, listing)

    await stick_job.run(menu, _TITLE, restoring.find, found)


def _backups(listing: Listing[Candidate], menu: Menu) -> MenuPage:
    def row(each: Candidate) -> Item:
        whose = each.origin.serial or tr("Not known") if each.origin else tr("Unreadable")
        return Item(
            each.file.path.name,
            whose,
            (dates.year_to_minute(each.made, menu.context.locale),),
            note=each.file.name,
            mood="" if each.origin else "bad",
            on_select=partial(_audit, menu, each),
        )

    heads = tr("Backup"), tr("Serial"), tr("Made")
    return stick_job.choice(
        tr("Choose a backup"), [*map(row, listing.found)], listing.complete, heads
    )


async def _audit(menu: Menu, chosen: Candidate) -> None:
    context = menu.context

    def work(stick: Stick) -> _Choices:
        audited = restoring.audit(stick, chosen.file, context.folder, context.saved_as)
        return _Choices(audited, context.serial)

    await stick_job.run(menu, _TITLE, work, lambda choices: partial(_review, choices))


def _review(choices: _Choices, menu: Menu) -> MenuPage:
    context, now, backup = menu.context, menu.context.state, choices.audited.backup
    then, made = backup.snapshot.state, backup.origin.made

    def beside(label: str, figure: Callable[[State], str]) -> Item:
        return Item(label, figure(then), (figure(now),))

    def money(meter: str) -> Callable[[State], str]:
        return lambda state: state.money(state.books.cash.meter(meter))

    def switch() -> None:
        choices.keep_settings = not choices.keep_settings

    when = partial(dates.year_to_minute, locale=context.locale)
    items = (
        Item(tr("Serial"), backup.origin.serial or tr("Not known"), (choices.serial,)),
        Item(tr("Date"), when(made) if made else "-", (when(context.system.now()),)),
        beside(titles.of("money_in"), money("money_in")),
        beside(titles.of("wagered"), money("wagered")),
        beside(titles.of("games_played"), lambda s: number(s.books.cash.meter("games_played"))),
        Item(
            tr("Keep the present settings"),
            titles.on_off(choices.keep_settings),
            note=tr("Off, the backup's settings, theme and reel files come back too."),
            on_select=switch,
        ),
        _credit_row(choices, menu),
        *_collected_row(choices, menu),
    )
    warnings = tuple(_warnings(choices, menu))
    sound = tr("The backup is sound. The cabinet will stop, restore it and start again.")
    confirm = button("confirm", phrase("Restore"), partial(_restore, choices, context), money=True)
    return MenuPage(
        tr("Restore this backup?"),
        items,
        f"{choices.audited.copy.name}. {tr(stick_job.SAFE)}",
        ("", tr("The backup"), tr("This cabinet")),
        Paragraphs(warnings, "bad") if warnings else Paragraphs((sound,), "good"),
        buttons={
            2: confirm,
            4: stick_job.back_out(menu, partial(restoring.forget, context.folder)),
        },
    )


def _credit_row(choices: _Choices, menu: Menu) -> Item:
    """Only books that cannot know what a player is owed need to be told."""
    context, then = menu.context, choices.audited.backup.snapshot.state
    label, held = tr("Credit afterwards"), context.state.books.cash.credit
    shown = then.money(held + choices.added_cents)
    if continues(context.state, then) and not _is_damaged(context):
        return Item(label, shown, note=tr("The credit on the meter stays."))

    def accept(cents: int) -> None:
        choices.added_cents = cents - held
        menu.back()

    note = tr(
        "Dial what a player is owed now. The backup's {amount} may have been played since.",
        amount=then.money(then.books.cash.credit),
    )
    money, limits = then.notation.format(then.currency), (held, max(held, _MOST_OWED_CENTS))
    dial = dialogs.number(label, note, held + choices.added_cents, limits, accept, money=money)
    return Item(label, shown, note=note, on_select=partial(menu.push, dial))


def _collected_row(choices: _Choices, menu: Menu) -> Iterator[Item]:
    def switch() -> None:
        choices.collected = not choices.collected

    if _may_be_collected(menu.context.state, choices.audited.backup.snapshot.state):
        note = tr("On, its open period is closed, with an empty box and no share due again.")
        label = tr("Collected and closed since the backup?")
        yield Item(label, titles.on_off(choices.collected), note=note, on_select=switch)


def _may_be_collected(now: State, then: State) -> bool:
    """Whether the backup has money to collect, and the present books cannot say if it was."""
    return not continues(now, then) and any(
        books.till.box or reports.takings(books.this_period.meters)
        for books in then.books_by_currency.values()
    )


def _warnings(choices: _Choices, menu: Menu) -> Iterator[str]:
    audited, now = choices.audited, menu.context.state
    then, serial = audited.backup.snapshot.state, audited.backup.origin.serial
    if serial and serial != choices.serial:
        yield tr(
            "It is another cabinet's backup. This one takes its serial, {serial}.", serial=serial
        )
    if now.books.counted_in > then.books.counted_in or _games(now) > _games(then):
        yield tr("It is older than the present books. Later play drops out of the meters.")
    if _may_be_collected(now, then) and not choices.collected:
        yield tr("If you have collected since, turn on the last row, or the venue is paid twice.")
    if choices.keep_settings:
        return
    if audited.settings is None:
        yield f"{tr(_WOULD_NOT_START)} ({audited.why_not[:160]})"
    elif groups := wiring.differing(setup.saved(menu), audited.settings, wiring.WIRING):
        listed = ", ".join(sorted(map(tr, groups)))
        yield tr("Its wiring differs from the present settings: {groups}.", groups=listed)


def _restore(choices: _Choices, context: MenuContext) -> None:
    audited, state = choices.audited, context.status.latest
    if audited.settings is None and not choices.keep_settings:
        raise Refusal(_WOULD_NOT_START)
    context.require_no_job()
    if not _is_damaged(context):  # Then nothing can be finished, and this is the way out.
        context.require_storage()
        if state.round or state.payout or state.ticket_batch or state.hopper_test:
            raise Refusal("Not during a game or a payout. Finish that first.")
        if state.books.cash.credit and state.currency != audited.backup.snapshot.state.currency:
            raise Refusal("The backup is in another currency. Pay out the credit first.")
    context.send(Note("restore-asked", audited.copy.name))
    saved_as = None if choices.keep_settings else context.saved_as
    now, added = context.system.now(), choices.added_cents
    work = partial(
        restoring.put_in_place,
        context.folder,
        audited.copy,
        now,
        saved_as,
        added,
        choices.collected,
    )
    context.restart = Restart(tr("Restoring"), work)


def _is_damaged(context: MenuContext) -> bool:
    fault = context.status.storage_fault
    return fault is not None and fault.name == DAMAGED


def _games(state: State) -> int:
    return state.books.cash.meter("games_played")
