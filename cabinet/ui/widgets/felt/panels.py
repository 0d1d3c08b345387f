"""The panels beside a table: the prize, the counting aid, and the high scores."""

from functools import cache

from cabinet.front.view import Scene, Timeline
from cabinet.model import money
from cabinet.rules import counting, scores
from cabinet.rules.contest import ContestView
from cabinet.rules.scores import HighScores
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Place, Style, Text
from cabinet.ui.engine.frame import WHITE, Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import Readout
from cabinet.ui.widgets import console, parts, styles, tracs_cards, wall
from cabinet.ui.widgets.felt import cloth
from cabinet.ui.widgets.felt.cloth import Point

W, H = 380, 330  # Of a side panel.
LETTER = Timeline(sounds=((0, "tick"),))

_FACE = Box.around(0, 0, W, H)
_TITLE = Style("narrow", 42, "@gold")
_ROW = Style("narrow", 46)
_INITIAL = Style("slab", 130, "#fffbe0", fade="#f0a51f")
_GOLD = (255, 215, 94)
_AID_ROWS = {"S": -70, "C": 20, "T": 110}
_BIG = 1.7
_SHADE = (2, 10, 6)


def prize(frame: Frame, scene: Scene, box: Box, table: ContestView, goal: str) -> None:
    frame.draw(parts.plate(box.w, box.h), box.cx, box.cy)
    amount = f"Prize {money(table.prize, scene.view.currency)}"
    frame.text(amount, styles.FIGURE, Box(box.x + 20, box.y + 12, box.w - 40, box.h * 0.52))
    frame.text(goal, cloth.NOTE, Box(box.x + 20, box.y + box.h * 0.6, box.w - 40, box.h * 0.3))


def side(frame: Frame, at: Point, table: ContestView, unit: str, playing: bool) -> None:
    """The counting aid; or the scores between games, if there are any; or else the clue."""
    if table.count:
        aid(frame, at, table.count)
    elif table.high_scores.scores and not playing:
        with frame.group(*at):
            _scores(frame, table.high_scores, unit)
    else:
        frame.draw(_clue(), *at)


def aid(frame: Frame, at: Point, count: counting.Count) -> None:
    """Each shape's eight cards, dark once seen, over the true odds of its track."""
    with frame.group(*at):
        frame.draw(_shapes_plate("Cards not yet seen"))
        for shape, y in _AID_ROWS.items():
            red, blue = counting.red_and_blue(count, shape)
            for pips in _pip_row(count, shape):
                frame.draw(pips.art, pips.x, pips.y)
            if red + blue:
                percent = round(100 * red / (red + blue))
                words = Box(-98, y + 4, 268, 34)
                style = _ROW.sized(36)
                frame.text(f"Red {percent}%", style, words, align="left", tint=(255, 150, 140))
                frame.text(
                    f"Blue {100 - percent}%", style, words, align="right", tint=(150, 200, 255)
                )


def signing(scene: Scene, table: ContestView) -> bool:
    """Whether the entry of initials has taken the table's place. It waits for the celebration."""
    celebrating = scene.change is not None and scene.change.action not in scores.ACTIONS
    return table.high_scores.signing is not None and not celebrating


def draw_signing(frame: Frame, scene: Scene, table: ContestView, unit: str) -> None:
    wall.draw(frame, scene)
    high_scores, entry = ((540, 360), (540, 1110)) if frame.portrait else ((440, 420), (1310, 420))
    with frame.group(*high_scores, zoom=_BIG):
        _scores(frame, table.high_scores, unit)
    with frame.group(*entry):
        _initials(frame, scene, table.high_scores)


def honour(frame: Frame, table: ContestView, unit: str) -> None:
    """Any high scores, over a table that has not been dealt."""
    if table.high_scores.scores:
        area = console.play_area(frame)
        frame.fill(frame.bounds, _SHADE, alpha=0.7)
        with frame.group(area.cx, area.cy, zoom=_BIG):
            _scores(frame, table.high_scores, unit)


def readout(scene: Scene, table: ContestView, prompt: str, chosen: str = "") -> Readout:
    if signing(scene, table):
        prompt = "Choose your initials, or pull the arm to play again"
    win = console.counted(scene, table.win) if cloth.revealed(scene) else 0
    return Readout(
        prompt if cloth.revealed(scene) else "", table.entry, win, frozenset((chosen,)) - {""}
    )


def tone(table: ContestView) -> cloth.Tone:
    """A prize that an operator has set below the entry is not celebrated."""
    return "gold" if table.win >= table.entry else "plain"


def ending(
    table: ContestView, won: bool, at_ms: float, sounds: list[tuple[float, str]]
) -> Timeline:
    """A game's last timeline, whose result is shown at `at_ms`."""
    if not won:
        return Timeline(at_ms, (at_ms, at_ms), at_ms + cloth.BANNER_MS, (*sounds, (at_ms, "lose")))
    fanfare = "win-medium" if table.win > table.entry else "collect"
    return Timeline(
        at_ms, (at_ms, at_ms + 800), at_ms + cloth.CHEER_MS, (*sounds, (at_ms, fanfare))
    )


def preload(frame: Frame, scene: Scene, table: ContestView, unit: str) -> None:
    with frame.group(zoom=_BIG):
        _scores(frame, table.high_scores, unit)
    _initials(frame, scene, table.high_scores)
    frame.draw(parts.cap(92, 88, "lit"))


def _scores(frame: Frame, high_scores: HighScores, unit: str) -> None:
    frame.draw(_score_plate(unit))
    for place, score in enumerate(high_scores.scores):
        row = _score_row(place)
        tint = (
            _GOLD
            if place == high_scores.signing or (high_scores.signing is None and not place)
            else WHITE
        )
        if place == high_scores.signing:
            frame.fill(row.inset(-14, 0), _GOLD, alpha=0.2)
        frame.text(
            score.initials, _ROW, Box(row.x + 60, row.y, 120, row.h), align="left", tint=tint
        )
        frame.text(str(score.points), _ROW, row, align="right", tint=tint)


def _score_row(place: int) -> Box:
    return Box(-156, -94 + 49 * place, 312, 46)


def _initials(frame: Frame, scene: Scene, high_scores: HighScores) -> None:
    frame.text("High score!", styles.TITLE, Box.around(0, -320, 800, 100))
    for place, letter in enumerate(high_scores.initials):
        x = (place - 1) * 190
        frame.draw(parts.plate(160, 180), x, -145)
        frame.text(letter, _INITIAL, Box.around(x, -145, 130, 150))
        if place == high_scores.cursor:
            glow = motion.mix(0.55, 1, frame.beat() % 2)
            frame.draw(parts.halo(160, 180), x, -145, alpha=glow, tint=styles.GOLD_LIGHT, glow=True)
    for index, (action, letter) in enumerate(scores.LETTER_ACTIONS.items()):
        row, column = divmod(index, 9)
        key = Box.around((column - 4 + row // 2 / 2) * 104, 50 + 102 * row, 92, 88)
        parts.button(frame, key, letter, action, down=scene.touched == action)


@cache
def _score_plate(unit: str) -> Art:
    head = Box(-156, -152, 312, 50)
    layers: list[Layer] = [
        Place(parts.plate(W, H), 0, 0),
        Text("High scores", _TITLE, head, "left"),
        Text(unit, Style("narrow", 32, "#b9a67e"), head, "right"),
    ]
    for place in range(scores.PLACES):
        row = _score_row(place)
        layers.append(svg.rect(Box(row.x, row.y - 2, row.w, 1.5), "#ffd75e40"))
        layers.append(Text(str(place + 1), _ROW.coloured("#b9a67e"), row, "left"))
    return Art.over(_FACE.inset(-24), *layers)


@cache
def _shapes_plate(title: str) -> Art:
    return Art.over(
        _FACE.inset(-24),
        Place(parts.plate(W, H), 0, 0),
        Text(title, _TITLE.sized(36), Box(-170, -154, 340, 42)),
        *(Place(tracs_cards.face("?" + shape), -140, y, 0.26) for shape, y in _AID_ROWS.items()),
    )


@cache
def _clue() -> Art:
    layers: list[Layer] = [Place(_shapes_plate("The shape is a clue"), 0, 0)]
    odds = ("Mostly blue", "Half and half", "Mostly red")
    for (shape, y), words in zip(_AID_ROWS.items(), odds, strict=True):
        layers += _pip_row(counting.FULL_DECK, shape)
        layers.append(Text(words, styles.LABEL, Box(-98, y + 4, 268, 36), "left"))
    return Art.over(_FACE.inset(-24), *layers)


def _pip_row(count: counting.Count, shape: str) -> tuple[Place, Place]:
    red, blue = counting.red_and_blue(count, shape)
    reds, blues = counting.red_and_blue(counting.FULL_DECK, shape)
    y = _AID_ROWS[shape] - 18
    return (
        Place(_pips("R", red, reds), -100 + reds * 17, y),
        Place(_pips("B", blue, blues), 172 - blues * 17, y),
    )


@cache
def _pips(colour: str, unseen: int, copies: int) -> Art:
    """Red pips are solid and blue ones ringed, as on the cards."""
    fill, ring = ("@red", "") if colour == "R" else ("#1a5fe0", "#ffffff")
    places = ((pip - (copies - 1) / 2) * 34 for pip in range(copies))
    pips = (
        svg.circle(x, 0, 13, fill, stroke=ring, width=3)
        if pip < unseen
        else svg.circle(x, 0, 5, fill + "99")
        for pip, x in enumerate(places)
    )
    return Art.centred(34 * copies, 34, *pips)
