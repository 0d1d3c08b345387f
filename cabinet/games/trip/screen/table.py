"""The table of Straight, Wild and Booty TRACS."""

from functools import cache, partial

from cabinet.front.view import Scene, Timeline
from cabinet.games.trip.game import LEFT, MIDDLE, OPTIONS, RIGHT, SIDES, TripView
from cabinet.games.trip.scoring import DARE, PLAIN, SPARE, TURNS
from cabinet.games.trip.screen import help_page as trip_guide
from cabinet.games.trip.screen import layout as trip_layout
from cabinet.games.trip.screen.layout import DECK_ZOOM, LAYOUTS, ZOOM, Layout, Theme
from cabinet.model import money
from cabinet.rules import scores, tracs
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Style, Text
from cabinet.ui.engine.frame import WHITE, Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import GameScreen, Readout, draw_all
from cabinet.ui.widgets import parts
from cabinet.ui.widgets.felt import cloth, panels, pieces
from cabinet.ui.widgets.felt.cloth import Point
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

_DEAL_MS = (250, 370, 490)  # When each place's card leaves the deck at the start.
_DEAL_FLIP_MS = 750
_REFILL_MS = (330, 140, 430)  # When each place's card starts to move after Continue.
_REFILL_FLIP_MS = 400
_STACK_MS = 420  # How long tricks take to reach a stack.
_LAST_STACK_MS = 800
_RESULT_MS = _LAST_STACK_MS + _STACK_MS + 100
_WAGER_ACTIONS = (*OPTIONS, "cancel", "bet-more", "bet-less")
_NEXT_OPTION = {PLAIN: "spare", SPARE: "dare", DARE: "cancel"}  # For a touch on a Wild card.
_OPTION_NAMES = {wager: name for name, wager in OPTIONS.items()}


def draw(look: Theme, frame: Frame, scene: Scene, table: TripView) -> None:
    if panels.signing(scene, table):
        panels.draw_signing(frame, scene, table, look.unit)
        return
    layout, known = LAYOUTS[frame.portrait], cloth.known(scene, table)
    cloth.lay(frame, trip_layout.printing(look, frame.portrait))
    frame.target(frame.bounds, "continue")
    panels.prize(frame, scene, layout.prize, table, look.goal)
    panels.side(frame, layout.side, known, look.unit, known.phase in ("choosing", "turned"))
    for turn in range(1, TURNS + 1):
        frame.draw(_pip(turn, (turn > table.turn) - (turn < table.turn)), *layout.pip(turn))
    left = len(tracs.DECK) - (2 * table.turn + 1 if table.turn else 0)
    pieces.deck(frame, scene, layout.deck_at(look), DECK_ZOOM, left)
    pieces.sweep(frame, scene, lambda place: (layout.field[place], ZOOM))
    _field(frame, scene, layout, look, table)
    _stacks(frame, scene, layout, look, table)
    if look is trip_layout.WILD:
        _wilds(frame, scene, layout, table)
    _tags(frame, scene, layout, look, table)
    if table.phase == "over":
        ms = cloth.elapsed_ms(scene, *SIDES) - _RESULT_MS
        title = f"You win {money(table.win, scene.view.currency)}" if table.won else "Game over"
        cloth.banner(frame, layout.banner, title, _summary(look, table), panels.tone(table), ms)
    elif table.phase == "ready":
        panels.honour(frame, table, look.unit)


def readout(look: Theme, scene: Scene, table: TripView) -> Readout:
    chosen = ""
    if table.phase == "turned":
        prompt = "Pull the arm or touch anywhere to continue"
    elif table.phase == "choosing":
        colour = "red" if tracs.colour(table.cards[MIDDLE]) == "R" else "blue"
        prompt = f"Turn the card that you think is {colour}"
        if look is trip_layout.BOOTY:
            prompt = f"Bet or pass, then turn the card that you think is {colour}"
        elif table.wager:
            chosen = _OPTION_NAMES[table.wager]
            prompt = trip_guide.OPTION_RULES[chosen]
    else:
        prompt = "Pull the arm or touch the deck to deal"
    return panels.readout(scene, table, prompt, chosen)


def timeline(action: str, before: TripView, after: TripView) -> Timeline:
    if action in scores.ACTIONS:
        return panels.LETTER
    if action in _WAGER_ACTIONS:
        sound = "bet" if after.wager > before.wager else "unhold"
        return Timeline(total_ms=SLIDE_MS, sounds=((0, sound),))
    if action in SIDES:
        verdict = "save" if after.match or _gain(after) > 0 else "strike"
        sounds = [(0.0, "flip"), (FLIP_MS, verdict)]
        if after.phase == "over":
            return panels.ending(after, after.won, _RESULT_MS, [*sounds, (_LAST_STACK_MS, "slide")])
        return Timeline(FLIP_MS, total_ms=FLIP_MS + 200, sounds=tuple(sounds))
    starts, flip_ms = (
        (_DEAL_MS, _DEAL_FLIP_MS) if action == "deal" else (_REFILL_MS, _REFILL_FLIP_MS)
    )
    first = (0, "shuffle" if action == "deal" else "slide")
    end_ms = max(flip_ms + FLIP_MS, starts[RIGHT] + SLIDE_MS)
    cues = sorted((first, *((ms, "deal") for ms in starts), (flip_ms, "flip")))
    return Timeline(end_ms, total_ms=end_ms, sounds=tuple(cues))


def preload(look: Theme, frame: Frame, scene: Scene, table: TripView) -> None:
    pieces.rehearse_cards(frame, ZOOM)
    draw_all(frame, (pieces.trick(stack.emblem) for stack in look.stacks))
    draw_all(frame, (_pip(turn, when) for turn in range(1, TURNS + 1) for when in (-1, 0, 1)))
    draw_all(frame, parts.glyphs(cloth.COUNT, "0123456789"))
    cloth.rehearse_banners(frame, LAYOUTS[frame.portrait].banner)
    panels.preload(frame, scene, table, look.unit)


def _gain(table: TripView) -> int:
    """How the left stack grows when the trick on the field is stacked."""
    return table.outcome.kept - table.tally.kept


def _field(frame: Frame, scene: Scene, layout: Layout, look: Theme, table: TripView) -> None:
    if not table.cards:
        return
    deck, before = layout.deck_at(look), cloth.earlier(scene, table)
    refilling = scene.change is not None and scene.change.action == "continue"
    starts, flip_ms = (_REFILL_MS, _REFILL_FLIP_MS) if refilling else (_DEAL_MS, _DEAL_FLIP_MS)
    ms, turn_ms = cloth.elapsed_ms(scene, "deal", "continue"), cloth.elapsed_ms(scene, *SIDES)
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
        pieces.invite(frame, scene, layout.field[place], ZOOM, action)


def _stacks(frame: Frame, scene: Scene, layout: Layout, look: Theme, table: TripView) -> None:
    """Both stacks, and any tricks on their way to one."""
    if scene.change and scene.change.action == "continue":
        table, t = cloth.earlier(scene, table), motion.progress(scene.change_ms, 0, _STACK_MS)
    elif table.phase == "over":
        t = motion.progress(cloth.elapsed_ms(scene, *SIDES), _LAST_STACK_MS, _STACK_MS)
    else:
        t = 0
    start, end = table.tally[:2], table.outcome[:2]
    counts = start if t == 0 else end if t == 1 else tuple(map(min, start, end))
    bet = table.wager if look is trip_layout.BOOTY and t == 0 else 0
    for side, (tray, stack) in enumerate(zip(layout.trays, look.stacks, strict=True)):
        parts.number(frame, str(counts[side]), cloth.COUNT, tray.figure)
        art = pieces.trick(stack.emblem)
        for index in range(counts[side]):
            x, y = tray.slot(index)
            staked = side == 0 and index >= counts[side] - bet
            frame.draw(art, x, y - 34 * staked, angle=6 * staked)
    frame.target(layout.trays[0].box, "bet-more")
    frame.target(layout.trays[1].box, "bet-less")
    if 0 < t < 1:
        _stacking(frame, layout, look, table, t)


def _stacking(frame: Frame, layout: Layout, look: Theme, table: TripView, t: float) -> None:
    assert table.turned is not None
    to = 0 if _gain(table) > 0 else 1
    art, goal = pieces.trick(look.stacks[to].emblem), layout.trays[to].slot(table.tally[to])
    if table.phase == "over":
        frame.draw(art, *cloth.between(_pair(layout, table.turned), goal, t))
    else:
        sizes = (1, pieces.TRICK_H / pieces.card_box((0, 0), ZOOM).h)
        for place in (table.turned, MIDDLE):
            path = (layout.field[place], goal)
            pieces.slide(frame, table.cards[place], path, t, zoom=ZOOM, sizes=sizes)
    for moved in range(1, table.outcome[to] - table.tally[to]):
        start = layout.trays[1 - to].slot(table.outcome[1 - to] + moved - 1)
        end = layout.trays[to].slot(table.tally[to] + moved)
        frame.draw(art, *cloth.between(start, end, t, hop=70), angle=20 * motion.arch(t))


def _wilds(frame: Frame, scene: Scene, layout: Layout, table: TripView) -> None:
    """The unspent Wild cards. One that is being played slides out beside its tag."""
    was = cloth.earlier(scene, table).wager
    out = motion.progress(cloth.elapsed_ms(scene, *_WAGER_ACTIONS), 0, SLIDE_MS)
    if table.wager == PLAIN:
        out = 1 - out if was else 0
    elif was:
        out = 1
    played = (layout.tag[0] - 160, layout.tag[1] - 14)
    for index in range(table.tally.wilds):
        t = out if index == table.tally.wilds - 1 else 0
        at = cloth.between(layout.wild(index), played, t)
        frame.draw(pieces.WILD, *at, angle=-10 * t)
        frame.target(Box.around(*at, 96, 130), _NEXT_OPTION[table.wager])


def _tags(frame: Frame, scene: Scene, layout: Layout, look: Theme, table: TripView) -> None:
    if table.phase == "ready" or (table.phase == "choosing" and not cloth.revealed(scene)):
        return
    if look is trip_layout.BOOTY:
        wager = f"Bet {table.wager}" if table.wager else "Pass"
    else:
        wager = _OPTION_NAMES.get(table.wager, "")
    if wager and not (table.phase == "over" and cloth.revealed(scene)):
        frame.draw(cloth.tag(wager, "gold" if table.wager else "plain"), *layout.tag)
    if table.turned is not None:
        saved = table.match or _gain(table) > 0
        art = cloth.tag("Save" if saved else "Strike", "good" if saved else "bad", 250, 92)
        t = motion.progress(cloth.elapsed_ms(scene, *SIDES), FLIP_MS, 200)
        cloth.pop(frame, art, _pair(layout, table.turned), t)


def _pair(layout: Layout, turned: int) -> Point:
    """Between the tops of the two cards of the trick."""
    (x, y), (middle_x, _) = layout.field[turned], layout.field[MIDDLE]
    return (x + middle_x) / 2, y - 120


def _summary(look: Theme, table: TripView) -> str:
    kept, lost, _ = table.outcome
    if look is trip_layout.BOOTY:
        return f"{kept} in your Booty" if kept else "Your Booty is gone"
    return f"{kept} save{'s' * (kept != 1)}, {lost or 'no'} strike{'s' * (lost != 1)}"


@cache
def _pip(turn: int, when: int) -> Art:
    """A turn that is past (-1), being played (0) or to come (1)."""
    paints: tuple[tuple[svg.Paint, str], ...] = (
        (cloth.THREAD + "55", "#06391f"),
        (svg.linear("#fff3b0", "#f0a81f"), "@ink"),
        ("#02200f66", cloth.THREAD),
    )
    fill, ink = paints[when + 1]
    disc = svg.circle(0, 0, 23 if when else 28, fill, stroke=cloth.THREAD + "88")
    return Art.centred(
        60,
        60,
        disc,
        Text(str(turn), Style("narrow", 34 if when else 42, ink), Box.around(0, 0, 44, 44)),
    )


def _screen(look: Theme, tagline: str) -> GameScreen[TripView]:
    return GameScreen(
        draw=partial(draw, look),
        readout=partial(readout, look),
        timeline=timeline,
        help=partial(trip_guide.help_page, look),
        tile=lambda: trip_guide.tile(look),
        tagline=tagline,
        demo=partial(trip_guide.demo, look),
        preload=partial(preload, look),
    )


SCREENS = {
    "straight": _screen(trip_layout.STRAIGHT, "Read the shape, match the colour"),
    "wild": _screen(trip_layout.WILD, "Four Wild cards, no strikes"),
    "booty": _screen(trip_layout.BOOTY, "Bet tricks to win tricks"),
}
