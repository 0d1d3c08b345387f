"""The whole table: it puts the parts together, and says in words where the game stands."""

from functools import lru_cache

from msgspec.structs import replace

from cabinet.front.view import Scene
from cabinet.games.video_poker.game import GAMBLES, VideoPoker, VideoPokerTable, VideoPokerView
from cabinet.games.video_poker.hand import HOLD_ACTIONS
from cabinet.games.video_poker.rules import VideoPokerRules
from cabinet.games.video_poker.screen import double_up, hand, paytable, result, timeline
from cabinet.games.video_poker.screen.layout import Layout, layout_of
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.model import money
from cabinet.rules.cards import DECK, HIDDEN
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Style, Text
from cabinet.ui.engine.frame import WHITE, Frame
from cabinet.ui.engine.geometry import BLEED, Box
from cabinet.ui.game_screen import Readout, draw_all
from cabinet.ui.widgets import celebration as fanfare
from cabinet.ui.widgets import parts, playing_cards, styles

_VERDICT = Style("bold", 60, outline="#04083a")
_ADVICE = Style("body", 40, "#cfdcff")
_COIN_SIZE = styles.FIGURE.sized(50)
_GOLD, _PALE = (255, 224, 60), (190, 210, 255)
_ARROW = Art.centred(40, 40, svg.path("M0-13L16 12H-16Z", "#ffffff", stroke="#ffffff", width=3))


def draw(frame: Frame, scene: Scene, table: VideoPokerView) -> None:
    layout, known = layout_of(frame), timeline.known(scene, table)
    frame.backdrop(_backdrop(layout))
    if not result.covers_paytable(scene, known):
        _top_glass(frame, scene, known, layout)
    _controls(frame, scene, known, layout)
    result.draw(frame, scene, known, layout)
    hand.draw(frame, scene, table, known, layout)
    _verdict(frame, scene, known, layout.verdict)


def readout(scene: Scene, table: VideoPokerView) -> Readout:
    known = timeline.known(scene, table)
    held = zip(HOLD_ACTIONS, known.held, strict=True)
    return Readout(
        prompt="Good luck" if timeline.in_suspense(scene) else _prompt(scene, known),
        bet=known.bet * known.coin_cents,
        win=result.win_so_far(scene, known),
        chosen=frozenset(action for action, is_held in held if is_held),
    )


def preload(frame: Frame, scene: Scene, table: VideoPokerView) -> None:
    layout, figures = layout_of(frame), parts.FIGURES + scene.view.currency
    for card in (HIDDEN, *DECK):
        playing_cards.draw(frame, card, 0, 0, zoom=layout.zoom, wild=card != HIDDEN)
    frame.draw(hand.HALO, zoom=layout.zoom)
    draw_all(frame, map(hand.tag, hand.TAGS), layout.zoom)
    for style in (_COIN_SIZE, double_up.FIGURE):
        draw_all(frame, parts.glyphs(style, figures))
    for gamble in GAMBLES:
        double_up.draw(frame, scene, replace(table, gamble=gamble), layout.paytable)
    fanfare.preload(frame, layout.paytable.bottom, ("Four of a kind",), scene.view.currency)
    # A view holds only its own pays, so expect the other variants' to be the standard ones.
    standard = VideoPoker(VideoPokerRules())
    for variant in VARIANTS:
        paytable.draw(frame, standard.view(VideoPokerTable(variant)), layout.paytable, WHITE)
        paytable.draw_sign(frame, variant, layout.sign, changeable=True)


def _top_glass(frame: Frame, scene: Scene, known: VideoPokerView, layout: Layout) -> None:
    if known.phase == "calling":
        double_up.draw(frame, scene, known, layout.paytable)
    else:
        flashing = known.phase == "won" and timeline.cheer(known) and frame.beat() % 2
        lit = replace(known, row=None) if known.calls else known
        paytable.draw(frame, lit, layout.paytable, _GOLD if flashing else WHITE)
    paytable.draw_sign(frame, known.variant, layout.sign, changeable="variant" in frame.actions)


def _controls(frame: Frame, scene: Scene, known: VideoPokerView, layout: Layout) -> None:
    deal, hint = scene.view.offer("deal"), scene.view.offer("hint")
    usual = "Draw" if known.phase == "holding" else "Deal"
    if hint and hint.on == "long-press":
        frame.text("For a hint, keep any Hold button pressed", _ADVICE, layout.advice)
    buttons = (
        (layout.coin_down, "", "coin-down"),
        (layout.coin_up, "", "coin-up"),
        (layout.deal, deal.label if deal else usual, "deal"),
    )
    for box, label, action in buttons:
        live, down = action in frame.actions, action in (scene.touched, scene.pending)
        parts.button(frame, box, label, action, down=down)
        if not label:
            tint, angle = (52, 22, 4) if live else (112, 98, 82), 180 * (action == "coin-down")
            frame.draw(_ARROW, box.cx, box.cy + 4 * down, angle=angle, tint=tint)
    size = Box(layout.coin.x + 80, layout.coin.y, layout.coin.w - 96, layout.coin.h)
    figure = money(known.coin_cents, scene.view.currency)
    parts.number(frame, figure, _COIN_SIZE, size, align="right")


def _verdict(frame: Frame, scene: Scene, known: VideoPokerView, box: Box) -> None:
    cheered = known.phase != "calling" and timeline.cheer(known)
    tint = _GOLD if cheered else _PALE if known.row is None else WHITE
    grown = 1 + 0.16 * motion.arch(motion.progress(timeline.result_ms(scene), 0, 300)) * bool(
        cheered
    )
    words, style = _verdict_words(known), _VERDICT.sized(min(_VERDICT.size, box.h - 2))
    with frame.group(box.cx, box.cy, sx=grown, sy=grown):
        frame.text(
            words,
            style,
            Box.around(0, 0, min(box.w, 0.7 * style.size * len(words)), box.h),
            tint=tint,
        )


def _verdict_words(known: VideoPokerView) -> str:
    if known.phase == "calling":
        return "RED OR BLACK?"
    if known.calls:
        call = known.calls[-1]
        return f"{call.colour.upper()} IS RIGHT" if call.right else f"Not {call.colour} this time"
    if known.row is None:
        return known.hand_name or ("No win" if known.phase == "over" else "")
    return known.hand_name.upper() + (": BET BACK" if known.win == known.stake else "")


def _prompt(scene: Scene, known: VideoPokerView) -> str:
    may_deal = scene.view.offer("deal")
    match known.phase:
        case "holding":
            return "Hold the cards you want to keep, then draw"
        case "calling":
            return "Call the colour of the lit card"
        case "won" if any(map(scene.view.offer, GAMBLES)):
            return "Collect, double up, or deal again" if may_deal else "Collect, or double up"
        case "won":
            return "Collect, or deal again" if may_deal else "Collect your win"
    return "Choose your bet, then deal" if may_deal else "Lower your bet, or add a coin"


@lru_cache(maxsize=4)
def _backdrop(layout: Layout) -> tuple[Layer, ...]:
    middle = layout.cards[2]
    blue = svg.radial(middle.cx, middle.cy, 1400, "#1230d8", (0.55, "#0a1aa0"), "#040a52")
    watermark = (
        playing_cards.suit_shape(
            "shcd"[(column // 2 + row) % 4], 44, "#ffffff09", 60 * column, 90 * row
        )
        for column in range(-1, 34)
        for row in range(-3, 20)
        if (column + row) % 2
    )
    return (
        svg.rect(BLEED, blue),
        *watermark,
        paytable.ground(layout.paytable),
        parts.bezel(layout.coin, radius=14, rim=4),
        Text("Coin", styles.LABEL.sized(36), layout.coin.inset(18, 0), "left"),
    )
