import numpy as np
import pytest
from sklearn.metrics import mean_squared_error

from lecturekit import demos
from lecturekit import exercises as ex


@pytest.mark.parametrize(
    "route",
    [
        lambda y, c: sum((c - value) ** 2 for value in y) / len(y),
        lambda y, c: y.var() + (y.mean() - c) ** 2,
        lambda y, c: mean_squared_error(y, np.full(len(y), c)),
    ],
)
def test_other_routes_to_the_error(route):
    assert ex.PRACTICE.check(route).status == "correct"


def test_the_wrong_answer_that_the_lesson_invites_is_named_and_drawn():
    def wrong(y, c):
        return np.mean(y - c)

    assert ex.PRACTICE.check(wrong).mistake == "the misses are not squared"
    assert "−3.00" in demos.flat_line(wrong).caption
