"""The row of five cards, with their tags and haloes."""

from collections import Counter
from functools import cache, lru_cache
from math import sin

from cabinet.front.view import Scene
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.games.video_poker.hand import COLOURS, HOLD_ACTIONS
from cabinet.games.video_poker.screen import timeline
from cabinet.games.video_poker.screen.layout import Layout
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.rules.cards import HAND_SIZE, HIDDEN, rank
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import playing_cards

_RING = Box.around(0, 0, playing_cards.W + 10, playing_cards.H + 10)
HALO = Art.over(
    _RING.inset(-16),
    *(
        svg.rect(_RING.inset(-step), "", radius=22 + step, stroke="#fff0b030", width=2 * step)
        for step in (3, 5, 7)
    ),
    svg.rect(_RING, "", radius=22, stroke=svg.linear("#fff38a", "#ffc21a"), width=11),
)
TAGS = {  # The top and foot of each, and its lettering.
    "HELD": ("#fff7a8", "#ffc21a", "#2a1200"),
    "RIGHT": ("#3fd673", "#0d7a35", "#ffffff"),
    "WRONG": ("#6d6878", "#2b2833", "#ffffff"),
}
_ALL_FIVE = ("flush", "straight", "house", "royal", "kicker", "five-of-a-kind")


def draw(
    frame: Frame, scene: Scene, table: VideoPokerView, known: VideoPokerView, layout: Layout
) -> None:
    doubling = bool(known.calls or known.gamble)
    paying = _paying(known.variant, known.hand) if known.win and not doubling else None
    result_ms = timeline.result_ms(scene)
    zoom, wild_rank = layout.zoom, None if doubling else VARIANTS[table.variant].wild_rank
    for place, (card, turned) in enumerate(timeline.faces(scene, table)):
        box = layout.cards[place]
        x, y = box.cx, box.cy
        called = known.phase == "calling" and place == len(known.calls)
        cheered = paying is not None and paying[place] and timeline.cheer(known)
        if called and scene.pending in COLOURS:
            x += 5 * sin(1 + scene.pending_ms / 35)
        if cheered:
            y -= 8 * motion.arch(motion.progress(result_ms, 50 * place, 260))
        wild = card != HIDDEN and rank(card) == wild_rank
        aside = not paying[place] if paying else known.phase == "calling" and not called
        light = 0.72 if aside else 1
        playing_cards.draw(frame, card, x, y, turned=turned, zoom=zoom, light=light, wild=wild)
        if cheered or (called and card == HIDDEN):
            frame.draw(HALO, x, y, zoom=zoom)
            frame.hollow(32)
        if word := _tag_word(known, place):
            grown = _tag_growth(scene, place)
            frame.draw(tag(word), x, box.bottom - 20 * zoom, zoom=zoom, sx=grown, sy=grown)
        frame.target(box.inset(-4), HOLD_ACTIONS[place])


@cache
def tag(word: str) -> Art:
    top, foot, ink = TAGS[word]
    face = Box.around(0, 0, 130, 50)
    return Art.over(
        face.inset(-3),
        svg.rect(face, svg.linear(top, foot), radius=10, stroke="#1a0e02", width=3),
        Text(word, Style("bold", 46, ink), face.inset(9, 2)),
    )


def _tag_word(known: VideoPokerView, place: int) -> str:
    if place < len(known.calls):
        return "RIGHT" if known.calls[place].right else "WRONG"
    return "HELD" if known.phase == "holding" and known.held[place] else ""


def _tag_growth(scene: Scene, place: int) -> float:
    if scene.change and scene.change.action == HOLD_ACTIONS[place]:
        return motion.mix(1.35, 1, motion.ease_out(motion.progress(scene.change_ms, 0, 130)))
    return 1


@lru_cache(maxsize=8)
def _paying(variant_name: str, hand: tuple[str, ...]) -> tuple[bool, ...]:
    """Which cards make a winning hand."""
    variant = VARIANTS[variant_name]
    name = variant.hand(hand)
    if name.endswith(_ALL_FIVE):
        return (True,) * HAND_SIZE
    naturals = Counter(rank(card) for card in hand if rank(card) != variant.wild_rank)
    matched = {value for value, count in naturals.items() if count > 1}
    if not matched and name != "four-deuces":
        matched = {max(naturals)}  # The wild cards copy the best of the rest.
    return tuple(rank(card) in matched or rank(card) == variant.wild_rank for card in hand)
