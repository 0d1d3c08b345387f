"""The end of a game: the bonus's moment, then a win that builds with its size."""

from functools import cache
from math import inf

from cabinet.front.view import Scene, Timeline
from cabinet.games.slot import PICK_ACTIONS, SlotView
from cabinet.model import Value, money
from cabinet.ui import fanfare, marquee, motion, svg, theme, widgets
from cabinet.ui.art import Art, Layer, Style, Text
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import Box
from cabinet.ui.screens.slot.layout import LAYOUTS

START_MS = 300  # The last pick has turned.
LAMP_ZOOM = {False: 1, True: 0.8}
_BONUS_MS = 1700
_LINGER_MS = 900
_MEDAL_ZOOM = 2
_AMOUNT = Style("slab", 96, "#ffffff", fade="#ffd24a", outline="#3a1204", shadow=True)
_BANNER = Box.around(0, 0, 760, 230)


class _Tier(Value, frozen=True):
    title: str
    sound: str
    count_ms: float
    coins: int
    large: bool = False


_SMALL = _Tier("Winner", "win-small", 450, 0)
_MEDIUM = _Tier("Nice win", "win-medium", 1100, 10)
_BIG = _Tier("Big win", "win-big", 2200, 20, large=True)
_JACKPOT = _Tier("Jackpot", "jackpot", 4200, 28, large=True)


def result_ms(scene: Scene, table: SlotView) -> float:
    """Time since the last pick: infinite once that has played out, negative with no result."""
    if table.phase != "over" or scene.pending == "deal":
        return -1
    return scene.change_ms if scene.change and scene.change.action in PICK_ACTIONS else inf


def celebrating(table: SlotView, ms: float) -> bool:
    return START_MS <= ms < inf and (table.bonus > 0 or _tier(table) is not None)


def spotlight(table: SlotView, ms: float) -> float:
    """How far the house lights are down, from 0 to 1: they dim for the bonus and a large win."""
    tier, start_ms, end_ms = _tier(table), _win_ms(table), _win_ms(table)
    if table.bonus:
        start_ms = START_MS
    if tier and tier.large:
        end_ms += tier.count_ms + _LINGER_MS
    if not start_ms < ms < end_ms:
        return 0
    return min(1, (ms - start_ms) / 250, (end_ms - ms) / 250)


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


def rehearse(frame: Frame, currency: str, table: SlotView) -> None:
    for tier in (_SMALL, _MEDIUM, _BIG, _JACKPOT):
        frame.draw(_title(tier.title))
    for art in (_banner(), *widgets.glyphs(_AMOUNT, widgets.FIGURES + currency)):
        frame.draw(art)
    frame.draw(medal(table.bonus_one_in, lit=True), zoom=_MEDAL_ZOOM)
    frame.draw(medal(table.bonus_one_in, lit=True), zoom=LAMP_ZOOM[frame.portrait])
    fanfare.rehearse(frame)


@cache
def medal(one_in: int, *, lit: bool = False) -> Art:
    """The bonus lamp. With the bonus switched off, it is only a badge."""
    face = ("#fffbe0", "#ffd24a", "#f08a10") if lit else ("#7a1420", "#4a0812", "#26030a")
    word = Style("slab", 40, "#b80f20") if lit else Style("slab", 40, "#f3d58a", fade="#c58f2c")
    small = Style("narrow", 38, "#3a1204" if lit else "#e3c47c")
    layers: list[Layer] = [
        svg.path(svg.star(0, 5, 122, 104, 20), "#00000060"),
        svg.path(svg.star(0, 0, 120, 102, 20), theme.BRASS, stroke="#2a1604"),
        svg.circle(0, 0, 94, svg.radial(0, -20, 120, *face), stroke="#2a1604", width=3),
        svg.path(svg.star(0, -54, 25, 10, 5), "#d81e2c" if lit else theme.BRASS),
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
    return (
        _BIG
        if table.win >= 6 * table.stake
        else _MEDIUM
        if table.win >= 3 * table.stake
        else _SMALL
    )


def _win_ms(table: SlotView) -> float:
    return START_MS + (_BONUS_MS if table.bonus else 0)


def _bonus(frame: Frame, currency: str, table: SlotView, ms: float) -> None:
    """The lamp lights, leaps to the middle of the machine, and goes back, still lit."""
    layout, lit = LAYOUTS[frame.portrait], medal(table.bonus_one_in, lit=True)
    home_zoom = LAMP_ZOOM[frame.portrait]
    if ms >= _BONUS_MS:
        frame.draw(lit, *layout.lamp, zoom=home_zoom)
        return
    out = motion.overshoot(motion.progress(ms, 0, 380))
    out *= 1 - motion.ease_in_out(motion.progress(ms, _BONUS_MS - 280, 280))
    x = motion.mix(layout.lamp[0], layout.chart.cx, out)
    y = motion.mix(layout.lamp[1], layout.chart.cy, out)
    size = motion.mix(home_zoom / _MEDAL_ZOOM, 1, out)
    fanfare.burst(frame, x, y, ms, size=out)
    frame.draw(lit, x, y, zoom=_MEDAL_ZOOM, sx=size, sy=size)
    with frame.group(x, y + 280 * size, alpha=min(1, out) ** 4):
        widgets.number(frame, money(table.bonus, currency), _AMOUNT, Box.around(0, 0, 700, 100))


def _win(frame: Frame, currency: str, table: SlotView, tier: _Tier, ms: float) -> None:
    layout, length_ms = LAYOUTS[frame.portrait], tier.count_ms + _LINGER_MS
    size = motion.overshoot(motion.progress(ms, 0, 260))
    size *= 1 - motion.progress(ms, length_ms - 160, 160) ** 2
    # Small wins stay on the marquee, clear of the chart. Large ones take the middle.
    sign = marquee.place(frame)
    x, y = sign.cx, sign.cy + 2
    if tier.large:
        y = layout.chart.cy
        size *= 1 + 0.04 * motion.pulse(ms)
        fanfare.burst(frame, x, y, ms, size=size)
    else:
        marquee.blank(frame, min(1, size))
        size *= min(1, (sign.h + 30) / _BANNER.h)
    fanfare.coins(frame, layout.housing.bottom, ms, count=tier.coins, length_ms=length_ms)
    counted = int(table.win * motion.progress(ms, 0, tier.count_ms))
    with frame.group(x, y, sx=size, sy=size):
        frame.draw(_banner())
        frame.draw(_title(tier.title), 0, -52)
        widgets.number(frame, money(counted, currency), _AMOUNT, Box.around(0, 46, 680, 100))


@cache
def _banner() -> Art:
    velvet = svg.radial(0, 0, 420, "#e0232b", "#5a0610", squash=0.5)
    stars = (svg.path(svg.star(x, -52, 30, 12, 5), theme.BRASS) for x in (-310, 310))
    shadow = svg.shadow(_BANNER.moved(0, 6), radius=44, spread=18)
    return Art.centred(810, 290, shadow, widgets.bezel(_BANNER, velvet, radius=44, rim=12), *stars)


@cache
def _title(words: str) -> Art:
    return Art.centred(
        580, 110, Text(words.upper(), theme.TITLE.sized(78), Box.around(0, 0, 540, 90))
    )
