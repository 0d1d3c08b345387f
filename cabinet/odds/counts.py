"""Every state of a card counter's mind: how many of each TRACS card are still unseen.

A count is numbered so that seeing a card subtracts that kind's stride.
"""

from collections.abc import Sequence
from math import prod
from operator import mul

import numpy as np

from cabinet.rules import tracs
from cabinet.rules.counting import FULL_DECK, KINDS

COLOURS = tuple(dict.fromkeys(map(tracs.colour, KINDS)))
SHAPES = tuple(dict.fromkeys(map(tracs.shape, KINDS)))
KIND = np.array([[KINDS.index(colour + shape) for shape in SHAPES] for colour in COLOURS])

_GRID = [copies + 1 for copies in FULL_DECK]
UNSEEN = np.indices(_GRID).reshape(len(KINDS), -1)  # Kind by count.
SIZES = UNSEEN.sum(axis=0)
STRIDES = np.array([prod(_GRID[kind + 1 :]) for kind in range(len(KINDS))])
_STRIDES: list[int] = STRIDES.tolist()
FULL = len(SIZES) - 1


def number(count: Sequence[int]) -> int:
    return sum(map(mul, _STRIDES, count))
