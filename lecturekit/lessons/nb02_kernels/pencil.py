"""Pencil practice: Nadaraya–Watson, and a kernel from its profile."""

from operator import itemgetter

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import TENT, different, dot, one_of, result, tent, tex
from lecturekit.lessons.nb02_kernels.blanks import B2, SCALING


def nadaraya_watson(rng: np.random.Generator) -> Problem:
    x, y = np.sort(different(rng, 0, 7, 4)), different(rng, 1, 9, 4)
    x0, sigma = one_of(rng, 2, 3, 4), one_of(rng, 3, 4)
    w = tent(x - x0, sigma)
    return Problem(
        {"x": x, "y": y, "x0": x0, "sigma": sigma, "k": tent},
        rf"The data are $x = {tex(x)}$ and $y = {tex(y)}$. What is the estimate at $x_0 = {tex(x0)}$, "
        rf"with {TENT} and $\sigma = {tex(sigma)}$?",
        f"The offsets $x_i - x_0$ are ${tex(x - x0)}$, so the weights are ${tex(w)}$, with the total "
        f"${tex(w.sum())}$. The weighted sum is ${dot(w, y)} = {tex(w @ y)}$. Divided by the total, it is "
        f"${result(w @ y / w.sum())}$.",
    )


def scaling(rng: np.random.Generator) -> Problem:
    d, sigma, t = (
        int(one_of(rng, 2, 3)),
        one_of(rng, 1 / 2, 1 / 3, 1 / 4),
        one_of(rng, 1 / 2, 1 / 3, 2 / 3, 1 / 4, 1 / 5),
    )
    height = 1 - t**2
    return Problem(
        {"u": np.eye(1, d) * t * sigma, "sigma": sigma, "D": lambda t: np.maximum(1 - t**2, 0)},
        rf"In $d = {d}$ dimensions, a profile is $D(t) = c\,(1 - t^2)$ for $|t| \le 1$, where $c$ makes its integral "
        rf"1. What is $k_\sigma(u) / c$ for $\sigma = {tex(sigma)}$, at an offset of length "
        rf"$\|u\| = {tex(t * sigma)}$?",
        rf"The kernel is $D(\|u\| / \sigma) / \sigma^d$. Here $\|u\| / \sigma = {tex(t)}$, where "
        rf"$D / c = {tex(height)}$. Dividing by $\sigma^{d} = {tex(sigma**d)}$ gives ${result(height / sigma**d)}$.",
        itemgetter(0),
    )


PENCILS = [
    Pencil(B2, nadaraya_watson, ["no denominator", "divided by n", "the weights are ignored", "x is averaged, not y"]),
    Pencil(
        SCALING,
        scaling,
        [
            "the height is not corrected",
            "divided by σ only once",
            "multiplied, not divided",
            "σ times d",
            "the profile is not stretched",
        ],
    ),
]
