import itertools
import re

import numpy as np
import pytest

from lecturekit import demos
from lecturekit import exercises as ex
from lecturekit.lessons.common.bowl import noisy_line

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


def test_the_limit_that_the_lesson_quotes_is_sharp():
    below, above = (descent_path(BOWL.X, BOWL.y, np.zeros(2), eta, 3000)[-1] for eta in (0.0453, 0.0456))
    assert below == pytest.approx(np.polyfit(BOWL.x, BOWL.y, 1)[::-1], abs=1e-4)
    assert np.abs(above).min() > 1e3
    assert "diverges" in demos.descent_step_size(eta=0.048).caption
    assert "diverges" not in demos.descent_step_size(eta=0.045).caption


def test_ten_times_x_leaves_the_intercept_crawling():
    left = 1.5 * (1 - 1 / 100) ** 60 / np.hypot(1.5, 2.3)
    assert f"{left:.0%}" == "30%"
    assert "κ = 100.0. With η = 1/λ_max, 30% of" in demos.descent_conditioning(mean=0.0, spread=10.0).caption


def test_batches_and_decay_lower_the_floor_of_sgd():
    def rises_and_floor(**start):
        found = re.search(r"rose at (\d+) .* averages (\d+\.\d+)", demos.minibatch_noise(**start).caption)
        return int(found[1]), float(found[2])

    assert rises_and_floor() == (95, pytest.approx(2, abs=0.1))
    assert rises_and_floor(size=10)[1] == pytest.approx(0.2, abs=0.1)
    assert rises_and_floor(decay=True)[1] == pytest.approx(0.08, abs=0.005)
    assert rises_and_floor(size=100) == (0, 0)


def test_the_operation_counts():
    steps = next(t for t in itertools.count() if 0.9**t <= 1e-6)
    direct = 1000 * 100**2 + 2 * 100**3 / 3
    assert (steps, round(direct / 400_000), round(steps * 400_000 / direct)) == (132, 27, 5)
    assert "needs 132 steps. At p = 100, the normal equations are 5.0 times" in demos.direct_or_iterative().caption
