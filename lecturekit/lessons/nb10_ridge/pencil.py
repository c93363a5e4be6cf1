"""Pencil practice: a ridge line."""

from operator import itemgetter

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, line_design, one_of, result, solved_pair, tex
from lecturekit.lessons.nb10_ridge.blanks import RIDGE


def ridge_line(rng: np.random.Generator) -> Problem:
    x, y, lam = np.sort(different(rng, -1, 3, 3)), different(rng, 0, 9, 3), one_of(rng, 2, 4, 6)
    X = line_design(x)
    system, theta = solved_pair(X.T @ X + np.diag([0, lam]), X.T @ y)
    return Problem(
        {"X": X, "y": y, "lam": lam},
        rf"Fit a line $\theta_0 + \theta_1 x$ to $x = {tex(x)}$ and $y = {tex(y)}$ by minimising "
        rf"$\frac{{1}}{{2}} \|y - X\theta\|^2 + \frac{{\lambda}}{{2}} \theta_1^2$, with $\lambda = {tex(lam)}$. "
        r"What is the slope $\theta_1$?",
        rf"$X^\top X = {tex(X.T @ X)}$. The intercept is free, so $\lambda$ is added to the slope's diagonal entry "
        rf"alone:{system}So $\theta_0 = {tex(theta[0])}$ and $\theta_1 = {result(theta[1])}$.",
        itemgetter(1),
    )


PENCILS = [
    Pencil(
        RIDGE,
        ridge_line,
        ["the intercept is penalised", "λ is multiplied by n", "λ is doubled", "λ is halved", "λ is not used"],
    )
]
