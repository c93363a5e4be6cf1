"""Basis functions φⱼ(x) of one variable, as design matrices: a row for each x, a column for each j.

None has a column of ones, because every fit brings its own intercept. Read textbook/bases.py first.
"""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression import rounding


def polynomial_basis(x: ArrayLike, degree: int, centre: float = 0.0, s: float = 1.0) -> Array:
    """φⱼ(x) = ((x − centre)/s)ʲ for j = 1 … degree. Give x far from 0, such as years, a centre: its powers look alike.

    >>> polynomial_basis([2, 3], 3)
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    """
    degree = inputs.count(degree, "degree", 1)
    t = (_column(x, degree) - inputs.floats(centre, "centre").item()) / inputs.positive(s, "s")
    return t ** np.arange(1, degree + 1)


def gaussian_basis(x: ArrayLike, centres: ArrayLike, s: float) -> Array:
    """φⱼ(x) = exp(−(x − μⱼ)²/(2s²))."""
    return np.exp(-0.5 * _offsets(x, centres, s) ** 2)


def sigmoid_basis(x: ArrayLike, centres: ArrayLike, s: float) -> Array:
    """φⱼ(x) = 1/(1 + exp(−(x − μⱼ)/s))."""
    return np.exp(-np.logaddexp(0, -_offsets(x, centres, s)))  # the same, without overflow


def tanh_basis(x: ArrayLike, centres: ArrayLike, s: float) -> Array:
    """φⱼ(x) = tanh((x − μⱼ)/s). With an intercept, it fits just as the sigmoid basis of scale s/2 does."""
    return np.tanh(_offsets(x, centres, s))


def fourier_basis(x: ArrayLike, harmonics: int, period: float) -> Array:
    """sin(2πjx/period) and cos(2πjx/period), in turn, for j = 1 … harmonics."""
    period, harmonics = inputs.positive(period, "period"), inputs.count(harmonics, "harmonics", 1)
    points = _column(x, 2 * harmonics)
    angles = 2 * np.pi * points / period * np.arange(1, harmonics + 1)
    waves = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(len(points), -1)
    # At evenly spaced x, high harmonics vanish or repeat low ones. Rounding must not make new variables of them.
    error = (rounding.column_precision(x, points) + inputs.EPS) * np.abs(angles).max(axis=0).repeat(2)
    waves[:, (np.abs(waves) < error).all(axis=0)] = 0
    return rounding.without_noise(waves, np.broadcast_to(error / 2, waves.shape))


def spline_basis(x: ArrayLike, knots: ArrayLike, degree: int = 3) -> Array:
    """The len(knots) + degree − 1 B-splines, by Bᵢₖ = ωᵢₖBᵢ,ₖ₋₁ + (1 − ωᵢ₊₁,ₖ)Bᵢ₊₁,ₖ₋₁ with ωᵢₖ = (x − tᵢ)/(tᵢ₊ₖ − tᵢ).

    `knots` include both ends. Beyond them, the outermost polynomial pieces carry on.
    """
    breaks, degree = inputs.vector(knots, "knots"), inputs.count(degree, "degree")
    points = _column(x, len(breaks) + degree - 1)
    if len(breaks) < 2 or (np.diff(breaks) <= 0).any():
        raise ValueError("knots must be two or more increasing numbers, and include both ends.")
    t = np.pad(breaks, degree, mode="edge")
    piece = degree + np.searchsorted(breaks[1:-1], points, side="right")
    basis = (piece == np.arange(len(t) - 1)).astype(float)
    for k in range(1, degree + 1):
        width = t[k:] - t[:-k]
        omega = (points - t[:-k]) / np.where(width > 0, width, np.inf)
        basis = omega[:, :-1] * basis[:, :-1] + (1 - omega[:, 1:]) * basis[:, 1:]
    return basis


def haar_basis(x: ArrayLike, levels: int, interval: ArrayLike | None = None) -> Array:
    """ψⱼₖ(t) = 2^(j/2)·ψ(2ʲt − k) for j < levels and k < 2ʲ, where ψ is 1 on [0, ½) and −1 on [½, 1).

    t runs from 0 to 1 over the `interval`, and beyond it the outermost steps carry on. Without one, t = x.
    """
    ends = inputs.vector((0, 1) if interval is None else interval, "interval")
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError("interval must be two increasing numbers.")
    steps = 2 ** min(inputs.count(levels, "levels", 1), 64)
    points, width = _column(x, steps - 1), ends[1] - ends[0]
    t = (points - ends[0]) / width
    slack = 2 * rounding.column_precision(x, points) * np.abs(ends).max() / width  # an x this near a jump is on it
    if interval is None and (np.abs(t - 0.5) > 0.5 + slack).any():
        raise ValueError(f"x lies outside 0 to 1, so give its interval, such as ({points.min():g}, {points.max():g}).")
    t = np.clip(t + slack, 0, 1 - inputs.EPS)
    shifted = [2**j * t - np.arange(2**j) for j in range(levels)]
    return np.hstack([2 ** (j / 2) * (np.floor(u) == 0) * np.where(u < 0.5, 1, -1) for j, u in enumerate(shifted)])


def _offsets(x: ArrayLike, centres: ArrayLike, s: float) -> Array:
    mu = _column(centres, 1, "centres").T
    return (_column(x, mu.size) - mu) / inputs.positive(s, "s")


def _column(x: ArrayLike, functions: int, name: str = "x") -> Array:
    """x as a column, for a basis of that many functions."""
    column = inputs.vector(np.atleast_1d(inputs.floats(x, name)), name)[:, None]
    inputs.within_size(len(column), functions, f"The basis at {name}", "Ask for fewer functions, or fewer rows.")
    return column
