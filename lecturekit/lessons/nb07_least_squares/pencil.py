"""Pencil practice: the normal equations and the hat matrix."""

from operator import itemgetter

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, dot, line_design, result, solved_pair, tex
from lecturekit.lessons.nb07_least_squares.blanks import HAT, NORMAL


def normal_equations(rng: np.random.Generator) -> Problem:
    x, y = np.sort(different(rng, -1, 4, 3)), different(rng, 0, 9, 3)
    X = line_design(x)
    system, theta = solved_pair(X.T @ X, X.T @ y)
    return Problem(
        {"X": X, "y": y},
        rf"Fit a line $\theta_0 + \theta_1 x$ to $x = {tex(x)}$ and $y = {tex(y)}$ by least squares. "
        r"What is the slope $\theta_1$?",
        rf"$X$ has the rows $(1, x_i)$, and $X^\top X\theta = X^\top y$ reads{system}"
        rf"So $\theta_0 = {tex(theta[0])}$ and $\theta_1 = {result(theta[1])}$.",
        itemgetter(1),
    )


def leverage(rng: np.random.Generator) -> Problem:
    x = np.sort(different(rng, -3, 5, 3))
    return Problem(
        {"X": x[:, None]},
        rf"A line through the origin is fitted at $x = {tex(x)}$, so $X$ is that one column. "
        r"What is $H_{33}$, the weight of $y_3$ in its own fitted value?",
        rf"$H = X (X^\top X)^{{-1}} X^\top$, and here $X^\top X = {dot(x, x)} = {tex(x @ x)}$ is one number. "
        rf"So $H_{{33}} = x_3^2 / {tex(x @ x)} = {result(x[2] ** 2 / (x @ x))}$.",
        itemgetter((2, 2)),
    )


PENCILS = [
    Pencil(
        NORMAL,
        normal_equations,
        [
            "1/M is not the inverse of M",
            "multiplied by the matrix, not by its inverse",
            "each column is fitted alone",
            "the ½ is kept",
        ],
    ),
    Pencil(
        HAT, leverage, ["the middle factor is missing", "the middle factor is not inverted", "it gives the residuals"]
    ),
]
