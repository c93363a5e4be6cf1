"""The soft threshold, and two solvers that are built on it: coordinate descent and ISTA."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.descent import gradient
from lecturekit.textbook.penalties import coordinate_update, ista_step, soft_threshold

__all__ = ["COORD", "ISTA", "SOFT"]


def _rho(X: Array, y: Array, beta: Array, j: int) -> Array:
    return X[:, j] @ (y - X @ beta + X[:, j] * beta[j])


def _c(X: Array, j: int) -> Array:
    return X[:, j] @ X[:, j]


SOFT = Exercise(
    "SOFT",
    "the soft threshold",
    soft_threshold,
    explanation=r"""A positive minimiser must be $z - \lambda$, which needs $z > \lambda$. A negative one must be
$z + \lambda$, which needs $z < -\lambda$. In between, only the corner at 0 is left. In one formula,

$$\operatorname{soft}(z, \lambda) = \operatorname{sign}(z)\,\max(|z| - \lambda,\ 0).$$""",
    hints=[
        r"Set each of the two derivatives to zero. For which $z$ does each solution lie on its own side of 0?",
        r"If $|z| > \lambda$, move $z$ towards zero by $\lambda$. Otherwise neither side has a flat spot, and the "
        "minimum is the corner.",
        "The size of the answer is `np.abs(z) - lam`, but never below 0: use `np.maximum`. Its sign is `np.sign(z)`.",
    ],
    cases=[
        {"z": [-3, -0.5, 0.5, 3], "lam": 2.0},
        {"z": [4, -1.5, 0, 1.5, -2.2, 0.3], "lam": 1.5},
        {"z": [0.9, -0.1, -7], "lam": 0.25},
        {"z": [2, -1], "lam": 0.0},
        {"z": -2.5, "lam": 1.0},
    ],
    mistakes=[
        Mistake(
            "a hard threshold",
            "Small values become 0, as they should, but the others must also move towards zero by λ.",
            lambda z, lam: np.where(np.abs(z) > lam, z, 0),
        ),
        Mistake(
            "a hard threshold that keeps |z| = λ",
            "Values up to λ in size become 0, and the others must also move towards zero by λ.",
            lambda z, lam: np.where(np.abs(z) >= lam, z, 0),
        ),
        Mistake(
            "the sign is lost",
            "The size is right, but a negative z must give a negative answer. Multiply by the sign of z.",
            lambda z, lam: np.maximum(np.abs(z) - lam, 0),
        ),
        Mistake(
            "only the positive side",
            "A z below −λ has a minimiser too, on the negative side of the corner.",
            lambda z, lam: np.maximum(z - lam, 0),
        ),
        Mistake(
            "it overshoots zero",
            "When |z| < λ, a move of λ carries z past zero, where that side's derivative no longer holds. Stop at 0.",
            lambda z, lam: z - lam * np.sign(z),
        ),
        Mistake(
            "negative values move away from zero",
            "For β < 0 the slope of |β| is −1, so λ is added to z there, not subtracted.",
            lambda z, lam: np.where(np.abs(z) > lam, z - lam, 0),
        ),
        Mistake(
            "a whole array is tested at once",
            "Python's `if` and `max` compare one number at a time. For each entry, use `np.where` or `np.maximum`.",
            lambda z, lam: np.sign(z) * max(np.abs(z) - lam, 0),
        ),
        Mistake(
            "it needs an array",
            "A single number has no length and no entries, and coordinate descent will pass just one. `np.where`, "
            "`np.abs` and `np.maximum` take either.",
            lambda z, lam: soft_threshold(z, lam) + np.zeros(len(z)),
        ),
        Mistake(
            "np.max for np.maximum",
            "`np.max(a, 0)` is the largest entry along axis 0. `np.maximum(a, 0)` compares each entry with 0.",
            lambda z, lam: np.sign(z) * np.max(np.abs(z) - lam, 0),
        ),
        Mistake(
            "the threshold is λ/2",
            "That belongs to (β − z)² + λ|β|. With the ½ in front, the square's derivative is just β − z.",
            lambda z, lam: soft_threshold(z, lam / 2),
        ),
        Mistake(
            "ridge's shrinkage",
            "Dividing by 1 + λ minimises with the penalty (λ/2)β². The slope of λ|β| is ±λ, whatever the size of β.",
            lambda z, lam: z / (1 + lam),
        ),
    ],
)

_TABLE = {"X": [[1, 2, -1], [-2, 0, 2], [3, -1, 0], [-2, -1, -1]], "y": [4, -5, 3, -2]}

COORD = Exercise(
    "COORD",
    "one update of coordinate descent",
    coordinate_update,
    explanation=r"""Dividing by $c_j$ and completing the square gives
$\tfrac12(\beta_j - \rho_j/c_j)^2 + (\lambda/c_j)\,|\beta_j|$ plus a constant. That is the problem of one
coefficient, so

$$\beta_j \leftarrow \operatorname{soft}\!\left(\frac{\rho_j}{c_j}, \frac{\lambda}{c_j}\right)
= \frac{\operatorname{soft}(\rho_j, \lambda)}{c_j}.$$""",
    hints=[
        r"Make it look like $\tfrac12(\beta - z)^2 + \lambda|\beta|$. Dividing by $c_j$ does not move the minimum.",
        r"After that division, $z$ is $\rho_j/c_j$ and the threshold is $\lambda/c_j$. Remember that the residual in "
        r"$\rho_j$ leaves out column $j$'s own contribution.",
        "With `column = X[:, j]`, the partial residual is `y - X @ beta + column * beta[j]`. Soft-threshold its "
        "product with `column` by `lam`, then divide by `column @ column`.",
    ],
    cases=[
        {"X": [[1, 1], [-1, 0], [0, -1]], "y": [5, -3, -2], "beta": [1, 2], "j": 0, "lam": 3.0},
        {**_TABLE, "beta": [0.5, -1, 2], "j": 1, "lam": 2.5},
        {**_TABLE, "beta": [0.3, 0.5, 1.5], "j": 2, "lam": 1.5},
        {**_TABLE, "beta": [1.4, 0.9, -0.4], "j": 2, "lam": 6.0},
        {**_TABLE, "beta": [-1, 0.2, 0.7], "j": 0, "lam": 4.0},
    ],
    mistakes=[
        Mistake(
            "its own coordinate is not added back",
            "`y - X @ beta` has column j's present contribution taken out too. Add `X[:, j] * beta[j]` back, since "
            "that is the part being fitted afresh.",
            lambda X, y, beta, j, lam: soft_threshold(X[:, j] @ (y - X @ beta), lam) / _c(X, j),
        ),
        Mistake(
            "its own coordinate is taken out twice",
            "`y - X @ beta` has already subtracted column j's contribution. To leave it out, *add* it back.",
            lambda X, y, beta, j, lam: soft_threshold(_rho(X, y, beta, j) - 2 * _c(X, j) * beta[j], lam) / _c(X, j),
        ),
        Mistake(
            "the column's norm is missing",
            "That is right only for a column of length 1. Divide by its sum of squares, c_j.",
            lambda X, y, beta, j, lam: soft_threshold(_rho(X, y, beta, j), lam),
        ),
        Mistake(
            "the norm is not squared",
            "c_j is the column's sum of squares, not its length.",
            lambda X, y, beta, j, lam: soft_threshold(_rho(X, y, beta, j), lam) / np.sqrt(_c(X, j)),
        ),
        Mistake(
            "the threshold is not scaled with the step",
            "Dividing the objective by c_j divides λ too. Threshold ρ_j/c_j by λ/c_j, or threshold first, then divide.",
            lambda X, y, beta, j, lam: soft_threshold(_rho(X, y, beta, j) / _c(X, j), lam),
        ),
        Mistake(
            "the other columns are ignored",
            "Column j should fit what the other columns leave over, not the whole of y.",
            lambda X, y, beta, j, lam: soft_threshold(X[:, j] @ y, lam) / _c(X, j),
        ),
        Mistake(
            "no threshold",
            "That is the least-squares update. The penalty enters through the soft threshold.",
            lambda X, y, beta, j, lam: _rho(X, y, beta, j) / _c(X, j),
        ),
        Mistake(
            "λ is multiplied by n",
            "That suits an objective with the mean squared residual. Ours has the sum, so no n appears.",
            lambda X, y, beta, j, lam: coordinate_update(X, y, beta, j, lam * len(y)),
        ),
        Mistake(
            "the whole vector is returned",
            "Return only the new value of `beta[j]`: one number.",
            lambda X, y, beta, j, lam: np.where(np.arange(len(beta)) == j, coordinate_update(X, y, beta, j, lam), beta),
        ),
    ],
)

ISTA = Exercise(
    "ISTA",
    "one step of ISTA",
    ista_step,
    explanation=r"""Write $\nabla_j$ for entry $j$ of $\nabla J(\beta) = X^\top(X\beta - y)$.
Multiply the stand-in by $\eta$, which does not move its minimum, and drop the constant.
Entry $j$ of $b$ then appears only in

$$\eta\nabla_j (b_j - \beta_j) + \tfrac12 (b_j - \beta_j)^2 + \eta\lambda|b_j|
= \tfrac12\big(b_j - (\beta_j - \eta\nabla_j)\big)^2 + \eta\lambda|b_j| - \tfrac12\eta^2\nabla_j^2.$$

The last term is a constant. The rest is the problem of one coefficient, with $z = \beta_j - \eta\nabla_j$ and the
threshold $\eta\lambda$. So ISTA is a step of gradient descent, and then a soft threshold:

$$\beta \leftarrow \operatorname{soft}\big(\beta - \eta\,\nabla J(\beta),\ \eta\lambda\big).$$""",
    hints=[
        r"Each term of the stand-in is a sum over $j$, so each $b_j$ has a problem of its own. Make that look like "
        r"$\tfrac12(b - z)^2 + \text{threshold} \times |b|$.",
        r"Multiply by $\eta$, and complete the square in $b_j$. What is $z$? What has happened to $\lambda$?",
        "Take an ordinary step of gradient descent, with the gradient `X.T @ (X @ beta - y)`. Give the result to "
        "`soft_threshold`, with a threshold that is scaled by the step too.",
    ],
    cases=[
        {"X": [[1, 1], [-1, 0], [0, -1]], "y": [5, -3, -2], "beta": [1, 2], "eta": 0.25, "lam": 1.0},
        {**_TABLE, "beta": [0.5, -1, 2], "eta": 0.04, "lam": 0.5},
        {**_TABLE, "beta": [1.4, 0.1, -0.4], "eta": 0.05, "lam": 1.2},
        {**_TABLE, "beta": [-1, 0.2, 0.7], "eta": 0.03, "lam": 14.0},
        {**_TABLE, "beta": [0, 0, 0], "eta": 0.1, "lam": 1.5},
    ],
    mistakes=[
        Mistake(
            "the threshold is not scaled by the step",
            "The step scales the pull of the data, so it must scale the pull of the penalty too. Threshold by ηλ.",
            lambda X, y, beta, eta, lam: ista_step(X, y, beta, eta, lam / eta),
        ),
        Mistake(
            "the threshold is divided by the step",
            "To bring the square to ½(b − z)², you multiply by η. So the threshold is ηλ, not λ/η.",
            lambda X, y, beta, eta, lam: ista_step(X, y, beta, eta, lam / eta**2),
        ),
        Mistake(
            "the step goes uphill",
            "The gradient of ½‖y − Xβ‖² is Xᵀ(Xβ − y), and a step subtracts it. With y − Xβ, add it.",
            lambda X, y, beta, eta, lam: soft_threshold(beta + eta * gradient(X, y, beta), eta * lam),
        ),
        Mistake(
            "no threshold",
            "That is plain gradient descent, which ends at least squares. Soft-threshold the result.",
            lambda X, y, beta, eta, lam: beta - eta * gradient(X, y, beta),
        ),
        Mistake(
            "a subgradient step",
            "Subtracting ηλ·sign(β) hops across zero and never lands on it. The soft threshold stops there.",
            lambda X, y, beta, eta, lam: beta - eta * (gradient(X, y, beta) + lam * np.sign(beta)),
        ),
        Mistake(
            "the threshold comes before the step",
            "The step then moves each zero away again. Take the step first, and threshold where it lands.",
            lambda X, y, beta, eta, lam: soft_threshold(beta, eta * lam) - eta * gradient(X, y, beta),
        ),
        Mistake(
            "the gradient is thresholded",
            "The penalty is on the slopes, not on how far they move. Threshold the whole of β − η∇J.",
            lambda X, y, beta, eta, lam: beta - eta * soft_threshold(gradient(X, y, beta), lam),
        ),
        Mistake(
            "the step does not start from β",
            "−η∇J is only the move. Add it to `beta`, and then threshold.",
            lambda X, y, beta, eta, lam: soft_threshold(-eta * gradient(X, y, beta), eta * lam),
        ),
        Mistake(
            "the gradient is not scaled by the step",
            "The move is η times the gradient, as in gradient descent.",
            lambda X, y, beta, eta, lam: ista_step(X, y, beta, 1, eta * lam),
        ),
        Mistake(
            "the gradient is averaged over the rows",
            "That suits an objective with the mean squared residual. Ours has the sum, so no n appears.",
            lambda X, y, beta, eta, lam: ista_step(X, y, beta, eta / len(y), lam * len(y)),
        ),
        Mistake(
            "the gradient is doubled",
            "J has a ½ in front, which cancels the 2 from differentiating the square.",
            lambda X, y, beta, eta, lam: ista_step(X, y, beta, 2 * eta, lam / 2),
        ),
    ],
)
