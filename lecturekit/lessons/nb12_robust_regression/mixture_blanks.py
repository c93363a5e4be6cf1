"""The E step and the M step for a line with outliers."""

from typing import Any

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array, Function
from lecturekit.textbook.least_squares import weighted_least_squares
from lecturekit.textbook.robust import Parameters, e_step, m_step


def _normal(r: Array, sd: float) -> Array:
    return np.exp(-0.5 * (r / sd) ** 2) / (sd * np.sqrt(2 * np.pi))


def _bayes(density: Function = _normal, combine: Function = lambda a, b: a / (a + b)) -> Function:
    """An E step with another `density(r, sd)`, or another way to `combine` the two terms."""
    return lambda X, y, theta, sigma, p, mu, sigma_huge: combine(
        p * density(y - X @ theta, sigma), (1 - p) * density(y - mu, sigma_huge)
    )


def _changed(**changes: Function) -> Function:
    """An M step in which each named result is replaced by `change(X, y, w, right)`; `right` has the true ones."""

    def step(X: Array, y: Array, w: Array) -> tuple[Any, ...]:
        right = dict(zip(["theta", "sigma", "p", "mu", "sigma_huge"], m_step(X, y, w), strict=True))
        return tuple((right | {name: change(X, y, w, right) for name, change in changes.items()}).values())

    return step


def _outliers_around(mu: Function, count: Function = lambda w: np.sum(1 - w)) -> dict[str, Function]:
    """Changes that put the outliers' mean at `mu(y, w)`, and divide their squares about it by `count(w)`."""
    return {
        "mu": lambda X, y, w, right: mu(y, w),
        "sigma_huge": lambda X, y, w, right: np.sqrt((1 - w) @ (y - mu(y, w)) ** 2 / count(w)),
    }


def _unweighted_line(X: Array, y: Array, w: Array) -> Parameters:
    theta = weighted_least_squares(X, y, np.ones_like(y))
    return theta, np.sqrt(np.average((y - X @ theta) ** 2, weights=w)), *m_step(X, y, w)[2:]


_THREE = {"X": [[1, 0], [1, 1], [1, 2]], "y": [0, 2, 7]}
_FIVE = {"X": [[1, 0], [1, 1], [1, 2], [1, 4], [1, 5]], "y": [1.2, 2.4, 9, 5.5, 4.4]}
_PLANE = {"X": [[1, 0, 2], [1, 1, 0], [1, 2, 3], [1, 3, 1], [1, 4, 4], [1, 5, 0]], "y": [-1, 2.5, -0.4, 3, -4, 6.5]}

ESTEP = Exercise(
    "ESTEP",
    "the E step",
    e_step,
    explanation=r"""Bayes' rule gives the line its share of the density at $y_i$:

$$w_i = \frac{a_i}{a_i + b_i}, \qquad a_i = p\,N(y_i;\ x_i^\top\theta,\ \sigma^2), \qquad
b_i = (1 - p)\,N(y_i;\ \mu,\ \sigma_\text{huge}^2).$$

The $\sqrt{2\pi}$ cancels. The factors $1/\sigma$ and $1/\sigma_\text{huge}$ differ, so they do not.""",
    hints=[
        "There are two ways for this y to have arisen. How much does each contribute to its density?",
        "Each contributes its prior probability times its own Gaussian density at y. You want the line's share.",
        "Compute `a`, which is `p` times the density with mean `X @ theta` and standard deviation `sigma`, and `b` "
        "likewise from `1 - p`, `mu` and `sigma_huge`. Then divide `a` by the total.",
    ],
    cases=[
        {**_THREE, "theta": [0, 1], "sigma": 2.0, "p": 0.8, "mu": 4.0, "sigma_huge": 5.0},
        {**_FIVE, "theta": [1, 1], "sigma": 0.6, "p": 0.7, "mu": 6.0, "sigma_huge": 3.0},
        {**_PLANE, "theta": [1, 1, -1], "sigma": 0.4, "p": 0.35, "mu": -1.0, "sigma_huge": 7.0},
    ],
    mistakes=[
        Mistake(
            "the prior is missing",
            "That treats outliers as being as common as good points. Multiply the densities by p and by 1 − p.",
            lambda X, y, theta, sigma, p, mu, sigma_huge: e_step(X, y, theta, sigma, 0.5, mu, sigma_huge),
        ),
        Mistake(
            "the priors are swapped",
            "p is the probability of the line, and 1 − p that of an outlier.",
            lambda X, y, theta, sigma, p, mu, sigma_huge: e_step(X, y, theta, sigma, 1 - p, mu, sigma_huge),
        ),
        Mistake(
            "the 1/σ is missing",
            "A wide Gaussian is also a low one. The two have different widths, so their factors 1/σ do not cancel.",
            _bayes(lambda r, sd: sd * _normal(r, sd)),
        ),
        Mistake(
            "σ is used as a variance",
            "`sigma` and `sigma_huge` are standard deviations: the exponent has their squares.",
            _bayes(lambda r, sd: _normal(r, np.sqrt(sd))),
        ),
        Mistake(
            "the ½ is missing from the exponent",
            "The Gaussian density has exp(−r²/(2σ²)).",
            _bayes(lambda r, sd: np.exp(-((r / sd) ** 2)) / sd),
        ),
        Mistake(
            "no denominator",
            "That is a density, not a probability. Divide it by the total density of y, from both sources.",
            _bayes(combine=lambda a, b: a),
        ),
        Mistake(
            "the denominator adds up all the rows",
            "Each row has its own total density: its own two terms. Do not sum over the rows.",
            _bayes(combine=lambda a, b: a / np.sum(a + b)),
        ),
        Mistake(
            "the total density has no priors",
            "The denominator is the numerator plus its counterpart for an outlier, so it has p and 1 − p in it too.",
            lambda X, y, theta, sigma, p, mu, sigma_huge: (
                p * _normal(y - X @ theta, sigma) / (_normal(y - X @ theta, sigma) + _normal(y - mu, sigma_huge))
            ),
        ),
        Mistake(
            "odds, not a probability",
            "Divide the line's term by the sum of both terms, so that the result lies between 0 and 1.",
            _bayes(combine=lambda a, b: a / b),
        ),
        Mistake(
            "the probability of being an outlier",
            "These weights grow with the residual. Return the line's share, not the outliers'.",
            _bayes(combine=lambda a, b: b / (a + b)),
        ),
        Mistake(
            "a verdict, not a probability",
            "EM does not decide. A doubtful point keeps a weight between 0 and 1.",
            _bayes(combine=lambda a, b: 1.0 * (a > b)),
        ),
        Mistake(
            "the outliers' density is given the residual",
            "An outlier ignores the line. Compare y itself with `mu`.",
            lambda X, y, theta, sigma, p, mu, sigma_huge: e_step(X, y, theta, sigma, p, mu + X @ theta, sigma_huge),
        ),
        Mistake(
            "the outliers are centred on the line",
            "In this model an outlier ignores x: its Gaussian has the mean `mu`.",
            lambda X, y, theta, sigma, p, mu, sigma_huge: e_step(X, y, theta, sigma, p, X @ theta, sigma_huge),
        ),
    ],
)

MSTEP = Exercise(
    "MSTEP",
    "the M step",
    m_step,
    explanation=r"""**The line.** $\theta$ appears only in $-\sum_i w_i r_i^2/(2\sigma^2)$. Whatever $\sigma$ is,
that is greatest at the weighted least-squares fit with the weights $w$. From here on, $r_i$ are that fit's residuals.

**Its noise.** Multiply the derivative by $\sigma^3$:

$$\frac{\partial Q}{\partial \sigma} = \sum_i w_i\Big[\frac{r_i^2}{\sigma^3} - \frac1\sigma\Big] = 0
\quad\Longrightarrow\quad \sigma^2 = \frac{\sum_i w_i r_i^2}{\sum_i w_i}.$$

**Its share.** Multiply by $p(1 - p)$, and row $i$'s term becomes $w_i - p$:

$$\frac{\partial Q}{\partial p} = \sum_i \Big[\frac{w_i}{p} - \frac{1 - w_i}{1 - p}\Big] = 0
\quad\Longrightarrow\quad p = \frac1n \sum_i w_i.$$

**The outliers' mean.**

$$\frac{\partial Q}{\partial \mu} = \sum_i (1 - w_i)\,\frac{y_i - \mu}{\sigma_\text{huge}^2} = 0
\quad\Longrightarrow\quad \mu = \frac{\sum_i (1 - w_i)\, y_i}{\sum_i (1 - w_i)}.$$

**Their spread** enters $Q$ as $\sigma$ does, with $1 - w_i$ for $w_i$ and $y_i - \mu$ for $r_i$:

$$\sigma_\text{huge}^2 = \frac{\sum_i (1 - w_i)(y_i - \mu)^2}{\sum_i (1 - w_i)}.$$

Each is the usual estimate, with row $i$ counted as $w_i$ of a good point and $1 - w_i$ of an outlier.""",
    hints=[
        r"Take one parameter at a time, and cross out the terms of $Q$ that do not hold it. For $\theta$, what is left "
        "is a problem that you have solved before.",
        r"For $\sigma$, differentiate $-\sum_i w_i[\log\sigma + r_i^2/(2\sigma^2)]$, set that to zero, and multiply by "
        r"$\sigma^3$. Do likewise for the others. Weights of 0 and 1 must give each group's usual estimates.",
        "`theta` comes from `weighted_least_squares`, and `p` is the mean weight. The other three use `np.average`, "
        "with `weights=w` or `weights=1 - w`. Take the square roots of the two variances.",
    ],
    cases=[
        {"X": [[1], [1], [1], [1]], "y": [1, 4, 6, 20], "w": [1, 1, 0.5, 0]},
        {**_FIVE, "w": [0.9, 0.8, 0.1, 0.95, 0.6]},
        {**_PLANE, "w": [0.7, 0.99, 0.85, 0.5, 0.05, 0.9]},
    ],
    mistakes=[
        Mistake(
            "the variances are divided by n",
            "The line owns only Σw of the n points, and the outliers Σ(1 − w). Divide each sum by its own count.",
            _changed(
                sigma=lambda X, y, w, right: right["sigma"] * np.sqrt(w.mean()),
                sigma_huge=lambda X, y, w, right: right["sigma_huge"] * np.sqrt(1 - w.mean()),
            ),
        ),
        Mistake(
            "the line's variance is divided by n",
            "The line owns only Σw of the n points, so divide its weighted sum of squares by Σw.",
            _changed(sigma=lambda X, y, w, right: right["sigma"] * np.sqrt(w.mean())),
        ),
        Mistake(
            "variances are returned",
            "`sigma` and `sigma_huge` are standard deviations. Take the square roots.",
            _changed(
                sigma=lambda X, y, w, right: right["sigma"] ** 2,
                sigma_huge=lambda X, y, w, right: right["sigma_huge"] ** 2,
            ),
        ),
        Mistake(
            "σ ignores the weights",
            "Then the outliers' residuals inflate the line's noise. Weight the squared residuals by w.",
            _changed(sigma=lambda X, y, w, right: np.sqrt(np.mean((y - X @ right["theta"]) ** 2))),
        ),
        Mistake("θ ignores the weights", "Fit the line by weighted least squares, with w.", _unweighted_line),
        Mistake(
            "p is a count",
            "Σw is the expected number of good points. p is their share of all n.",
            _changed(p=lambda X, y, w, right: w.sum()),
        ),
        Mistake(
            "p is the outliers' share",
            "p is the probability of the line, which is what w measures.",
            _changed(p=lambda X, y, w, right: 1 - w.mean()),
        ),
        Mistake(
            "the outliers are weighted by w",
            "A row belongs to the outliers with probability 1 − w. Use that for `mu` and `sigma_huge`.",
            _changed(
                mu=lambda X, y, w, right: m_step(X, y, 1 - w)[3],
                sigma_huge=lambda X, y, w, right: m_step(X, y, 1 - w)[4],
            ),
        ),
        Mistake(
            "the outliers' Gaussian ignores the weights",
            "`mu` and `sigma_huge` describe the outliers alone. Weight each row by 1 − w.",
            _changed(mu=lambda X, y, w, right: y.mean(), sigma_huge=lambda X, y, w, right: y.std()),
        ),
        Mistake(
            "μ ignores the weights",
            "`mu` is the mean of the outliers alone. Weight each y by 1 − w.",
            _changed(**_outliers_around(lambda y, w: y.mean())),
        ),
        Mistake(
            "μ is divided by n",
            "The outliers own only Σ(1 − w) of the n points, so divide their weighted sum by that.",
            _changed(**_outliers_around(lambda y, w: np.mean((1 - w) * y))),
        ),
        Mistake(
            "every weighted sum is divided by n",
            "A weighted mean divides by the sum of its weights: Σw for the line, and Σ(1 − w) for the outliers.",
            _changed(
                sigma=lambda X, y, w, right: right["sigma"] * np.sqrt(w.mean()),
                **_outliers_around(lambda y, w: np.mean((1 - w) * y), len),
            ),
        ),
        Mistake(
            "the outliers' spread is measured from the line",
            "An outlier ignores the line. `sigma_huge` is the spread of y around `mu`.",
            _changed(sigma_huge=lambda X, y, w, right: np.average((y - X @ right["theta"]) ** 2, weights=1 - w) ** 0.5),
        ),
        Mistake(
            "μ and p are swapped",
            "The values are right. Return them in the order `theta, sigma, p, mu, sigma_huge`.",
            _changed(mu=lambda X, y, w, right: right["p"], p=lambda X, y, w, right: right["mu"]),
        ),
        Mistake(
            "σ and p are swapped",
            "The values are right. Return them in the order `theta, sigma, p, mu, sigma_huge`.",
            _changed(sigma=lambda X, y, w, right: right["p"], p=lambda X, y, w, right: right["sigma"]),
        ),
    ],
)
