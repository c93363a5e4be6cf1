"""Small things that many figures draw, or need in order to draw."""

import numpy as np

from lecturekit.inputs import Array
from lecturekit.lessons.common import palette
from lecturekit.live import Pen


def with_ones(x: Array) -> Array:
    """The design matrix: a column of ones, then `x`."""
    return np.column_stack([np.ones(len(x)), x])


def zero_line(pen: Pen) -> None:
    pen.hline(0, palette.GUIDE, dash=":")


def zero_lines(pen: Pen) -> None:
    zero_line(pen)
    pen.vline(0, palette.GUIDE, dash=":")
