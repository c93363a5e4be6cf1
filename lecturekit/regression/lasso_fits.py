"""The lasso: least squares with a penalty on ‖β‖₁, which sets some slopes exactly to zero."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array
from lecturekit.regression import lasso_homotopy, lasso_iterations, paths, rounding
from lecturekit.regression.lasso_scaling import Scaled
from lecturekit.regression.linear import shuffled
from lecturekit.regression.rank import orthonormalise
from lecturekit.regression.records import History, IterativeFit, record, verdict
from lecturekit.textbook import penalties

SOLVERS: dict[str, Callable[[Array, Array, Array], Iterator[Array]]] = {
    "homotopy": lasso_homotopy.knots,
    "coordinate": lasso_iterations.coordinate_descent,
    "block_coordinate": lasso_iterations.block_coordinate_descent,
    "ista": lasso_iterations.ista,
    "fista": lasso_iterations.fista,
    "sparsa": lasso_iterations.sparsa,
    "owlqn": lasso_iterations.owlqn,
    "subgradient": lasso_iterations.subgradient_descent,
}
LASSO_METHODS = tuple(SOLVERS)


@dataclass(frozen=True, eq=False)
class LassoHistory(History):
    """`loss` includes the penalty, and is at most `gap` above its minimum."""

    gap: Array


@dataclass(frozen=True, eq=False)
class LassoFit(IterativeFit):
    """A lasso fit, with the duality gap of each step."""

    history: LassoHistory = field(repr=False)


def soft_threshold(z: ArrayLike, lam: float) -> Array:
    """sign(z)·max(|z| − λ, 0), the b that minimises ½(b − z)² + λ|b|: `textbook.penalties`, with its input checked."""
    return penalties.soft_threshold(inputs.floats(z, "z"), inputs.positive(lam, "lam", or_zero=True))


def lasso(
    x: ArrayLike, y: ArrayLike, lam: float, method: str = "homotopy", *, tol: float = 1e-12, max_steps: int = 100_000
) -> LassoFit:
    """Minimise ½RSS + λ‖β‖₁, by one of `LASSO_METHODS`. Copies of a column share its slope equally.

    Homotopy is exact. The others stop when the duality gap is at most `tol` times the loss at β = 0; with tol=0 they
    run to `max_steps` without a warning. Read `textbook.penalties` first.

    >>> lasso([[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4], lam=6).coef.round(9)
    array([1.5, 0. ])
    """
    problem = Scaled(*rounding.data(x, y))
    lam, tol = inputs.positive(lam, "lam", or_zero=True), inputs.positive(tol, "tol", or_zero=True)
    max_steps = inputs.count(max_steps, "max_steps")
    inputs.one_of(method, "method", SOLVERS)
    z, seen, prices = problem.z, problem.y, lam / problem.length
    if lam == 0 or z.shape[1] < len(z):
        # Only the part of y in the span of x matters. Without the rest, the gap closes at λ = 0 too.
        _, q, _ = orthonormalise(z, intercept=False)
        z, seen = q.T @ z, q.T @ seen
    total = problem.y @ problem.y / 2
    exact, unexplained = method == "homotopy", max(float(total - seen @ seen / 2), 0)
    iterates = SOLVERS[method](z, seen, prices)
    if exact and lam == 0:
        iterates = iter([np.zeros(len(prices)), problem.scale(problem.least_squares()[1])])

    def states() -> Iterator[tuple[Array, float, float]]:
        for b in islice(iterates, max_steps + 1):
            loss, gap = duality_gap(z, seen, prices, b)
            yield b, unexplained + loss, gap
            if gap <= tol * total and not exact:
                return

    steps, b, loss, gap = record(states())
    intercepts, coefs = problem.unscale(b)
    converged = gap[-1] <= tol * total or (exact and steps[-1] < max_steps)
    trouble = f"The method {method!r} left a duality gap of {gap[-1]:.3g} after {max_steps} steps. "
    trouble += "Its steps only shrink like 1/√t" if method == "subgradient" else "Correlation and a small lam slow it"
    outcome = verdict(converged, steps[-1], trouble + ": raise max_steps, or use homotopy.", quiet=tol == 0)
    history = LassoHistory(steps, intercepts, coefs, loss, gap)
    return LassoFit(float(intercepts[-1]), coefs[-1], inputs.column_names(x), *outcome, history)


def duality_gap(z: Array, y: Array, lam: Array, b: Array) -> tuple[float, float]:
    """F(b), and F(b) − D(ν) ≥ F(b) − min F. The dual D(ν) = νᵀy − ½‖ν‖² needs |Zᵀν| ≤ λ, so ν = αr with α ≤ 1."""
    r = y - z @ b
    correlation, penalty = r @ z, lam @ np.abs(b)
    allowed = lam + 16 * EPS * ((y @ y) ** 0.5 + np.abs(b).sum())  # Zᵀr is only known to within its rounding
    alpha = 1 / (np.abs(correlation) / allowed).max(initial=1) if r.any() else 1
    gap = (1 - alpha) ** 2 * (r @ r) / 2 + penalty - alpha * (b @ correlation)
    return float(r @ r / 2 + penalty), max(float(gap), 0)


def lasso_path(x: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None) -> paths.Path:
    """The exact minimiser of ½RSS + λ‖β‖₁ for each of `lams`, in their order.

    By default, 100 penalties fall from the smallest that zeroes every slope to one that barely changes the fit.
    """
    problem = Scaled(*rounding.data(x, y))
    return _path(problem, problem.default_lams() if lams is None else paths.penalties(lams, len(problem.x_mean)))


def lasso_cv(
    x: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, folds: int = 10, seed: int = 0
) -> paths.ValidatedPath:
    """The lasso path, with λ chosen by cross-validation. Each fold is held out in turn; there are at most n.

    By default, the penalties fall until the error no longer does.
    """
    points, targets = rounding.data(x, y)
    (n, d), folds = points.shape, inputs.count(folds, "folds", 2)
    if n < 2:
        raise ValueError("x needs at least 2 rows, so that one can be left out.")
    order = shuffled(points, targets, np.random.default_rng(inputs.count(seed, "seed")))

    def errors_at(grid: Array) -> Array:
        total = np.zeros(len(grid))
        for held in np.array_split(order, min(folds, n)):
            kept = order[~np.isin(order, held)]
            fold = _path(Scaled(points[kept], targets[kept]), grid * len(kept) / n)  # RSS grows with n, so λ must too
            for rows in paths.blocks(len(held), grid):
                r = targets[held[rows], None] - fold.intercepts - points[held[rows]] @ fold.coefs.T
                total += (r**2).sum(axis=0)
        return total / n

    problem = Scaled(points, targets)
    if lams is None:
        grid, errors = paths.search(errors_at, problem.default_lams())
    else:
        grid = paths.penalties(lams, d)
        errors = errors_at(grid)
    return paths.validated(_path(problem, grid), errors, inputs.column_names(x))


def _path(problem: Scaled, lams: Array) -> paths.Path:
    intercepts, coefs = problem.unscale(lasso_homotopy.solutions(problem.z, problem.y, 1 / problem.length, lams))
    if not lams.all():
        intercepts[lams == 0], coefs[lams == 0] = problem.least_squares()
    return paths.Path(lams, intercepts, coefs)
