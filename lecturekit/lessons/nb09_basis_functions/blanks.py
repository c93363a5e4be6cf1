"""Design matrices of powers and of Gaussian bumps, and prediction with a fixed basis."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.bases import gaussian_design, polynomial_design, predict_with_bumps

__all__ = ["BUMPS", "POWERS", "PREDICT"]


def _with_ones(columns: Array) -> Array:
    return np.column_stack([np.ones(len(columns)), columns])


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
            lambda x, centres, s: _with_ones(gaussian_design(x, centres, s)[:, 1:] / (np.sqrt(2 * np.pi) * s)),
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
