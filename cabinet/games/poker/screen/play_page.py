"""The whole table: its parts put together, and what the console says."""

from functools import cache, partial, reduce

from cabinet import theme
from cabinet.front.view import Scene
from cabinet.games.poker.agents import AGENTS
from cabinet.games.poker.game import HANDS, PLACES, PLAYER, START_CHIPS, Poker, PokerView, place
from cabinet.games.poker.hand import ANTE, DISCARDS, HAND_SIZE, NO_FLUSH, STAGES, PokerHand, rank
from cabinet.games.poker.screen import chart, timeline
from cabinet.games.poker.screen.layout import DECK_ZOOM, DISCARD_ZOOM, PokerLayout, layout_of
from cabinet.games.poker.screen.portraits import PORTRAITS
from cabinet.games.poker.screen.timeline import DEAL_FLIP_MS, DEAL_MS, POT_MS, Instant
from cabinet.model import money
from cabinet.rules import tracs
from cabinet.translation import phrase, tr
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Layer, Place, Style, Text
from cabinet.ui.engine.frame import WHITE, Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import Readout, draw_all, elapsed_ms, known_table, revealed
from cabinet.ui.widgets import console, parts, styles, tracs_cards
from cabinet.ui.widgets.felt import cloth, panels, pieces
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

_UNIT = phrase("Chips")  # Of the high scores.
_NAMES = (phrase("You"), *(agent.name for agent in AGENTS))
_STAGE_NAMES = {"bet": phrase("bet"), "draw": phrase("draw")}
_NAME = Style("slab", 46, "@cream", shadow=True)
_CHIPS = styles.FIGURE.sized(64)
_BUTTONS = (("fold",), ("check", "call", "stand"), ("bet", "raise"))
_TAGS: dict[str, tuple[str, cloth.Tone]] = {
    "check": (phrase("Check"), "plain"),
    "bet": (phrase("Bet"), "gold"),
    "call": (phrase("Call"), "good"),
    "raise": (phrase("Raise"), "bad"),
    "fold": (phrase("Folded"), "plain"),
    "stand": (phrase("Stands"), "good"),
    **dict.fromkeys(DISCARDS, (phrase("Drew one"), "plain")),
}


def draw(frame: Frame, scene: Scene, table: PokerView) -> None:
    if panels.signing(scene, table):
        panels.draw_signing(frame, scene, table, _UNIT)
        return
    layout, known = layout_of(frame), known_table(scene, table)
    cloth.draw(frame, _markings(layout))
    frame.target(console.play_bounds(frame), "stand")
    panels.side(frame, layout.side, known, _UNIT, known.phase not in ("ready", "over"))
    pieces.deck(frame, scene, layout.deck, DECK_ZOOM, 12)
    if table.moments:
        now = timeline.instant(scene, table)
        _status(frame, scene, layout.status, table, now.before)
        _light_chart(frame, scene, layout, now)
        pieces.clear_last_deal(frame, scene, layout.place)
        _cards(frame, scene, layout, now)
        _turn_frame(frame, scene, layout, now)
        _tags(frame, layout, now)
        _verdict(frame, layout, now)
        _chips(frame, scene, layout, now)
        _buttons(frame, scene, layout)
        if table.phase == "over":
            _match_result(frame, scene, layout.banner, table, now)
    else:
        goal = tr("Lead after {hands} hands", hands=HANDS)
        panels.prize(frame, scene, layout.status, table, goal)
        for seat, chips in zip(layout.seats, START_CHIPS, strict=True):
            parts.number(frame, str(chips), _CHIPS, seat.chips, align="left")
        panels.scores_over_table(frame, table, _UNIT)


def readout(scene: Scene, table: PokerView) -> Readout:
    if table.phase == "betting" and (owed := table.moments[-1].owed):
        prompt = tr("{chips} to call: fold, call or raise", chips=owed)
    elif table.phase == "betting":
        prompt = tr("Check, or bet one chip")
    elif table.phase == "drawing":
        prompt = tr("Discard a card, or stand")
    elif table.phase == "between":
        prompt = tr("Pull the arm or touch the deck for the next hand")
    else:
        prompt = tr("Pull the arm or touch the deck to start a match")
    return panels.readout(scene, table, prompt)


def preload(frame: Frame, scene: Scene, table: PokerView) -> None:
    layout = layout_of(frame)
    for seat in layout.seats[:2]:
        pieces.preload_cards(frame, seat.zoom)
        frame.draw(parts.halo(seat.frame.w, seat.frame.h))
    pieces.preload_cards(frame, DISCARD_ZOOM)
    pieces.preload_chips(frame)
    draw_all(frame, parts.glyphs(_CHIPS, "0123456789"))
    draw_all(frame, (cloth.tag(tr(words), tone, 190, 54) for words, tone in _TAGS.values()))
    frame.draw(parts.plate(layout.verdict.w, layout.verdict.h))
    cloth.preload_banners(frame, layout.banner)
    panels.preload(frame, scene, table, _UNIT)


def verdict(hand: PokerHand) -> tuple[str, str]:
    """Who won a finished hand, and why."""
    winners = hand.winners()
    names = reduce(lambda a, b: tr("{a} and {b}", a=a, b=b), (tr(_NAMES[at]) for at in winners))
    if len(winners) > 1:
        who = tr("{names} split {chips} chips", names=names, chips=hand.pot)
    elif winners == (PLAYER,):
        who = tr("You win {chips} chips", chips=hand.pot)
    else:
        who = tr("{name} wins {chips} chips", name=names, chips=hand.pot)
    if not hand.showdown:
        return who, tr("Everyone else folded")
    best, second = sorted(rank(hand.cards(seat)) for seat in hand.live)[:2]
    if best == NO_FLUSH:
        return who, tr("Nobody has a flush")
    if best == second:
        return who, tr("Equal flushes of {rank}", rank=best)
    product = " × ".join(str(tracs.VALUES[card]) for card in hand.cards(winners[0])) + f" = {best}"
    if second == NO_FLUSH:
        return who, tr("{product}, the only flush", product=product)
    return who, tr("{product}, rarer than {rank}", product=product, rank=second)


def _status(frame: Frame, scene: Scene, box: Box, table: PokerView, hand: PokerHand) -> None:
    title = tr("Hand {number} of {hands}", number=table.number, hands=HANDS)
    frame.text(title, styles.HEADING.sized(48), Box(box.x, box.y, box.w, 48))
    for stage, name in enumerate(STAGES):
        tone: cloth.Tone = "gold" if stage == hand.stage and not hand.over else "plain"
        tag = cloth.tag(tr(_STAGE_NAMES[name]), tone, 86, 42)
        frame.draw(tag, box.cx + (stage - 2) * 90, box.y + 74)
    goal = tr("The chip leader wins {prize}", prize=money(table.prize, scene.view.currency))
    frame.text(goal, cloth.NOTE.sized(30), Box(box.x, box.y + 100, box.w, 36))


def _light_chart(frame: Frame, scene: Scene, layout: PokerLayout, now: Instant) -> None:
    """Light the player's rank, and then the winner's."""
    if elapsed_ms(scene, "deal") > DEAL_FLIP_MS + FLIP_MS:
        frame.fill(layout.chart_row(rank(now.before.cards(PLAYER))), WHITE, alpha=0.2, glow=True)
    if now.winner_named and now.after.showdown:
        row = layout.chart_row(rank(now.after.cards(now.after.winners()[0])))
        gold = theme.rgb("@gold-light")
        frame.draw(parts.halo(row.w, row.h, 10), row.cx, row.cy, tint=gold, glow=True)


def _cards(frame: Frame, scene: Scene, layout: PokerLayout, now: Instant) -> None:
    for index, card in enumerate(now.before.discards):
        tracs_cards.draw(frame, card, *layout.discard(index), zoom=DISCARD_ZOOM)
    for number in range(len(layout.seats)):
        _hand(frame, layout, now, number, elapsed_ms(scene, "deal"))
    player = layout.seats[PLAYER]
    for index, action in enumerate(DISCARDS):
        frame.target(pieces.card_box(player.card(index), player.zoom).inset(-8), action)
        if action in (scene.pending, scene.touched):
            pieces.outline(frame, player.card(index), player.zoom, WHITE)


def _hand(frame: Frame, layout: PokerLayout, now: Instant, number: int, deal_ms: float) -> None:
    """The player's cards turn up as they arrive, and an agent's only at the showdown."""
    seat = layout.seats[number]
    move = now.move.action if now.move and now.move.seat == number else ""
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


def _turn_frame(frame: Frame, scene: Scene, layout: PokerLayout, now: Instant) -> None:
    """Gold for the seat to bet, and white for the seat to draw."""
    hand = now.before
    if not hand.over and elapsed_ms(scene, "deal") > DEAL_FLIP_MS + FLIP_MS:
        box = layout.seats[hand.waiting[0]].frame
        tint = WHITE if hand.drawing else theme.rgb("@gold-light")
        frame.draw(parts.halo(box.w, box.h), box.cx, box.cy, tint=tint)


def _tags(frame: Frame, layout: PokerLayout, now: Instant) -> None:
    """Each seat's latest move, or at a showdown its hand."""
    hand = now.hand
    shown = hand.showdown and now.ended_ms > 1.5 * FLIP_MS
    winners = hand.winners() if now.winner_named else ()
    for number, move in {step.seat: step for step in hand.steps}.items():
        words, tone = tr(_TAGS[move.action][0]), _TAGS[move.action][1]
        if number in winners and not hand.showdown:
            words, tone = tr("Winner"), "gold"
        elif shown and number in hand.live:
            value = rank(hand.cards(number))
            words = tr("No flush") if value == NO_FLUSH else tr("Flush {rank}", rank=value)
            tone = "gold" if number in winners else "plain"
        elif move is not now.move and now.before.waiting[:1] == (number,):
            continue
        t = min(1, 2 * now.t) if move is now.move else 1
        cloth.pop_in(frame, cloth.tag(words, tone, 190, 54), layout.seats[number].tag, t)


def _verdict(frame: Frame, layout: PokerLayout, now: Instant) -> None:
    if now.winner_named:
        box, (who, why) = layout.verdict, verdict(now.after)
        with frame.group(alpha=motion.progress(now.ended_ms, timeline.verdict_ms(now.after), 200)):
            frame.draw(parts.plate(box.w, box.h), box.cx, box.cy)
            frame.text(who, styles.HEADING.sized(60), Box(box.x + 20, box.y + 12, box.w - 40, 60))
            frame.text(why, styles.BODY, Box(box.x + 20, box.y + 72, box.w - 40, 44))


def _chips(frame: Frame, scene: Scene, layout: PokerLayout, now: Instant) -> None:
    """Every seat's chips, the pot, and any on their way between."""
    hand, pot, flights = now.hand, now.before.pot, []
    counts, anted = hand.chips, motion.progress(elapsed_ms(scene, "deal"), 0, POT_MS)
    if anted < 1:
        pot, flights = 0, [(seat, ANTE, anted) for seat in hand.live]
    elif now.move and hand.pot > pot:
        flights = [(now.move.seat, hand.pot - pot, now.t)]
    elif now.winner_named:
        t = motion.progress(now.ended_ms, timeline.verdict_ms(hand), POT_MS)
        if t < 1:
            flights = [(seat, share, 1 - t) for seat, share in enumerate(hand.shares()) if share]
        else:
            counts = hand.standings()
    for seat, count in zip(layout.seats, counts, strict=True):
        parts.number(frame, str(count), _CHIPS, seat.chips, align="left")
    x, y = layout.pot
    middle = (x - 70, y + 14)
    if not now.winner_named:
        pieces.draw_chips(frame, middle, pot)
        frame.text(tr("Pot"), cloth.PRINT, Box(x + 110, y - 68, 100, 44))
        parts.number(frame, str(pot), _CHIPS, Box(x + 110, y - 24, 100, 70))
    for number, chips, t in flights:
        pieces.draw_chips(frame, cloth.between(layout.seats[number].stack, middle, t, 40), chips)


def _buttons(frame: Frame, scene: Scene, layout: PokerLayout) -> None:
    """The player's choices, beside their cards and chips."""
    if not revealed(scene):
        return
    for box, actions in zip(layout.buttons, _BUTTONS, strict=True):
        for offer in filter(None, map(scene.view.offer, actions)):
            down = offer.action in (scene.touched, scene.pending)
            parts.button(frame, box, tr(offer.label), offer.action, down=down)


def _match_result(frame: Frame, scene: Scene, box: Box, table: PokerView, now: Instant) -> None:
    detail = tr("{chips} chips after {hands} hands", chips=table.standings[PLAYER], hands=HANDS)
    if table.won:
        title, win = tr("Chip leader!"), money(table.win, scene.view.currency)
        detail = tr("{result} pays {amount}", result=detail, amount=win)
    else:
        title = tr("You finish {place}", place=tr(PLACES[place(table.standings, PLAYER)]))
    ms = now.ended_ms - timeline.match_result_ms(now.after)
    cloth.banner(frame, box, title, detail, panels.result_tone(table), ms)


@cache
def _markings(layout: PokerLayout) -> tuple[Layer, ...]:
    layers: list[Layer] = [cloth.marked_place(seat.box) for seat in layout.seats]
    for seat in layout.seats:
        places = (pieces.card_box(seat.card(index), seat.zoom) for index in range(HAND_SIZE))
        layers += [svg.rect(box, "", radius=12, stroke="@felt.print/44") for box in places]
    layers += chart.unlit(layout)
    layers.append(Text(tr(_NAMES[PLAYER]), _NAME.sized(56), layout.seats[PLAYER].name))
    for agent, portrait, seat in zip(AGENTS, PORTRAITS, layout.seats[1:], strict=True):
        layers += [
            Place(portrait, seat.box.x + 70, seat.box.y + 62),
            Text(tr(agent.name), _NAME, seat.name, "left"),
            Text(tr(agent.style), cloth.PRINT.sized(34), seat.name.moved(0, 44), "left"),
        ]
    layers += [Place(pieces.chips(4), *seat.stack, 0.6) for seat in layout.seats]
    return *layers, cloth.heading(Poker.title, layout.title)
