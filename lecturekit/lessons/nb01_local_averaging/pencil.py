"""Pencil practice: the local average."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, one_of, result, tex
from lecturekit.lessons.nb01_local_averaging.blanks import B1


def local_average(rng: np.random.Generator) -> Problem:
    x, y = np.sort(different(rng, 0, 9, 6)), different(rng, 1, 12, 6)
    x0, delta = one_of(rng, 3, 4, 5, 6), one_of(rng, 1.5, 2.5)
    near = y[(x0 - delta < x) & (x < x0 + delta)]
    return Problem(
        {"x": x, "y": y, "x0": x0, "delta": delta},
        rf"The data are $x = {tex(x)}$ and $y = {tex(y)}$. "
        rf"What is the local average at $x_0 = {tex(x0)}$, with $\delta = {delta}$?",
        rf"The window runs from {x0 - delta} to {x0 + delta}. The points in it have the heights ${tex(near)}$, "
        rf"so $\hat f(x_0) = {result(near.sum() / len(near))}$, their mean.",
    )


PENCILS = [
    Pencil(
        B1,
        local_average,
        [
            "the window is one-sided",
            "divided by n",
            "a sum, not a mean",
            "δ is taken as the whole width",
            "x is averaged, not y",
        ],
    )
]
