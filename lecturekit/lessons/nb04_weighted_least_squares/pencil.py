"""Pencil practice: a weighted line."""

from operator import itemgetter

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, line_design, result, solved_pair, tex
from lecturekit.lessons.nb04_weighted_least_squares.blanks import C2


def weighted_line(rng: np.random.Generator) -> Problem:
    x, y, w = np.sort(different(rng, -2, 2, 3)), different(rng, 0, 7, 3), rng.permutation([1.0, 1.0, 4.0])
    A = line_design(x)
    system, theta = solved_pair(A.T @ np.diag(w) @ A, A.T @ (w * y))
    return Problem(
        {"A": A, "y": y, "w": w},
        rf"Fit a line $\theta_0 + \theta_1 x$ to $x = {tex(x)}$ and $y = {tex(y)}$, with the weights $w = {tex(w)}$. "
        r"What is the slope $\theta_1$?",
        rf"$A$ has the rows $(1, x_i)$, and $A^\top W A\,\theta = A^\top W y$ reads{system}"
        rf"So $\theta_0 = {tex(theta[0])}$ and $\theta_1 = {result(theta[1])}$.",
        itemgetter(1),
    )


PENCILS = [
    Pencil(
        C2,
        weighted_line,
        [
            "the weights are squared",
            "W^½ in the normal equations",
            "the weights are ignored",
            "W is missing on the right",
            "W is missing on the left",
        ],
    )
]
