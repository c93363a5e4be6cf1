"""The regression solvers, each beside the fastest Python library that computes the same estimator."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn import linear_model

import lecturekit as lk
from benchmarks.timing import DESIGNS, Case, design
from lecturekit.inputs import Array

NORMS = {"huber": sm.robust.norms.HuberT, "bisquare": sm.robust.norms.TukeyBiweight}


def cases() -> Iterator[Case]:
    """Every job, at each of its sizes, on each kind of design."""
    for kind in DESIGNS:
        for n, d, target in [(442, 10, 8), (2000, 20, 2), (200, 2000, 2), (100, 3000, 2)]:
            yield _ridge(f"{n} × {d}, {kind}", target, *_data(kind, n, d))
        for n, d, target in [(442, 10, 1), (2000, 30, 1), (100, 1000, 1.5), (60, 500, 1.5)]:
            yield from _lasso(f"{n} × {d}, {kind}", target, *_data(kind, n, d))
        for n, target in [(200, 2), (5000, 2), (100_000, 4)]:
            x, y = _data(kind, n, 3, outliers=0.1)
            for weight in NORMS:
                yield _robust(f"{n} × 3, {kind}", target, x, y, weight)


def _data(kind: str, n: int, d: int, outliers: float = 0) -> tuple[Array, Array]:
    """Up to ten columns matter, and the noise is a third of the signal."""
    rng = np.random.default_rng(0)
    x = design(kind, n, d, rng)
    signal = x[:, :10] @ rng.normal(size=min(d, 10))
    y = signal / signal.std() + rng.normal(size=n) / 3
    return x, y + (rng.random(n) < outliers) * rng.normal(3, 3, n)


def _ridge(size: str, target: float, x: Array, y: Array) -> Case:
    lams = np.geomspace(1e2, 1e-4, 100) * len(x) * x.var()

    def theirs() -> Array:
        return linear_model.RidgeCV(lams, store_cv_results=True).fit(x, y).cv_results_.mean(axis=0)

    return Case("Ridge path", size, "RidgeCV", target, lambda: lk.ridge_path(x, y, lams).errors, theirs, 1e-6)


def _lasso(size: str, target: float, x: Array, y: Array) -> Iterator[Case]:
    n, d = x.shape
    z, centred = np.asfortranarray(x - x.mean(axis=0)), y - y.mean()
    lams = np.abs(centred @ z).max() * np.geomspace(1, 1e-2 if d > n else 1e-3, 100)

    def lars() -> Array:
        knots, _, coefs = linear_model.lars_path(z, centred, method="lasso", alpha_min=lams[-1] / n, Gram="auto")
        path = np.zeros((len(lams), d))
        for j in np.flatnonzero(coefs.any(axis=1)):
            path[:, j] = np.interp(-lams / n, -knots, coefs[j])
        return path

    def coordinate() -> Array:
        # Homotopy leaves no duality gap, so the peer is held to a small one.
        return linear_model.lasso_path(z, centred, alphas=lams / n, tol=1e-10, max_iter=100_000)[1].T

    case = partial(Case, "Lasso path", size, ours=lambda: lk.lasso_path(x, y, lams).coefs, tolerance=1e-4)
    yield case(peer="lars_path", target=target, theirs=lars)
    if d > n:
        yield case(peer="lasso_path", target=2, theirs=coordinate)


def _robust(size: str, target: float, x: Array, y: Array, weight: str) -> Case:
    with_ones = sm.add_constant(x)

    def ours() -> Array:
        fit = lk.robust_regression(x, y, weight, start="least_squares")
        return np.r_[fit.intercept, fit.coef]

    def theirs() -> Array:
        return sm.RLM(y, with_ones, M=NORMS[weight]()).fit().params

    return Case(f"Robust, {weight}", size, "statsmodels RLM", target, ours, theirs, 1e-4)
