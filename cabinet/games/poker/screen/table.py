"""The table of Poker TRACS."""

from functools import partial

from cabinet.front.view import Scene
from cabinet.games.poker.game import HANDS, PLACES, PLAYER, START_CHIPS, PokerView, place
from cabinet.games.poker.hand import (
    ANTE,
    DISCARDS,
    HAND_SIZE,
    NO_FLUSH,
    SEATS,
    STAGES,
    PokerHand,
    rank,
)
from cabinet.games.poker.screen import help_page as poker_guide
from cabinet.games.poker.screen import layout as poker_layout
from cabinet.games.poker.screen import timeline as poker_beats
from cabinet.games.poker.screen.layout import DECK_ZOOM, DISCARD_ZOOM, LAYOUTS, NAMES, Layout
from cabinet.games.poker.screen.timeline import DEAL_FLIP_MS, DEAL_MS, POT_MS, Instant
from cabinet.model import money
from cabinet.rules import tracs
from cabinet.ui.engine import motion
from cabinet.ui.engine.frame import WHITE, Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import GameScreen, Readout, draw_all
from cabinet.ui.widgets import console, parts, styles, tracs_cards
from cabinet.ui.widgets.felt import cloth, panels, pieces
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

_UNIT = "Chips"
_CHIPS = styles.FIGURE.sized(64)
_MENU = (("fold",), ("check", "call", "stand"), ("bet", "raise"))
_TAGS: dict[str, tuple[str, cloth.Tone]] = {
    "check": ("Check", "plain"),
    "bet": ("Bet", "gold"),
    "call": ("Call", "good"),
    "raise": ("Raise", "bad"),
    "fold": ("Folded", "plain"),
    "stand": ("Stands", "good"),
    **dict.fromkeys(DISCARDS, ("Drew one", "plain")),
}


def draw(frame: Frame, scene: Scene, table: PokerView) -> None:
    if panels.signing(scene, table):
        panels.draw_signing(frame, scene, table, _UNIT)
        return
    layout = LAYOUTS[frame.portrait]
    cloth.lay(frame, poker_layout.printing(frame.portrait))
    frame.target(console.play_bounds(frame), "stand")
    known = cloth.known(scene, table)
    panels.side(frame, layout.side, known, _UNIT, known.phase not in ("ready", "over"))
    pieces.deck(frame, scene, layout.deck, DECK_ZOOM, 12)
    if table.moments:
        now = poker_beats.instant(scene, table)
        _status(frame, scene, layout, table, now.before)
        _chart(frame, scene, layout, now)
        pieces.sweep(frame, scene, layout.place)
        _cards(frame, scene, layout, now)
        _frames(frame, scene, layout, now)
        _tags(frame, layout, now)
        _verdict(frame, layout, now)
        _chips(frame, scene, layout, now)
        _menu(frame, scene, layout)
        if table.phase == "over":
            _match_result(frame, scene, layout, table, now)
    else:
        panels.prize(frame, scene, layout.status, table, f"Lead after {HANDS} hands")
        for seat, chips in zip(layout.seats, START_CHIPS, strict=True):
            parts.number(frame, str(chips), _CHIPS, seat.chips, align="left")
        panels.honour(frame, table, _UNIT)


def readout(scene: Scene, table: PokerView) -> Readout:
    prompt = {
        "drawing": "Discard a card, or stand",
        "between": "Pull the arm or touch the deck for the next hand",
    }.get(table.phase, "Pull the arm or touch the deck to start a match")
    if table.phase == "betting":
        owed = table.moments[-1].owed
        prompt = f"{owed} to call: fold, call or raise" if owed else "Check, or bet one chip"
    return panels.readout(scene, table, prompt)


def preload(frame: Frame, scene: Scene, table: PokerView) -> None:
    layout = LAYOUTS[frame.portrait]
    for seat in layout.seats[:2]:
        pieces.rehearse_cards(frame, seat.zoom)
        frame.draw(parts.halo(seat.frame.w, seat.frame.h))
    pieces.rehearse_cards(frame, DISCARD_ZOOM)
    pieces.rehearse_chips(frame)
    draw_all(frame, parts.glyphs(_CHIPS, "0123456789"))
    draw_all(frame, (cloth.tag(words, tone, 190, 54) for words, tone in _TAGS.values()))
    frame.draw(parts.plate(layout.verdict.w, layout.verdict.h))
    cloth.rehearse_banners(frame, layout.banner)
    panels.preload(frame, scene, table, _UNIT)


def verdict(hand: PokerHand) -> tuple[str, str]:
    """Who won a finished hand, and why."""
    winners = hand.winners()
    if len(winners) > 1:
        who = f"{' and '.join(NAMES[seat] for seat in winners)} split {hand.pot} chips"
    else:
        who = f"{NAMES[winners[0]]} win{'s' * (winners[0] != PLAYER)} {hand.pot} chips"
    if not hand.showdown:
        return who, "Everyone else folded"
    best, second = sorted(rank(hand.cards(seat)) for seat in hand.live)[:2]
    if best == NO_FLUSH:
        return who, "Nobody has a flush"
    if best == second:
        return who, f"Equal flushes of {best}"
    values = " × ".join(str(tracs.VALUES[card]) for card in hand.cards(winners[0]))
    beaten = "the only flush" if second == NO_FLUSH else f"rarer than {second}"
    return who, f"{values} = {best}, {beaten}"


def _named(now: Instant) -> bool:
    """Whether the hand's winner is known yet."""
    return now.after.over and now.ended_ms >= poker_beats.verdict_ms(now.after)


def _status(frame: Frame, scene: Scene, layout: Layout, table: PokerView, hand: PokerHand) -> None:
    box = layout.status
    frame.text(
        f"Hand {table.number} of {HANDS}", styles.HEADING.sized(48), Box(box.x, box.y, box.w, 48)
    )
    for stage, name in enumerate(STAGES):
        tone: cloth.Tone = "gold" if stage == hand.stage and not hand.over else "plain"
        frame.draw(cloth.tag(name, tone, 86, 42), box.cx + (stage - 2) * 90, box.y + 74)
    goal = f"The chip leader wins {money(table.prize, scene.view.currency)}"
    frame.text(goal, cloth.NOTE.sized(30), Box(box.x, box.y + 100, box.w, 36))


def _chart(frame: Frame, scene: Scene, layout: Layout, now: Instant) -> None:
    """Light the player's rank, and then the winner's."""
    if cloth.elapsed_ms(scene, "deal") > DEAL_FLIP_MS + FLIP_MS:
        frame.fill(layout.chart_row(rank(now.before.cards(PLAYER))), WHITE, alpha=0.2, glow=True)
    if _named(now) and now.after.showdown:
        row = layout.chart_row(rank(now.after.cards(now.after.winners()[0])))
        frame.draw(parts.halo(row.w, row.h, 10), row.cx, row.cy, tint=styles.GOLD_LIGHT, glow=True)


def _cards(frame: Frame, scene: Scene, layout: Layout, now: Instant) -> None:
    for index, card in enumerate(now.before.discards):
        tracs_cards.draw(frame, card, *layout.discard(index), zoom=DISCARD_ZOOM)
    for number in range(SEATS):
        _seat_cards(frame, layout, now, number, cloth.elapsed_ms(scene, "deal"))
    player = layout.seats[PLAYER]
    for index, action in enumerate(DISCARDS):
        frame.target(pieces.card_box(player.card(index), player.zoom).inset(-8), action)
        if action in (scene.pending, scene.touched):
            pieces.outline(frame, player.card(index), player.zoom, WHITE)


def _seat_cards(frame: Frame, layout: Layout, now: Instant, number: int, deal_ms: float) -> None:
    """The player's cards turn up as they arrive, and an agent's only at the showdown."""
    seat = layout.seats[number]
    move = now.step.action if now.step and now.step.seat == number else ""
    folded = now.t if move == "fold" else number not in now.hand.live
    slide = partial(pieces.slide, frame, zoom=seat.zoom, tint=grey(1 - 0.55 * folded))
    if number == PLAYER:
        up = motion.progress(deal_ms, DEAL_FLIP_MS, FLIP_MS)
    else:
        up = motion.progress(now.ended_ms, FLIP_MS / 2, FLIP_MS)
    for index, card in enumerate(now.hand.cards(number)):
        at, turned = seat.card(index), up
        t = motion.progress(deal_ms, DEAL_MS[number * HAND_SIZE + index], SLIDE_MS)
        if move == DISCARDS[index]:
            old, away = now.before.cards(number)[index], motion.progress(now.t, 0, 0.5)
            path = (at, layout.discard(len(now.before.discards)))
            slide(old, path, away, sizes=(1, DISCARD_ZOOM / seat.zoom), turned=up * (1 - away))
            t, turned = motion.progress(now.t, 0.2, 0.45), up * motion.progress(now.t, 0.6, 0.4)
        if t:
            slide(card, (layout.deck, at), t, sizes=(DECK_ZOOM / seat.zoom, 1), turned=turned)


def _frames(frame: Frame, scene: Scene, layout: Layout, now: Instant) -> None:
    """Gold for the seat to bet, and white for the seat to draw."""
    hand = now.before
    if not hand.over and cloth.elapsed_ms(scene, "deal") > DEAL_FLIP_MS + FLIP_MS:
        box = layout.seats[hand.waiting[0]].frame
        tint = WHITE if hand.drawing else styles.GOLD_LIGHT
        frame.draw(parts.halo(box.w, box.h), box.cx, box.cy, tint=tint)


def _tags(frame: Frame, layout: Layout, now: Instant) -> None:
    """Each seat's latest move, or at a showdown its hand."""
    hand = now.hand
    shown = hand.showdown and now.ended_ms > 1.5 * FLIP_MS
    latest = {step.seat: step for step in hand.steps}
    for number, step in latest.items():
        words, tone = _TAGS[step.action]
        if _named(now) and number in hand.winners() and not hand.showdown:
            words, tone = "Winner", "gold"
        elif shown and number in hand.live:
            value = rank(hand.cards(number))
            words = "No flush" if value == NO_FLUSH else f"Flush {value}"
            tone = "gold" if _named(now) and number in hand.winners() else "plain"
        elif step is not now.step and now.before.waiting[:1] == (number,):
            continue
        t = min(1, 2 * now.t) if step is now.step else 1
        cloth.pop(frame, cloth.tag(words, tone, 190, 54), layout.seats[number].tag, t)


def _verdict(frame: Frame, layout: Layout, now: Instant) -> None:
    if _named(now):
        box, (who, why) = layout.verdict, verdict(now.after)
        with frame.group(
            alpha=motion.progress(now.ended_ms, poker_beats.verdict_ms(now.after), 200)
        ):
            frame.draw(parts.plate(box.w, box.h), box.cx, box.cy)
            frame.text(who, styles.HEADING.sized(60), Box(box.x + 20, box.y + 12, box.w - 40, 60))
            frame.text(why, styles.BODY, Box(box.x + 20, box.y + 72, box.w - 40, 44))


def _chips(frame: Frame, scene: Scene, layout: Layout, now: Instant) -> None:
    """Every seat's chips, the pot, and any on their way between."""
    hand, pot, flights = now.hand, now.before.pot, []
    counts, anted = hand.chips, motion.progress(cloth.elapsed_ms(scene, "deal"), 0, POT_MS)
    if anted < 1:
        pot, flights = 0, [(seat, ANTE, anted) for seat in hand.live]
    elif now.step and hand.pot > pot:
        flights = [(now.step.seat, hand.pot - pot, now.t)]
    elif _named(now):
        t = motion.progress(now.ended_ms, poker_beats.verdict_ms(hand), POT_MS)
        if t < 1:
            flights = [(seat, share, 1 - t) for seat, share in enumerate(hand.shares()) if share]
        else:
            counts = hand.standings()
    for seat, count in zip(layout.seats, counts, strict=True):
        parts.number(frame, str(count), _CHIPS, seat.chips, align="left")
    x, y = layout.pot
    if not _named(now):
        pieces.heap(frame, (x - 70, y + 14), pot)
        frame.text("Pot", cloth.PRINT, Box(x + 110, y - 68, 100, 44))
        parts.number(frame, str(pot), _CHIPS, Box(x + 110, y - 24, 100, 70))
    for number, chips, t in flights:
        pieces.heap(
            frame, cloth.between(layout.seats[number].stack, (x - 70, y + 14), t, 40), chips
        )


def _menu(frame: Frame, scene: Scene, layout: Layout) -> None:
    """The player's choices, beside their cards and chips."""
    if not cloth.revealed(scene):
        return
    for box, actions in zip(layout.menu, _MENU, strict=True):
        for offer in filter(None, map(scene.view.offer, actions)):
            down = offer.action in (scene.touched, scene.pending)
            parts.button(frame, box, offer.label, offer.action, down=down)


def _match_result(
    frame: Frame, scene: Scene, layout: Layout, table: PokerView, now: Instant
) -> None:
    chips, position = table.standings[PLAYER], PLACES[place(table.standings, PLAYER)]
    title = "Chip leader!" if table.won else f"You finish {position}"
    detail = f"{chips} chips after {HANDS} hands"
    if table.won:
        detail += f" pays {money(table.win, scene.view.currency)}"
    ms = now.ended_ms - poker_beats.match_result_ms(now.after)
    cloth.banner(frame, layout.banner, title, detail, panels.tone(table), ms)


SCREEN = GameScreen(
    draw=draw,
    readout=readout,
    timeline=poker_beats.timeline,
    help=poker_guide.help_page,
    tile=lambda: poker_guide.TILE,
    tagline="Outbluff three rivals",
    demo=poker_guide.demo,
    preload=preload,
)
