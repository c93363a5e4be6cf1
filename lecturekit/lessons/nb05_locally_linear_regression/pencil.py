"""Pencil practice: locally linear regression."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import TENT, different, line_design, one_of, result, solved_pair, tent, tex
from lecturekit.lessons.nb05_locally_linear_regression.blanks import LLR


def local_line(rng: np.random.Generator) -> Problem:
    x0, sigma = one_of(rng, 2, 3, 4), 3.0
    u, y = np.sort(different(rng, -2, 2, 3)), different(rng, 0, 9, 3)
    A, w = line_design(u), tent(u, sigma)
    system, theta = solved_pair(A.T @ np.diag(w) @ A, A.T @ (w * y))
    return Problem(
        {"x": x0 + u, "y": y, "x0": x0, "sigma": sigma, "k": tent},
        rf"The data are $x = {tex(x0 + u)}$ and $y = {tex(y)}$. What is the estimate at $x_0 = {tex(x0)}$, "
        rf"with {TENT} and $\sigma = {tex(sigma)}$?",
        f"Centre on $x_0$: the offsets are ${tex(u)}$, and the weights are ${tex(w)}$. With the rows "
        rf"$(1, x_i - x_0)$ in $A$, the equations $A^\top W A\,\theta = A^\top W y$ read{system}The slope is "
        rf"${tex(theta[1])}$. The query sits at offset 0, so the estimate is $\theta_0 = {result(theta[0])}$.",
    )


PENCILS = [
    Pencil(
        LLR,
        local_line,
        [
            "β₀ without centring",
            "centred, yet β·x₀ is added",
            "the slope is returned",
            "one global fit",
            "still Nadaraya–Watson",
        ],
    )
]
