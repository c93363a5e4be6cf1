"""Pencil practice: the soft threshold, and the two solvers built on it."""

from operator import itemgetter
from typing import Any

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, one_of, result, tex
from lecturekit.lessons.nb11_lasso.blanks import COORD, ISTA, SOFT


def soft(rng: np.random.Generator) -> Problem:
    z, lam = different(rng, -9, 9, 3), one_of(rng, 2, 3, 4)
    beta = z - np.clip(z, -lam, lam)
    return Problem(
        {"z": z, "lam": lam},
        rf"For each $z_j$ in ${tex(z)}$, find the $\beta_j$ that minimises "
        rf"$\frac{{1}}{{2}} (\beta_j - z_j)^2 + \lambda |\beta_j|$, with $\lambda = {tex(lam)}$. What is the sum of "
        "the three?",
        rf"Each $z_j$ moves towards 0 by ${tex(lam)}$, and stops if it gets there. "
        rf"That gives ${tex(beta)}$, with the sum ${result(beta.sum())}$.",
        np.sum,
    )


def _small_lasso(rng: np.random.Generator) -> tuple[dict[str, Any], str]:
    X, y = rng.choice([-1.0, 1.0, 2.0], (3, 2)), different(rng, -4, 9, 3)
    beta, lam = different(rng, 1, 3, 2), one_of(rng, 2, 3, 4)
    text = (
        rf"Minimise $\frac{{1}}{{2}} \|y - X\beta\|^2 + \lambda \|\beta\|_1$, with $X = {tex(X)}$, $y = {tex(y)}$ "
        rf"and $\lambda = {tex(lam)}$, starting from $\beta = (\beta_1, \beta_2) = {tex(beta)}$."
    )
    return {"X": X, "y": y, "beta": beta, "lam": lam}, text


def coordinate(rng: np.random.Generator) -> Problem:
    case, text = _small_lasso(rng)
    X, y, beta, lam = case.values()
    column, partial = X[:, 0], y - X[:, 1] * beta[1]
    z = column @ partial
    shrunk = z - np.clip(z, -lam, lam)
    return Problem(
        {"X": X, "y": y, "beta": beta, "j": 0, "lam": lam},
        rf"{text} What is $\beta_1$ after its update by coordinate descent?",
        f"Without the first column's share, the residual is ${tex(partial)}$. Its dot product with that column is "
        f"${tex(z)}$, which the threshold ${tex(lam)}$ shrinks to ${tex(shrunk)}$. Dividing by the column's squared "
        f"length, ${tex(column @ column)}$, gives ${result(shrunk / (column @ column))}$.",
    )


def ista(rng: np.random.Generator) -> Problem:
    case, text = _small_lasso(rng)
    X, y, beta, lam = case.values()
    eta, misses = 0.1, X @ beta - y
    z = beta[0] - eta * X[:, 0] @ misses
    return Problem(
        {"X": X, "y": y, "beta": beta, "eta": eta, "lam": lam},
        rf"{text} What is $\beta_1$ after one step of ISTA, with $\eta = {tex(eta)}$?",
        rf"$X\beta - y = {tex(misses)}$, so the gradient's first entry is ${tex(X[:, 0] @ misses)}$, and the step "
        rf"down it leads to ${tex(z)}$. The threshold $\eta\lambda = {tex(eta * lam)}$ shrinks that to "
        f"${result(z - np.clip(z, -eta * lam, eta * lam))}$.",
        itemgetter(0),
    )


PENCILS = [
    Pencil(
        SOFT,
        soft,
        [
            "a hard threshold",
            "the sign is lost",
            "only the positive side",
            "it overshoots zero",
            "the threshold is λ/2",
        ],
    ),
    Pencil(
        COORD,
        coordinate,
        [
            "its own coordinate is not added back",
            "the column's norm is missing",
            "the norm is not squared",
            "the other columns are ignored",
            "no threshold",
        ],
    ),
    Pencil(
        ISTA,
        ista,
        [
            "the threshold is not scaled by the step",
            "the step goes uphill",
            "no threshold",
            "the gradient is not scaled by the step",
            "the gradient is doubled",
        ],
    ),
]
