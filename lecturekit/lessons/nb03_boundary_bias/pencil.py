"""Pencil practice: the bias at a boundary."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import TENT, different, one_of, result, tent, tex
from lecturekit.lessons.nb03_boundary_bias.blanks import BIAS


def bias(rng: np.random.Generator) -> Problem:
    x, sigma = np.sort(different(rng, 0, 5, 3)), one_of(rng, 3, 4, 5)
    x0, c = one_of(rng, x[0], x[-1]), one_of(rng, 1, 2, 3)
    w, heights, truth = tent(x - x0, sigma), x**2 + c, x0**2 + c
    mean = w @ heights / w.sum()
    return Problem(
        {"x": x, "f": lambda t: t**2 + c, "x0": x0, "sigma": sigma, "k": tent},
        f"The truth $f(x) = x^2 + {tex(c)}$ is observed, with noise of mean zero, at $x = {tex(x)}$. What is the "
        rf"bias of Nadaraya–Watson at $x_0 = {tex(x0)}$, with {TENT} and $\sigma = {tex(sigma)}$?",
        f"The weights are ${tex(w)}$, and the true heights are ${tex(heights)}$. The noise averages out, so the "
        f"expected estimate is their weighted mean, ${tex(mean)}$. Subtracting $f(x_0) = {tex(truth)}$ leaves "
        f"${result(mean - truth)}$.",
    )


PENCILS = [
    Pencil(
        BIAS,
        bias,
        [
            "the truth is not subtracted",
            "the sign is reversed",
            "no denominator",
            "f of the average, not the average of f",
        ],
    )
]
