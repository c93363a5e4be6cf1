"""The weights at a query point, and locally linear regression with one input and with several."""

import numpy as np

from lecturekit.checking import Exercise, Mistake, up_to_scale
from lecturekit.inputs import Array
from lecturekit.lessons.common.drawing import with_ones
from lecturekit.smoothing import KERNELS
from lecturekit.textbook.least_squares import weighted_least_squares
from lecturekit.textbook.local import local_linear, local_plane, local_weight_matrix

__all__ = ["C3", "LLR", "PLANE"]


def _line(x: Array, y: Array, w: Array) -> Array:
    return weighted_least_squares(with_ones(x), y, w)


def _height_of_a_line(theta: Array, x0: Array) -> Array:
    beta0, beta = theta
    return beta0 + beta * x0


C3 = Exercise(
    "C3",
    "the weights W(x₀)",
    local_weight_matrix,
    explanation=r"""Point $i$ has weight $w_i = k_\sigma(x_i - x_0)$, and the weights go on the diagonal:

$$W(x_0) = \operatorname{diag}\bigl(k_\sigma(x_1 - x_0), \dots, k_\sigma(x_n - x_0)\bigr).$$

Any positive multiple of this matrix gives the same fit, and passes the check.""",
    hints=[
        r"Set the local cost beside $\sum_i w_i r_i^2$. What plays the part of $w_i$?",
        r"Each weight is the kernel at that point's offset from $x_0$. In notebook 4, where in $W$ did the weights go?",
        "`k(x - x0, sigma)` gives all n weights, and `np.diag` turns a vector into a diagonal matrix.",
    ],
    cases=[
        {"x": [0, 1, 3], "x0": 1.0, "sigma": 2.0, "k": KERNELS["epanechnikov"]},
        {"x": [0, 0.5, 1.5, 2], "x0": 1.8, "sigma": 0.7, "k": KERNELS["gaussian"]},
        {"x": [0.9, 0.1, 0.5, 1.4, 0.4], "x0": 0.6, "sigma": 0.6, "k": KERNELS["tricube"]},
        {"x": [-2, -1, 1, 4], "x0": -0.5, "sigma": 3.0, "k": KERNELS["epanechnikov"]},
    ],
    mistakes=[
        Mistake(
            "only the diagonal",
            "Those are the right weights, but W is a matrix. Put them on its diagonal with `np.diag`.",
            lambda x, x0, sigma, k: k(x - x0, sigma),
        ),
        Mistake(
            "the query point is ignored",
            "`k(x, sigma)` centres the window on 0. The kernel takes each point's offset from `x0`.",
            lambda x, x0, sigma, k: np.diag(k(x, sigma)),
        ),
        Mistake(
            "W^½ for W",
            "The square root is for whitening the rows. W holds the weights themselves.",
            lambda x, x0, sigma, k: np.diag(np.sqrt(k(x - x0, sigma))),
        ),
        Mistake(
            "the weights are squared",
            "The cost squares each residual, but not its weight.",
            lambda x, x0, sigma, k: np.diag(k(x - x0, sigma) ** 2),
        ),
        Mistake(
            "σ is not passed on",
            "Your window has width 1 whatever `sigma` is. Give `sigma` to the kernel.",
            lambda x, x0, sigma, k: np.diag(k(x - x0, 1)),
        ),
        Mistake(
            "σ is applied twice",
            "`k` divides the offsets by `sigma` itself. Give it the plain offsets.",
            lambda x, x0, sigma, k: np.diag(k((x - x0) / sigma, sigma)),
        ),
        Mistake(
            "W is not diagonal",
            "An entry off the diagonal would multiply one point's residual by another's. The cost has no such terms.",
            lambda x, x0, sigma, k: np.outer(k(x - x0, sigma), k(x - x0, sigma)),
        ),
    ],
    canonical=up_to_scale,
)

LLR = Exercise(
    "LLR",
    "locally linear regression",
    local_linear,
    explanation=r"""Fit a line with the kernel's weights, and read its height at $x_0$:

$$\hat f(x_0) = \begin{bmatrix} 1 & x_0 \end{bmatrix} \bigl(A^\top W(x_0) A\bigr)^{-1} A^\top W(x_0)\, y.$$

You may instead *centre*, with $x_i - x_0$ in the second column of $A$. The line is the same, and its height at $x_0$ is
then simply $\beta_0$. Centring loses fewer digits when the $x_i$ are far from 0, as years are.""",
    hints=[
        "There are three steps: build `A`, find θ with this query's weights, and turn θ into one number.",
        "`A` is `np.column_stack([np.ones(len(x)), x])`. `weighted_least_squares` wants the weights as a vector.",
        "`beta0, beta = weighted_least_squares(A, y, k(x - x0, sigma))` is a line. How high is it at `x0`?",
    ],
    cases=[
        {"x": [1, 2, 4], "y": [3, 5, 0], "x0": 0.5, "sigma": 2.0, "k": KERNELS["epanechnikov"]},
        {"x": [0, 0.5, 1.5, 2], "y": [1, 3, 2, 6], "x0": 1.8, "sigma": 0.7, "k": KERNELS["gaussian"]},
        {"x": [0.9, 0.1, 0.5, 1.4, 0.4], "y": [4, 1, -1, 9, 2], "x0": 0.6, "sigma": 0.8, "k": KERNELS["tricube"]},
        {"x": [3, 1, 2, 5, 4], "y": [2, 7, 1, 4, 6], "x0": 4.8, "sigma": 3.0, "k": KERNELS["epanechnikov"]},
        {"x": [-3, -2, -1.5, 0, 1], "y": [5, 1, 2, -2, 3], "x0": -2.5, "sigma": 1.5, "k": KERNELS["gaussian"]},
        {"x": [1, 2, 2.5, 3, 6], "y": [1, 4, 2, 5, 0], "x0": 1.2, "sigma": 2.2, "k": KERNELS["tricube"]},
    ],
    mistakes=[
        Mistake(
            "no intercept",
            "Your line is forced through the origin. `A` needs a column of ones beside `x`.",
            lambda x, y, x0, sigma, k: weighted_least_squares(x[:, None], y, k(x - x0, sigma))[0] * x0,
        ),
        Mistake(
            "β₀ without centring",
            "β₀ is the line's height at 0. Go on to `x0` along the slope, or put `x - x0` in `A`.",
            lambda x, y, x0, sigma, k: _line(x, y, k(x - x0, sigma))[0],
        ),
        Mistake(
            "centred, yet β·x₀ is added",
            "With `x - x0` in `A`, the query sits at 0, so the intercept alone is the estimate.",
            lambda x, y, x0, sigma, k: _line(x - x0, y, k(x - x0, sigma)) @ [1, x0],
        ),
        Mistake(
            "intercept and slope are swapped",
            "θ follows the order of the columns of `A`. Mind that `np.polyfit` returns the slope first.",
            lambda x, y, x0, sigma, k: _line(x, y, k(x - x0, sigma)) @ [x0, 1],
        ),
        Mistake(
            "the slope is returned",
            "That is the slope of the local line, not its height. Mind that `np.polyfit` returns the slope first.",
            lambda x, y, x0, sigma, k: _line(x, y, k(x - x0, sigma))[1],
        ),
        Mistake(
            "θ is returned",
            "θ describes the whole local line. The estimate is one number: that line's height at `x0`.",
            lambda x, y, x0, sigma, k: _line(x, y, k(x - x0, sigma)),
        ),
        Mistake(
            "the intercept is left out",
            "The line's height at `x0` is its intercept plus its slope times `x0`.",
            lambda x, y, x0, sigma, k: _line(x, y, k(x - x0, sigma))[1] * x0,
        ),
        Mistake(
            "the line's heights at the data",
            "Aθ is the local line at every `x`. The estimate is its height at `x0` alone.",
            lambda x, y, x0, sigma, k: np.polyval(_line(x, y, k(x - x0, sigma))[::-1], x),
        ),
        Mistake(
            "x is passed for A",
            "`A` is a matrix with a row (1, x_i) for each point. Build it with `np.column_stack`.",
            lambda x, y, x0, sigma, k: weighted_least_squares(x, y, k(x - x0, sigma)),
        ),
        Mistake(
            "one global fit",
            "Every point has the same weight, so every query gets the same line. Use the kernel's weights.",
            lambda x, y, x0, sigma, k: _line(x, y, np.ones(len(x))) @ [1, x0],
        ),
        Mistake(
            "still Nadaraya–Watson",
            "That is the weighted mean, which is the best local constant. Fit a slope as well.",
            lambda x, y, x0, sigma, k: np.average(y, weights=k(x - x0, sigma)),
        ),
        Mistake(
            "the weights are squared",
            "Rows are scaled by √w, not by w. `np.polyfit` scales rows too, so it needs `w=np.sqrt(weights)`.",
            lambda x, y, x0, sigma, k: _line(x, y, k(x - x0, sigma) ** 2) @ [1, x0],
        ),
        Mistake(
            "the square root of the weights",
            "`weighted_least_squares` takes the kernel's weights as they are, without a square root.",
            lambda x, y, x0, sigma, k: _line(x, y, np.sqrt(k(x - x0, sigma))) @ [1, x0],
        ),
        Mistake(
            "W is passed for its diagonal",
            "`weighted_least_squares` takes the vector of weights. `np.diag(W)` gets it back from the matrix.",
            lambda x, y, x0, sigma, k: _line(x, y, local_weight_matrix(x, x0, sigma, k)) @ [1, x0],
        ),
    ],
)

PLANE = Exercise(
    "PLANE",
    "LLR with several inputs",
    local_plane,
    explanation=r"""Give $A$ the rows $\bigl(1, (x_i - x_0)^\top\bigr)$, so that it has $d + 1$ columns. The plane
is then $\beta_0 + \beta^\top (x - x_0)$, and at $x = x_0$ all its slopes drop out:

$$\hat f(x_0) = \beta_0 = \Bigl[\bigl(A^\top W(x_0) A\bigr)^{-1} A^\top W(x_0)\, y\Bigr]_0 .$$

Each point still has one weight, which depends on its distance $\lVert x_i - x_0 \rVert$. Without centring, the estimate
is $\beta_0 + \beta^\top x_0$, which is `theta[0] + theta[1:] @ x0`.""",
    hints=[
        "The three steps are the same: build `A`, find θ, and read the height at `x0`. θ now has d + 1 entries.",
        "`np.column_stack` takes a whole table beside the ones, and `k(X - x0, sigma)` gives one weight for each row.",
        "If you put `X - x0` in `A`, the query sits at the origin. Which entry of θ is the plane's height there?",
    ],
    cases=[
        {
            "X": [[0, 0], [1, 0], [0, 1], [1, 1]],
            "y": [1, 2, 4, 9],
            "x0": [1, 0.5],
            "sigma": 2.0,
            "k": KERNELS["epanechnikov"],
        },
        {
            "X": [[0, 1], [2, 0.5], [1, 3], [-1, 2], [0.5, -1]],
            "y": [3, -1, 4, 0, 7],
            "x0": [-0.4, 1.5],
            "sigma": 1.3,
            "k": KERNELS["gaussian"],
        },
        {
            "X": [[0, 0, 1], [1, 0, 2], [0, 2, 0], [1, 1, 1], [2, 1, 0], [-1, 1, 2]],
            "y": [2, 5, -1, 8, 0, 3],
            "x0": [0.3, 1.4, 0.6],
            "sigma": 2.8,
            "k": KERNELS["tricube"],
        },
        {"X": [[0], [0.5], [1.5], [2]], "y": [1, 3, 2, 6], "x0": [1.8], "sigma": 0.7, "k": KERNELS["gaussian"]},
    ],
    mistakes=[
        Mistake(
            "β₀ without centring",
            "β₀ is the plane's height at the origin. Go on to `x0` along every slope, or put `X - x0` in `A`.",
            lambda X, y, x0, sigma, k: _line(X, y, k(X - x0, sigma))[0],
        ),
        Mistake(
            "centred, yet βᵀx₀ is added",
            "With `X - x0` in `A`, the query sits at the origin, so the intercept alone is the estimate.",
            lambda X, y, x0, sigma, k: _line(X - x0, y, k(X - x0, sigma)) @ [1, *x0],
        ),
        Mistake(
            "the slopes' terms are not added up",
            "`beta * x0` has a term for each input. The height needs their sum, `beta @ x0`.",
            lambda X, y, x0, sigma, k: (theta := _line(X, y, k(X - x0, sigma)))[0] + theta[1:] * x0,
        ),
        Mistake(
            "θ is unpacked into two numbers",
            "θ now holds an intercept and d slopes. They are `theta[0]` and `theta[1:]`.",
            lambda X, y, x0, sigma, k: _height_of_a_line(_line(X, y, k(X - x0, sigma)), x0),
        ),
        Mistake(
            "only the first input has a slope",
            "`A` needs a column for every input, beside the ones.",
            lambda X, y, x0, sigma, k: _line((X - x0)[:, 0], y, k(X - x0, sigma))[0],
        ),
        Mistake(
            "the distance is measured along one input",
            "A neighbour must be near in every input. Give `k` the whole table of offsets.",
            lambda X, y, x0, sigma, k: _line(X - x0, y, k((X - x0)[:, 0], sigma))[0],
        ),
        Mistake(
            "θ is returned",
            "θ describes the whole local plane. The estimate is one number: that plane's height at `x0`.",
            lambda X, y, x0, sigma, k: _line(X, y, k(X - x0, sigma)),
        ),
        Mistake(
            "the centred θ is returned",
            "Its first entry is the estimate. The others are the plane's slopes.",
            lambda X, y, x0, sigma, k: _line(X - x0, y, k(X - x0, sigma)),
        ),
        Mistake(
            "the query point is ignored",
            "`k(X, sigma)` centres the window on the origin. The kernel takes each row's offset from `x0`.",
            lambda X, y, x0, sigma, k: _line(X - x0, y, k(X, sigma))[0],
        ),
        Mistake(
            "no intercept",
            "Your plane is forced through the origin. `A` needs a column of ones beside `X`.",
            lambda X, y, x0, sigma, k: weighted_least_squares(X, y, k(X - x0, sigma)) @ x0,
        ),
        Mistake(
            "one global fit",
            "Every point has the same weight, so every query gets the same plane. Use the kernel's weights.",
            lambda X, y, x0, sigma, k: _line(X - x0, y, np.ones(len(X)))[0],
        ),
        Mistake(
            "still Nadaraya–Watson",
            "That is the weighted mean, which is the best local constant. Fit the slopes as well.",
            lambda X, y, x0, sigma, k: np.average(y, weights=k(X - x0, sigma)),
        ),
    ],
)
