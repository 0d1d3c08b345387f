"""The whole table: its parts put together, and what the console says."""

from functools import cache

from cabinet.front.view import Scene
from cabinet.games.trip.game import LEFT, MIDDLE, OPTIONS, RIGHT, SIDES, TripView
from cabinet.games.trip.scoring import DARE, PLAIN, SPARE, TURNS, WILDS
from cabinet.games.trip.screen import timeline
from cabinet.games.trip.screen.designs import BOOTY, WILD, Design
from cabinet.games.trip.screen.layout import DECK_ZOOM, ZOOM, TripLayout, layout_of
from cabinet.games.trip.screen.timeline import LAST_STACK_MS, RESULT_MS, STACK_MS, WAGER_ACTIONS
from cabinet.model import money
from cabinet.rules import tracs
from cabinet.translation import phrase, tr, tr_plural
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Place, Style, Text, lettering
from cabinet.ui.engine.frame import WHITE, Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import (
    Readout,
    draw_all,
    elapsed_ms,
    known_table,
    revealed,
    table_before,
)
from cabinet.ui.widgets import parts
from cabinet.ui.widgets.felt import cloth, panels, pieces
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS, TRICK_H, TRICK_W

_NEXT_OPTION = {PLAIN: "spare", SPARE: "dare", DARE: "cancel"}  # For a touch on a Wild card.
_OPTION_TAGS = {PLAIN: "", SPARE: phrase("spare"), DARE: phrase("dare")}
_OPTION_RULES = {
    SPARE: phrase("Spare: this trick is a save, whatever it shows"),
    DARE: phrase("Dare: a match undoes a strike, and a miss undoes a save"),
}
_TURN_PROMPTS = {
    "R": phrase("Turn the card that you think is red"),
    "B": phrase("Turn the card that you think is blue"),
}
_BET_PROMPTS = {
    "R": phrase("Bet or pass, then turn the card that you think is red"),
    "B": phrase("Bet or pass, then turn the card that you think is blue"),
}
_TURN_DISCS: dict[str, tuple[svg.Paint, str]] = {
    "past": ("@trip.past-turn/55", "@trip.past-number"),
    "now": (svg.linear("@trip.turn-top", "@trip.turn-foot"), "@ink"),
    "later": ("@trip.later-turn/66", "@trip.later-number"),
}
_WATERMARKS = (
    (svg.rect(Box.around(0, 0, 130, 130), "@felt.print/40", radius=6), phrase("Track")),
    (svg.circle(0, 0, 72, "@felt.print/40"), phrase("Tread")),
    (svg.path("M0-72L78 64H-78Z", "@felt.print/40"), phrase("Track")),
)


def draw(design: Design, frame: Frame, scene: Scene, table: TripView) -> None:
    if panels.signing(scene, table):
        panels.draw_signing(frame, scene, table, design.unit)
        return
    layout, known = layout_of(frame), known_table(scene, table)
    cloth.draw(frame, _markings(design, layout))
    frame.target(frame.bounds, "continue")
    panels.prize(frame, scene, layout.prize, table, tr(design.goal))
    panels.side(frame, layout.side, known, design.unit, known.phase in ("choosing", "turned"))
    for turn in range(1, TURNS + 1):
        when = "past" if turn < table.turn else "now" if turn == table.turn else "later"
        frame.draw(_turn_disc(turn, when), *layout.turn(turn))
    undealt = len(tracs.DECK) - (2 * table.turn + 1 if table.turn else 0)
    pieces.deck(frame, scene, layout.deck_at(design), DECK_ZOOM, undealt)
    pieces.clear_last_deal(frame, scene, lambda place: (layout.field[place], ZOOM))
    _field(frame, scene, layout, design, table)
    _stacks(frame, scene, layout, design, table)
    if design is WILD:
        _wilds(frame, scene, layout, table)
    _tags(frame, scene, layout, design, table)
    if table.phase == "over":
        ms = elapsed_ms(scene, *SIDES) - RESULT_MS
        win = money(table.win, scene.view.currency)
        title = tr("You win {amount}", amount=win) if table.won else tr("Game over")
        tone = panels.result_tone(table)
        cloth.banner(frame, layout.banner, title, _summary(design, table), tone, ms)
    elif table.phase == "ready":
        panels.scores_over_table(frame, table, design.unit)


def readout(design: Design, scene: Scene, table: TripView) -> Readout:
    if table.phase == "turned":
        prompt = tr("Pull the arm or touch anywhere to continue")
    elif table.phase != "choosing":
        prompt = tr("Pull the arm or touch the deck to deal")
    elif design is WILD and table.wager:
        chosen = (action for action, wager in OPTIONS.items() if wager == table.wager)
        return panels.readout(scene, table, tr(_OPTION_RULES[table.wager]), *chosen)
    else:
        prompts = _BET_PROMPTS if design is BOOTY else _TURN_PROMPTS
        prompt = tr(prompts[tracs.colour(table.cards[MIDDLE])])
    return panels.readout(scene, table, prompt)


def preload(design: Design, frame: Frame, scene: Scene, table: TripView) -> None:
    pieces.preload_cards(frame, ZOOM)
    draw_all(frame, (pieces.trick(stack.emblem) for stack in design.stacks))
    draw_all(frame, (_turn_disc(n, when) for n in range(1, TURNS + 1) for when in _TURN_DISCS))
    draw_all(frame, parts.glyphs(cloth.COUNT, "0123456789"))
    cloth.preload_banners(frame, layout_of(frame).banner)
    panels.preload(frame, scene, table, design.unit)


def _field(frame: Frame, scene: Scene, layout: TripLayout, design: Design, table: TripView) -> None:
    if not table.cards:
        return
    deck, before = layout.deck_at(design), table_before(scene, table)
    refilling = scene.change is not None and scene.change.action == "continue"
    starts, flip_ms = timeline.dealing_ms(refilling=refilling)
    ms, turn_ms = elapsed_ms(scene, "deal", "continue"), elapsed_ms(scene, *SIDES)
    for place in (LEFT, RIGHT, MIDDLE):
        t = motion.progress(ms, starts[place], SLIDE_MS)
        origin, size, turned, tint = deck, DECK_ZOOM / ZOOM, 1.0, WHITE
        if place == MIDDLE:
            turned = motion.progress(ms, flip_ms, FLIP_MS)
            if refilling:
                origin, size = layout.field[RIGHT if before.turned == LEFT else LEFT], 1
        elif place == table.turned:
            turned = motion.progress(turn_ms, 0, FLIP_MS)
        elif table.turned is not None:
            tint = grey(1 - 0.35 * motion.progress(turn_ms, 0, FLIP_MS))
        if t > 0 or origin != deck:
            path, card = (origin, layout.field[place]), table.cards[place]
            pieces.slide(frame, card, path, t, zoom=ZOOM, sizes=(size, 1), turned=turned, tint=tint)
    for action, place in SIDES.items():
        pieces.card_target(frame, scene, layout.field[place], ZOOM, action)


def _stacks(
    frame: Frame, scene: Scene, layout: TripLayout, design: Design, table: TripView
) -> None:
    """Both stacks, and any tricks on their way to one."""
    if scene.change and scene.change.action == "continue":
        table, t = table_before(scene, table), motion.progress(scene.change_ms, 0, STACK_MS)
    elif table.phase == "over":
        t = motion.progress(elapsed_ms(scene, *SIDES), LAST_STACK_MS, STACK_MS)
    else:
        t = 0
    start, end = table.tally[:2], table.outcome[:2]
    counts = start if t == 0 else end if t == 1 else tuple(map(min, start, end))
    bet = table.wager if design is BOOTY and t == 0 else 0
    for side, (tray, stack) in enumerate(zip(layout.trays, design.stacks, strict=True)):
        parts.number(frame, str(counts[side]), cloth.COUNT, tray.figure)
        art = pieces.trick(stack.emblem)
        for index in range(counts[side]):
            x, y = tray.slot(index)
            lift, angle = (34, 6) if side == 0 and index >= counts[side] - bet else (0, 0)
            frame.draw(art, x, y - lift, angle=angle)
    frame.target(layout.trays[0].box, "bet-more")
    frame.target(layout.trays[1].box, "bet-less")
    if 0 < t < 1:
        _stacking(frame, layout, design, table, t)


def _stacking(frame: Frame, layout: TripLayout, design: Design, table: TripView, t: float) -> None:
    assert table.turned is not None
    to = 0 if table.outcome.kept > table.tally.kept else 1
    art, goal = pieces.trick(design.stacks[to].emblem), layout.trays[to].slot(table.tally[to])
    if table.phase == "over":
        frame.draw(art, *cloth.between(layout.between_cards(table.turned), goal, t))
    else:
        sizes = (1, TRICK_H / pieces.card_box((0, 0), ZOOM).h)
        for place in (table.turned, MIDDLE):
            path = (layout.field[place], goal)
            pieces.slide(frame, table.cards[place], path, t, zoom=ZOOM, sizes=sizes)
    for moved in range(1, table.outcome[to] - table.tally[to]):
        start = layout.trays[1 - to].slot(table.outcome[1 - to] + moved - 1)
        end = layout.trays[to].slot(table.tally[to] + moved)
        frame.draw(art, *cloth.between(start, end, t, hop=70), angle=20 * motion.arch(t))


def _wilds(frame: Frame, scene: Scene, layout: TripLayout, table: TripView) -> None:
    """The unspent Wild cards. One that is being played slides out beside its tag."""
    was = table_before(scene, table).wager
    out = motion.progress(elapsed_ms(scene, *WAGER_ACTIONS), 0, SLIDE_MS)
    if table.wager == PLAIN:
        out = 1 - out if was else 0
    elif was:
        out = 1
    played = (layout.tag[0] - 160, layout.tag[1] - 14)
    for index in range(table.tally.wilds):
        t = out if index == table.tally.wilds - 1 else 0
        at = cloth.between(layout.wild(index), played, t)
        frame.draw(pieces.wild_card(), *at, angle=-10 * t)
        frame.target(Box.around(*at, 96, 130), _NEXT_OPTION[table.wager])


def _tags(frame: Frame, scene: Scene, layout: TripLayout, design: Design, table: TripView) -> None:
    if table.phase == "ready" or (table.phase == "choosing" and not revealed(scene)):
        return
    if design is BOOTY:
        wager = tr("Bet {tricks}", tricks=table.wager) if table.wager else tr("Pass")
    else:
        wager = tr(_OPTION_TAGS[table.wager])
    if wager and not (table.phase == "over" and revealed(scene)):
        frame.draw(cloth.tag(wager, "gold" if table.wager else "plain"), *layout.tag)
    if table.turned is not None:
        tone: cloth.Tone = "good" if timeline.is_save(table) else "bad"
        art = cloth.tag(tr("Save") if tone == "good" else tr("Strike"), tone, 250, 92)
        t = motion.progress(elapsed_ms(scene, *SIDES), FLIP_MS, 200)
        cloth.pop_in(frame, art, layout.between_cards(table.turned), t)


def _summary(design: Design, table: TripView) -> str:
    kept, lost, _ = table.outcome
    if design is BOOTY:
        return tr("{tricks} in your Booty", tricks=kept) if kept else tr("Your Booty is gone")
    saves = tr_plural("{count} save", "{count} saves", kept)
    strikes = tr_plural("{count} strike", "{count} strikes", lost) if lost else tr("no strikes")
    return tr("{saves}, {strikes}", saves=saves, strikes=strikes)


@cache
def _turn_disc(turn: int, when: str) -> Art:
    (fill, ink), (radius, size) = _TURN_DISCS[when], (28, 42) if when == "now" else (23, 34)
    number = Text(str(turn), Style("narrow", size, ink), Box.around(0, 0, 44, 44))
    return Art.centred(60, 60, svg.circle(0, 0, radius, fill, stroke="@felt.print/88"), number)


@cache
def _markings(design: Design, layout: TripLayout) -> tuple[Layer, ...]:
    layers: list[Layer] = [cloth.heading(design.game.title, layout.title)]
    layers += [cloth.marked_place(pieces.card_box(at, ZOOM).inset(-8), 28) for at in layout.field]
    layers.append(cloth.marked_place(pieces.card_box(layout.deck_at(design), DECK_ZOOM).inset(-8)))
    style = cloth.PRINT.sized(54)
    for (x, y), (shape, name) in zip(layout.field, _WATERMARKS, strict=True):
        layers.append(svg.group(shape, x=x, y=y - 20))
        layers.append(Place(lettering(tr(name), style, 200, 60), x, y + 110, alpha=0.5))
    for index in range(WILDS if design is WILD else 0):
        layers.append(cloth.marked_place(Box.around(*layout.wild(index), 86, 118), 10))
    for tray, stack in zip(layout.trays, design.stacks, strict=True):
        layers += [cloth.marked_place(tray.box), Text(tr(stack.name), style, tray.name)]
        if stack.line:
            x = tray.slot(stack.line - 1)[0] + TRICK_W / 2 + 3
            layers.append(svg.rect(Box(x - 2, tray.row.y - 12, 4, TRICK_H + 22), "@felt.print"))
            flag = cloth.tag(tr(stack.line_name, tricks=stack.line), "gold", 132, 44)
            layers.append(Place(flag, min(x, tray.box.right - 74), tray.row.y - 26))
    return tuple(layers)
