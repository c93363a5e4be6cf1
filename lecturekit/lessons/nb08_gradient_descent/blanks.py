"""The gradient of J, the descent step, the mini-batch step, and the gradient of any quadratic."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.descent import descent_path, gradient, minibatch_step, quadratic_gradient

__all__ = ["DESCENT", "GRADIENT", "QUADFORM", "SGD"]

PROBLEMS: list[dict[str, list]] = [
    {"X": [[1, 0], [1, 1], [1, 2]], "y": [1, 2, 6], "theta": [1, 1]},
    {"X": [[1, -1], [1, 0.5], [1, 2], [1, 4]], "y": [3, 2.5, -1, 0.5], "theta": [0.5, -2]},
    {"X": [[1, 2, 1], [1, -1, 3], [1, 0.5, 2], [1, 3, -2], [1, 1, 5]], "y": [4, -2, 1, 7, 3], "theta": [1, 0, -1]},
]


def _stale_path(X: Array, y: Array, theta: Array, eta: float, steps: int) -> Array:
    return theta - eta * np.outer(np.arange(steps + 1), gradient(X, y, theta))


GRADIENT = Exercise(
    "GRADIENT",
    "the gradient",
    gradient,
    explanation=r"""Since $x_i^\top\theta = \sum_k x_{ik}\theta_k$, its derivative with respect to $\theta_k$
is $x_{ik}$. By the chain rule, in which the 2 of the square cancels the ½,

$$\frac{\partial J_i}{\partial\theta_k} = (x_i^\top\theta - y_i)\,x_{ik} .$$

That is how far the prediction is too high, times how much $\theta_k$ has to do with it. Add up the rows, and entry
$k$ of the gradient is $\sum_i (x_i^\top\theta - y_i)\,x_{ik}$: column $k$ of $X$, dotted with $X\theta - y$.
The columns of $X$ are the rows of $X^\top$, so

$$\nabla J(\theta) = X^\top (X\theta - y).$$

Setting it to zero gives the normal equations.""",
    hints=[
        r"Write $x_i^\top\theta = \sum_k x_{ik}\theta_k$. Only one of its terms has $\theta_k$ in it.",
        r"By the chain rule, $\partial J_i/\partial\theta_k = (x_i^\top\theta - y_i)\,x_{ik}$. Add that up over $i$.",
        r"That sum is the dot product of column $k$ of $X$ with the vector of misses $x_i^\top\theta - y_i$.",
        "The misses are `X @ theta - y`. Multiplying by `X.T` on the left dots every column with them at once.",
    ],
    cases=PROBLEMS,
    mistakes=[
        Mistake(
            "the sign is reversed",
            "That points downhill. The gradient points uphill, and has prediction minus y in it.",
            lambda X, y, theta: -gradient(X, y, theta),
        ),
        Mistake(
            "a factor 2 too large",
            "That is the gradient of RSS, a convention that some books use. Our J is ½RSS, and the ½ cancels the 2.",
            lambda X, y, theta: 2 * gradient(X, y, theta),
        ),
        Mistake(
            "the ½ is kept",
            "Differentiating the square brings down a 2, which cancels the ½ in J.",
            lambda X, y, theta: gradient(X, y, theta) / 2,
        ),
        Mistake(
            "divided by n",
            "Averaging the loss is a common convention, which only rescales the step. Our J is a sum: leave out 1/n.",
            lambda X, y, theta: gradient(X, y, theta) / len(y),
        ),
        Mistake(
            "the gradient of the mean squared error",
            "The factor 2/n belongs to RSS/n: a convention, which only rescales the step. Ours is ½RSS, so drop it.",
            lambda X, y, theta: 2 * gradient(X, y, theta) / len(y),
        ),
        Mistake(
            "the chain rule is missing",
            "Each miss must be multiplied by its own derivative, which is the row xᵢ, before the rows are added.",
            lambda X, y, theta: X @ theta - y,
        ),
        Mistake(
            "not summed over the rows",
            "`*` leaves one gradient for each point. `@` multiplies and adds them up.",
            lambda X, y, theta: X.T * (X @ theta - y),
        ),
        Mistake(
            "one gradient for each row",
            "Row i of your result is the gradient of Jᵢ. J is their sum, so add the rows up.",
            lambda X, y, theta: (X @ theta - y)[:, None] * X,
        ),
        Mistake(
            "the transpose is missing",
            "Each *column* of X must be dotted with the n misses, and the columns of X are the rows of `X.T`.",
            lambda X, y, theta: X @ (X @ theta - y),
        ),
        Mistake(
            "summed over the columns too",
            "A gradient has one entry for each parameter. Add over the rows only.",
            lambda X, y, theta: gradient(X, y, theta).sum(),
        ),
        Mistake(
            "shape (n, 1) minus shape (n,)",
            "A column minus a flat array is an n × n table of all the differences. Keep `y` and `X @ theta` both flat.",
            lambda X, y, theta: gradient(X, y, theta[:, None]),
        ),
    ],
)

DESCENT = Exercise(
    "DESCENT",
    "the descent step, debugged",
    descent_path,
    explanation=r"""The gradient points uphill, so the notes' plus must be a minus.
And it must be taken afresh at each position:

$$\theta_{t+1} = \theta_t - \eta\,\nabla J(\theta_t).$$""",
    hints=[
        "Take J = θ²/2, whose gradient is θ. From θ = 1 with η = 0.5, where does the faulty code go?",
        "Which way does a gradient point: uphill or downhill? And is it still the same once you have moved?",
        "Subtract `eta` times the gradient, and call `gradient` inside the loop.",
    ],
    cases=[
        PROBLEMS[0] | {"eta": 0.1, "steps": 2},
        PROBLEMS[1] | {"eta": 0.02, "steps": 5},
        PROBLEMS[2] | {"eta": 0.01, "steps": 4},
    ],
    mistakes=[
        Mistake(
            "both bugs are still there",
            "Your path is a straight line on which J only rises. Look at its direction, and at why it never turns.",
            lambda X, y, theta, eta, steps: _stale_path(X, y, theta, -eta, steps),
        ),
        Mistake(
            "the plus sign",
            "That is the step as the notes print it, and it climbs: the gradient points to where J rises fastest.",
            lambda X, y, theta, eta, steps: descent_path(X, y, theta, -eta, steps),
        ),
        Mistake(
            "a stale gradient",
            "The first step is right, but the rest repeat it. The slope changes as θ moves: compute it in the loop.",
            _stale_path,
        ),
        Mistake(
            "θ is changed in place",
            "`theta -= ...` overwrites the one array that all the path's rows refer to. Write `theta = theta - ...`.",
            lambda X, y, theta, eta, steps: descent_path(X, y, theta, eta, steps)[[-1] * (steps + 1)],
        ),
        Mistake(
            "the start is left out",
            "The first row is the `theta` that you were given, so that there are `steps + 1` rows.",
            lambda X, y, theta, eta, steps: descent_path(X, y, theta, eta, steps)[1:],
        ),
        Mistake(
            "only the last position",
            "Return the whole path, one position in each row, so that it can be drawn.",
            lambda X, y, theta, eta, steps: descent_path(X, y, theta, eta, steps)[-1],
        ),
        Mistake(
            "the step is divided by n",
            "Averaging the gradient is a common convention, but it makes η mean something else. Our J is a sum.",
            lambda X, y, theta, eta, steps: descent_path(X, y, theta, eta / len(y), steps),
        ),
    ],
)

SGD = Exercise(
    "SGD",
    "the mini-batch step",
    minibatch_step,
    explanation=r"""The sum over a batch has expectation $(|B|/n)\,\nabla J$, so multiply it by $n/|B|$:

$$\theta_{t+1} = \theta_t - \eta\,\frac{n}{|B|} \sum_{i \in B} (x_i^\top\theta_t - y_i)\,x_i .$$

With $|B| = 1$ this is SGD, and with $|B| = n$ it is plain gradient descent.""",
    hints=[
        "Your `gradient` works on any rows. `X[batch]` and `y[batch]` pick out those of the batch.",
        "A batch with a tenth of the rows gives, on average, a tenth of the gradient. What undoes that?",
        "Multiply `gradient(X[batch], y[batch], theta)` by `len(y) / len(batch)`, and take a descent step with it.",
    ],
    cases=[
        PROBLEMS[0] | {"eta": 0.1, "batch": np.array([2])},
        PROBLEMS[1] | {"eta": 0.02, "batch": np.array([3, 0, 2])},
        PROBLEMS[2] | {"eta": 0.01, "batch": np.array([4, 1])},
        PROBLEMS[1] | {"eta": 0.05, "batch": np.array([1, 3])},
    ],
    mistakes=[
        Mistake(
            "the batch is not scaled up",
            "That is the notes' version. A sum over |B| of the n rows is on average only |B|/n of the gradient.",
            lambda X, y, theta, eta, batch: theta - eta * gradient(X[batch], y[batch], theta),
        ),
        Mistake(
            "the mean of the batch",
            "That estimates the gradient of J/n, a common convention. Our J is a sum: multiply by n too.",
            lambda X, y, theta, eta, batch: minibatch_step(X, y, theta, eta / len(y), batch),
        ),
        Mistake(
            "not divided by the size of the batch",
            "The factor n is right for one row. With |B| rows in the sum, each stands for only n/|B| of them.",
            lambda X, y, theta, eta, batch: minibatch_step(X, y, theta, eta * len(batch), batch),
        ),
        Mistake(
            "the factor is upside down",
            "The sum over a batch is too small by the factor |B|/n, so divide by that, not multiply.",
            lambda X, y, theta, eta, batch: minibatch_step(X, y, theta, eta * (len(batch) / len(y)) ** 2, batch),
        ),
        Mistake(
            "the plus sign",
            "An estimate of the gradient points uphill too, on average. Subtract it.",
            lambda X, y, theta, eta, batch: minibatch_step(X, y, theta, -eta, batch),
        ),
        Mistake(
            "the batch is ignored",
            "That is a full step, which reads all n rows. Use only `X[batch]` and `y[batch]`.",
            lambda X, y, theta, eta, batch: theta - eta * gradient(X, y, theta),
        ),
        Mistake(
            "all the rows are scaled up",
            "The factor is right, but it is meant for the gradient of `X[batch]` and `y[batch]` alone.",
            lambda X, y, theta, eta, batch: theta - eta * len(y) / len(batch) * gradient(X, y, theta),
        ),
        Mistake(
            "the gradient, not the next θ",
            "Your estimate of the gradient is right. Now take the step with it.",
            lambda X, y, theta, eta, batch: len(y) / len(batch) * gradient(X[batch], y[batch], theta),
        ),
    ],
)

QUADFORM = Exercise(
    "QUADFORM",
    "the gradient of a quadratic",
    quadratic_gradient,
    explanation=r"""In $\sum_j \sum_l M_{jl}\,\theta_j\theta_l$, the parameter $\theta_k$ turns up as $\theta_j$ and
as $\theta_l$. By the product rule each gives a sum, and $\sum_j b_j\theta_j$ gives $b_k$:

$$\frac{\partial q}{\partial\theta_k} = \sum_l M_{kl}\,\theta_l + \sum_j M_{jk}\,\theta_j + b_k .$$

The first sum runs along row $k$ of $M$, and the second down column $k$, which is row $k$ of $M^\top$. So

$$\nabla q(\theta) = (M + M^\top)\,\theta + b .$$

Only for a symmetric $M$ is that $2M\theta + b$, like the derivative of $m\theta^2 + b\theta$.""",
    hints=[
        r"Write out $\theta^\top M\theta$ for a $2 \times 2$ matrix. Which of its four terms have $\theta_0$ in them?",
        r"$\theta_k$ meets all of row $k$ of $M$, and all of column $k$. Each of the two gives a sum.",
        "Along the rows, the sums are `M @ theta`. Down the columns they are `M.T @ theta`. Do not forget `b`.",
    ],
    cases=[
        {"M": [[1, 3], [0, 2]], "b": [1, -1], "theta": [2, 1]},
        {"M": [[2, -1], [4, 0.5]], "b": [0.5, 3], "theta": [-1, 3]},
        {"M": [[1, 2, 0], [-3, 1, 4], [0.5, 0, -2]], "b": [2, -1, 1.5], "theta": [1, -2, 0.5]},
    ],
    mistakes=[
        Mistake(
            "M is taken to be symmetric",
            "2Mθ is right only if M equals its transpose. θₖ meets row k of M and column k, and here they differ.",
            lambda M, b, theta: 2 * M @ theta + b,
        ),
        Mistake(
            "the columns are counted twice",
            "θₖ meets column k of M once, and row k once. They differ unless M is symmetric.",
            lambda M, b, theta: 2 * M.T @ theta + b,
        ),
        Mistake(
            "only the left θ is differentiated",
            "θ stands on both sides of M, so the product rule gives two terms.",
            lambda M, b, theta: M @ theta + b,
        ),
        Mistake(
            "only the right θ is differentiated",
            "θ stands on both sides of M, so the product rule gives two terms.",
            lambda M, b, theta: M.T @ theta + b,
        ),
        Mistake(
            "a ½ that is not in q",
            "J has a ½ in front, but q has none. With one parameter, the derivative of mθ² is 2mθ.",
            lambda M, b, theta: quadratic_gradient(M / 2, b, theta),
        ),
        Mistake(
            "b is dropped",
            "bᵀθ is not a constant: it changes by bₖ for each unit of θₖ.",
            lambda M, b, theta: (M + M.T) @ theta,
        ),
        Mistake(
            "bᵀθ is not differentiated",
            "The derivative of Σ bⱼθⱼ with respect to θₖ is bₖ, with no θ left in it.",
            lambda M, b, theta: (M + M.T) @ theta + b @ theta,
        ),
        Mistake(
            "`*` for `@`",
            "`*` multiplies entry by entry, and leaves a matrix. `@` also adds up each row.",
            lambda M, b, theta: (M + M.T) * theta + b,
        ),
        Mistake(
            "q itself, not its gradient",
            "That is the height of the surface. The gradient has a derivative for each parameter.",
            lambda M, b, theta: theta @ M @ theta + b @ theta,
        ),
    ],
)
