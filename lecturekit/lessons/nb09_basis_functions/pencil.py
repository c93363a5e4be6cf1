"""Pencil practice: the height of a spline."""

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, one_of, result, tex
from lecturekit.lessons.nb09_basis_functions.blanks import SPLINE


def spline(rng: np.random.Generator) -> Problem:
    x = one_of(rng, 3, 4, 5)
    knots = np.array([x - one_of(rng, 2, 3), x + one_of(rng, 1, 2)])
    a, b, c = different(rng, 1, 5, 3)
    return Problem(
        {"x": np.array([x]), "knots": knots},
        f"A cubic spline has the knots ${tex(knots)}$. Its coefficients are ${tex(a)}$ for the constant, 0 for $x$, "
        f"$x^2$ and $x^3$, and ${tex(b)}$ and ${tex(c)}$ for the two knots' columns. What is its height at "
        f"$x = {tex(x)}$?",
        rf"A knot's column is $\max(x - \text{{knot}},\, 0)^3$. That is ${tex((x - knots[0]) ** 3)}$ for the first, "
        "and 0 for the second, which $x$ has not reached. The height is "
        rf"${tex(a)} + {tex(b)} \cdot {tex((x - knots[0]) ** 3)} = {result(a + b * (x - knots[0]) ** 3)}$.",
        lambda design: design[0] @ [a, 0, 0, 0, b, c],
    )


PENCILS = [
    Pencil(
        SPLINE,
        spline,
        [
            "not cut off at the knot",
            "the slope jumps",
            "the second derivative jumps",
            "cubed before subtracting",
            "mirrored, not cut off",
        ],
    )
]
