"""Pencil practice: the two steps of EM."""

from operator import itemgetter

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, one_of, result, tex
from lecturekit.lessons.nb12_robust_regression.blanks import ESTEP, MSTEP


def e_step(rng: np.random.Generator) -> Problem:
    sigma, huge, p = one_of(rng, 1, 2, 3), one_of(rng, 4, 6, 8), one_of(rng, 1 / 3, 3 / 5, 2 / 3, 3 / 4, 4 / 5)
    y = one_of(rng, 10, 11, 12, 13, 14, 15)
    a, b = p / sigma, (1 - p) / huge
    return Problem(
        {
            "X": np.ones((1, 1)),
            "y": np.array([y]),
            "theta": np.array([y - sigma]),
            "sigma": sigma,
            "p": p,
            "mu": y - huge,
            "sigma_huge": huge,
        },
        rf"A point has $y = {tex(y)}$, where the line predicts ${tex(y - sigma)}$ with $\sigma = {tex(sigma)}$. "
        rf"Outliers have the mean $\mu = {tex(y - huge)}$ and $\sigma_\text{{huge}} = {tex(huge)}$. A share "
        f"$p = {tex(p)}$ of all points come from the line. What is the probability that this one did?",
        "The point is one standard deviation from each mean, so both densities have the factor "
        rf"$e^{{-1/2}} / \sqrt{{2\pi}}$, which cancels. That leaves $p / \sigma = {tex(a)}$ for the line, and "
        rf"$(1 - p) / \sigma_\text{{huge}} = {tex(b)}$ for the outliers. The line's share of the total is "
        f"${result(a / (a + b))}$.",
        itemgetter(0),
    )


def m_step(rng: np.random.Generator) -> Problem:
    y, w = np.sort(different(rng, 0, 10, 4)), np.array([1, 1, 0.5, one_of(rng, 0, 0.5)])
    theta = w @ y / w.sum()
    squares = (y - theta) ** 2
    if not theta.is_integer():
        return m_step(rng)
    return Problem(
        {"X": np.ones((4, 1)), "y": y, "w": w},
        rf"The line is a constant $\theta$. The points $y = {tex(y)}$ belong to it with the probabilities "
        rf"$w = {tex(w)}$. What is the line's variance $\sigma^2$ after the M step?",
        rf"The weights add up to ${tex(w.sum())}$, and the weighted mean is $\theta = {tex(theta)}$. The squared "
        f"residuals are ${tex(squares)}$, with the weighted sum ${tex(w @ squares)}$. Dividing by the total weight "
        f"gives ${result(w @ squares / w.sum())}$.",
        lambda parameters: parameters[1] ** 2,
    )


PENCILS = [
    Pencil(
        ESTEP,
        e_step,
        [
            "the prior is missing",
            "the priors are swapped",
            "the 1/σ is missing",
            "odds, not a probability",
            "the probability of being an outlier",
        ],
    ),
    Pencil(MSTEP, m_step, ["the line's variance is divided by n", "σ ignores the weights", "θ ignores the weights"]),
]
