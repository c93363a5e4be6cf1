"""The leave-one-out error of a linear smoother, from one fit."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.smoothing import smoother_matrix
from lecturekit.textbook.validation import leave_one_out_error

__all__ = ["LOO"]


def _case(x: list[float], y: list[float], sigma: float, degree: int) -> dict[str, object]:
    return {"S": smoother_matrix(x, x, sigma, degree=degree), "y": y}


def _residuals(S: Array, y: Array) -> Array:
    return (y - S @ y) / (1 - np.diag(S))


LOO = Exercise(
    "LOO",
    "the leave-one-out error",
    leave_one_out_error,
    explanation=r"""The altered data have $\hat f_{-i}(x_i)$ in place of $y_i$, and that is also their fitted value:

$$\hat f_{-i}(x_i) = \sum_{j \ne i} S_{ij}\, y_j + S_{ii}\, \hat f_{-i}(x_i).$$

Subtract this from the ordinary fitted value, and the sums cancel:

$$\hat f(x_i) - \hat f_{-i}(x_i) = S_{ii}\,\bigl(y_i - \hat f_{-i}(x_i)\bigr).$$

Write $e_i = y_i - \hat f_{-i}(x_i)$ and $r_i = y_i - \hat f(x_i)$. The left side is $e_i - r_i$ and the right side
is $S_{ii}\,e_i$. So $e_i = r_i / (1 - S_{ii})$, and

$$\operatorname{LOO}(\sigma) = \frac1n \sum_{i=1}^n \left(\frac{y_i - \hat f(x_i)}{1 - S_{ii}}\right)^2.$$

Each residual is enlarged by just as much as its point had drawn the fit towards itself.""",
    hints=[
        r"For the altered data, $\hat f_{-i}(x_i)$ appears twice: as the fitted value, and in place of $y_i$.",
        r"Subtract the two equations, and the sums cancel. Then add and subtract $y_i$ on the left.",
        r"With $e_i$ the leave-one-out residual and $r_i$ the ordinary one, $e_i - r_i = S_{ii}\,e_i$. Find $e_i$.",
        "The ordinary residuals are `y - S @ y`. Divide them by `1 - np.diag(S)`, then square, then take the mean.",
    ],
    cases=[
        {"S": [[0.5, 0.5, 0], [0.25, 0.5, 0.25], [0, 0.2, 0.8]], "y": [0, 4, 2]},
        _case([0, 1, 1.5, 3], [1, 3, 2, 6], sigma=1.2, degree=0),
        _case([0.1, 0.4, 0.5, 0.9, 1.4], [1, 2, -1, 4, 3], sigma=0.6, degree=1),
        _case([3, 1, 2, 5, 4, 4], [2, 7, 1, 4, 6, 3], sigma=1.5, degree=1),
    ],
    mistakes=[
        Mistake(
            "the training error",
            "Each y_i helped to make its own fitted value, so these residuals are too small. Correct them with S_ii.",
            lambda S, y: np.mean((y - S @ y) ** 2),
        ),
        Mistake(
            "the divisor is not squared",
            "1 − S_ii corrects the residual, so divide first and square afterwards.",
            lambda S, y: np.mean((y - S @ y) ** 2 / (1 - np.diag(S))),
        ),
        Mistake(
            "multiplied by 1 − S_ii",
            "Leaving a point out moves the fit away from it, so its residual must grow. Divide.",
            lambda S, y: np.mean(((y - S @ y) * (1 - np.diag(S))) ** 2),
        ),
        Mistake(
            "divided by S_ii",
            "A point with S_ii = 0 has no say in its own fit, and needs no correction. So the divisor is 1 − S_ii.",
            lambda S, y: np.mean(((y - S @ y) / np.diag(S)) ** 2),
        ),
        Mistake(
            "divided by 1 + S_ii",
            "Check the sign as S_ii moves across. Leaving a point out must make its residual grow.",
            lambda S, y: np.mean(((y - S @ y) / (1 + np.diag(S))) ** 2),
        ),
        Mistake(
            "only the fitted value is divided",
            "The whole residual is divided by 1 − S_ii. Put brackets around `y - S @ y`.",
            lambda S, y: np.mean((y - S @ y / (1 - np.diag(S))) ** 2),
        ),
        Mistake(
            "`*` for `@`",
            "`*` multiplies entry by entry. The fitted values are the matrix product `S @ y`.",
            lambda S, y: np.mean(((y - S * y) / (1 - np.diag(S))) ** 2),
        ),
        Mistake(
            "the residuals are returned",
            "Those are the right residuals. The error is the mean of their squares.",
            _residuals,
        ),
        Mistake(
            "the other weights are not rescaled",
            "With S_ii set to 0, the rest of row i sums to 1 − S_ii. Divide the row by that, so that it sums to 1.",
            lambda S, y: np.mean((y - S @ y + np.diag(S) * y) ** 2),
        ),
        Mistake(
            "one divisor for all points",
            "The mean of the S_ii gives generalised cross-validation, an approximation. Use each point's own S_ii.",
            lambda S, y: np.mean(((y - S @ y) / (1 - np.diag(S).mean())) ** 2),
        ),
        Mistake(
            "the whole of S in the divisor",
            "Only the diagonal entries S_ii are needed, and `np.diag(S)` gives them.",
            lambda S, y: np.mean(((y - S @ y) / (1 - S)) ** 2),
        ),
        Mistake(
            "S is transposed",
            "Row i of S holds the weights of fitted value i, so the fitted values are `S @ y`, not `y @ S`.",
            lambda S, y: np.mean(((y - y @ S) / (1 - np.diag(S))) ** 2),
        ),
        Mistake(
            "the sum, not the mean",
            "That would choose the same σ, but it grows with n. Divide by the number of points.",
            lambda S, y: np.sum(_residuals(S, y) ** 2),
        ),
        Mistake(
            "the root of the mean",
            "That would choose the same σ, but the task asks for the mean square. Leave out the square root.",
            lambda S, y: np.sqrt(leave_one_out_error(S, y)),
        ),
        Mistake(
            "the residuals are not squared",
            "Positive and negative residuals cancel in a plain mean. Square them first.",
            lambda S, y: np.mean(_residuals(S, y)),
        ),
    ],
)
