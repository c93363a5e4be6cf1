"""Weighted least squares: first on whitened data, then in the original terms."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.textbook.least_squares import solve_whitened, weighted_least_squares

__all__ = ["C1", "C2"]


C1 = Exercise(
    "C1",
    "θ from the whitened problem",
    solve_whitened,
    explanation=r"""Multiplying out $\tilde A^\top(\tilde y - \tilde A\theta) = 0$ gives the **normal equations**
$\tilde A^\top \tilde A\,\theta = \tilde A^\top \tilde y$, so

$$\hat\theta = (\tilde A^\top \tilde A)^{-1} \tilde A^\top \tilde y.$$

In code, solve the system and do not form the inverse.""",
    hints=[
        r"Multiply out $\tilde A^\top(\tilde y - \tilde A\theta) = 0$, and move the term with $\theta$ across.",
        r"You get $M\theta = b$, where $M$ is a small square matrix. `np.linalg.solve(M, b)` returns $\theta$.",
        "`M` is `A_tilde.T @ A_tilde`. For `b`, multiply `y_tilde` by the same transpose.",
    ],
    cases=[
        {"A_tilde": [[1, 0], [1, 1], [2, 4]], "y_tilde": [0, 2, 2]},
        {"A_tilde": [[0.5, 1], [1, -1], [3, 1.5], [2, 6]], "y_tilde": [1, -2, 4, 3]},
        {"A_tilde": [[1, 2, 0], [2, 2, 6], [0.5, -1, 1], [3, 0, 3], [1, 4, -2]], "y_tilde": [3, 1, -1, 6, 2]},
        {"A_tilde": [[1], [2], [3]], "y_tilde": [2, 2, 9]},
    ],
    mistakes=[
        Mistake(
            "the inverse is missing",
            "ÃᵀÃ multiplies θ, so it has to be undone, not applied again. Use `np.linalg.solve`.",
            lambda A, y: A.T @ A @ A.T @ y,
        ),
        Mistake(
            "only the right-hand side",
            "Ãᵀỹ is what ÃᵀÃθ equals. Solve that system for θ.",
            lambda A, y: A.T @ y,
        ),
        Mistake(
            "1/M for the inverse",
            "`1 / M` and `M ** -1` invert each entry, which is not the inverse matrix. Use `np.linalg.solve`.",
            lambda A, y: (1 / (A.T @ A)) @ A.T @ y,
        ),
        Mistake(
            "`*` for `@`",
            "`*` multiplies entry by entry. A matrix times a vector is written with `@`.",
            lambda A, y: np.linalg.inv(A.T @ A) * (A.T @ y),
        ),
        Mistake(
            "`*` between matrices",
            "`*` multiplies entry by entry. Every product here is a matrix product, written with `@`.",
            lambda A, y: np.linalg.inv(A.T @ A) * A.T @ y,
        ),
        Mistake(
            "the transpose is on the wrong side",
            "ÃÃᵀ is n × n. The system for θ has the p × p matrix ÃᵀÃ, and Ãᵀỹ on its right.",
            lambda A, y: np.linalg.solve(A @ A.T, y),
        ),
        Mistake(
            "Ã is not square",
            "With more rows than unknowns, Ãθ = ỹ has no exact solution as a rule. Multiply both sides by Ãᵀ first.",
            lambda A, y: np.linalg.solve(A, y),
        ),
        Mistake(
            "divided by a matrix",
            "`/` divides entry by entry, which does not undo a matrix product. Use `np.linalg.solve`.",
            lambda A, y: A.T @ y / (A.T @ A),
        ),
        Mistake(
            "all four results are returned",
            "`np.linalg.lstsq` returns θ and three other things. Here, work θ out yourself, with `np.linalg.solve`.",
            lambda A, y: np.linalg.lstsq(A, y),
        ),
        Mistake(
            "`solve` is given a vector for its matrix",
            "`np.linalg.solve(M, b)` takes the square matrix ÃᵀÃ first, and the vector Ãᵀỹ second.",
            lambda A, y: np.linalg.solve(A.T @ y, A.T @ A),
        ),
        Mistake(
            "the fitted values, not θ",
            "You returned Ãθ, which has one number for each row. Return θ, which has one for each column.",
            lambda A, y: A @ solve_whitened(A, y),
        ),
        Mistake(
            "the sign is reversed",
            "Ãᵀỹ − ÃᵀÃθ = 0, so when ÃᵀÃθ moves across, both sides are positive.",
            lambda A, y: -solve_whitened(A, y),
        ),
    ],
)

C2 = Exercise(
    "C2",
    "weighted least squares",
    weighted_least_squares,
    explanation=r"""$W^{1/2}$ is its own transpose and $W^{1/2}W^{1/2} = W$. So $\tilde A^\top \tilde A = A^\top W A$
and $\tilde A^\top \tilde y = A^\top W y$, and

$$\hat\theta = (A^\top W A)^{-1} A^\top W y.$$

It is just as right to multiply the rows of `A` and `y` by `np.sqrt(w)` and call `solve_whitened`.""",
    hints=[
        r"Put $\tilde A = W^{1/2}A$ and $\tilde y = W^{1/2}y$ into your answer to C1.",
        r"In both products two factors $W^{1/2}$ meet, and make one $W$. In code, $W$ is `np.diag(w)`.",
        "The matrix of the system is `A.T @ W @ A`. The right-hand side is the same with `y` for the last `A`.",
    ],
    cases=[
        {"A": [[1, 0], [1, 1], [1, 2]], "y": [0, 2, 1], "w": [1, 1, 4]},
        {"A": [[1, 2], [1, -1], [1, 0.5], [1, 3]], "y": [2, -2, 4, 1.5], "w": [0.25, 1, 9, 4]},
        {
            "A": [[1, 2, 0], [1, 1, 3], [1, -2, 2], [1, 0, 1], [1, 4, -2], [1, 3, 3]],
            "y": [3, 0.5, -2, 2, 2, 7],
            "w": [1, 4, 0.3, 2, 0.7, 0.1],
        },
        {"A": [[2, 1], [0, 3], [1, 1], [-1, 2], [3, 0]], "y": [1, 4, 50, 0, 2], "w": [2, 0.5, 0, 3, 1]},
        {"A": [[1], [1], [1]], "y": [2, 1, 6], "w": [1, 2, 5]},
    ],
    mistakes=[
        Mistake(
            "the weights are squared",
            "Scaling a row by w scales its squared residual by w². Scale the rows by `np.sqrt(w)`, or use W just once.",
            lambda A, y, w: weighted_least_squares(A, y, w**2),
        ),
        Mistake(
            "W^½ in the normal equations",
            "The square root belongs on the rows of A and y. In ÃᵀÃ and Ãᵀỹ two of them meet, and make W itself.",
            lambda A, y, w: weighted_least_squares(A, y, np.sqrt(w)),
        ),
        Mistake(
            "the weights are ignored",
            "That is ordinary least squares, in which every row counts alike. W belongs on both sides of the system.",
            lambda A, y, w: solve_whitened(A, y),
        ),
        Mistake(
            "the weights are inverted",
            "A large weight must make a row count for more. Use W, not its inverse.",
            lambda A, y, w: weighted_least_squares(A, y, 1 / w),
        ),
        Mistake(
            "W is missing on the right",
            "The matrix has its W, but the right-hand side needs one too: it comes from Ãᵀỹ.",
            lambda A, y, w: np.linalg.solve(A.T * w @ A, A.T @ y),
        ),
        Mistake(
            "W is missing on the left",
            "The right-hand side has its W, but the matrix needs one too: it comes from ÃᵀÃ.",
            lambda A, y, w: solve_whitened(A, w * y),
        ),
        Mistake(
            "y is not whitened",
            "You scaled the rows of A by √w, but not y. Both parts of a residual must be scaled alike.",
            lambda A, y, w: solve_whitened(np.sqrt(w)[:, None] * A, y),
        ),
        Mistake(
            "A is not whitened",
            "You scaled y by √w, but not the rows of A. Both parts of a residual must be scaled alike.",
            lambda A, y, w: solve_whitened(A, np.sqrt(w) * y),
        ),
        Mistake(
            "`*` for `@`",
            "`*` multiplies entry by entry. A matrix times a vector is written with `@`.",
            lambda A, y, w: np.linalg.inv(A.T * w @ A) * (A.T * w @ y),
        ),
        Mistake(
            "the shapes in a product do not fit",
            "They must be (p, n), (n, n), (n, p). Check that `A.T` comes first, and that W is `np.diag(w)`, not `w`.",
            lambda A, y, w: np.linalg.solve(A.T @ w @ A, A.T @ w @ y),
        ),
        Mistake(
            "the weights run along the columns",
            "`w * A` pairs the weights with the columns of A. To scale its rows, write `w[:, None] * A`.",
            lambda A, y, w: np.linalg.solve(A.T @ (w * A), A.T @ (w * y)),
        ),
    ],
)
