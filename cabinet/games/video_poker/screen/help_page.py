"""Teaching the game: the help page, the lobby's tile and the attract mode's demonstration."""

from functools import lru_cache

from msgspec.structs import replace

from cabinet.front.view import Scene
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.games.video_poker.hand import Call
from cabinet.games.video_poker.screen import hand, paytable
from cabinet.games.video_poker.variants import MAX_BET, VARIANTS
from cabinet.rules.cards import HAND_SIZE, HIDDEN
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Layer, Place, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import HELP_AREA, TILE, DemoStep
from cabinet.ui.widgets import playing_cards, styles

# One game, for both the help page and the demonstration. It is a full house in every variant.
_DEALT, _DRAWN = "Qh 7c Qs 3d 9h", "Qh Kc Qs Qd Kd"
_KEPT = (0, 2)
_CALL = Call("double", "red", "Ah")
_STEP = Box.around(0, 0, 870, 356)
_CAPTION = Box(-405, 58, 810, 104)

TILE_ART = Art.over(
    TILE,
    svg.rect(TILE, svg.radial(TILE.cx, 150, 280, "#2450ff", "#050c66")),
    svg.rays(TILE.cx, 300, 420, 30, "#ffffff14"),
    *paytable.fan("Ts Js Qs Ks As", TILE.cx, 118, 0.43),
    opaque=True,
)


def draw_help(frame: Frame, scene: Scene, table: VideoPokerView) -> None:
    area = HELP_AREA[frame.portrait]
    across, down = (1, 4) if frame.portrait else (2, 2)
    for index, (picture, words) in enumerate(_steps(table.variant, table.double_limit_cents > 0)):
        row, column = divmod(index, across)
        x, y = area.w * (column + 0.5) / across, area.h * (row + 0.5) / down
        with frame.group(area.x + x, area.y + y):
            frame.draw(picture)
            frame.text(words, styles.BODY.sized(36), _CAPTION, align="left", wrap=True)


def demo(idle: VideoPokerView) -> tuple[DemoStep, ...]:
    variant, stake = VARIANTS[idle.variant], MAX_BET * idle.coin_cents
    ready = VideoPokerView(
        phase="ready",
        variant=idle.variant,
        coin_cents=idle.coin_cents,
        coin_sizes=idle.coin_sizes,
        bet=MAX_BET,
        paytable=idle.paytable,
        double_limit_cents=idle.double_limit_cents,
        stake=stake,
    )

    def holding(text: str, *kept: int) -> VideoPokerView:
        cards = tuple(text.split())
        held = tuple(place in kept for place in range(HAND_SIZE))
        named = replace(ready, row=variant.row(cards), hand_name=variant.describe(cards))
        return replace(named, phase="holding", cards=cards, hand=cards, held=held)

    drawn = holding(_DRAWN, *_KEPT)
    assert drawn.row is not None
    win = idle.paytable[drawn.row][-1] * idle.coin_cents
    won = replace(drawn, phase="won", win=win, riding=win)
    keep = "Hold the cards that you want to keep."
    lessons = (
        DemoStep("Bet one to five coins.", ready, rest_ms=1500),
        DemoStep("You are dealt five cards.", holding(_DEALT), "deal", 1600),
        DemoStep(keep, holding(_DEALT, _KEPT[0]), "hold1", 400),
        DemoStep(keep, holding(_DEALT, *_KEPT), "hold3", 1400),
        DemoStep("Draw new cards for the rest. A full house!", won, "deal"),
    )
    if not 0 < 2 * win <= idle.double_limit_cents:
        return lessons
    backs = (HIDDEN,) * HAND_SIZE
    calling = replace(won, phase="calling", cards=backs, gamble="double", at_risk=win)
    doubled = replace(
        won, cards=(_CALL.card, *backs[1:]), calls=(_CALL,), win=2 * win, riding=2 * win
    )
    return (
        *lessons,
        DemoStep("Collect, or risk the win on red or black.", calling, "double"),
        DemoStep("A right call doubles it. A wrong one loses it.", doubled, "red"),
    )


@lru_cache(maxsize=8)
def _steps(variant_name: str, doubles: bool) -> tuple[tuple[Art, str], ...]:
    variant = VARIANTS[variant_name]
    least = variant.prizes[-1].title
    wild = " Every 2 is wild." if variant.wild_rank else ""
    deal = "Choose a coin size and bet 1 to 5 coins. Then pull the arm, or press Deal."
    hold = f"Press the button under each card that you want to keep, or touch the card.{wild}"
    draw = f"The rest are replaced. {least} is the least that pays. A win includes your bet."
    double = "Collect, or risk all or half on red or black, up to five times. Each call is 50:50."
    win = "The red column shows the coins that each hand wins at your bet."
    return (
        (_picture(1, "Deal", _DEALT, {}), deal),
        (_picture(2, "Hold", _DEALT, dict.fromkeys(_KEPT, "HELD")), hold),
        (_picture(3, "Draw", _DRAWN, {}), draw),
        (_picture(4, "Double", f"{_CALL.card} ?? ?? ?? ??", {0: "RIGHT"}), double)
        if doubles
        else (_picture(4, "Win", "Th Jh Qh Kh Ah", {}), win),
    )


def _picture(number: int, title: str, cards: str, tags: dict[int, str]) -> Art:
    layers: list[Layer] = [
        svg.rect(
            _STEP.inset(2),
            svg.linear("#1230c8", "#060e66"),
            radius=20,
            stroke=styles.BRASS,
            width=4,
        ),
        svg.circle(-332, -98, 44, styles.BRASS, stroke="#2a1604"),
        Text(str(number), styles.TITLE.sized(56), Box.around(-332, -98, 70, 70)),
        Text(title, styles.HEADING.sized(64), Box.around(-332, -6, 170, 64)),
    ]
    for place, card in enumerate(cards.split()):
        x = -168 + 130 * place
        layers.append(Place(playing_cards.whole(card), x, -68, 0.46))
        if place in tags:
            layers.append(Place(hand.tag(tags[place]), x, 16, 0.8))
    return Art.over(_STEP, *layers)
