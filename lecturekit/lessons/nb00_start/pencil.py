"""Pencil practice: the error of a flat line."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, one_of, result, tex
from lecturekit.lessons.nb00_start.blanks import PRACTICE


def flat_line(rng: np.random.Generator) -> Problem:
    y, c = different(rng, 0, 9, 3), one_of(rng, 2, 3, 4, 5)
    squares = (y - c) ** 2
    return Problem(
        {"y": y, "c": c},
        rf"Every value in $y = {tex(y)}$ is predicted by $c = {tex(c)}$. What is the mean squared miss?",
        f"The misses are ${tex(y - c)}$, and their squares are ${tex(squares)}$. The mean is "
        f"${result(squares.sum() / 3)}$.",
    )


PENCILS = [
    Pencil(
        PRACTICE,
        flat_line,
        ["the misses are not squared", "squared after averaging", "a sum, not a mean", "absolute values, not squares"],
    )
]
