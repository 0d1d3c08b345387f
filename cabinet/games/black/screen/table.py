"""The table of Black TRACS."""

from functools import cache

from cabinet.front.view import Scene, Timeline
from cabinet.games.black.game import BET_ACTIONS, CARD_ACTIONS, HAND_CARDS, Black, BlackView
from cabinet.games.black.scoring import ANTE, HANDS, ROUNDS
from cabinet.games.black.screen import help_page as black_guide
from cabinet.model import Value, money
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Place, Text
from cabinet.ui.engine.frame import WHITE, Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import GameScreen, Readout
from cabinet.ui.widgets import console, parts, styles
from cabinet.ui.widgets.felt import cloth, panels, pieces
from cabinet.ui.widgets.felt.cloth import Point
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

_ZOOM = 0.94
_DECK_ZOOM = 0.8
_DEAL_MS = tuple(200 + 90 * card for card in range(HAND_CARDS))
_DEALER_MS = 620  # When the dealer answers the player's card.
_CHIPS_MS = 420
_SPOTS = ("Ante", *(f"Round {number}" for number in range(1, ROUNDS + 1)))


class _Layout(Value, frozen=True):
    title: Box
    cards_x: tuple[float, float, float]
    rows_y: tuple[float, float]  # The player's, then the dealer's.
    names: tuple[Box, Box]
    deck: Point
    side: Point
    choices: Box

    @property
    def middle(self) -> Point:
        return self.cards_x[1], sum(self.rows_y) / 2

    @property
    def banner(self) -> Box:
        return Box.around(*self.middle, 820, 160)

    def card(self, place: int) -> Point:
        return self.cards_x[place % ROUNDS], self.rows_y[place // ROUNDS]

    def spot(self, index: int) -> Point:
        return self.middle[0] + (index - 1.5) * 210, self.middle[1] - 16

    def choice(self, bet: int) -> Box:
        box = self.choices
        return Box.around(box.cx + (bet - 2) * box.w / 3, box.cy, box.w / 3 - 10, box.h)


_LAYOUTS = {
    False: _Layout(
        title=Box(40, 44, 470, 70),
        cards_x=(700, 960, 1220),
        rows_y=(676, 190),
        names=(Box(1350, 651, 130, 50), Box(1350, 165, 130, 50)),
        deck=(270, 330),
        side=(1690, 230),
        choices=Box(1495, 620, 390, 190),
    ),
    True: _Layout(
        title=Box(60, 40, 960, 80),
        cards_x=(290, 540, 790),
        rows_y=(1200, 700),
        names=(Box(36, 1175, 130, 50), Box(36, 675, 130, 50)),
        deck=(300, 275),
        side=(810, 320),
        choices=Box(270, 1380, 540, 180),
    ),
}


def draw(frame: Frame, scene: Scene, table: BlackView) -> None:
    layout, known = _LAYOUTS[frame.portrait], cloth.known(scene, table)
    cloth.lay(frame, _printing(frame.portrait))
    _deck(frame, scene, layout, known if table.outcome else table)
    if known.count:
        panels.aid(frame, layout.side, known.count)
    else:
        frame.draw(_pays(), *layout.side)
    _choices(frame, scene, layout, known)
    pieces.sweep(frame, scene, lambda place: (layout.card(place), _ZOOM))
    _cards(frame, scene, layout, table)
    _chips(frame, scene, layout, table)
    if table.outcome:
        ms = cloth.elapsed_ms(scene, *CARD_ACTIONS) - _result_ms(table)
        title, detail, tone = _result(table, scene.view.currency)
        cloth.banner(frame, layout.banner, title, detail, tone, ms)


def readout(scene: Scene, table: BlackView) -> Readout:
    if not cloth.revealed(scene):
        return Readout("", table.stake)
    number = len(table.player) + 1
    if table.phase == "betting":
        prompt = f"Round {number}: add 1, 2 or 3 chips"
    elif table.phase == "turning" and table.player:
        colour = "red" if table.cards[table.player[0]][0] == "R" else "blue"
        prompt = f"Round {number}: turn a card that you think is {colour}"
    elif table.phase == "turning":
        prompt = "Round 1: turn any card to set your colour"
    else:
        prompt = "Pull the arm or touch the deck to ante and deal"
    return Readout(prompt, table.stake, console.counted(scene, table.win))


def timeline(action: str, before: BlackView, after: BlackView) -> Timeline:
    if action == "deal":
        end_ms = _DEAL_MS[-1] + SLIDE_MS
        first = (0, "shuffle" if before.hands_left == HANDS else "chip")
        return Timeline(end_ms, total_ms=end_ms, sounds=(first, *((ms, "deal") for ms in _DEAL_MS)))
    if action in BET_ACTIONS:
        return Timeline(total_ms=SLIDE_MS, sounds=((0, "bet"), (SLIDE_MS - 40, "chip")))
    sounds: list[tuple[float, str]] = [(0, "flip")]
    if after.outcome != "bust":
        sounds += [(FLIP_MS, "save")] * (len(after.player) > 1) + [(_DEALER_MS, "flip")]
    if not after.outcome:
        return Timeline(_turned_ms(after), total_ms=_turned_ms(after), sounds=tuple(sounds))
    at_ms = _result_ms(after)
    if after.outcome == "bust":
        sounds.append((FLIP_MS, "strike"))
    fanfare = {"bust": "lose", "dealer-bust": "win-small", "draw": "collect"}[after.outcome]
    sounds += [(_turned_ms(after) + _CHIPS_MS, "chip"), (at_ms, fanfare)]
    rest_ms = cloth.CHEER_MS if after.outcome == "dealer-bust" else 500
    return Timeline(at_ms, (at_ms, at_ms + 500), at_ms + rest_ms, tuple(sounds))


def preload(frame: Frame, scene: Scene, table: BlackView) -> None:
    pieces.rehearse_cards(frame, _ZOOM)
    pieces.rehearse_chips(frame)
    cloth.rehearse_banners(frame, _LAYOUTS[frame.portrait].banner)


def _turned_ms(table: BlackView) -> float:
    """When the last card of a round has been turned."""
    return FLIP_MS + (0 if table.outcome == "bust" else _DEALER_MS)


def _result_ms(table: BlackView) -> float:
    return _turned_ms(table) + _CHIPS_MS * (2 if table.outcome == "dealer-bust" else 1) + 300


def _result(table: BlackView, currency: str) -> tuple[str, str, cloth.Tone]:
    stake = money(table.stake, currency)
    if table.outcome == "dealer-bust":
        return "Dealer busts!", f"You win {stake}, and your {stake} is returned", "gold"
    if table.outcome == "bust":
        return "Bust", f"That card broke your colour: {stake} lost", "plain"
    return "Two flushes", f"Your {stake} is returned", "plain"


def _deck(frame: Frame, scene: Scene, layout: _Layout, table: BlackView) -> None:
    x, y = layout.deck
    left = HANDS if table.hands_left is None else table.hands_left
    pieces.deck(frame, scene, layout.deck, _DECK_ZOOM, left * HAND_CARDS)
    words = f"{left} hand{'s' * (left != 1)} left in the deck"
    if left == HANDS:
        words = f"Fresh deck: {HANDS} hands"
    if table.hands_left is not None:
        frame.text(words, cloth.PRINT, Box.around(x, y + 165, 440, 50))
    chip = f"A chip is {money(table.coin_cents, scene.view.currency)}"
    frame.text(chip, cloth.NOTE, Box.around(x, y + 215, 440, 40))


def _choices(frame: Frame, scene: Scene, layout: _Layout, table: BlackView) -> None:
    for action, bet in BET_ACTIONS.items():
        box = layout.choice(bet)
        offered = table.phase == "betting" and action in frame.actions
        frame.draw(_choice(bet), box.cx, box.cy, alpha=1 if offered else 0.35)
        if offered:
            halo = parts.halo(box.w, box.h, 22)
            frame.draw(halo, box.cx, box.cy, alpha=0.7, tint=styles.GOLD_LIGHT)
        frame.target(box, action)


def _cards(frame: Frame, scene: Scene, layout: _Layout, table: BlackView) -> None:
    deal_ms, turn_ms = cloth.elapsed_ms(scene, "deal"), cloth.elapsed_ms(scene, *CARD_ACTIONS)
    starts: dict[int, float] = dict.fromkeys(table.player[-1:], 0)
    if table.dealer and table.outcome != "bust":
        starts[ROUNDS + table.dealer[-1]] = _DEALER_MS
    ended = motion.progress(turn_ms, _turned_ms(table), FLIP_MS) if table.outcome else 0
    for place, card in enumerate(table.cards):
        if t := motion.progress(deal_ms, _DEAL_MS[place], SLIDE_MS):
            pieces.slide(
                frame,
                card,
                (layout.deck, layout.card(place)),
                t,
                zoom=_ZOOM,
                sizes=(_DECK_ZOOM / _ZOOM, 1),
                turned=motion.progress(turn_ms, starts[place], FLIP_MS) if place in starts else 1,
                tint=grey(1 - 0.4 * ended) if card[0] == "?" else WHITE,
            )
    for place, action in enumerate(CARD_ACTIONS):
        pieces.invite(frame, scene, layout.card(place), _ZOOM, action)
    if table.outcome in ("bust", "dealer-bust"):
        x, y = layout.card(max(starts))
        cloth.pop(frame, cloth.tag("Bust", "bad", 190, 72), (x, y + 90), ended)


def _chips(frame: Frame, scene: Scene, layout: _Layout, table: BlackView) -> None:
    """Chips come from the player's edge of the table, and go to whoever wins them."""
    if not table.cards:
        return
    stacks, known = (ANTE, *table.bets), cloth.known(scene, table)
    player, dealer = (
        (layout.middle[0], console.play_area(frame).h + 80),
        (layout.middle[0], layout.rows_y[1] - 300),
    )
    arriving = motion.progress(cloth.elapsed_ms(scene, "deal", *BET_ACTIONS), 0, SLIDE_MS)
    paying = leaving = 0.0
    if table.outcome:
        ms = cloth.elapsed_ms(scene, *CARD_ACTIONS)
        leaving = motion.progress(ms, _result_ms(table) - _CHIPS_MS, _CHIPS_MS)
        if table.outcome == "dealer-bust":
            paying = motion.progress(ms, _turned_ms(table), _CHIPS_MS)
    if known.phase in ("betting", "turning"):
        spot = layout.spot(len(known.player) + 1)
        frame.draw(parts.halo(170, 112, 56), *spot, tint=styles.GOLD_LIGHT)
    for index, count in enumerate(stacks):
        x, y = layout.spot(index)
        start = (layout.choice(count).cx, layout.choices.cy) if index else player
        at = cloth.between(start, (x, y + 6), arriving if index == len(stacks) - 1 else 1, hop=60)
        goal, alpha = dealer if table.outcome == "bust" else player, 1 - leaving**4
        frame.draw(pieces.chips(count), *cloth.between(at, goal, leaving), alpha=alpha)
        if paying:
            paid = cloth.between(dealer, (x + 56, y + 18), paying)
            frame.draw(pieces.chips(count), *cloth.between(paid, goal, leaving), alpha=alpha)


@cache
def _choice(bet: int) -> Art:
    label = Text(f"Bet {bet}", cloth.PRINT, Box.around(0, 56, 110, 46))
    return Art.centred(120, 180, Place(pieces.chips(bet), 0, -14), label)


@cache
def _pays() -> Art:
    face = Box.around(0, 0, panels.W, panels.H)
    rows = (
        ("Dealer busts", "Pays 1 to 1"),
        ("Two flushes", "Bet returned"),
        ("You bust", "Bet lost"),
    )
    layers: list[Layer] = [Place(parts.plate(face.w, face.h), 0, 0)]
    for (event, result), y in zip(rows, (-100, 0, 100), strict=True):
        layers.append(Text(event, cloth.NOTE, Box.around(0, y - 24, 340, 36)))
        layers.append(Text(result, styles.HEADING.sized(50), Box.around(0, y + 20, 340, 50)))
    return Art.over(face.inset(-24), *layers)


@cache
def _printing(portrait: bool) -> tuple[Layer, ...]:
    layout = _LAYOUTS[portrait]
    places = [pieces.card_box(layout.card(place), _ZOOM) for place in range(HAND_CARDS)]
    places.append(pieces.card_box(layout.deck, _DECK_ZOOM))
    layers: list[Layer] = [cloth.well(box.inset(-7), 24) for box in places]
    layers += [cloth.well(layout.choice(bet)) for bet in BET_ACTIONS.values()]
    for index in range(len(_SPOTS)):
        spot = Box.around(*layout.spot(index), 170, 112)
        layers += [
            cloth.well(spot, 56),
            svg.rect(spot.inset(9), "", radius=50, stroke=cloth.THREAD + "44"),
        ]
    for index, name in enumerate(_SPOTS):
        x, y = layout.spot(index)
        layers.append(Text(name, cloth.PRINT.sized(36), Box.around(x, y + 82, 170, 40)))
    names = zip(("You", "Dealer"), layout.names, strict=True)
    layers += [Text(name, cloth.PRINT.sized(50), box) for name, box in names]
    return (*layers, cloth.heading(Black.title, layout.title))


SCREEN = GameScreen(
    draw=draw,
    readout=readout,
    timeline=timeline,
    help=black_guide.help_page,
    tile=lambda: black_guide.TILE,
    tagline="Outlast the dealer",
    demo=black_guide.demo,
    preload=preload,
)
