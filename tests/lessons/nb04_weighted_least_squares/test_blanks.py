import numpy as np
import pytest

from lecturekit import exercises as ex


def by_qr(A, y):
    Q, R = np.linalg.qr(A)
    return np.linalg.solve(R, Q.T @ y)


ORDINARY = [lambda A, y: np.linalg.inv(A.T @ A) @ A.T @ y, by_qr]


@pytest.mark.parametrize("route", ORDINARY)
def test_other_routes_to_theta_with_and_without_whitening(route):
    assert ex.C1.check(route).status == "correct"
    assert ex.C2.check(lambda A, y, w: route(np.sqrt(w)[:, None] * A, np.sqrt(w) * y)).status == "correct"


def test_the_whitened_solution_agrees_with_lstsq():
    rng = np.random.default_rng(1)
    A, y = rng.normal(size=(12, 3)), rng.normal(size=12)
    assert ex.C1.reference(A, y) == pytest.approx(np.linalg.lstsq(A, y)[0])


def test_the_formula_as_the_lecture_writes_it():
    verdict = ex.C2.check(lambda A, y, w: np.linalg.inv(A.T @ np.diag(w) @ A) @ A.T @ np.diag(w) @ y)
    assert verdict.status == "correct"


def test_a_whole_weight_is_that_many_copies_of_a_row():
    rng = np.random.default_rng(0)
    A, y, w = rng.normal(size=(12, 3)), rng.normal(size=12), rng.integers(0, 4, 12)
    expected = np.linalg.lstsq(A.repeat(w, axis=0), y.repeat(w))[0]
    assert ex.C2.reference(A, y, w) == pytest.approx(expected)


def test_a_misplaced_transpose_is_led_to_its_mend():
    assert "`A.T` comes first" in ex.C2.check(lambda A, y, w: np.linalg.solve(A @ np.diag(w) @ A.T, y)).markdown
