"""The normal equations, the hat matrix and the Gaussian log-likelihood."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.linear import hat_matrix, log_likelihood, normal_equations

__all__ = ["HAT", "LOGLIK", "NORMAL"]

DESIGNS: list[dict[str, list]] = [
    {"X": [[1, 0], [1, 1], [1, 2]], "y": [1, 2, 6]},
    {"X": [[1, -1], [1, 0.5], [1, 2], [1, 4]], "y": [3, 2.5, -1, 0.5]},
    {"X": [[1, 2, 1], [1, -1, 3], [1, 0.5, 2], [1, 3, -2], [1, 1, 5]], "y": [4, -2, 1, 7, 3]},
    {"X": [[2, 1], [0.5, 3], [4, -1], [1, 1.5]], "y": [1, 5, -2, 0.5]},
]


def _log_scale(sigma: float) -> float:
    """What the leading factor of one density adds to ℓ."""
    return -np.log(np.sqrt(2 * np.pi) * sigma)


def _rss(X: Array, y: Array, theta: Array) -> float:
    return np.sum((y - X @ theta) ** 2)


NORMAL = Exercise(
    "NORMAL",
    "the normal equations",
    normal_equations,
    explanation=r"""Multiply out. The two cross terms are the same number, $v^\top X^\top r$, so

$$J(\theta + v) = J(\theta) - v^\top (X^\top r) + \tfrac12 \lVert Xv \rVert^2 .$$

If $X^\top r \ne 0$, take $v$ to be a tiny multiple of it. The middle term is then negative, and outweighs the last,
which is tiny *squared*: we have improved on $\theta$. If $X^\top r = 0$, only the last term is left, and no move helps.

Now put $r = y - X\theta$ into $X^\top r = 0$:

$$X^\top X\,\hat\theta = X^\top y, \qquad \hat\theta = (X^\top X)^{-1} X^\top y .$$

The inverse is for writing on paper. In code, solve the $p$ equations.""",
    hints=[
        r"Multiply out as you would $(a - b)^2$, with $(Xv)^\top = v^\top X^\top$. The two cross terms are equal.",
        r"The term that is linear in $v$ is $-v^\top (X^\top r)$. Unless it is 0 for every $v$, some tiny move helps.",
        r"So $X^\top r = 0$. Write out $r$, and move the term with $\theta$ to the other side: a square linear system.",
        "The matrix is `X.T @ X` and the vector is `X.T @ y`. Hand both to `np.linalg.solve`.",
    ],
    cases=DESIGNS,
    mistakes=[
        Mistake(
            "1/M is not the inverse of M",
            "`1 / M` and `M ** -1` invert each entry on its own. To undo a matrix product, use `np.linalg.solve`.",
            lambda X, y: (1 / (X.T @ X)) @ X.T @ y,
        ),
        Mistake(
            "divided by a matrix",
            "`/` divides entry by entry. To find θ from Mθ = b, use `np.linalg.solve(M, b)`.",
            lambda X, y: (X.T @ y) / (X.T @ X),
        ),
        Mistake(
            "multiplied by the matrix, not by its inverse",
            "XᵀX multiplies θ in the equations, so it has to be undone: solve the system.",
            lambda X, y: X.T @ X @ X.T @ y,
        ),
        Mistake(
            "* for @",
            "`*` multiplies entry by entry. The product of a matrix and a vector is `@`.",
            lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y),
        ),
        Mistake(
            "Xθ = y cannot be solved",
            "That is n equations in p unknowns: no line passes through every point. Xᵀr = 0 is only p equations.",
            lambda X, y: np.linalg.solve(X, y),
        ),
        Mistake(
            "each column is fitted alone",
            "That works only for perpendicular columns. The entries of XᵀX off its diagonal say how they overlap.",
            lambda X, y: X.T @ y / np.sum(X**2, axis=0),
        ),
        Mistake(
            "the fitted values, not the parameters",
            "You returned Xθ, one number for each row. Return θ itself, one number for each column.",
            lambda X, y: X @ normal_equations(X, y),
        ),
        Mistake(
            "the ½ is kept",
            "Halving J does not move its lowest point. There is no ½ in Xᵀr = 0, so there is none in θ.",
            lambda X, y: normal_equations(X, y) / 2,
        ),
        Mistake(
            "all of lstsq's results",
            "`np.linalg.lstsq` returns four things, and skips the derivation. Find the equations, and solve them.",
            lambda X, y: np.linalg.lstsq(X, y),
        ),
        Mistake(
            "θ is a column",
            "Leave `y` with shape (n,). A column of shape (p, 1) would later turn `y - X @ theta` into an n × n table.",
            lambda X, y: normal_equations(X, y[:, None]),
        ),
    ],
)

HAT = Exercise(
    "HAT",
    "the hat matrix",
    hat_matrix,
    explanation=r"""The shadow lies in the column space, so $\hat y = X\theta$ for some $\theta$.
What is left is perpendicular to every column, so $X^\top (y - X\theta) = 0$.

The columns are independent, so $X^\top X$ has an inverse, and $\theta = (X^\top X)^{-1} X^\top y$. Put that back:

$$\hat y = X (X^\top X)^{-1} X^\top y, \qquad H = X (X^\top X)^{-1} X^\top .$$

The inverse cannot be split into $X^{-1} (X^\top)^{-1}$, because $X$ is not square.
`np.linalg.solve(M, B)` gives $M^{-1}B$ for a matrix $B$ too, one column at a time.""",
    hints=[
        r"In the sheet: $\hat y = X\theta$. Perpendicular: $X^\top (y - \hat y) = 0$. Find $\theta$, and put it back.",
        r"The result is a product of matrices with $y$ at the far right. $H$ is everything to the left of $y$.",
        r"`np.linalg.solve(X.T @ X, X.T)` turns $y$ into $\hat\theta$. Then get to $\hat y$.",
    ],
    cases=[{"X": [[1], [1]]}, *({"X": case["X"]} for case in DESIGNS)],
    mistakes=[
        Mistake(
            "it gives θ, not the fitted values",
            "That matrix turns y into the parameters. Multiply by X on the left to reach the fitted values.",
            lambda X: np.linalg.solve(X.T @ X, X.T),
        ),
        Mistake(
            "the middle factor is missing",
            "XXᵀ projects only if the columns are perpendicular and of length 1. Otherwise (XᵀX)⁻¹ must go between.",
            lambda X: X @ X.T,
        ),
        Mistake(
            "the middle factor is not inverted",
            "θ comes from undoing XᵀX, so it is the inverse of XᵀX that goes between X and Xᵀ.",
            lambda X: X @ X.T @ X @ X.T,
        ),
        Mistake(
            "1/M is not the inverse of M",
            "`1 / M` and `M ** -1` invert each entry on its own. To undo a matrix product, use `np.linalg.solve`.",
            lambda X: X @ (1 / (X.T @ X)) @ X.T,
        ),
        Mistake(
            "X is on the wrong side",
            "(XᵀX)⁻¹XᵀX is just the p × p identity. The fitted values are X times θ, so X goes on the left.",
            lambda X: np.linalg.solve(X.T @ X, X.T) @ X,
        ),
        Mistake(
            "it gives the residuals",
            "That is I − H, which keeps the part of y that the fit misses. H keeps the part that it explains.",
            lambda X: np.eye(len(X)) - hat_matrix(X),
        ),
    ],
)

LOGLIK = Exercise(
    "LOGLIK",
    "the log-likelihood",
    log_likelihood,
    explanation=r"""The logarithm of one density is $-\log(\sqrt{2\pi}\,\sigma) - r_i^2/(2\sigma^2)$.
Adding $n$ of them,

$$\ell(\theta, \sigma) = -n \log(\sqrt{2\pi}\,\sigma) - \frac{1}{2\sigma^2} \sum_{i=1}^n r_i^2 .$$""",
    hints=[
        "The logarithm of a product is the sum of the logarithms. Take the logarithm of one density first, on paper.",
        r"Each point gives two terms: one from the factor in front, the same for all $n$ points, and one with $r_i^2$.",
        "With `r = y - X @ theta`, add up `-np.log(np.sqrt(2 * np.pi) * sigma) - r**2 / (2 * sigma**2)`.",
    ],
    cases=[
        DESIGNS[0] | {"theta": [1, 2], "sigma": 2.0},
        DESIGNS[1] | {"theta": [2, -0.5], "sigma": 0.7},
        DESIGNS[2] | {"theta": [1, 2, -0.5], "sigma": 1.5},
        DESIGNS[3] | {"theta": [0, 1], "sigma": 0.05},  # the product of the densities underflows
    ],
    mistakes=[
        Mistake(
            "the leading factor is squared",
            "That is the notes' slip. Each of the n densities brings one factor 1/(√(2π)σ): its power is n, not 2.",
            lambda X, y, theta, sigma: 2 * _log_scale(sigma) - _rss(X, y, theta) / (2 * sigma**2),
        ),
        Mistake(
            "the leading factor is counted once",
            "Each of the n densities brings its own factor 1/(√(2π)σ), so its logarithm is added n times.",
            lambda X, y, theta, sigma: _log_scale(sigma) - _rss(X, y, theta) / (2 * sigma**2),
        ),
        Mistake(
            "the leading factor is dropped",
            "It does not move the best θ, but it depends on σ: without it, a wider σ would always seem better.",
            lambda X, y, theta, sigma: -_rss(X, y, theta) / (2 * sigma**2),
        ),
        Mistake(
            "σ is used as a variance",
            "`sigma` is the standard deviation. It stands outside the square root in front, and is squared under r².",
            lambda X, y, theta, sigma: log_likelihood(X, y, theta, np.sqrt(sigma)),
        ),
        Mistake(
            "σ is under the square root",
            "The factor in front is 1/(√(2π)·σ), which is 1/√(2πσ²). Under the root, σ has to be squared.",
            lambda X, y, theta, sigma: len(y) * _log_scale(np.sqrt(sigma)) - _rss(X, y, theta) / (2 * sigma**2),
        ),
        Mistake(
            "the square root is missing",
            "The factor in front is 1/(√(2π)·σ), with 2π under a root.",
            lambda X, y, theta, sigma: -len(y) * np.log(2 * np.pi * sigma) - _rss(X, y, theta) / (2 * sigma**2),
        ),
        Mistake(
            "the leading term has the wrong sign",
            "The density is *divided* by √(2π)·σ, and log(1/a) = −log a.",
            lambda X, y, theta, sigma: -len(y) * _log_scale(sigma) - _rss(X, y, theta) / (2 * sigma**2),
        ),
        Mistake(
            "not summed over the points",
            "Those are the logarithms of the n densities, and they are right. Add them up.",
            lambda X, y, theta, sigma: _log_scale(sigma) - (y - X @ theta) ** 2 / (2 * sigma**2),
        ),
        Mistake(
            "the ½ is missing",
            "The exponent of a Gaussian is −r²/(2σ²), with a 2 below.",
            lambda X, y, theta, sigma: len(y) * _log_scale(sigma) - _rss(X, y, theta) / sigma**2,
        ),
        Mistake(
            "multiplied by σ²",
            "`a / 2 * sigma**2` halves a and then multiplies. Put the whole denominator in brackets.",
            lambda X, y, theta, sigma: len(y) * _log_scale(sigma) - _rss(X, y, theta) / 2 * sigma**2,
        ),
        Mistake(
            "the sign is reversed",
            "That is the negative log-likelihood, a loss. ℓ itself falls as the residuals grow.",
            lambda X, y, theta, sigma: -log_likelihood(X, y, theta, sigma),
        ),
        Mistake(
            "a mean, not a sum",
            "Independent densities multiply, so their logarithms add. Do not divide by n.",
            lambda X, y, theta, sigma: log_likelihood(X, y, theta, sigma) / len(y),
        ),
        Mistake(
            "shape (n, 1) minus shape (n,)",
            "A column minus a flat array is an n × n table of all the differences. Keep `y` and `X @ theta` both flat.",
            lambda X, y, theta, sigma: log_likelihood(X, y[:, None], theta, sigma),
        ),
        Mistake(
            "the logarithm is taken too late",
            "Right on paper, but a tiny density rounds to 0, whose logarithm is −∞. Cancel log against exp by hand.",
            lambda X, y, theta, sigma: np.log(np.exp(log_likelihood(X, y, theta, sigma))),
        ),
        Mistake(
            "no logarithm",
            "That is the likelihood L. Return its logarithm, worked out on paper so that no `exp` is left.",
            lambda X, y, theta, sigma: np.exp(log_likelihood(X, y, theta, sigma)),
        ),
    ],
)
