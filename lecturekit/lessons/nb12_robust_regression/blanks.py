"""Robust regression: a weight function, the reweighting loop, and the two steps of EM."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array, Function
from lecturekit.lessons.nb12_robust_regression.mixture_blanks import ESTEP, MSTEP
from lecturekit.textbook.least_squares import weighted_least_squares
from lecturekit.textbook.robust import huber, phi, reweighted_fit, robust_scale

__all__ = ["ESTEP", "MSTEP", "PHI", "REWEIGHT"]


def _first_broken_rule(w: Array) -> Array:
    """Its number, or 0. Any φ that keeps the rules is right, so they are compared in place of the weights.

    `w` holds the weights of a sorted, symmetric u that ends with 10 and 100.
    """
    outward, slack = w[len(w) // 2 :], 1e-9
    kept = [
        np.isfinite(w).all(),
        np.allclose(w, w[::-1]),
        w.min() >= -slack,
        outward[-1] <= outward[0] + slack,
        abs(outward[0] - 1) <= 1e-6,
        (np.diff(outward) <= slack).all(),
        outward[-2] <= 0.2 + slack,
    ]
    return np.array([0.0 if all(kept) else 1.0 + kept.index(False)])


PHI = Exercise(
    "PHI",
    "a weight function of your own",
    phi,
    explanation=r"""Any function that keeps the four rules is right. This one is the Cauchy weight,

$$\varphi(u) = \frac{1}{1 + (u/2.385)^2}.$$

It lies between the other two in spirit: a point's pull $u\,\varphi(u)$ fades as the point recedes, as with the
bisquare, but its weight never quite reaches 0, as with Huber's.""",
    hints=[
        "Sketch it first: a hill of height 1, centred on 0. You met several such shapes among the kernels.",
        r"A function of $u^2$ is symmetric already. Which functions of $u^2$ start at 1 and fall towards 0?",
        "Try `np.exp(-((u / c) ** 2))`, or 1 divided by something that starts at 1 and grows. Take `c` near 3.",
    ],
    cases=[
        {"u": [-100, -10, -1, 0, 1, 10, 100]},
        {"u": [-100, -10, -6, -3, -0.5, 0, 0.5, 3, 6, 10, 100]},
        {"u": np.r_[-100, np.arange(-40, 41) / 4, 100]},
    ],
    mistakes=[
        Mistake(
            "a weight is not a finite number",
            "A point that lies exactly on the fit has u = 0, and must get the weight 1. Are you dividing by u?",
            lambda u: 1 / u**2,
        ),
        Mistake(
            "a whole array is tested at once",
            "Python's `if` and `min` compare one number at a time. For each entry, use `np.where` or `np.minimum`.",
            lambda u: min(1, 1.345 / np.abs(u)),
        ),
        Mistake(
            "the sign of the residual matters",
            "A point far below the fit is as suspect as one far above it. Use `np.abs(u)` or `u**2`.",
            lambda u: np.exp(-u),
        ),
        Mistake(
            "a weight is negative",
            "A negative weight rewards the fit for missing that point. Cut the function off at 0, with `np.maximum`.",
            lambda u: 1 - (u / 4) ** 2,
        ),
        Mistake(
            "weights grow with the residual",
            "That gives the worst points the most say. If your formula turns back up beyond some u, as the bisquare's "
            "polynomial does, set it to 0 from there on.",
            lambda u: u**2,
        ),
        Mistake(
            "a perfect fit does not get weight 1",
            "A constant factor would cancel in the fit, but the figures read a weight as a share of 1. Divide by φ(0).",
            lambda u: np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi),
        ),
        Mistake(
            "the weight rises again",
            "Somewhere a worse fit gets more weight than a better one. φ must never rise as |u| grows.",
            lambda u: np.exp(-np.abs(u) / 5) * np.cos(u) ** 2,
        ),
        Mistake(
            "outliers keep too much weight",
            "A point ten scales from the fit should have a weight of at most 0.2. Make φ fall sooner.",
            lambda u: np.ones_like(u),
        ),
    ],
    canonical=_first_broken_rule,
)


def _loop(weights: Function) -> Function:
    """The reweighting loop, with `weights(phi, r, r0)` for the weights. r0 holds the residuals of the start."""

    def fit(X: Array, y: Array, theta: Array, phi: Function, steps: int) -> Array:
        r0 = y - X @ theta
        for _ in range(steps):
            theta = weighted_least_squares(X, y, weights(phi, y - X @ theta, r0))
        return theta

    return fit


def inverse_quadratic(u: Array) -> Array:
    return 1 / (1 + u**2)


_LINE = {"X": [[1, x] for x in range(7)], "y": [3, 11, 26, 28, 45, 140, 57]}
_PLANE = {
    "X": [[1, 0, 2], [1, 1, 0], [1, 2, 3], [1, 3, 1], [1, 4, 4], [1, 5, 0], [1, 6, 2], [1, 7, 5]],
    "y": [-0.1, 0.25, -0.9, 0.3, 0.15, 0.7, 0.45, 1.6],
}

REWEIGHT = Exercise(
    "REWEIGHT",
    "the reweighting loop",
    reweighted_fit,
    explanation=r"""Each round computes, from the *latest* $\theta$,

$$r = y - X\theta, \qquad s = \frac{\operatorname{median}|r_i|}{0.6745}, \qquad w_i = \varphi(r_i/s),$$

and then replaces $\theta$ by the weighted least-squares fit with those weights.""",
    hints=[
        "A better line gives better weights, and better weights give a better line. What must each round recompute?",
        "Four things, in order, all inside the loop: the residuals, their scale, the weights, and θ.",
        "Inside `for _ in range(steps)`: `r = y - X @ theta`, then `s` from `np.median(np.abs(r))`, then assign to "
        "`theta` the result of `weighted_least_squares` with the weights `phi(r / s)`.",
    ],
    cases=[
        {"X": [[1], [1], [1]], "y": [1, 2, 9], "theta": [0], "phi": inverse_quadratic, "steps": 1},
        {**_LINE, "theta": [30, -2], "phi": inverse_quadratic, "steps": 2},
        {**_LINE, "theta": [-40, 35], "phi": huber, "steps": 3},
        {**_PLANE, "theta": [0.5, -0.2, 0.3], "phi": inverse_quadratic, "steps": 3},
        {**_PLANE, "theta": [0, 0.1, 0], "phi": huber, "steps": 2},
    ],
    mistakes=[
        Mistake(
            "only the first round counts",
            "That is θ after one round. Either the residuals are not recomputed from the new θ inside the loop, or "
            "the `return` is inside it.",
            _loop(lambda phi, r, r0: phi(r0 / robust_scale(r0))),
        ),
        Mistake(
            "the scale is frozen",
            "As the fit improves the good residuals shrink, and s should shrink with them. Recompute it in each round.",
            _loop(lambda phi, r, r0: phi(r / robust_scale(r0))),
        ),
        Mistake(
            "the residuals are not scaled",
            "Then what counts as an outlier depends on the units of y. Give φ the residuals divided by s.",
            _loop(lambda phi, r, r0: phi(r)),
        ),
        Mistake(
            "the scale is the standard deviation",
            "An outlier inflates the standard deviation, and so hides itself. Use the median of |r|, over 0.6745.",
            _loop(lambda phi, r, r0: phi(r / r.std())),
        ),
        Mistake(
            "the median is of r, not of |r|",
            "Positive and negative residuals balance, so their median is near 0. Take `np.abs` first.",
            _loop(lambda phi, r, r0: phi(r / np.median(r) * 0.6745)),
        ),
        Mistake(
            "the scale is a mean",
            "One outlier can make the mean of |r| as large as it likes. Use the median.",
            _loop(lambda phi, r, r0: phi(r / np.mean(np.abs(r)) * 0.6745)),
        ),
        Mistake(
            "the 0.6745 is missing",
            "The median of |r| is only 0.6745 standard deviations of Gaussian noise. Divide by that to get s.",
            _loop(lambda phi, r, r0: phi(r / np.median(np.abs(r)))),
        ),
        Mistake(
            "multiplied by 0.6745",
            "s is the median of |r| *divided* by 0.6745. Check your brackets, too: `r / m / 0.6745` is not `r / s`.",
            _loop(lambda phi, r, r0: phi(r / np.median(np.abs(r)) / 0.6745)),
        ),
        Mistake(
            "the residuals are centred for the scale",
            "Here s measures distance from the fit, not from the median residual. Take the median of |r| itself.",
            _loop(lambda phi, r, r0: phi(r / robust_scale(r - np.median(r)))),
        ),
        Mistake(
            "φ is given squared residuals",
            "The notes write φ of a square, but our `phi` takes u = r/s itself.",
            _loop(lambda phi, r, r0: phi((r / robust_scale(r)) ** 2)),
        ),
        Mistake(
            "weights grow with the residual",
            "φ(u) is already small for a bad point. Use it as it is, not its reciprocal.",
            _loop(lambda phi, r, r0: 1 / phi(r / robust_scale(r))),
        ),
        Mistake(
            "the weights are square-rooted",
            "`weighted_least_squares` takes the weights themselves, and does any square root that it needs.",
            _loop(lambda phi, r, r0: np.sqrt(phi(r / robust_scale(r)))),
        ),
        Mistake(
            "it never refits",
            "You return the θ that you were given. Each round must end by replacing it with the weighted fit.",
            lambda X, y, theta, phi, steps: theta,
        ),
        Mistake(
            "the given start is ignored",
            "Start from `theta`, not from least squares: the choice of start will turn out to matter.",
            lambda X, y, theta, phi, steps: reweighted_fit(X, y, weighted_least_squares(X, y, y * 0 + 1), phi, steps),
        ),
        Mistake(
            "one round too many",
            "The start is not a round. Refit exactly `steps` times.",
            lambda X, y, theta, phi, steps: reweighted_fit(X, y, theta, phi, steps + 1),
        ),
        Mistake(
            "one round too few",
            "`range(steps)` gives `steps` rounds; `range(1, steps)` gives one fewer.",
            lambda X, y, theta, phi, steps: reweighted_fit(X, y, theta, phi, steps - 1),
        ),
    ],
    tolerance=1e-4,  # 1.4826 for 1/0.6745 is the same answer
)
