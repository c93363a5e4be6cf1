"""The exact bias of Nadaraya–Watson."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.smoothing import KERNELS
from lecturekit.textbook.local import bias

__all__ = ["BIAS"]


def _mean(w: Array, values: Array) -> float:
    return w @ values / w.sum()


BIAS = Exercise(
    "BIAS",
    "the exact bias",
    bias,
    explanation=r"""The weights do not depend on the noise, and $\mathbb{E}[y_i] = f(x_i)$, so

$$\mathbb{E}[\hat f(x_0)] - f(x_0) = \frac{\sum_i k_\sigma(x_0 - x_i)\, f(x_i)}{\sum_i k_\sigma(x_0 - x_i)} - f(x_0).$$

The bias is the error that the smoother makes on data with no noise.""",
    hints=[
        r"$\hat f(x_0)$ is a weighted sum of the $y_i$, and only the $y_i$ are random. What is $\mathbb{E}[y_i]$?",
        "Run Nadaraya–Watson on the values that you would see with no noise, and compare the result with the truth.",
        "The weights are `k(x0 - x, sigma)`. Take the weighted mean of `f(x)`, and subtract the truth at `x0`.",
    ],
    cases=[
        {"x": [0, 1, 2], "f": np.exp, "x0": 0.0, "sigma": 2.0, "k": KERNELS["epanechnikov"]},
        {"x": [0, 0.5, 1.5, 2], "f": np.square, "x0": 1.8, "sigma": 0.7, "k": KERNELS["gaussian"]},
        {"x": [0.1, 0.4, 0.5, 0.9, 1.4], "f": np.cos, "x0": 0.6, "sigma": 0.6, "k": KERNELS["tricube"]},
        {"x": [3, 1, 2, 5], "f": np.log, "x0": 4.8, "sigma": 2.5, "k": KERNELS["epanechnikov"]},
    ],
    mistakes=[
        Mistake(
            "the truth is not subtracted",
            "That is the expected estimate. The bias is how far it lies from the truth at `x0`.",
            lambda x, f, x0, sigma, k: _mean(k(x0 - x, sigma), f(x)),
        ),
        Mistake(
            "the sign is reversed",
            "Bias is estimate minus truth, so that a positive bias means that the estimate is too high.",
            lambda x, f, x0, sigma, k: -bias(x, f, x0, sigma, k),
        ),
        Mistake(
            "the sign is lost",
            "A bias has a direction: it is negative where the estimate is too low. Leave out the absolute value.",
            lambda x, f, x0, sigma, k: abs(bias(x, f, x0, sigma, k)),
        ),
        Mistake(
            "no denominator",
            "The weights must be divided by their sum, or even a constant f would seem to be biased.",
            lambda x, f, x0, sigma, k: k(x0 - x, sigma) @ f(x) - f(x0),
        ),
        Mistake(
            "f of the average, not the average of f",
            "The smoother averages the heights `f(x)`. Averaging the positions first gives the same only for a line.",
            lambda x, f, x0, sigma, k: f(_mean(k(x0 - x, sigma), x)) - f(x0),
        ),
        Mistake(
            "f is not applied",
            "You averaged the positions `x`. The smoother averages the heights there, whose expectation is `f(x)`.",
            lambda x, f, x0, sigma, k: _mean(k(x0 - x, sigma), x) - f(x0),
        ),
    ],
)
