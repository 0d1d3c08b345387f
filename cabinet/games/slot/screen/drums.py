"""The four drums: spinning, stopping in turn, and turning the cards that are picked.

A drum's position is counted in cards from where it last stood. The cards that pass while it spins
are a fixed pattern that owes nothing to the result.
"""

from functools import cache
from math import cos, exp, floor, inf, pi, sin

from cabinet.front.view import Scene, Timeline
from cabinet.games.slot.game import PICK_ACTIONS, SlotView
from cabinet.games.slot.rules import WHEELS
from cabinet.games.slot.screen.layout import Layout, layout_of
from cabinet.rules import tracs
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Place, Style, Text
from cabinet.ui.engine.frame import WHITE, Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import parts, styles, tracs_cards

FLIP_MS = 260
STOPS_MS = tuple(520 + 220 * wheel for wheel in range(WHEELS))
_BOUNCE_MS = 340
SPIN = Timeline(
    reveal_ms=STOPS_MS[-1],
    total_ms=STOPS_MS[-1] + _BOUNCE_MS,
    sounds=((0, "spin"), *((ms, "reel-stop") for ms in STOPS_MS)),
)
BARREL = svg.linear("#17151a", (0.25, "#5c5862"), (0.5, "#8d8994"), (0.75, "#5c5862"), "#17151a")

_CARD_MS = 84  # For one card to pass, at full speed.
_RUN_UP_MS = 200
_UNPICKED_MS = 340  # When the card that was left turns over.
_CARD_RADIANS = 1.0  # Of the barrel, from one card to the next.
_AT_REST = ("?S", "?C", "?T", "?C")
_PASSING_TREADS = ("RS", "BC", "RT", "BS", "RC", "BT")
_TAG = Style("narrow", 42, "#2a1002")


def spin_ms(scene: Scene) -> float | None:
    """How long the drums have been turning, if they are."""
    if scene.pending == "deal":
        return scene.pending_ms
    if scene.change and scene.change.action == "deal":
        return scene.change.waited_ms + scene.change_ms
    return None


def stopped(scene: Scene) -> bool:
    return scene.pending != "deal" and scene.change_ms >= SPIN.reveal_ms


def position(scene: Scene, wheel: int) -> tuple[float, int | None]:
    """Where a drum is, and where it will stop if that is known yet."""
    if scene.pending == "deal":
        return _free_run(scene.pending_ms), None
    if scene.change is None or scene.change.action != "deal":
        return 0, 0
    waited_ms, stop_ms, ms = scene.change.waited_ms, STOPS_MS[wheel], scene.change_ms
    unchecked = _free_run(waited_ms + stop_ms)
    stop = round(unchecked)
    if ms < stop_ms:
        # The part of a card that it must gain or lose is spread over the whole run.
        return _free_run(waited_ms + ms) + (stop - unchecked) * ms / stop_ms, stop
    t = motion.progress(ms, stop_ms, _BOUNCE_MS)
    return stop + 0.3 * sin(3 * pi * t) * exp(-3 * t) * (1 - t), stop


def draw(frame: Frame, scene: Scene, table: SlotView) -> None:
    layout = layout_of(frame)
    for wheel, window in enumerate(layout.windows):
        at, stop = position(scene, wheel)
        with frame.group(window.cx, window.cy, zoom=layout.card_zoom, clip=window):
            if at == stop:
                _standing(frame, scene, table, wheel)
            else:
                _turning(frame, scene, table, wheel, at, stop)
        frame.draw(_shading(window.w, window.h), window.cx, window.cy)
        if scene.pending != "deal":
            _marks(frame, scene, table, wheel, layout)
        frame.target(window, PICK_ACTIONS[wheel])


def preload(frame: Frame) -> None:
    layout = layout_of(frame)
    for card in (*tracs_cards.TREADS, *tracs_cards.TRACKS):
        frame.draw(tracs_cards.face(card), zoom=layout.card_zoom)
        frame.draw(_blurred(card), zoom=layout.card_zoom)
    for art in (_tag("Picked"), _tag("Face up"), _halo(layout)):
        frame.draw(art)


def _free_run(ms: float) -> float:
    return (ms - _RUN_UP_MS * (1 - exp(-ms / _RUN_UP_MS))) / _CARD_MS + min(ms, 60) / 600


def _neighbour(wheel: int, side: int) -> str:
    return tracs_cards.TRACKS[(wheel + side) % 3]


def _on_barrel(frame: Frame, art: Art, offset: float) -> None:
    """Draw a card that is `offset` cards below the middle, foreshortened by the barrel's curve."""
    angle, half = offset * _CARD_RADIANS, 0.46 * _CARD_RADIANS
    top, foot = (sin(max(-pi / 2, min(pi / 2, angle + edge))) for edge in (-half, half))
    radius = tracs_cards.H / 2 / sin(half)
    sy = (foot - top) * radius / tracs_cards.H
    frame.draw(art, 0, (top + foot) / 2 * radius, sx=0.9 + 0.1 * cos(angle), sy=sy)


def _turning(
    frame: Frame, scene: Scene, table: SlotView, wheel: int, at: float, stop: int | None
) -> None:
    before = scene.change.before if scene.change and stop is not None else table
    sharp = at < 0.5 or (stop is not None and scene.change_ms >= STOPS_MS[wheel])
    for index in range(floor(at) - 1, floor(at) + 3):
        if index == stop:
            card = table.cards[wheel]
        elif stop is not None and abs(index - stop) == 1:
            card = _neighbour(wheel, stop - index)
        elif index == 0:
            card = (before.cards or _AT_REST)[wheel]
        elif abs(index) == 1:
            card = _neighbour(wheel, -index)
        else:
            card = _PASSING_TREADS[(index + wheel) % len(_PASSING_TREADS)]
            card = card if wheel < table.up else tracs.track(card)
        if abs(at - index) < 1.2:
            _on_barrel(frame, tracs_cards.face(card) if sharp else _blurred(card), at - index)


def _standing(frame: Frame, scene: Scene, table: SlotView, wheel: int) -> None:
    for side in (-1, 1):
        _on_barrel(frame, tracs_cards.face(_neighbour(wheel, side)), side)
    card, change = (table.cards or _AT_REST)[wheel], scene.change
    picking = change is not None and change.action in PICK_ACTIONS
    left_out = table.phase == "over" and wheel not in table.picks
    ms = scene.change_ms - (_UNPICKED_MS if left_out else 0) if picking else inf
    t = motion.progress(ms, 0, FLIP_MS)
    turns = picking and change is not None and change.before.cards[wheel] != card
    shown, sx, sy = motion.flip(t if turns else 1)
    if scene.pending == PICK_ACTIONS[wheel]:
        sx = sy = 1 + 0.04 * motion.progress(scene.pending_ms, -20, 80)
    tint = grey(1 - 0.62 * t) if left_out else WHITE
    frame.draw(tracs_cards.face(card if shown else tracs.track(card)), sx=sx, sy=sy, tint=tint)


def _marks(frame: Frame, scene: Scene, table: SlotView, wheel: int, layout: Layout) -> None:
    window = layout.windows[wheel]
    if wheel in table.picks or scene.pending == PICK_ACTIONS[wheel]:
        frame.draw(_halo(layout), window.cx, window.cy, tint=styles.GOLD_LIGHT, glow=True)
        frame.hollow(50)
        frame.draw(_tag("Picked"), window.cx, window.bottom - 10)
    if table.phase != "picking" and wheel < table.up:
        frame.draw(_tag("Face up"), window.cx, window.y + 10)


def _halo(layout: Layout) -> Art:
    window = layout.windows[0]
    return parts.halo(window.w + 6, window.h + 6, 8)


@cache
def _tag(word: str) -> Art:
    face = Box.around(0, 0, 156, 48)
    plate = svg.rect(face, svg.linear("#fff6c8", "#f0b030"), radius=24, stroke="#2a1002", width=3)
    return Art.centred(162, 54, plate, Text(word, _TAG, face))


@cache
def _blurred(card: str) -> Art:
    """A card smeared along its travel."""
    offsets = sorted(range(-40, 41, 5), key=abs)
    sharp = tracs_cards.face(card)
    smear = (Place(sharp, 0, y, alpha=1 / count) for count, y in enumerate(offsets, 1))
    return Art.centred(sharp.w, sharp.h + 80, *smear)


@cache
def _shading(w: float, h: float) -> Art:
    """The barrel curving away into the dark, behind glass."""
    dark = svg.linear(
        "#000000e8",
        (0.08, "#00000070"),
        (0.2, "#00000000"),
        (0.21, "#ffffff00"),
        (0.3, "#ffffff1c"),
        (0.42, "#ffffff00"),
        (0.74, "#00000000"),
        (0.92, "#00000070"),
        "#000000e8",
    )
    return Art.centred(w + 2, h + 2, svg.rect(Box.around(0, 0, w + 2, h + 2), dark))
