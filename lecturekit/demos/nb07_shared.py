"""Small things that the figures of the second lecture have in common."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit.demos import palette
from lecturekit.inputs import Array
from lecturekit.live import Pen
from lecturekit.regression.records import Fit

__all__: list[str] = []

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def with_ones(x: Array) -> Array:
    """The design matrix: a column of ones, then `x`."""
    return np.column_stack([np.ones(len(x)), x])


def parameters(fit: Fit) -> Array:
    """θ: the intercept, then the slopes."""
    return np.append(fit.intercept, fit.coef)


def zero_line(pen: Pen) -> None:
    pen.hline(0, palette.GUIDE, dash=":")


def zero_lines(pen: Pen) -> None:
    zero_line(pen)
    pen.vline(0, palette.GUIDE, dash=":")


def number(value: ArrayLike, form: str = ".2f") -> str:
    """A number for a caption."""
    plain = float(np.asarray(value))
    if not np.isfinite(plain):
        return "out of range"
    digits, _, power = f"{plain:z{form}}".partition("e")
    return digits + (f" × 10{str(int(power)).translate(RAISED)}" if power else "")


def numbers(values: Array, form: str = ".2f") -> str:
    return f"({', '.join(number(value, form) for value in values)})"


def rms(misses: Array, form: str = ".3f") -> str:
    """The root mean square, for a caption."""
    return number(np.sqrt(np.mean(misses**2)), form)
