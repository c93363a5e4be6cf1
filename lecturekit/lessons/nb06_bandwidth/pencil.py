"""Pencil practice: the leave-one-out error."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, result, tex
from lecturekit.lessons.nb06_bandwidth.blanks import LOO

ROWS = [(3, 1, 0), (2, 2, 0), (2, 1, 1)], [(1, 2, 1)], [(0, 1, 3), (0, 2, 2), (1, 1, 2)]  # in quarters


def leave_one_out(rng: np.random.Generator) -> Problem:
    S, y = np.array([rng.choice(choices) for choices in ROWS]) / 4, 4 * different(rng, 0, 5, 3)
    residuals, divisors = y - S @ y, 1 - np.diag(S)
    left_out = residuals / divisors
    return Problem(
        {"S": S, "y": y},
        rf"A smoother's fitted values are $Sy$, where $y = {tex(y)}$ and $S = \frac{{1}}{{4}}{tex(4 * S)}$. "
        "What is the mean of its squared leave-one-out residuals?",
        rf"The fitted values are ${tex(S @ y)}$, so the residuals are ${tex(residuals)}$. Dividing each by its "
        rf"$1 - S_{{ii}}$, which are ${tex(divisors)}$, gives ${tex(left_out)}$. "
        rf"The mean of their squares is ${result(left_out @ left_out / 3)}$.",
    )


PENCILS = [
    Pencil(
        LOO,
        leave_one_out,
        [
            "the training error",
            "the divisor is not squared",
            "multiplied by 1 − S_ii",
            "the sum, not the mean",
            "the root of the mean",
        ],
    )
]
