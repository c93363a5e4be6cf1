"""Smoothing kernels: k_σ(u) = D(‖u‖/σ) / σ^d, with integral 1 in every dimension. See textbook/kernels.py first."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array


@dataclass(frozen=True, repr=False)
class Kernel:
    """A kernel, callable as k(u, sigma)."""

    name: str
    shape: Callable[[Array], Array]  # t² → D(t), up to a constant
    mass: Callable[[int], float]  # d → the integral of `shape` over ℝ^d, in volumes of the unit ball
    support: float  # D(t) = 0 for t ≥ support

    def __call__(self, u: ArrayLike, sigma: float) -> Array:
        offsets, sigma = inputs.floats(u, "u"), inputs.positive(sigma, "sigma")
        if offsets.ndim > 2:
            raise ValueError(f"u must be a number, (n,) or (n, d), not {offsets.shape}.")
        t2 = np.square(offsets / sigma)
        d, t2 = (offsets.shape[1], t2.sum(axis=1)) if offsets.ndim == 2 else (1, t2)
        ball = math.pi ** (d / 2) / math.gamma(d / 2 + 1)
        return self.shape(np.atleast_1d(t2)).reshape(t2.shape) / (self.mass(d) * ball * sigma**d)

    def __repr__(self) -> str:
        return f"{self.name} kernel"


KernelLike = str | Kernel | Callable[[Array], ArrayLike]


def _tricube(t2: Array) -> Array:
    t2 = t2.clip(0, 1)
    base = 1 - t2 * np.sqrt(t2)  # 1 − |t|³: products are far quicker than NumPy's cube
    return base * base * base


BOX = Kernel("box", lambda t2: (t2 < 1).astype(float), lambda d: 1, 1)
EPANECHNIKOV = Kernel("epanechnikov", lambda t2: 1 - t2.clip(0, 1), lambda d: 2 / (d + 2), 1)
TRICUBE = Kernel("tricube", _tricube, lambda d: 162 / ((d + 3) * (d + 6) * (d + 9)), 1)
GAUSSIAN = Kernel("gaussian", lambda t2: np.exp(-0.5 * t2), lambda d: 2 ** (d / 2) * math.gamma(d / 2 + 1), math.inf)
KERNELS = {kernel.name: kernel for kernel in (BOX, EPANECHNIKOV, TRICUBE, GAUSSIAN)}


def smoothing_kernel(u: ArrayLike, sigma: float, kernel: KernelLike = "gaussian") -> Array:
    """k_σ(u) = D(‖u‖/σ) / σ^d, which integrates to 1. `u` is a number, (n,) for d = 1, or (n, d).

    >>> smoothing_kernel([0, 1, 2], sigma=2, kernel="epanechnikov")
    array([0.375  , 0.28125, 0.     ])
    """
    return as_kernel(kernel)(u, sigma)


def as_kernel(kernel: KernelLike) -> Kernel:
    """The kernel of that name, or the one whose profile is a user's function D(t) of an array of t ≥ 0."""
    if isinstance(kernel, Kernel):
        return kernel
    if not callable(kernel):
        inputs.one_of(kernel, "kernel", KERNELS)
        return KERNELS[kernel]
    shape = partial(_own_shape, kernel)
    t = 2 ** np.arange(-10, 10, 1 / 64)
    inside = np.flatnonzero(shape(t * t))
    if not inside.size:
        raise ValueError("kernel is zero everywhere: D(t) must be positive near t = 0.")
    support = t[inside[-1] + 1] if inside[-1] + 1 < len(t) else math.inf
    return Kernel(getattr(kernel, "__name__", "custom"), shape, partial(_own_mass, shape), support)


def _own_shape(profile: Callable[[Array], ArrayLike], t2: Array) -> Array:
    t = np.sqrt(np.abs(t2)).ravel()
    try:
        values = profile(t)
    except (TypeError, ValueError):  # written for one number, with `if` or `math`
        values = [profile(one) for one in t]  # type: ignore[assignment]
    heights = np.broadcast_to(inputs.floats(values, "kernel"), t.shape)
    if (heights < 0).any():
        raise ValueError(f"kernel is negative at t = {t[heights < 0][0]:.3g}: D(t) must be 0 outside its support.")
    return heights.reshape(t2.shape)


def _own_mass(shape: Callable[[Array], Array], d: int, cells: int = 2**16) -> float:
    """d·∫ D(t) t^(d−1) dt over t > 0, by the midpoint rule in s = t/(1 + t)."""
    s = (np.arange(cells) + 0.5) / cells
    t = s / (1 - s)
    parts = d * shape(t * t) * t ** (d - 1) / (1 - s) ** 2 / cells
    if parts[-1] > 1e-3 * parts.sum():
        raise ValueError(f"kernel has no finite integral in {d} dimension(s): D(t) falls too slowly.")
    return float(parts.sum())
