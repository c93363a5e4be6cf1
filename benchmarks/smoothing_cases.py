"""The smoothers, each beside the fastest Python library that computes the same estimator."""

from collections.abc import Iterator

import fastlowess
import numpy as np
from skfda.misc.hat_matrix import LocalLinearRegressionHatMatrix
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from benchmarks.timing import DESIGNS, Case, design
from lecturekit.inputs import Array

SIGMA = 0.05  # of a Gaussian kernel, the one that every peer has
QUERY = np.linspace(0, 1, 500)


def cases() -> Iterator[Case]:
    for kind in DESIGNS:
        for n, target in [(200, 5), (700, 5), (2000, 10), (30_000, 10), (100_000, 10)]:
            yield _line(f"{n}, {kind}", target, *_data(kind, n))
        for n in (2000, 5000):
            yield _plane(f"{n}, {kind}", *_data(kind, n, 2))
        for n in (200, 700, 2000):
            yield _leave_one_out(f"{n}, {kind}", *_data(kind, n))
        for n in (200, 450):
            yield _replicates(f"{n}, {kind}", *_data(kind, n))
        for n in (1000, 3000, 10_000):
            for span in (0.1, 2 / 3):
                yield _lowess(f"{n}, {kind}", span, *_data(kind, n))


def _data(kind: str, n: int, d: int = 1) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = design(kind, n, d, rng)
    return x.squeeze(), np.sin(6 * x).sum(axis=1) + rng.normal(0, 0.3, n)


def _hat(x: Array, query: Array, sigma: float) -> Array:
    """scikit-fda's smoother matrix, called directly, without the cost of its estimator classes."""
    hat = LocalLinearRegressionHatMatrix(bandwidth=sigma)
    return hat(delta_x=np.abs(query[:, None] - x), X_train=x[:, None], X=query[:, None])


def _line(size: str, target: float, x: Array, y: Array) -> Case:
    peer, theirs = "scikit-fda", lambda: _hat(x, QUERY, SIGMA) @ y
    if len(x) > 10_000:
        peer, theirs = "statsmodels", lambda: KernelReg(y, x, "c", bw=[SIGMA]).fit(QUERY)[0]
    return Case("LLR, 500 queries", size, peer, target, lambda: lk.local_linear(x, y, QUERY, SIGMA), theirs, 1e-8)


def _plane(size: str, x: Array, y: Array) -> Case:
    grid = np.stack(np.meshgrid(*[np.linspace(0, 1, 50)] * 2), axis=-1).reshape(-1, 2)

    def theirs() -> Array:
        return KernelReg(y, x, "cc", bw=[0.1, 0.1]).fit(grid)[0]

    return Case("LLR, 2-D, 50 × 50", size, "statsmodels", 10, lambda: lk.local_linear(x, y, grid, 0.1), theirs, 1e-8)


def _leave_one_out(size: str, x: Array, y: Array) -> Case:
    sigmas = np.geomspace(0.01, 0.5, 30)

    def theirs() -> Array:
        hats = (_hat(x, x, sigma) for sigma in sigmas)
        return np.array([np.mean(np.square((y - s @ y) / (1 - s.diagonal()))) for s in hats])

    def ours() -> Array:
        return lk.select_bandwidth(x, y, sigmas).scores

    return Case("Leave-one-out, 30 σ", size, "scikit-fda", 8, ours, theirs, 1e-6)


def _replicates(size: str, x: Array, y: Array) -> Case:
    ys = y[:, None] + np.random.default_rng(1).normal(size=(len(x), 500))

    def ours() -> Array:
        return lk.smoother_matrix(x, QUERY, SIGMA) @ ys

    return Case("500 noise replicates", size, "scikit-fda", 3, ours, lambda: _hat(x, QUERY, SIGMA) @ ys, 1e-8)


def _lowess(size: str, span: float, x: Array, y: Array) -> Case:
    order = np.argsort(x)
    x, y = x[order], y[order]

    def theirs() -> Array:
        return fastlowess.Lowess(span, delta=0, scaling_method="mar", boundary_policy="noboundary").fit(x, y).y

    return Case(f"LOWESS, span {span:.2g}", size, "fastlowess", 1, lambda: lk.lowess(x, y, span), theirs, 1e-3)
