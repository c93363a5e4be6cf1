"""Blanks A and B1: one polynomial for all the data, and an average of the neighbours."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.least_squares import fit_polynomial
from lecturekit.textbook.local import local_average

__all__ = ["B1", "A"]


def _powers(x: Array, degree: int) -> Array:
    return np.vander(x, degree + 1, increasing=True)


def _mean(values: Array) -> float:
    return values.mean() if len(values) else np.nan


A = Exercise(
    "A",
    "the polynomial fit",
    fit_polynomial,
    explanation=r"""The method is **least squares**: $\hat\theta$ minimises $\sum_i \big(y_i - (A\theta)_i\big)^2$.

The curve is not linear in $x$, but it is linear in $\theta$, and that is all that least squares needs.
`np.polyfit` does the same job, and lists the highest power first.""",
    hints=[
        "You want the θ whose sum of *squares* is the *least*. The same method fits a straight line.",
        "`np.linalg.solve` needs as many equations as unknowns. For more equations there is `np.linalg.lstsq`.",
        "Build `A` as in the text. `np.linalg.lstsq(A, y)` returns four things, and θ is the first of them.",
    ],
    cases=[
        {"x": [0, 1, 2], "y": [2, 2, 8], "degree": 1},
        {"x": [-1, 0, 1, 2, 4], "y": [3, 1, 2, 6, 9], "degree": 2},
        {"x": [0.9, -0.7, 0.1, 0.4, -0.2, 1.3], "y": [2, -1, 0.5, 3, 1, -2], "degree": 3},
    ],
    mistakes=[
        Mistake(
            "the highest power comes first",
            "These are the right numbers, backwards. Start with the constant θ₀: `[::-1]` reverses an array.",
            lambda x, y, degree: np.polyfit(x, y, degree),
        ),
        Mistake(
            "the degree is one too low",
            "The powers run from 0 to `degree`, so the matrix needs `degree + 1` columns.",
            lambda x, y, degree: fit_polynomial(x, y, degree - 1),
        ),
        Mistake(
            "no constant term",
            "Without a column of ones the curve must pass through the origin. Start the powers at 0.",
            lambda x, y, degree: np.linalg.lstsq(_powers(x, degree)[:, 1:], y)[0],
        ),
        Mistake(
            "an exact solution is asked for",
            "There are more equations than unknowns, so none exists. Look for the θ with the least squared misses.",
            lambda x, y, degree: np.linalg.solve(_powers(x, degree), y),
        ),
        Mistake(
            "all four results are returned",
            "The method is right. `np.linalg.lstsq` returns θ and three other things: take the first, with `[0]`.",
            lambda x, y, degree: np.linalg.lstsq(_powers(x, degree), y),
        ),
        Mistake(
            "the matrix, not the coefficients",
            "That is A. Now find the θ that brings Aθ closest to `y`.",
            lambda x, y, degree: _powers(x, degree),
        ),
        Mistake(
            "fitted values, not coefficients",
            "Those are the curve's heights at the data, Aθ. Return θ itself.",
            lambda x, y, degree: _powers(x, degree) @ fit_polynomial(x, y, degree),
        ),
    ],
)

B1 = Exercise(
    "B1",
    "the local average",
    local_average,
    explanation=r"""Add up the $y_i$ in the window, and divide by how many there are:

$$\hat f(x_0) = \frac{1}{\big|\{i : \|x_i - x_0\| < \delta\}\big|} \sum_{i \,:\, \|x_i - x_0\| < \delta} y_i .$$

The bars around the set count its members. If it has none, the formula is 0/0. A plain `y[inside].mean()` gives NaN
there too, with a warning.""",
    hints=[
        "There are two steps: decide which points are in the window, and then average their heights.",
        "`np.abs(x - x0)` holds every point's distance from the query. Compare it with `delta` to get a mask.",
        "With that mask, `y[mask]` holds the heights in the window. Return their mean if `mask.any()`, else `np.nan`.",
    ],
    cases=[
        {"x": [0, 1, 2, 3, 4], "y": [10, 20, 60, 40, 90], "x0": 2.2, "delta": 1.5},
        {"x": [0.9, 0.1, 0.5, 0.35, 0.7, 0.6], "y": [4, -2, 1, 7, 3, -5], "x0": 0.52, "delta": 0.2},
        {"x": [-9, -6, -5, -5, -1, 3], "y": [1, 8, 2, 4, -3, 6], "x0": -3.9, "delta": 3.0},
        {"x": [0, 1, 2, 3], "y": [5, 1, 2, 12], "x0": 1.0, "delta": 2.0},
        {"x": [0, 1, 5], "y": [3, 4, 8], "x0": 3.0, "delta": 0.5},
        {"x": [1, 2, 3], "y": [4, 9, 20], "x0": 2.0, "delta": 5.0},
    ],
    mistakes=[
        Mistake(
            "the window has no left end",
            "`x - x0` is negative for every point on the left, however far away. A distance needs `np.abs`.",
            lambda x, y, x0, delta: _mean(y[x - x0 < delta]),
        ),
        Mistake(
            "the window has no right end",
            "`x0 - x` is negative for every point on the right, however far away. A distance needs `np.abs`.",
            lambda x, y, x0, delta: _mean(y[x0 - x < delta]),
        ),
        Mistake(
            "the window is one-sided",
            "Only points to the right of `x0` are counted. The window reaches `delta` to each side.",
            lambda x, y, x0, delta: _mean(y[(x >= x0) & (x < x0 + delta)]),
        ),
        Mistake(
            "divided by n",
            "Points outside the window are being counted as zeros. Divide by the number of points inside it.",
            lambda x, y, x0, delta: np.mean(y * (np.abs(x - x0) < delta)),
        ),
        Mistake(
            "a sum, not a mean",
            "A sum grows with every point that enters. Divide by the number of points in the window.",
            lambda x, y, x0, delta: y[np.abs(x - x0) < delta].sum(),
        ),
        Mistake(
            "δ is taken as the whole width",
            "δ is a radius: the window runs from `x0 - delta` to `x0 + delta`.",
            lambda x, y, x0, delta: local_average(x, y, x0, delta / 2),
        ),
        Mistake(
            "the distance is squared",
            "You compare the squared distance with δ. Compare the distance itself.",
            lambda x, y, x0, delta: _mean(y[(x - x0) ** 2 < delta]),
        ),
        Mistake(
            "x is averaged, not y",
            "The positions `x` choose the points. It is their heights `y` that are averaged.",
            lambda x, y, x0, delta: local_average(x, x, x0, delta),
        ),
        Mistake(
            "the window is chosen by y",
            "Neighbours are near in position. Compare `x` with `x0`, and then average their `y`.",
            lambda x, y, x0, delta: local_average(y, y, x0, delta),
        ),
        Mistake(
            "one distance for all the points",
            "`np.linalg.norm` measures the whole array. `np.abs(x - x0)` gives each point its own distance.",
            lambda x, y, x0, delta: _mean(y[np.linalg.norm(x - x0) < delta]),
        ),
        Mistake(
            "the result is always NaN",
            "NaN is only for an empty window. Print your mask, and check your test for emptiness.",
            lambda x, y, x0, delta: np.nan,
        ),
        Mistake(
            "nothing is averaged",
            "Those are the right points. Return their mean.",
            lambda x, y, x0, delta: y[np.abs(x - x0) < delta],
        ),
        Mistake(
            "many numbers are tested as one",
            "`if`, `and` and `a < x < b` need a single True or False. Join masks with `&`; test one with `.any()`.",
            lambda x, y, x0, delta: _mean(y[x0 - delta < x < x0 + delta]),
        ),
        Mistake(
            "0 for an empty window",
            "0 would be read as an estimate, and there is none. Return `np.nan`, which a figure shows as a gap.",
            lambda x, y, x0, delta: np.nan_to_num(local_average(x, y, x0, delta)),
        ),
        Mistake(
            "an empty window raises an error",
            "With no point in the window, you divide by a count of 0. Test for that first, and return `np.nan`.",
            lambda x, y, x0, delta: sum(near := y[np.abs(x - x0) < delta]) / len(near),
        ),
        Mistake(
            "the window includes its ends",
            "you count a point at a distance of exactly δ. The course uses a strict `<`; it seldom matters.",
            lambda x, y, x0, delta: _mean(y[np.abs(x - x0) <= delta]),
            harmless=True,
        ),
    ],
)
