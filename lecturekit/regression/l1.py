"""The lasso: least squares with a penalty on ‖β‖₁, which sets some slopes exactly to zero."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array
from lecturekit.regression import lasso_solvers
from lecturekit.regression.homotopy import segments
from lecturekit.regression.l2 import penalties
from lecturekit.regression.linear import centred, orthonormalise, shuffled, solve
from lecturekit.regression.records import History, IterativeFit, Path, ValidatedPath, record, validated, verdict


def _homotopy(z: Array, y: Array, lam: Array) -> Iterator[Array]:
    """The solution at each knot of the path, down to the penalty asked for."""
    for knot, active, b0, slope in segments(z, y, lam):
        b = np.zeros(len(lam))
        b[active] = _along(b0, slope, max(knot, 1))
        yield b
        if knot <= 1:
            return


SOLVERS: dict[str, Callable[[Array, Array, Array], Iterator[Array]]] = {
    "homotopy": _homotopy,
    "coordinate": lasso_solvers.coordinate_descent,
    "block_coordinate": lasso_solvers.block_coordinate_descent,
    "ista": lasso_solvers.ista,
    "fista": lasso_solvers.fista,
    "sparsa": lasso_solvers.sparsa,
    "owlqn": lasso_solvers.owlqn,
    "subgradient": lasso_solvers.subgradient_descent,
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


def lasso(
    x: ArrayLike, y: ArrayLike, lam: float, method: str = "homotopy", *, tol: float = 1e-12, max_steps: int = 100_000
) -> LassoFit:
    """Minimise ½RSS + λ‖β‖₁, by one of `LASSO_METHODS`. Copies of a column share its slope equally.

    Homotopy is exact. The others stop when the duality gap is at most `tol` times the loss at β = 0; with tol=0 they
    run to `max_steps` without a warning.

    >>> lasso([[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4], lam=6).coef.round(9)
    array([1.5, 0. ])
    """
    points, targets = inputs.data(x, y)
    lam, tol = inputs.positive(lam, "lam", or_zero=True), inputs.positive(tol, "tol", or_zero=True)
    max_steps = inputs.count(max_steps, "max_steps")
    inputs.one_of(method, "method", SOLVERS)
    problem = _Problem(points, targets)
    z, seen, prices = problem.z, problem.y, lam / problem.length
    if lam == 0 or z.shape[1] < len(z):
        # Only the part of y in the span of x matters. Without the rest, the gap closes at λ = 0 too.
        _, q, _ = orthonormalise(z, intercept=False)
        z, seen = q.T @ z, q.T @ seen
    total = problem.y @ problem.y / 2
    exact, unexplained = method == "homotopy", max(float(total - seen @ seen / 2), 0)
    iterates = SOLVERS[method](z, seen, prices)
    if exact and lam == 0:
        iterates = iter([np.zeros(len(prices)), problem.scale(solve(points, targets, np.ones(len(points)))[1])])

    def states() -> Iterator[tuple[Array, float, float]]:
        for b in islice(iterates, max_steps + 1):
            loss, gap = duality_gap(z, seen, prices, b)
            yield b, unexplained + loss, gap
            if gap <= tol * total and not exact:
                return

    steps, b, loss, gap = record(states())
    intercepts, coefs = problem.unscale(b)
    converged = gap[-1] <= tol * total or (exact and steps[-1] < max_steps)
    cause = (
        "Its steps only shrink like 1/√t" if method == "subgradient" else "Correlated columns and a small lam slow it"
    )
    trouble = f"The method {method!r} left a duality gap of {gap[-1]:.3g} after {max_steps} steps. {cause}: "
    outcome = verdict(converged, steps[-1], trouble + "raise max_steps, or use the default method.", quiet=tol == 0)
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


def lasso_path(x: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None) -> Path:
    """The exact minimiser of ½RSS + λ‖β‖₁ for each of `lams`, in their order.

    By default, 100 penalties fall from the smallest that zeroes every slope to one that barely changes the fit.
    """
    points, targets = inputs.data(x, y)
    return _path(points, targets, None if lams is None else penalties(lams))


def lasso_cv(
    x: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, folds: int = 10, seed: int = 0
) -> ValidatedPath:
    """The lasso path, with λ chosen by cross-validation. Each fold is held out in turn; there are at most n."""
    points, targets = inputs.data(x, y)
    n, folds = len(targets), inputs.count(folds, "folds", 2)
    if n < 2:
        raise ValueError("x needs at least 2 rows, so that one can be left out.")
    order = shuffled(points, targets, np.random.default_rng(inputs.count(seed, "seed")))
    path = _path(points, targets, None if lams is None else penalties(lams))
    errors = np.zeros(len(path.lams))
    for held in np.array_split(order, min(folds, n)):
        kept = order[~np.isin(order, held)]
        fold = _path(points[kept], targets[kept], path.lams * len(kept) / n)  # RSS grows with the rows, so λ must too
        errors += ((targets[held, None] - fold.intercepts - points[held] @ fold.coefs.T) ** 2).sum(axis=0) / n
    return validated(path, errors, inputs.column_names(x))


def _path(x: Array, y: Array, lams: Array | None) -> Path:
    problem = _Problem(x, y)
    if lams is None:
        entry = np.abs(problem.y @ problem.z) * problem.length
        top, depth = entry.max(initial=0), 1e-2 if len(entry) >= len(y) else 1e-4
        # A column in small units enters late, so the range grows with the spread of the lengths.
        lams = top * np.geomspace(1, depth * problem.length.min() / problem.length.max(), 100) if top else np.zeros(1)
    pieces, lowest = [], lams[lams > 0].min(initial=np.inf)
    for piece in segments(problem.z, problem.y, 1 / problem.length):
        pieces.append(piece)
        if piece[0] <= lowest:
            break
    which = np.searchsorted([-piece[0] for piece in pieces[:-1]], -lams)
    _, actives, b0s, slopes = zip(*(pieces[k] for k in which.tolist()), strict=True)
    rows = np.repeat(np.arange(len(lams)), [len(active) for active in actives])
    b = np.zeros((len(lams), len(problem.length)))
    b[rows, np.concatenate(actives)] = _along(np.concatenate(b0s), np.concatenate(slopes), lams[rows])
    intercepts, coefs = problem.unscale(b)
    if not lams.all():
        intercepts[lams == 0], coefs[lams == 0] = solve(x, y, np.ones(len(y)))
    return Path(lams, intercepts, coefs)


def _along(b0: Array, slope: Array, lam: Array | float) -> Array:
    """b₀ − λ·slope. At a knot the two terms cancel, and what rounding leaves of them is zero."""
    b = b0 - lam * slope
    return np.where(np.abs(b) > 1e-13 * np.abs(b0).max(initial=0), b, 0)


class _Problem:
    """The same problem on distinct, centred columns of unit length: bⱼ = lengthⱼ·βⱼ, whose penalty is λ/lengthⱼ."""

    def __init__(self, x: Array, y: Array) -> None:
        (self.x_mean, z), (self.y_mean, self.y) = centred(x), centred(y)
        length = np.sqrt(np.einsum("ij,ij->j", z, z))
        first, sign = np.arange(len(length)), np.sign(length)
        # Sorting by a random projection brings copies of a column, of either sign, next to each other.
        key = np.random.default_rng(0).standard_normal(len(z)) @ z
        order = np.argsort(np.abs(key))
        for k in np.flatnonzero(np.diff(np.abs(key[order])) < 1e-10 * length[order[1:]]):
            i, j = order[k : k + 2]
            flip = np.sign(key[i]) * np.sign(key[j])
            if np.linalg.norm(z[:, i] - flip * z[:, j]) < 1e-12 * length[j]:
                first[j], sign[j] = first[i], flip * sign[i]
        _, lowest, family = np.unique(first, return_index=True, return_inverse=True)
        first = lowest[family]  # the first copy stands for all, whichever way rounding sorted them
        distinct = (first == np.arange(len(first))) & (length > 0)
        self.length, self.z = length[distinct], z.compress(distinct, axis=1) / length[distinct]
        if len(z) > 2 * z.shape[1]:  # a rotation changes no length, and leaves only d + 1 rows that are not zero
            rotated = np.asarray(np.linalg.qr(np.column_stack([self.z, self.y]), mode="r"))
            self.z, self.y = rotated[:, :-1], rotated[:, -1]
        self.live = np.flatnonzero(length)
        self.group = (np.cumsum(distinct) - 1)[first[self.live]]
        self.sign = (sign * sign[first])[self.live]

    def scale(self, coef: Array) -> Array:
        """The b for slopes β."""
        return self.length * np.bincount(self.group, self.sign * coef[self.live])

    def unscale(self, b: Array) -> tuple[Array, Array]:
        """The intercepts and slopes for rows of b."""
        coefs = np.zeros((len(b), len(self.x_mean)))
        coefs[:, self.live] = (b / (self.length * np.bincount(self.group)))[:, self.group] * self.sign
        return self.y_mean - coefs @ self.x_mean, coefs
