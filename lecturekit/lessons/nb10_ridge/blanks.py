"""The ridge solution, with a free intercept."""

import numpy as np
from numpy.typing import NDArray

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.penalties import ridge_solution

__all__ = ["RIDGE"]


def _solve(X: Array, y: Array, added: Array | float) -> NDArray[np.floating]:
    return np.linalg.lstsq(X.T @ X + added, X.T @ y, rcond=None)[0]


def _slopes_only(X: Array) -> Array:
    return np.diag(np.arange(X.shape[1]) > 0).astype(float)


RIDGE = Exercise(
    "RIDGE",
    "the ridge solution",
    ridge_solution,
    explanation=r"""The penalty is $\tfrac{\lambda}{2}\theta^\top P\theta$, whose gradient is $\lambda P\theta$. So
$X^\top X\theta - X^\top y + \lambda P\theta = 0$ at the minimum, which is

$$(X^\top X + \lambda P)\,\hat\theta = X^\top y.$$

These are the normal equations with $\lambda$ added to every diagonal entry but the intercept's.""",
    hints=[
        r"The gradient of $\tfrac{\lambda}{2}\beta_j^2$ is $\lambda\beta_j$. Write all of those at once, using $P$.",
        r"Add $\lambda P\theta$ to $X^\top X\theta - X^\top y$, set the sum to zero, and collect the terms in "
        r"$\theta$. You get a linear system.",
        "Build `P = np.eye(X.shape[1])` and set `P[0, 0] = 0`. Then `np.linalg.solve` the normal equations, with "
        "`lam * P` added to the matrix.",
    ],
    cases=[
        {"X": [[1, 0], [1, 1], [1, 2]], "y": [1, 2, 6], "lam": 3.0},
        {"X": [[1, 1, 0], [1, 2, 3], [1, 4, 1], [1, 5, 5], [1, 7, 2]], "y": [12, 9, 15, 11, 20], "lam": 2.5},
        {"X": [[1, -1], [1, 0.5], [1, 2], [1, 4]], "y": [3, 2.5, -1, 0.5], "lam": 0.7},
        {"X": [[1, 2, 0, 1], [1, 1, 4, 0], [1, 5, 1, 3]], "y": [7, 3, 11], "lam": 0.4},
        {"X": [[1, 1, 2], [1, 2, 4], [1, 4, 8], [1, 7, 14]], "y": [5, 4, 9, 12], "lam": 10.0},
    ],
    mistakes=[
        Mistake(
            "the intercept is penalised",
            "That pulls the whole fit towards y = 0, so it depends on where the zero of y happens to be. "
            "The first diagonal entry of the penalty matrix must be 0.",
            lambda X, y, lam: _solve(X, y, lam * np.eye(X.shape[1])),
        ),
        Mistake(
            "λ is added to every entry",
            "`X.T @ X + lam` adds λ to the whole matrix. It belongs on the diagonal only: add `lam * P`.",
            lambda X, y, lam: _solve(X, y, lam),
        ),
        Mistake(
            "a vector is added in place of a matrix",
            "NumPy adds a vector to every row of a matrix. Put the penalties on a diagonal with `np.diag`.",
            lambda X, y, lam: _solve(X, y, lam * np.diag(_slopes_only(X))),
        ),
        Mistake(
            "λ is multiplied by n",
            "That solves the problem with the *mean* squared residual. Ours has the sum, so no n appears.",
            lambda X, y, lam: ridge_solution(X, y, lam * len(y)),
        ),
        Mistake(
            "λ is divided by n",
            "Neither term of our objective is averaged over the rows, so no n appears.",
            lambda X, y, lam: ridge_solution(X, y, lam / len(y)),
        ),
        Mistake(
            "λ is doubled",
            "The penalty is (λ/2)‖β‖². The 2 from differentiating the square cancels that half.",
            lambda X, y, lam: ridge_solution(X, y, 2 * lam),
        ),
        Mistake(
            "λ is halved",
            "Differentiating β² gives 2β, which cancels the half in (λ/2)‖β‖².",
            lambda X, y, lam: ridge_solution(X, y, lam / 2),
        ),
        Mistake(
            "λ is squared",
            "The matrix gains λ, not λ². If you stacked extra rows under X, they get squared, so they need √λ.",
            lambda X, y, lam: ridge_solution(X, y, lam**2),
        ),
        Mistake(
            "the penalty is subtracted",
            "That rewards large slopes. The penalty is added to the objective, so its gradient is added too.",
            lambda X, y, lam: _solve(X, y, -lam * _slopes_only(X)),
        ),
        Mistake(
            "P is not multiplied by λ",
            "That is the fit for λ = 1, whatever `lam` is. Add `lam * P`.",
            lambda X, y, lam: ridge_solution(X, y, 1.0),
        ),
        Mistake(
            "λ is not used",
            "That is plain least squares. The penalty's gradient must join the normal equations.",
            lambda X, y, lam: np.linalg.solve(X.T @ X, X.T @ y),
        ),
        Mistake(
            "the intercept is left out",
            "Return the whole of θ: the intercept first, then the slopes.",
            lambda X, y, lam: ridge_solution(X, y, lam)[1:],
        ),
    ],
)
