"""Pure functions from the status to the view: which screen is up, its offers and its words."""

from collections.abc import Iterator

from msgspec.structs import replace

from cabinet import theme
from cabinet.front import mode_notices, mode_views
from cabinet.front.button_map import BACK, MENU, dark
from cabinet.front.staff import STAFF_SCREENS
from cabinet.front.view import Banner, Listing, Notice, Screen, View
from cabinet.front.visibility import Status
from cabinet.languages.catalogue import tr_stored
from cabinet.machine import attendant, play
from cabinet.machine.payout_states import HopperInDoubt, HopperPay
from cabinet.machine.state import LOBBY, UPDATING, Policy, State, Tilt
from cabinet.machine.tilts import described
from cabinet.notation.amounts import Amounts
from cabinet.rules.offers import Offer
from cabinet.translation import tr


def player_screen(status: Status, attracting: bool, help_open: bool, animating: bool) -> Screen:
    if status.tilts:
        return Screen.TILT
    if payout := status.visible.payout:
        return Screen.PAYOUT if isinstance(payout, HopperPay) else Screen.HAND_PAY
    if status.visible.calls_attendant and not animating:  # The win is first seen to be won.
        return Screen.HAND_PAY if status.visible.tickets_called else Screen.PRIZE
    if attracting:
        return Screen.ATTRACT
    if help_open:
        return Screen.HELP
    return Screen.LOBBY if status.visible.game == LOBBY else Screen.GAME


def compose(
    screen: Screen,
    status: Status,
    policy: Policy,
    name: str,
    holds: tuple[str, ...],
    games: tuple[Listing, ...],
    countdown: Banner | None,
) -> View:
    """The view before the menu, the trainer and the controls have added their parts."""
    visible = status.visible
    game = policy.games.get(visible.game)
    money = visible.notation.format(visible.currency or policy.currency)
    credit_cents = 0 if screen in STAFF_SCREENS and not visible.prizes else policy.credit_cents
    ticket_cents = 0 if visible.free_play else visible.books.tickets.ticket_cents
    amounts = Amounts(money, credit_cents, ticket_cents)
    return View(
        screen=screen,
        name=name,
        holds=holds,
        amounts=amounts,
        credit=visible.ledger.credit,
        free_play=visible.free_play,
        kept_credit=visible.kept_credit,
        payable=play.payable(visible, policy),
        unpayable=play.unpayable(visible, policy),
        games=games,
        game=game.name if game else "",
        table=game.view(visible.table(game)) if game else None,
        offers=_offers(screen, status, policy),
        notice=_notice(status, policy, amounts, attended=screen is Screen.ATTENDANT),
        banner=_finishing() if visible.finishing else countdown,
        tickets=mode_views.ticket_count(visible),
        prizes=mode_views.prize_board(visible),
    )


def _finishing() -> Banner:
    return Banner(tr("Finishing this game"), tr("Whatever it wins is credited"))


def _offers(screen: Screen, status: Status, policy: Policy) -> tuple[Offer, ...]:
    if screen is Screen.ATTENDANT:
        offers = attendant.offers(status.visible, policy)
        return *(map(dark, offers) if status.storage_fault else offers), MENU
    if screen in (Screen.MENU, Screen.TILT, Screen.ATTRACT):
        return ()
    offers = (BACK,) if screen is Screen.HELP else play.offers(status.visible, policy)
    if screen is Screen.LOBBY:
        return tuple(replace(each, label=theme.title(each.action) or each.label) for each in offers)
    return offers


def _notice(status: Status, policy: Policy, amounts: Amounts, attended: bool) -> Notice | None:
    payout = status.visible.payout
    owed = payout.cents if payout else None
    if tilts := status.tilts:
        kind = described(tilts[0].name, policy.has_dispenser)
        title = tr(kind.title)
        if tilts[0].name == UPDATING:  # Nothing is wrong, and nobody need be called.
            kept = tr("Do not insert coins. Any credit is kept.")
            return Notice(title, (tr_stored(tilts[0].detail), tr(kind.remedy), kept))
        lines = tuple(_tilt_lines(status, policy, amounts, attended))
        return Notice(title, lines, owed, True, mode_notices.owed_headline(status.visible))
    if payout is None:
        return mode_notices.notice(status.visible, policy, attended)
    if isinstance(payout, HopperPay):
        take = (
            tr("Take your tickets.")
            if policy.has_dispenser
            else tr("Take your coins from the tray.")
        )
        lines = (take,)
        if left := play.unpayable(status.visible, policy):
            amount = amounts.price(left)
            lines += (tr("{amount} is less than a coin, and stays as credit.", amount=amount),)
        return Notice(tr("Paying out"), lines, owed)
    if attended:
        return Notice(tr("Hand pay"), (tr("Pay the player this amount, then choose Paid."),), owed)
    return Notice(tr("Call the attendant"), (tr("This amount will be paid to you by hand."),), owed)


def _tilt_lines(status: Status, policy: Policy, amounts: Amounts, attended: bool) -> Iterator[str]:
    state = status.visible
    if not attended:
        yield tr("Please call the attendant. Your credit and your game are kept.")
    if cents := status.unwritten_cents:
        amount = amounts.price(cents)
        yield tr("{amount} in coins has been taken and is not yet recorded.", amount=amount)
    for index, tilt in enumerate(status.tilts):
        advice, *more = _advice(tilt, state, policy, amounts, attended)
        if index:  # The first one's title heads the notice.
            title = tr(described(tilt.name, policy.has_dispenser).title)
            advice = tr("{title}. {advice}", title=title, advice=advice)
        elif not attended:
            advice = tr("Attendant: {advice}", advice=advice)
        yield from (advice, *more)
    if state.payout:
        yield tr("The amount shown is still owed.")
    yield from mode_notices.tilt_lines(state)
    if cents := state.waiting_win(policy.games):
        amount = amounts.prize(cents)
        yield tr("A win of {amount} is waiting, besides the credit.", amount=amount)
    elif attended and state.round and not state.finishing:
        yield tr("A game is in progress. To pay its player, first choose Finish game.")


def _advice(
    tilt: Tilt, state: State, policy: Policy, amounts: Amounts, attended: bool
) -> Iterator[str]:
    remedy, payout = tr(described(tilt.name, policy.has_dispenser).remedy), state.payout
    if (
        tilt.name == "coins-uncertain"
        and isinstance(payout, HopperInDoubt)
        and policy.has_dispenser
    ):
        yield tr("Up to {count} of the tickets may have come out uncounted.", count=payout.coins)
        yield tr('Choose "1 ticket came out" for each that did.') if attended else remedy
    elif tilt.name == "coins-uncertain" and isinstance(payout, HopperInDoubt):
        n, coin = payout.coins, amounts.price(payout.coin_cents, bare=True)
        yield tr("Up to {count} of the {coin} coins may have fallen uncounted.", count=n, coin=coin)
        yield tr('Choose "1 coin fell" for each that did.') if attended else remedy
    elif tilt.name == "acceptor-fault" and not tilt.present:
        yield tr_stored(tilt.detail)  # An alarm's driver knows the remedy.
        if attended:
            yield tr("Settle with the player. Resume takes money again, mended or not.")
    elif tilt.detail:
        yield tr("{remedy} ({detail})", remedy=remedy, detail=tr_stored(tilt.detail))
    else:
        yield remedy
