"""The smoothers, each beside the fastest Python library that computes the same estimator."""

from collections.abc import Callable, Iterator
from functools import partial

import fastlowess
import numpy as np
from scipy import stats
from skfda import FDataGrid
from skfda.misc.hat_matrix import LocalLinearRegressionHatMatrix
from skfda.preprocessing.smoothing import KernelSmoother
from skfda.preprocessing.smoothing.validation import LinearSmootherLeaveOneOutScorer, SmoothingParameterSearch
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from benchmarks.timing import DESIGNS, Case, design
from lecturekit.inputs import Array
from lecturekit.textbook import kernels

SIGMA = 0.05  # of a Gaussian kernel, the one that every peer has
BARE = "scikit-fda's bare matrix"
QUERY = np.linspace(0, 1, 500)


def cases() -> Iterator[Case]:
    for kind in DESIGNS:
        yield from _one_frame(f"100, {kind}", *_data(kind, 100))
        for n in (200, 2000):
            yield _band(f"{n}, {kind}", *_data(kind, n))
        for n, target in [(200, 5), (700, 5), (2000, 10), (30_000, 10), (100_000, 10)]:
            yield from _line(f"{n}, {kind}", target, *_data(kind, n))
        for n in (2000, 5000):
            yield _plane(f"{n}, {kind}", *_data(kind, n, 2))
        for n in (200, 700, 2000):
            yield from _leave_one_out(f"{n}, {kind}", *_sorted(kind, n))
        for n in (200, 450):
            yield from _replicates(f"{n}, {kind}", *_sorted(kind, n))
        for n in (1000, 3000, 10_000):
            for span in (0.1, 2 / 3):
                yield _lowess(f"{n}, {kind}", span, *_sorted(kind, n))


def _data(kind: str, n: int, d: int = 1) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = design(kind, n, d, rng)
    return x.squeeze(), np.sin(6 * x).sum(axis=1) + rng.normal(0, 0.3, n)


def _sorted(kind: str, n: int) -> tuple[Array, Array]:
    """For the peers that need x in order."""
    x, y = _data(kind, n)
    return np.sort(x), y[np.argsort(x)]


def _hat(x: Array, query: Array, sigma: float) -> Array:
    """scikit-fda's smoother matrix, called directly, without the cost of its estimator classes."""
    hat = LocalLinearRegressionHatMatrix(bandwidth=sigma)
    return hat(delta_x=np.abs(query[:, None] - x), X_train=x[:, None], X=query[:, None])


def _smoothed(x: Array, ys: Array) -> Array:
    return _smoother(SIGMA, QUERY).fit_transform(FDataGrid(ys, x, domain_range=(0, 1))).data_matrix[..., 0]


def _four_lines(x: Array, y: Array, query: Array, sigma: float, profile: Callable[[Array], Array]) -> Array:
    """LLR as one would write it for a figure, with no checks and no care for hard inputs."""
    u = x - query[:, None]
    w = profile(u / sigma)
    s0, s1, s2 = w.sum(axis=1), (w * u).sum(axis=1), (w * u * u).sum(axis=1)
    return (s2 * (w @ y) - s1 * ((w * u) @ y)) / (s0 * s2 - s1**2)


def _one_frame(size: str, x: Array, y: Array) -> Iterator[Case]:
    query = np.linspace(0, 1, 200)
    for name, sigma, profile in [("gaussian", SIGMA, kernels.gaussian), ("epanechnikov", 0.25, kernels.epanechnikov)]:
        ours = partial(lk.local_linear, x, y, query, sigma, name)
        theirs = partial(_four_lines, x, y, query, sigma, profile)
        yield Case(f"LLR, 200 queries, {name}", size, "four lines of NumPy", 1, ours, theirs, 1e-8)


def _band(size: str, x: Array, y: Array) -> Case:
    """No library has this band, so the peer is its formula on whole smoother matrices."""

    def parabola(query: Array) -> Array:
        u = x - query[:, None]
        w = kernels.gaussian(u / SIGMA)
        terms = np.stack([w, w * u, w * u * u], axis=1)
        return np.linalg.solve(terms @ np.stack([u**0, u, u * u], axis=2), terms)[:, 0]

    def theirs() -> Array:
        S, s = parabola(x), parabola(QUERY)
        squares, e = s * s, (y - S @ y) / (1 - S.diagonal())
        t = stats.t.ppf(0.975, squares.sum(axis=1) ** 2 / (squares**2).sum(axis=1))
        return s @ y + t * np.sqrt(squares @ e**2)

    return Case("smooth, σ given", size, "plain NumPy", 1, lambda: lk.smooth(x, y, QUERY, SIGMA).high, theirs, 1e-3)


def _line(size: str, target: float, x: Array, y: Array) -> Iterator[Case]:
    case = partial(
        Case, "LLR, 500 queries", size, target=target, ours=lambda: lk.local_linear(x, y, QUERY, SIGMA), tolerance=1e-8
    )
    if len(x) > 10_000:
        yield case("statsmodels", theirs=lambda: KernelReg(y, x, "c", bw=[SIGMA]).fit(QUERY)[0])
    else:
        yield case(BARE, target=2 if len(x) == 200 else target, theirs=lambda: _hat(x, QUERY, SIGMA) @ y)
    if len(x) == 200:
        yield case("scikit-fda", theirs=lambda: _smoothed(x, y)[0])


def _plane(size: str, x: Array, y: Array) -> Case:
    grid = np.stack(np.meshgrid(*[np.linspace(0, 1, 50)] * 2), axis=-1).reshape(-1, 2)

    def theirs() -> Array:
        return KernelReg(y, x, "cc", bw=[0.1, 0.1]).fit(grid)[0]

    return Case("LLR, 2-D, 50 × 50", size, "statsmodels", 10, lambda: lk.local_linear(x, y, grid, 0.1), theirs, 1e-8)


def _smoother(sigma: float, query: Array | None = None) -> KernelSmoother:
    return KernelSmoother(LocalLinearRegressionHatMatrix(bandwidth=sigma), output_points=query)


def _leave_one_out(size: str, x: Array, y: Array) -> Iterator[Case]:
    sigmas = np.geomspace(0.01, 0.5, 30)

    def scores(hat: Callable[[float], Array]) -> Array:
        return np.array([np.mean(np.square((y - s @ y) / (1 - s.diagonal()))) for s in map(hat, sigmas)])

    def search() -> Array:
        searcher = SmoothingParameterSearch(
            _smoother(1), sigmas, param_name="kernel_estimator__bandwidth", scoring=LinearSmootherLeaveOneOutScorer()
        )
        return -searcher.fit(FDataGrid(y, x)).cv_results_["mean_test_score"]

    case = partial(Case, "Leave-one-out, 30 σ", size, ours=lambda: lk.select_bandwidth(x, y, sigmas).scores)
    yield case(BARE, 2 if len(x) == 200 else 8, theirs=lambda: scores(partial(_hat, x, x)), tolerance=1e-6)
    if len(x) == 200:
        yield case("scikit-fda", 8, theirs=search, tolerance=1e-6)


def _replicates(size: str, x: Array, y: Array) -> Iterator[Case]:
    ys = y + np.random.default_rng(1).normal(size=(500, len(x)))
    case = partial(Case, "500 noise replicates", size, ours=lambda: ys @ lk.smoother_matrix(x, QUERY, SIGMA).T)

    yield case(BARE, 3, theirs=lambda: ys @ _hat(x, QUERY, SIGMA).T, tolerance=1e-8)
    yield case("scikit-fda", 3, theirs=lambda: _smoothed(x, ys), tolerance=1e-8)


def _lowess(size: str, span: float, x: Array, y: Array) -> Case:
    def theirs() -> Array:
        return fastlowess.Lowess(span, delta=0, scaling_method="mar", boundary_policy="noboundary").fit(x, y).y

    return Case(f"LOWESS, span {span:.2g}", size, "fastlowess", 1, lambda: lk.lowess(x, y, span), theirs, 1e-3)
