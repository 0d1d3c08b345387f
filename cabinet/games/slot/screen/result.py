"""The end of a game: the bonus's moment, then a win that builds with its size."""

from functools import cache
from math import inf

from cabinet.front.view import Scene, Timeline
from cabinet.games.slot.game import PICK_ACTIONS, SlotView
from cabinet.games.slot.screen.layout import layout_of
from cabinet.model import Value, money
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import celebration, marquee, parts, styles

START_MS = 300  # The last pick has turned.
LAMP_ZOOM = {False: 1, True: 0.8}
_BONUS_MS = 1700
_LINGER_MS = 900
_MEDAL_ZOOM = 2
_BURST_ZOOM = 0.5  # It is soft, so it is rasterised small and stretched.
_LIGHT = svg.radial(0, 0, 400, "#fff3c0", (0.6, "#ffc446c0"), "#ffa00000")
_BURST = Art.centred(800, 800, svg.rays(0, 0, 400, 20, _LIGHT))
_REFUND = Box.around(0, 0, 480, 140)


class _Tier(Value, frozen=True):
    title: str
    sound: str
    count_ms: float


_SMALL = _Tier("Winner", "win-small", 450)
_MEDIUM = _Tier("Nice win", "win-medium", 1100)
_BIG = _Tier("Big win", "win-big", 2200)
_JACKPOT = _Tier("Jackpot", "jackpot", 4200)
_LARGE = (_BIG, _JACKPOT)


def result_ms(scene: Scene, table: SlotView) -> float:
    """Time since the last pick: infinite once that has played out, negative with no result."""
    if table.phase != "over" or scene.pending == "deal":
        return -1
    return scene.change_ms if scene.change and scene.change.action in PICK_ACTIONS else inf


def celebrating(table: SlotView, ms: float) -> bool:
    return START_MS <= ms < inf and (table.bonus > 0 or _tier(table) is not None)


def covers_chart(table: SlotView, ms: float) -> bool:
    tier, ms = _tier(table), ms - _win_ms(table)
    return tier in _LARGE and celebration.covers(ms, tier.count_ms + _LINGER_MS - ms)


def spotlight(table: SlotView, ms: float) -> float:
    """How far the house lights are down for the bonus, from 0 to 1."""
    return max(0, min(1, (ms - START_MS) / 150, (_win_ms(table) - ms) / 150))


def timeline(table: SlotView) -> Timeline:
    tier, win_ms = _tier(table), _win_ms(table)
    sounds: list[tuple[float, str]] = [(0, "flip")]
    if table.bonus:
        sounds.append((START_MS, "bonus"))
    if tier:
        count_ms = (win_ms, win_ms + tier.count_ms)
        sounds.append((win_ms, tier.sound))
        total_ms = count_ms[1] + _LINGER_MS
    else:
        count_ms = (START_MS, START_MS + 400)
        total_ms = max(win_ms, count_ms[1])
        if not table.bonus:
            sounds.append((START_MS, "tick" if table.win else "lose"))
    reveal_ms = START_MS + (400 if table.bonus else 0)
    return Timeline(reveal_ms, count_ms, total_ms, tuple(sounds))


def draw(frame: Frame, currency: str, table: SlotView, ms: float) -> None:
    if ms < START_MS:
        return
    if table.bonus:
        _bonus(frame, currency, table, ms - START_MS)
    tier, win_ms = _tier(table), _win_ms(table)
    if tier and win_ms <= ms < win_ms + tier.count_ms + _LINGER_MS:
        _win(frame, currency, table, tier, ms - win_ms)


def preload(frame: Frame, currency: str, table: SlotView) -> None:
    titles = tuple(tier.title for tier in (_SMALL, _MEDIUM, _BIG, _JACKPOT))
    for ms in (_BONUS_MS / 2, _BONUS_MS):
        _bonus(frame, currency, table, ms)
    celebration.preload(frame, layout_of(frame).chart.bottom + 4, titles, currency)


@cache
def medal(one_in: int, *, lit: bool = False) -> Art:
    """The bonus lamp. With the bonus switched off, it is only a badge."""
    face = ("#fffbe0", "#ffd24a", "#f08a10") if lit else ("#7a1420", "#4a0812", "#26030a")
    word = Style("slab", 40, "#b80f20") if lit else Style("slab", 40, "#f3d58a", fade="#c58f2c")
    small = Style("narrow", 38, "#3a1204" if lit else "#e3c47c")
    layers: list[Layer] = [
        svg.path(svg.star(0, 5, 122, 104, 20), "#00000060"),
        svg.path(svg.star(0, 0, 120, 102, 20), styles.BRASS, stroke="#2a1604"),
        svg.circle(0, 0, 94, svg.radial(0, -20, 120, *face), stroke="#2a1604", width=3),
        svg.path(svg.star(0, -54, 25, 10, 5), "#d81e2c" if lit else styles.BRASS),
        Text("BONUS" if one_in else "TRACS", word, Box.around(0, -4, 164, 44)),
    ]
    if one_in:
        odds = "Bet back" if lit else f"1 in {one_in}"
        layers.append(Text(odds, small, Box.around(0, 42, 130, 36)))
    return Art.centred(250, 260, *layers)


def _tier(table: SlotView) -> _Tier | None:
    """Nothing, unless the flush paid more than it cost."""
    if table.win <= table.stake:
        return None
    if table.rareness == 1:
        return _JACKPOT
    times = table.win / table.stake
    return _BIG if times >= 6 else _MEDIUM if times >= 3 else _SMALL


def _win_ms(table: SlotView) -> float:
    return START_MS + (_BONUS_MS if table.bonus else 0)


def _bonus(frame: Frame, currency: str, table: SlotView, ms: float) -> None:
    """The lamp lights, leaps to the middle of the machine, and goes back, still lit."""
    layout, lit = layout_of(frame), medal(table.bonus_one_in, lit=True)
    home_zoom = LAMP_ZOOM[frame.portrait]
    if ms >= _BONUS_MS:
        frame.draw(lit, *layout.lamp, zoom=home_zoom)
        return
    out = motion.overshoot(motion.progress(ms, 0, 380))
    out *= 1 - motion.ease_in_out(motion.progress(ms, _BONUS_MS - 280, 280))
    x = motion.mix(layout.lamp[0], layout.chart.cx, out)
    y = motion.mix(layout.lamp[1], max(layout.chart.cy, layout.sign.y + 325), out)
    size = motion.mix(home_zoom / _MEDAL_ZOOM, 1, out)
    # The rays swell, because turning them would cost the software renderer a whole frame.
    reach = out * (0.9 + 0.1 * motion.pulse(ms, 700)) / _BURST_ZOOM
    frame.draw(_BURST, x, y, zoom=_BURST_ZOOM, sx=reach, sy=reach, glow=True)
    frame.draw(lit, x, y, zoom=_MEDAL_ZOOM, sx=size, sy=size)
    with frame.group(x, y + 290 * size, alpha=min(1, out) ** 4):
        frame.draw(parts.plate(_REFUND.w, _REFUND.h))
        parts.number(frame, money(table.bonus, currency), celebration.AMOUNT, _REFUND.inset(24, 0))


def _win(frame: Frame, currency: str, table: SlotView, tier: _Tier, ms: float) -> None:
    """Small wins stay on the marquee, clear of the chart. Large ones take both."""
    layout, length_ms = layout_of(frame), tier.count_ms + _LINGER_MS
    amount = money(int(table.win * motion.progress(ms, 0, tier.count_ms)), currency)
    foot, sign = layout.chart.bottom + 4, layout.sign
    if tier in _LARGE:
        regal = tier is _JACKPOT
        celebration.showpiece(frame, foot, tier.title, amount, ms, length_ms - ms, regal=regal)
        return
    size = motion.overshoot(motion.progress(ms, 0, 260))
    size *= 1 - motion.progress(ms, length_ms - 160, 160) ** 2
    marquee.blank(frame, min(1, size))
    if tier is _MEDIUM:
        air = Box(sign.x, sign.y, sign.w, layout.housing.cy - sign.y)
        celebration.coins(frame, air, ms, count=12, length_ms=length_ms)
    size *= min(1, (sign.h + 30) / celebration.BANNER.h)
    with frame.group(sign.cx, sign.cy + 2, sx=size, sy=size):
        celebration.banner(frame, tier.title, amount)
