"""Simulated data on [0, 1]: y = f(x) + noise, with f known, so that bias can be computed exactly."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array


class Sample(NamedTuple):
    x: Array
    y: Array


def wave(x: ArrayLike) -> Array:
    """f(x) = x + ½·sin(6x + ½): steep at both ends, which is where boundary bias shows."""
    return np.asarray(x) + np.sin(6 * np.asarray(x) + 0.5) / 2


def bump(x: ArrayLike) -> Array:
    """f(x) = 1 / (1 + 100·(x − ½)²): Runge's function, flat with one narrow peak, which polynomials fit badly."""
    return 1 / (1 + 100 * (np.asarray(x) - 0.5) ** 2)


def sample(
    f: Callable[[Array], Array] = wave,
    n: int = 80,
    noise: float = 0.1,
    seed: int = 0,
    *,
    even: bool = True,
    gap: tuple[float, float] | None = None,
) -> Sample:
    """`n` sorted points of f plus Gaussian noise with standard deviation `noise`.

    x is an even grid, or else uniformly random. Points inside `gap` are dropped.
    """
    rng = np.random.default_rng(inputs.count(seed, "seed"))
    n = inputs.count(n, "n", least=1)
    errors = inputs.positive(noise, "noise", or_zero=True) * rng.standard_normal(n)
    x = np.linspace(0, 1, n) if even else np.sort(rng.random(n))
    kept = (x <= gap[0]) | (x >= gap[1]) if gap else slice(None)
    return Sample(x[kept], (f(x) + errors)[kept])
