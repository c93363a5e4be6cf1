"""Blanks B2 and B3: the weighted average, and the weights that make it a plain one."""

import numpy as np

from lecturekit.checking import Exercise, Mistake, up_to_scale
from lecturekit.lessons.nb02_kernels.profile_blanks import EPANECHNIKOV, GAUSSIAN, SCALING, TRICUBE
from lecturekit.smoothing import KERNELS
from lecturekit.textbook.kernels import local_average_kernel
from lecturekit.textbook.local import nadaraya_watson

__all__ = ["B2", "B3", "EPANECHNIKOV", "GAUSSIAN", "SCALING", "TRICUBE"]


B2 = Exercise(
    "B2",
    "Nadaraya–Watson",
    nadaraya_watson,
    explanation=r"""The weights do not depend on $c$, so by the chain rule, term by term,

$$E'(c) = -2 \sum_{i=1}^n w_i\,(y_i - c) = -2 \Big(\sum_i w_i y_i - c \sum_i w_i\Big) .$$

This is zero when $c \sum_i w_i = \sum_i w_i y_i$, and that is the minimum, because $E''(c) = 2 \sum_i w_i > 0$.
Divide by $\sum_i w_i$, and put in the weights:

$$\hat f(x_0) = \frac{\sum_{i=1}^n k_\sigma(x_0 - x_i)\, y_i}{\sum_{i=1}^n k_\sigma(x_0 - x_i)} .$$

The total weight has taken the place of the number of points.""",
    hints=[
        r"Differentiate term by term. By the chain rule, the derivative of $(y_i - c)^2$ is $-2\,(y_i - c)$.",
        r"Set the derivative to zero and split the sum in two. $c$ is the same in every term, so it comes out.",
        "If all the y are 5, the answer must be 5, whatever the weights. What must you divide by?",
        "The weights are `w = k(x0 - x, sigma)`. Add up `w * y`, and divide by the total weight.",
    ],
    cases=[
        {"x": [0, 1, 2], "y": [10, 24, 60], "x0": 0.0, "sigma": 2.0, "k": KERNELS["epanechnikov"]},
        {"x": [0, 0.5, 1.5, 2], "y": [1, -2, 4, 3], "x0": 1.2, "sigma": 0.6, "k": KERNELS["gaussian"]},
        {"x": [0.9, 0.1, 0.5, 0.4, 1.4], "y": [2, 7, -1, 3, 9], "x0": 0.6, "sigma": 0.7, "k": KERNELS["tricube"]},
        {"x": [3, 1, 2, 9], "y": [5, 1, 8, -4], "x0": 4.0, "sigma": 2.5, "k": KERNELS["gaussian"]},
    ],
    mistakes=[
        Mistake(
            "no denominator",
            "The weights do not add up to 1, so this grows with the number of points. Divide by their sum.",
            lambda x, y, x0, sigma, k: k(x0 - x, sigma) @ y,
        ),
        Mistake(
            "divided by n",
            "That is right only if the weights average 1. Divide by their sum.",
            lambda x, y, x0, sigma, k: np.mean(k(x0 - x, sigma) * y),
        ),
        Mistake(
            "σ is not passed on",
            "Your weights always have a bandwidth of 1. Give `sigma` to `k` as its second argument.",
            lambda x, y, x0, sigma, k: nadaraya_watson(x, y, x0, 1.0, k),
        ),
        Mistake(
            "the kernel lacks an argument",
            "`k` takes two: the offsets, and then `sigma`.",
            lambda x, y, x0, sigma, k: k(x0 - x),
        ),
        Mistake(
            "the −2 is kept",
            "The derivative is set to zero, so its factor −2 divides out.",
            lambda x, y, x0, sigma, k: -2 * nadaraya_watson(x, y, x0, sigma, k),
        ),
        Mistake(
            "σ is applied twice",
            "`k` divides the offsets by σ itself. Give it the plain offsets, `x0 - x`.",
            lambda x, y, x0, sigma, k: nadaraya_watson(x, y, x0, sigma**2, k),
        ),
        Mistake(
            "the weights are ignored",
            "This is the mean of all the y, the same at every query point. Multiply each y by its weight.",
            lambda x, y, x0, sigma, k: np.mean(y),
        ),
        Mistake(
            "the query point is ignored",
            "A weight depends on a point's offset from the query, `x0 - x`, and not on its position `x`.",
            lambda x, y, x0, sigma, k: nadaraya_watson(x, y, 0.0, sigma, k),
        ),
        Mistake(
            "the kernel is always Gaussian",
            "Call the `k` that you are given, so that the function works with every kernel.",
            lambda x, y, x0, sigma, k: nadaraya_watson(x, y, x0, sigma, KERNELS["gaussian"]),
        ),
        Mistake(
            "x is averaged, not y",
            "The positions `x` set the weights. It is the heights `y` that are averaged.",
            lambda x, y, x0, sigma, k: nadaraya_watson(x, x, x0, sigma, k),
        ),
        Mistake(
            "each term is divided by its own weight",
            "Then the weights cancel. Add up the numerator and the denominator separately, and divide last.",
            lambda x, y, x0, sigma, k: np.sum(k(x0 - x, sigma) * y / k(x0 - x, sigma)),
        ),
        Mistake(
            "the terms are not added up",
            "You have each point's contribution. The estimate is their sum.",
            lambda x, y, x0, sigma, k: k(x0 - x, sigma) * y / k(x0 - x, sigma).sum(),
        ),
    ],
)

B3 = Exercise(
    "B3",
    "local averaging as a special case",
    local_average_kernel,
    explanation=r"""Give the same weight to every point in the window, and none to the rest:

$$k_\sigma(x_0 - x_i) = \mathbb{1}\{\|x_0 - x_i\| < \delta\},$$

where $\mathbb{1}\{\cdot\}$ is 1 if the statement is true and 0 if not. The numerator of Nadaraya–Watson is then the sum
of the $y_i$ in the window, and its denominator counts them. Any positive constant in place of the 1 cancels.""",
    hints=[
        "In a plain average, does a near point in the window count for more than a far one? And a point outside?",
        "Only two different weights are needed. Which one a point gets depends on its distance, `np.abs(u)`.",
        "`np.where(condition, a, b)` is `a` where the condition holds and `b` elsewhere. Use B1's condition.",
    ],
    cases=[
        {"u": [-3, -1, 0, 1.5, 3], "delta": 2.0},
        {"u": [0.7, -0.05, 0.25, -0.45, 0.1, -0.28], "delta": 0.3},
        {"u": [-4, -2.5, 0.5, 2, 7], "delta": 3.0},
        {"u": [-2, -1, 0, 1, 2, 3], "delta": 2.0},
    ],
    mistakes=[
        Mistake(
            "the window has no end on one side",
            "A negative offset is below δ however large it is. Compare the distance, `np.abs(u)`.",
            lambda u, delta: u < delta,
        ),
        Mistake(
            "inside and outside are swapped",
            "The points that count are those nearer than δ.",
            lambda u, delta: np.abs(u) >= delta,
        ),
        Mistake(
            "δ is ignored",
            "Your window always has radius 1. Compare the distance with `delta`.",
            lambda u, delta: np.abs(u) < 1,
        ),
        Mistake(
            "δ is taken as the whole width",
            "δ is a radius: the window reaches `delta` to each side.",
            lambda u, delta: np.abs(u) < delta / 2,
        ),
        Mistake(
            "there is no window",
            "Equal weights everywhere give the mean of all the data. Points beyond δ must get a weight of 0.",
            lambda u, delta: np.ones_like(u),
        ),
        Mistake(
            "offsets, not weights",
            "The mask picks the right points. Give each of them the same weight, and every other point 0.",
            lambda u, delta: u[np.abs(u) < delta],
        ),
        Mistake(
            "the offset is used as the weight",
            "The window is right, but every point in it must get the same positive weight.",
            lambda u, delta: u * (np.abs(u) < delta),
        ),
        Mistake(
            "many numbers are tested as one",
            "`if`, `and` and `a < u < b` need a single True or False. Use `np.where` with one test of `np.abs(u)`.",
            lambda u, delta: 1 if abs(u) < delta else 0,
        ),
        Mistake(
            "the weights fade with distance",
            "That is a good kernel, but a plain average treats all the points in its window alike.",
            lambda u, delta: np.maximum(1 - np.abs(u) / delta, 0),
        ),
        Mistake(
            "the window includes its ends",
            "you count a point at a distance of exactly δ. The course uses a strict `<`; it seldom matters.",
            lambda u, delta: np.abs(u) <= delta,
            harmless=True,
        ),
    ],
    canonical=up_to_scale,
)
