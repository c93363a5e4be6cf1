"""Pencil practice: a standard error."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import result, tex
from lecturekit.lessons.nb13_your_own_data.blanks import SE

TERMS = (1, 2, 2), (2, 3, 6), (1, 4, 8), (4, 4, 7)  # the sum of their squares is a square


def standard_error(rng: np.random.Generator) -> Problem:
    s = rng.permutation([0.25, 0.25, 0.5])
    terms = rng.permutation(rng.choice(TERMS)) * rng.choice([-1, 1], 3)
    return Problem(
        {"s": s, "residuals": terms / s},
        rf"An estimate is $\sum_i s_i y_i$, with $s = {tex(s)}$. The residuals $e_i$ are ${tex(terms / s)}$. "
        r"Taking $e_i^2$ for the variance of $y_i$, what is the estimate's standard error?",
        rf"The variances of independent terms add. The $s_i e_i$ are ${tex(terms)}$, and their squares add up to "
        rf"${tex(terms @ terms)}$. Its square root is ${result(np.sqrt(terms @ terms))}$.",
    )


PENCILS = [
    Pencil(
        SE,
        standard_error,
        ["the variance is returned", "the weights are not squared", "summed before squaring", "divided by n"],
    )
]
