import numpy as np
import pytest

from lecturekit import demos
from lecturekit import exercises as ex


def by_qr(A, y):
    Q, R = np.linalg.qr(A)
    return np.linalg.solve(R, Q.T @ y)


ORDINARY = [lambda A, y: np.linalg.inv(A.T @ A) @ A.T @ y, lambda A, y: np.linalg.lstsq(A, y)[0], by_qr]


@pytest.mark.parametrize("route", ORDINARY)
def test_other_routes_to_theta_with_and_without_whitening(route):
    assert ex.C1.check(route).status == "correct"
    assert ex.C2.check(lambda A, y, w: route(np.sqrt(w)[:, None] * A, np.sqrt(w) * y)).status == "correct"


def test_the_formula_as_the_lecture_writes_it():
    verdict = ex.C2.check(lambda A, y, w: np.linalg.inv(A.T @ np.diag(w) @ A) @ A.T @ np.diag(w) @ y)
    assert verdict.status == "correct"


def test_a_whole_weight_is_that_many_copies_of_a_row():
    rng = np.random.default_rng(0)
    A, y, w = rng.normal(size=(12, 3)), rng.normal(size=12), rng.integers(0, 4, 12)
    expected = np.linalg.lstsq(A.repeat(w, axis=0), y.repeat(w))[0]
    assert ex.C2.reference(A, y, w) == pytest.approx(expected)


@pytest.mark.parametrize(("w", "quoted"), [(1 / 16, 0.024), (1, 0.050)])
def test_the_spread_of_the_slope_that_the_lesson_quotes(w, quoted):
    x, noise, weights = np.linspace(0.2, 1, 30), np.tile([0.06, 0.24], 15), np.tile([1, w], 15)
    assert np.linalg.norm(weights * x * noise) / (weights @ x**2) == pytest.approx(quoted, abs=5e-4)


@pytest.mark.parametrize(("place", "w", "quoted"), [(0.5, 1, "9%"), (0.5, 10, "50%"), (1.5, 1, "52%")])
def test_the_pull_that_the_lesson_quotes(place, w, quoted):
    x = np.append(np.linspace(0, 1, 10), place)
    line = np.polyfit(x, np.eye(11)[-1], 1, w=np.sqrt([*np.ones(10), w]))
    assert f"{np.polyval(line, place):.0%}" == quoted
    assert f" {quoted} of the way" in demos.weight_pull(w=w, place=place).caption


def test_a_misplaced_transpose_is_led_to_its_mend():
    assert "`A.T` comes first" in ex.C2.check(lambda A, y, w: np.linalg.solve(A @ np.diag(w) @ A.T, y)).markdown
