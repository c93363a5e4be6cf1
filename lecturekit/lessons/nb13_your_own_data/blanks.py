"""The standard error of a linear smoother."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.textbook.uncertainty import standard_error

__all__ = ["SE"]


SE = Exercise(
    "SE",
    "the standard error",
    standard_error,
    explanation=r"""The variances of independent terms add, and a constant factor comes out of a variance squared:

$$\operatorname{Var}\Big(\sum_i s_i y_i\Big) = \sum_i \operatorname{Var}(s_i y_i)
= \sum_i s_i^2 \operatorname{Var}(y_i).$$

Put $e_i^2$ for $\operatorname{Var}(y_i)$, and take the square root to get a standard deviation:

$$\operatorname{se}(x_0) = \sqrt{\sum_i s_i^2\, e_i^2}.$$

Each row brings its own $e_i^2$, so the standard error grows where the data are noisy.""",
    hints=[
        "Find the variance of one term $s_i y_i$ first. What does a factor do to a variance?",
        "A factor comes out squared, and the variances of independent terms add. Then go from variance to s.e.",
        "Square each product `s * residuals`, add them up, and take the square root last.",
    ],
    cases=[
        {"s": [0.5, 0.5], "residuals": [6, -8]},
        {"s": [0.7, 0.5, -0.2], "residuals": [1, 3, -2]},
        {"s": [0, 0.1, 0.6, 0.3], "residuals": [9, -0.5, 0.2, 1.5]},
    ],
    mistakes=[
        Mistake(
            "the variance is returned",
            "A standard error is a standard deviation, in the units of y. Take the square root.",
            lambda s, residuals: np.sum(s**2 * residuals**2),
        ),
        Mistake(
            "the weights are not squared",
            "Multiplying a random number by s multiplies its variance by s². Without that, more data would not help.",
            lambda s, residuals: np.sqrt(np.sum(s * residuals**2)),
        ),
        Mistake(
            "standard deviations are added",
            "Independent errors partly cancel, so it is their variances that add. Square, sum, then take the root.",
            lambda s, residuals: np.sum(np.abs(s * residuals)),
        ),
        Mistake(
            "summed before squaring",
            "Residuals of opposite sign cancel in that sum. Square each term first.",
            lambda s, residuals: abs(s @ residuals),
        ),
        Mistake(
            "divided by n",
            "The weights already sum to 1, so they hold the division by n. Use the sum, not the mean.",
            lambda s, residuals: np.sqrt(np.mean(s**2 * residuals**2)),
        ),
        Mistake(
            "one noise level for all rows",
            "That is right when the noise is the same everywhere. Here each row has its own variance, `residuals**2`.",
            lambda s, residuals: np.sqrt(np.mean(residuals**2) * np.sum(s**2)),
        ),
    ],
)
