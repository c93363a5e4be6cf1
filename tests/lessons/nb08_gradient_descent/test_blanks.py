import itertools

import numpy as np
import pytest
import sympy

from lecturekit import exercises as ex
from lecturekit.lessons.common.bowl import noisy_line
from lecturekit.textbook.descent import step_limit

gradient, descent_path, minibatch_step = ex.GRADIENT.reference, ex.DESCENT.reference, ex.SGD.reference
BOWL = noisy_line()


def closed_form(X, y, theta, eta, steps):
    best, factor = np.linalg.lstsq(X, y)[0], np.eye(len(theta)) - eta * X.T @ X
    return [best + np.linalg.matrix_power(factor, t) @ (theta - best) for t in range(steps + 1)]


def filled_row_by_row(X, y, theta, eta, steps):
    path = np.tile(theta, (steps + 1, 1))
    for t in range(steps):
        path[t + 1] = path[t] + eta * (y - X @ path[t]) @ X
    return path


def as_the_lesson_prints_it(X, y, theta, eta, steps):
    path = [theta]
    g = gradient(X, y, theta)
    for _ in range(steps):
        theta = theta + eta * g
        path.append(theta)
    return np.array(path)


def in_place(X, y, theta, eta, steps):
    path = [theta]
    for _ in range(steps):
        theta -= eta * gradient(X, y, theta)
        path.append(theta)
    return np.array(path)


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.GRADIENT, lambda X, y, theta: X.T @ X @ theta - X.T @ y),
        (ex.GRADIENT, lambda X, y, theta: sum((a @ theta - b) * a for a, b in zip(X, y, strict=True))),
        (ex.QUADFORM, lambda M, b, theta: M @ theta + theta @ M + b),
        (ex.DESCENT, closed_form),
        (ex.DESCENT, filled_row_by_row),
        (ex.SGD, lambda X, y, t, eta, B: t - eta * len(X) * np.mean([(X[i] @ t - y[i]) * X[i] for i in B], axis=0)),
        (ex.SGD, lambda X, y, t, eta, B: descent_path(X[B], y[B], t, eta * len(X) / len(B), 1)[1]),
    ],
)
def test_other_routes(blank, route):
    assert blank.check(route).status == "correct"


def test_real_buggy_loops_are_named():
    assert ex.DESCENT.check(as_the_lesson_prints_it).mistake == "both bugs are still there"
    assert ex.DESCENT.check(in_place).mistake == "θ is changed in place"


def test_the_gradient_is_the_slope_of_the_loss():
    theta = np.array([0.3, -2.0])
    slopes = [(BOWL.loss(theta + move) - BOWL.loss(theta - move)) / 2 for move in np.eye(2)]  # exact for a quadratic
    assert gradient(BOWL.X, BOWL.y, theta) == pytest.approx(slopes)


def test_the_average_batch_takes_the_full_step():
    theta, batches = np.array([0.3, -2.0]), itertools.combinations(range(20), 2)
    average = np.mean([minibatch_step(BOWL.X, BOWL.y, theta, 0.01, np.array(batch)) for batch in batches], axis=0)
    assert average == pytest.approx(descent_path(BOWL.X, BOWL.y, theta, 0.01, 1)[1])


def test_the_limit_on_the_step_is_sharp():
    below, above = (descent_path(BOWL.X, BOWL.y, np.zeros(2), f * step_limit(BOWL.X), 3000)[-1] for f in (0.997, 1.003))
    assert below == pytest.approx(np.polyfit(BOWL.x, BOWL.y, 1)[::-1], abs=1e-4)
    assert np.abs(above).min() > 1e3


def test_the_gradient_of_a_quadratic_agrees_with_sympy():
    M, b, at = np.array([[1, 2, 0], [-3, 1, 4], [5, 0, -2]]), np.array([2, -1, 3]), np.array([4, -2, 1])
    theta = np.array(sympy.symbols("t:3"))
    q = theta @ M @ theta + b @ theta
    expected = [float(q.diff(each).subs(dict(zip(theta, at, strict=True)))) for each in theta]
    assert ex.QUADFORM.reference(M, b, at) == pytest.approx(expected)


def test_the_matrix_route_reaches_the_same_gradient():
    X, y, theta = BOWL.X, BOWL.y, np.array([0.3, -2.0])
    assert ex.QUADFORM.reference(X.T @ X / 2, -X.T @ y, theta) == pytest.approx(gradient(X, y, theta))
