"""What the pencil problems share: small numbers, and their LaTeX."""

from fractions import Fraction
from typing import Any

import numpy as np

from lecturekit.inputs import Array

TENT = r"the tent-shaped kernel $k_\sigma(u) = \max(\sigma - |u|,\, 0)$"


def tent(u: Array, sigma: float) -> Array:
    """A kernel whose weights are whole numbers. Its area is not 1, which makes no difference to a fit."""
    return np.maximum(sigma - np.abs(u), 0)


def different(rng: np.random.Generator, low: int, high: int, count: int) -> Array:
    """Whole numbers from low to high, no two alike."""
    return rng.choice(np.arange(low, high + 1.0), count, replace=False)


def one_of(rng: np.random.Generator, *values: float) -> float:
    return float(rng.choice(values))


def line_design(x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x])


def tex(value: Any) -> str:
    r"""A number as a whole one or a fraction, a vector in round brackets, or a matrix.

    >>> print(tex(np.array([2, -0.75])))
    \left(2,\ -\frac{3}{4}\right)
    """
    if np.ndim(value) == 2:
        rows = (" & ".join(map(tex, row)) for row in value)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    if np.ndim(value) == 1:
        return r"\left(" + r",\ ".join(map(tex, value)) + r"\right)"
    if not np.isfinite(value):
        return r"\text{undefined}"
    top, bottom = Fraction(float(value)).limit_denominator(10_000).as_integer_ratio()
    return str(top) if bottom == 1 else rf"{'-' if top < 0 else ''}\frac{{{abs(top)}}}{{{bottom}}}"


def factor(value: float) -> str:
    """A number that follows an operator: in brackets if it is negative."""
    return rf"\left({tex(value)}\right)" if value < 0 else tex(value)


def dot(a: Array, b: Array) -> str:
    """A dot product, written out."""
    return " + ".join(rf"{factor(one)} \cdot {factor(other)}" for one, other in zip(a, b, strict=True))


def result(value: float) -> str:
    """The end of a working: the exact answer, and its decimal if it is no whole number."""
    exact = tex(value)
    relation = "=" if np.isclose(round(value, 2), value) else r"\approx"
    return f"{exact} {relation} {value:.2f}" if "frac" in exact else exact


def solved_pair(M: Array, b: Array) -> tuple[str, Array]:
    """A 2 × 2 system for θ = (θ₀, θ₁), written out, and its solution by Cramer's rule."""
    determinant = M[0, 0] * M[1, 1] - M[0, 1] * M[1, 0]
    theta = np.array([b[0] * M[1, 1] - M[0, 1] * b[1], M[0, 0] * b[1] - b[0] * M[1, 0]]) / determinant
    unknowns = r"\begin{bmatrix}\theta_0 \\ \theta_1\end{bmatrix}"
    return f"\n\n$${tex(M)} {unknowns} = {tex(b[:, None])}.$$\n\n", theta
