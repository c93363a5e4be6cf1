"""Design matrices of powers, bumps and splines; prediction with a fixed basis; and K-fold cross-validation."""

import numpy as np
from numpy.typing import NDArray

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common.drawing import with_ones
from lecturekit.textbook.bases import gaussian_design, polynomial_design, predict_with_bumps, spline_design
from lecturekit.textbook.validation import k_fold_predictions

__all__ = ["BUMPS", "KFOLD", "POWERS", "PREDICT", "SPLINE"]


def _spread(x: Array, m: int) -> Array:
    return np.linspace(x.min(), x.max(), m)


def _predict(x: Array, y: Array, x_new: Array, s: float, centres: Array, new_centres: Array) -> Array:
    return gaussian_design(x_new, new_centres, s) @ np.linalg.lstsq(gaussian_design(x, centres, s), y)[0]


POWERS = Exercise(
    "POWERS",
    "a polynomial's design matrix",
    polynomial_design,
    explanation=r"""Column $j$ holds $\phi_j(x_i) = x_i^j$, for $j$ from 0 to the degree.
The power 0 supplies the column of ones.

This is the Vandermonde matrix, and `np.vander(x, degree + 1, increasing=True)` builds it too.""",
    hints=[
        "Write the matrix for `x = [2, 3]` and degree 2 on paper. How many columns does it have?",
        "Each column is the whole array `x` raised to one power, and the ones are a power too.",
        "Make a list of `x**j` for `j` from 0 up to and including `degree`, and give it to `np.column_stack`.",
    ],
    cases=[
        {"x": [2, 3], "degree": 2},
        {"x": [-1, 0, 0.5, 2, 3], "degree": 3},
        {"x": [1.5, -2, 4], "degree": 1},
        {"x": [0.5, 2], "degree": 0},
    ],
    mistakes=[
        Mistake(
            "the degree is off by one",
            "`range(degree)` stops before `degree`. A polynomial of degree d has d + 1 coefficients.",
            lambda x, degree: polynomial_design(x, degree)[:, :-1],
        ),
        Mistake(
            "no column of ones",
            "Start at the power 0. Without it there is no intercept, and every fit is forced through the origin.",
            lambda x, degree: polynomial_design(x, degree)[:, 1:],
        ),
        Mistake(
            "^ is not a power",
            "In Python `^` is the exclusive or of two integers' bits. A power is written `x**j`.",
            lambda x, degree: np.column_stack([x ^ j for j in range(degree + 1)]),
        ),
        Mistake(
            "the highest power comes first",
            "That is the order of `np.vander` and `np.polyfit`. We want θⱼ to multiply xʲ, so put the lowest first.",
            lambda x, degree: np.vander(x, degree + 1),
        ),
        Mistake(
            "rows and columns are swapped",
            "A design matrix has a row for each point and a column for each basis function. Transpose yours.",
            lambda x, degree: polynomial_design(x, degree).T,
        ),
        Mistake(
            "multiples, not powers",
            "`x * j` gives columns that are all the same line, rescaled. A power is written `x**j`.",
            lambda x, degree: np.outer(x, np.arange(degree + 1)),
        ),
    ],
)

BUMPS = Exercise(
    "BUMPS",
    "the Gaussian basis",
    gaussian_design,
    explanation=r"""Put $t = (x - \mu_j)/s$ into the bell $e^{-t^2/2}$:

$$\phi_j(x) = \exp\left(-\frac{(x - \mu_j)^2}{2s^2}\right).$$

`x[:, None] - centres` is the table of every $x_i - \mu_j$, with a row for each point.""",
    hints=[
        r"What must $t$ be, so that it is 0 at $x = \mu_j$ and 1 at a distance $s$ to the right?",
        "`x[:, None] - centres` has shape (n, m), and holds every point's offset from every centre.",
        "With `t = (x[:, None] - centres) / s`, give `np.ones(len(x))` and `np.exp(-t**2 / 2)` to `np.column_stack`.",
    ],
    cases=[
        {"x": [0, 2, 4], "centres": [0, 2], "s": 2.0},
        {"x": [0.1, 0.9, 0.4, 0.6], "centres": [0, 0.3, 1], "s": 0.3},
        {"x": [3.5, 5], "centres": [1, 2, 4, 8], "s": 1.5},
    ],
    mistakes=[
        Mistake(
            "no column of ones",
            "The bumps are right. Put a column of ones before them, so that the fit has a level to return to.",
            lambda x, centres, s: gaussian_design(x, centres, s)[:, 1:],
        ),
        Mistake(
            "the ones come last",
            "The fit would be the same, but θ₀ is to be the constant: put the ones first.",
            lambda x, centres, s: np.roll(gaussian_design(x, centres, s), -1, axis=1),
        ),
        Mistake(
            "the ½ is missing",
            "The bell is exp(−t²/2). Without the ½ the bumps are narrower by a factor √2.",
            lambda x, centres, s: gaussian_design(x, centres, s / np.sqrt(2)),
        ),
        Mistake(
            "s is used as a variance",
            "`s` is a width, in the units of x. Divide the offset by it before squaring, which squares `s` too.",
            lambda x, centres, s: gaussian_design(x, centres, np.sqrt(s)),
        ),
        Mistake(
            "multiplied by s²",
            "`a / 2 * s**2` halves a and then multiplies. Put the whole denominator in brackets.",
            lambda x, centres, s: gaussian_design(x, centres, 1 / s),
        ),
        Mistake(
            "the 2 is squared too",
            "The denominator is 2s², not (2s)²: square t = (x − μ)/s first, and halve it afterwards.",
            lambda x, centres, s: gaussian_design(x, centres, s * np.sqrt(2)),
        ),
        Mistake(
            "the bumps move the wrong way",
            "A bump peaks where its exponent is 0. For that to be at x = μ, use x − μ, not x + μ.",
            lambda x, centres, s: gaussian_design(x, -centres, s),
        ),
        Mistake(
            "the minus sign is missing",
            "A bump falls away from its centre, so the exponent is negative. Square first, then change the sign.",
            lambda x, centres, s: 1 / gaussian_design(x, centres, s),
        ),
        Mistake(
            "scaled as a density",
            "A basis function need not have area 1, as θⱼ sets its size anyway. Leave the height at 1.",
            lambda x, centres, s: with_ones(gaussian_design(x, centres, s)[:, 1:] / (np.sqrt(2 * np.pi) * s)),
        ),
        Mistake(
            "the centres are recomputed",
            "Use the `centres` that you are given. If they follow `x`, new data get different basis functions.",
            lambda x, centres, s: gaussian_design(x, _spread(x, len(centres)), s),
        ),
    ],
)

TRAINING: dict[str, list] = {"x": [2, 0, 5, 1, 3.5, 6, 4], "y": [3, 1, -1, 2.5, 0, 2, -2]}

PREDICT = Exercise(
    "PREDICT",
    "prediction at new points",
    predict_with_bumps,
    explanation=r"""$\hat\theta_j$ is the height of the bump at $\mu_j$, and means nothing for a bump elsewhere.
So the centres are computed once, from the training `x`, and go into both design matrices.""",
    hints=[
        "You need two design matrices: one to fit with, and one to predict with. What must they share?",
        r"Column $j$ must be the same function in both, or $\hat\theta_j$ multiplies a bump it was not fitted for.",
        "Set `centres = np.linspace(x.min(), x.max(), m)` once. Fit on `gaussian_design(x, centres, s)`, "
        "and multiply `gaussian_design(x_new, centres, s)` by θ.",
    ],
    cases=[
        {"x": [0, 1, 2], "y": [0, 1, 4], "x_new": [0, 1], "m": 2, "s": 1.0},  # three parameters: the fit is exact
        TRAINING | {"x_new": [2.5, 3, 4.5], "m": 3, "s": 1.5},
        TRAINING | {"x_new": [-1, 3, 8, 5.5], "m": 4, "s": 1.2},
        TRAINING | {"x_new": [7], "m": 3, "s": 2.0},
    ],
    mistakes=[
        Mistake(
            "the centres are recomputed on the new data",
            "θ was fitted for bumps in one place, and you moved them. Use the training centres for `x_new` too.",
            lambda x, y, x_new, m, s: _predict(x, y, x_new, s, _spread(x, m), _spread(x_new, m)),
        ),
        Mistake(
            "the centres come from the new data",
            "Then the prediction at one point depends on which others you ask about. Place them by the training `x`.",
            lambda x, y, x_new, m, s: _predict(x, y, x_new, s, _spread(x_new, m), _spread(x_new, m)),
        ),
        Mistake(
            "x is taken to be sorted",
            "The first and last `x` need not be the smallest and largest. Use `x.min()` and `x.max()`.",
            lambda x, y, x_new, m, s: _predict(x, y, x_new, s, *[np.linspace(x[0], x[-1], m)] * 2),
        ),
        Mistake(
            "the centres run from 0 to 1",
            "That suits this notebook's figures, but `x` may lie anywhere. Go from `x.min()` to `x.max()`.",
            lambda x, y, x_new, m, s: _predict(x, y, x_new, s, *[np.linspace(0, 1, m)] * 2),
        ),
        Mistake(
            "the last centre falls short",
            "m centres have m − 1 gaps between them. `np.linspace(a, b, m)` includes both ends.",
            lambda x, y, x_new, m, s: _predict(x, y, x_new, s, *[_spread(x, m + 1)[:-1]] * 2),
        ),
        Mistake(
            "the fitted values, not predictions",
            "Those are the values at the training `x`. Build a second design matrix at `x_new`.",
            lambda x, y, x_new, m, s: predict_with_bumps(x, y, x, m, s),
        ),
        Mistake(
            "the parameters, not predictions",
            "That is θ. Multiply the design matrix at `x_new` by it.",
            lambda x, y, x_new, m, s: np.linalg.lstsq(gaussian_design(x, _spread(x, m), s), y)[0],
        ),
    ],
)


def mean_of_y(X: Array, y: Array, X_new: Array) -> Array:
    """A `predict` for the cases of KFOLD, whose counter-examples show its name."""
    return np.full(len(X_new), y.mean())


def least_squares_fit(X: Array, y: Array, X_new: Array) -> Array:
    """Another, which uses X."""
    return with_ones(X_new) @ np.linalg.lstsq(with_ones(X), y)[0]


def _folds(y: Array, K: int) -> list[NDArray[np.bool_]]:
    return [np.arange(len(y)) % K == k for k in range(K)]


def _by_fold(X: Array, y: Array, K: int, predict: Function) -> list[Array]:
    return [predict(X[~hidden], y[~hidden], X[hidden]) for hidden in _folds(y, K)]


def _in_blocks(X: Array, y: Array, K: int, predict: Function) -> Array:
    blocks = np.array_split(np.arange(len(y)), K)
    return np.concatenate([predict(np.delete(X, rows, axis=0), np.delete(y, rows), X[rows]) for rows in blocks])


def _from_own_fold(X: Array, y: Array, K: int, predict: Function) -> Array:
    return np.choose(np.arange(len(y)) % K, [predict(X[own], y[own], X) for own in _folds(y, K)])


KFOLD = Exercise(
    "KFOLD",
    "K-fold cross-validation",
    k_fold_predictions,
    explanation=r"""`hidden` marks the rows of one fold, and `~hidden` all the others. The fit sees `X` and `y` of the
others, and only `X` of the fold. Assigning to `predictions[hidden]` puts each prediction back in its own row.

Every row is hidden exactly once. With $K = n$ this is leave-one-out, done the slow way.""",
    hints=[
        "With five rows and K = 2, which rows are in fold 0? Which rows may `predict` learn from, to predict them?",
        "`hidden = np.arange(len(y)) % K == k` is True for the rows of fold `k`, and `~hidden` is its opposite.",
        "Start from `np.zeros(len(y))`. For each `k`, fill its `[hidden]` entries with "
        "`predict(X[~hidden], y[~hidden], X[hidden])`.",
    ],
    cases=[
        {"X": [[0], [1], [2], [3]], "y": [1, 2, 4, 9], "K": 2, "predict": mean_of_y},
        {"X": [[0], [1], [2], [4], [5], [7], [8]], "y": [1, 3, 2, 6, 4, 9, 5], "K": 3, "predict": least_squares_fit},
        {
            "X": [[1, 2], [0, -1], [3, 1], [2, 2], [-1, 0.5], [4, 0], [1.5, 3], [2, -2], [0.5, 1]],
            "y": [2, -1, 4, 0.5, 1, 6, -2, 3, 1.5],
            "K": 4,
            "predict": least_squares_fit,
        },
    ],
    mistakes=[
        Mistake(
            "the fit sees the hidden rows",
            "Those are the ordinary fitted values: each row helped to predict itself. Fit on the other folds alone.",
            lambda X, y, K, predict: predict(X, y, X),
        ),
        Mistake(
            "fitted on the fold itself",
            "The rows of a fold are the ones to hide. Fit on all the others, which `~` selects.",
            _from_own_fold,
        ),
        Mistake(
            "the predictions are in the order of the folds",
            "They are the right numbers, but entry i must belong to row i. Assign each fold's to its own rows.",
            lambda X, y, K, predict: np.concatenate(_by_fold(X, y, K, predict)),
        ),
        Mistake(
            "the folds are blocks of neighbours",
            "With sorted data, a block hides a whole stretch of the curve. Deal the rows out: row i is in fold i % K.",
            _in_blocks,
        ),
        Mistake(
            "one row is hidden at a time",
            "That is leave-one-out, which takes n fits. Hide a whole fold at once, so that K fits are enough.",
            lambda X, y, K, predict: k_fold_predictions(X, y, len(y), predict),
        ),
        Mistake(
            "only the first fold is predicted",
            "Every fold needs its turn. Is your `return` inside the loop?",
            lambda X, y, K, predict: np.where(_folds(y, K)[0], k_fold_predictions(X, y, K, predict), 0),
        ),
        Mistake(
            "fold 0 is skipped",
            "i % K runs from 0 to K − 1, and so must the loop: `range(K)`.",
            lambda X, y, K, predict: np.where(_folds(y, K)[0], 0, k_fold_predictions(X, y, K, predict)),
        ),
        Mistake(
            "only the last fold is kept",
            "Each turn of the loop replaces the result of the one before. Fill one array of length n, fold by fold.",
            lambda X, y, K, predict: _by_fold(X, y, K, predict)[-1],
        ),
        Mistake(
            "the error, not the predictions",
            "That is the right K-fold error. Return the n predictions that it is made from, so that they can be drawn.",
            lambda X, y, K, predict: np.mean((y - k_fold_predictions(X, y, K, predict)) ** 2),
        ),
    ],
)


def _cubic_and(x: Array, columns: Array) -> Array:
    return np.column_stack([polynomial_design(x, 3), columns])


SPLINE = Exercise(
    "SPLINE",
    "a cubic spline's design matrix",
    spline_design,
    explanation=r"""To the right of the knot $t$, write the new function as $a + b\,u + c\,u^2 + u^3$, with $u = x - t$.
At $u = 0$ its value is $a$, its slope $b$ and its second derivative $2c$. To the left all three are 0, so to join
smoothly it needs $a = b = c = 0$:

$$\phi(x) = \max(x - t,\; 0)^3 .$$

Only the third derivative jumps at the knot. These columns are called the **truncated powers**.""",
    hints=[
        r"Write the cubic in powers of $u = x - t$. What are its value, slope and second derivative at $u = 0$?",
        r"All three must be 0, to match the left side. That leaves $u^3$ where $u > 0$, and 0 elsewhere.",
        "Give `polynomial_design(x, 3)` and `np.maximum(x[:, None] - knots, 0) ** 3` to `np.column_stack`.",
    ],
    cases=[
        {"x": [0, 1, 3], "knots": [1]},
        {"x": [-1, 0.5, 2, 4], "knots": [0, 1.5]},
        {"x": [0.9, 0.1, 0.6, 0.35, 1.2], "knots": [0.25, 0.5, 0.75]},
    ],
    mistakes=[
        Mistake(
            "not cut off at the knot",
            "(x − t)³ on both sides is just one more cubic, and adds nothing new. It must be 0 to the left of t.",
            lambda x, knots: _cubic_and(x, (x[:, None] - knots) ** 3),
        ),
        Mistake(
            "the slope jumps",
            "max(x − t, 0) has a corner at the knot. Which power makes the slope and second derivative 0 there too?",
            lambda x, knots: _cubic_and(x, np.maximum(x[:, None] - knots, 0)),
        ),
        Mistake(
            "the second derivative jumps",
            "A square starts with value 0 and slope 0, but with a second derivative of 2. Go one power higher.",
            lambda x, knots: _cubic_and(x, np.maximum(x[:, None] - knots, 0) ** 2),
        ),
        Mistake(
            "the value jumps",
            "x³ is t³ at the knot, not 0. Measure x from the knot before you cube it.",
            lambda x, knots: _cubic_and(x, (x[:, None] > knots) * x[:, None] ** 3),
        ),
        Mistake(
            "cubed before subtracting",
            "x³ − t³ is 0 at the knot, but its slope there is 3t². Subtract first, and then cube.",
            lambda x, knots: _cubic_and(x, np.maximum(x[:, None] ** 3 - knots**3, 0)),
        ),
        Mistake(
            "cut off on the wrong side",
            "That spans the same splines, but the task asks for columns that are 0 to the left: use x − t, not t − x.",
            lambda x, knots: _cubic_and(x, np.maximum(knots - x[:, None], 0) ** 3),
        ),
        Mistake(
            "mirrored, not cut off",
            "|x − t|³ spans the same splines, but the task asks for columns that are 0 to the left of their knots.",
            lambda x, knots: _cubic_and(x, np.abs(x[:, None] - knots) ** 3),
        ),
        Mistake(
            "the first cubic is missing",
            "Those columns are all 0 before the first knot. Put 1, x, x² and x³ in front of them.",
            lambda x, knots: spline_design(x, knots)[:, 4:],
        ),
        Mistake(
            "no column of ones",
            "A cubic has four coefficients. Start at the power 0.",
            lambda x, knots: spline_design(x, knots)[:, 1:],
        ),
    ],
)
