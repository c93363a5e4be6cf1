"""Pencil practice: gradients, and steps down them."""

from operator import itemgetter

import numpy as np

from lecturekit.checking import Pencil, Problem
from lecturekit.lessons.common.by_hand import different, dot, factor, line_design, one_of, result, tex
from lecturekit.lessons.nb08_gradient_descent.blanks import DESCENT, GRADIENT, QUADFORM, SGD

LOSS = r"$J(\theta) = \frac{1}{2} \|X\theta - y\|^2$"


def quadratic(rng: np.random.Generator) -> Problem:
    M, b, theta = different(rng, -3, 5, 4).reshape(2, 2), different(rng, 1, 6, 2), different(rng, 2, 4, 2)
    row = M[0] + M[:, 0]
    return Problem(
        {"M": M, "b": b, "theta": theta},
        rf"Let $q(\theta) = \theta^\top M \theta + b^\top \theta$, with $M = {tex(M)}$ and $b = {tex(b)}$. "
        rf"What is the first entry of its gradient at $\theta = {tex(theta)}$?",
        rf"The gradient is $(M + M^\top)\,\theta + b$. The first row of $M + M^\top$ is ${tex(row)}$, "
        rf"so the first entry is ${dot(row, theta)} + {tex(b[0])} = {result(row @ theta + b[0])}$.",
        itemgetter(0),
    )


def gradient(rng: np.random.Generator) -> Problem:
    x, y, theta = np.sort(different(rng, -1, 4, 3)), different(rng, 0, 9, 3), different(rng, -1, 3, 2)
    misses = theta[0] + theta[1] * x - y
    return Problem(
        {"X": line_design(x), "y": y, "theta": theta},
        rf"For a line $\theta_0 + \theta_1 x$ and the data $x = {tex(x)}$, $y = {tex(y)}$, let {LOSS}. "
        rf"What is $\partial J / \partial \theta_1$ at $\theta = {tex(theta)}$?",
        rf"The predictions are ${tex(misses + y)}$, so $X\theta - y = {tex(misses)}$. Its dot product with the column "
        rf"that $\theta_1$ multiplies is ${dot(x, misses)} = {result(x @ misses)}$.",
        itemgetter(1),
    )


def two_steps(rng: np.random.Generator) -> Problem:
    x, y, start, eta = np.array([1.0, 2.0]), different(rng, 0, 9, 2), one_of(rng, -1, 0, 1, 2), 0.1
    first = start - eta * (5 * start - x @ y)
    second = first - eta * (5 * first - x @ y)
    return Problem(
        {"X": x[:, None], "y": y, "theta": np.array([start]), "eta": eta, "steps": 2},
        rf"A line $\theta x$ through the origin is fitted to $x = {tex(x)}$ and $y = {tex(y)}$, with {LOSS}. "
        rf"Gradient descent starts at $\theta = {tex(start)}$, with $\eta = {tex(eta)}$. Where is it after two steps?",
        rf"The gradient is $X^\top (X\theta - y) = 5\theta - {tex(x @ y)}$. At the start it is "
        f"${tex(5 * start - x @ y)}$, so the first step leads to ${tex(first)}$. There it is "
        f"${tex(5 * first - x @ y)}$, so the second leads to ${result(second)}$.",
        itemgetter((2, 0)),
    )


def minibatch(rng: np.random.Generator) -> Problem:
    x, y, theta, eta = different(rng, -2, 4, 6), different(rng, 0, 9, 6), one_of(rng, 1, 2), 0.1
    batch = np.sort(rng.choice(6, 2, replace=False))
    misses = theta * x[batch] - y[batch]
    total = float(x[batch] @ misses)
    return Problem(
        {"X": x[:, None], "y": y, "theta": np.array([theta]), "eta": eta, "batch": batch},
        rf"A line $\theta x$ through the origin is fitted to $x = {tex(x)}$ and $y = {tex(y)}$, with {LOSS}. From "
        rf"$\theta = {tex(theta)}$, take one step with $\eta = {tex(eta)}$ on an unbiased estimate of the gradient "
        rf"from points {batch[0] + 1} and {batch[1] + 1} (counting from 1). What is the new $\theta$?",
        rf"The batch's misses $\theta x_i - y_i$ are ${tex(misses)}$, so its gradient is "
        f"${dot(x[batch], misses)} = {tex(total)}$. It holds 2 of the 6 points, so multiply by 3. The step leads to "
        rf"${tex(theta)} - {tex(eta)} \cdot {factor(3 * total)} = {result(theta - eta * 3 * total)}$.",
        itemgetter(0),
    )


PENCILS = [
    Pencil(
        QUADFORM,
        quadratic,
        [
            "M is taken to be symmetric",
            "the columns are counted twice",
            "only the left θ is differentiated",
            "only the right θ is differentiated",
            "b is dropped",
        ],
    ),
    Pencil(
        GRADIENT,
        gradient,
        [
            "the sign is reversed",
            "a factor 2 too large",
            "the ½ is kept",
            "divided by n",
            "the gradient of the mean squared error",
        ],
    ),
    Pencil(DESCENT, two_steps, ["the plus sign", "a stale gradient", "the step is divided by n"]),
    Pencil(
        SGD,
        minibatch,
        [
            "the batch is not scaled up",
            "the mean of the batch",
            "not divided by the size of the batch",
            "the plus sign",
            "the batch is ignored",
        ],
    ),
]
