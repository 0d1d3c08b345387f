"""The chart of flushes, from the rarest down."""

from collections.abc import Iterator

from cabinet.games.poker.hand import HAND_SIZE, NO_FLUSH, RANKS
from cabinet.games.poker.screen.layout import PokerLayout
from cabinet.rules import tracs
from cabinet.translation import tr
from cabinet.ui.engine.art import Layer, Place, Text
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import parts, styles, tracs_cards


def unlit(layout: PokerLayout) -> Iterator[Layer]:
    """The chart with no row lit, for the backdrop."""
    box = layout.chart
    yield parts.bezel(box)
    yield Text(tr("Rarest flush wins"), styles.HEADING.sized(40), Box(box.x, box.y + 10, box.w, 50))
    for hand_rank in RANKS:
        row = layout.chart_row(hand_rank)
        pitch = (row.w - 70) / 6
        yield Text(str(hand_rank), styles.HEADING.sized(44), Box(row.x + 4, row.y, 46, row.h))
        for at, card in enumerate(tracs.flush(hand_rank, "R") + tracs.flush(hand_rank, "B")):
            x = row.x + 54 + (at + 0.5) * pitch + 10 * (at // HAND_SIZE)
            yield Place(tracs_cards.token(card), x, row.cy, pitch / 104)
    yield Text(tr("No flush"), styles.LABEL, layout.chart_row(NO_FLUSH))
