import numpy as np
import pytest

import lecturekit as lk
from lecturekit import datasets
from lecturekit import exercises as ex
from tests.lessons.quoted import quoted


def by_rescaling_the_other_weights(S, y):
    others = S - np.diag(np.diag(S))
    return np.mean((y - others @ y / others.sum(axis=1)) ** 2)


def by_refitting(x, y, sigma, degree):
    misses = []
    for i in range(len(x)):
        u, rest = np.delete(x, i) - x[i], np.delete(y, i)
        misses.append(y[i] - np.polyfit(u, rest, degree, w=np.exp(-0.25 * (u / sigma) ** 2))[-1])
    return np.mean(np.square(misses))


@pytest.mark.parametrize(
    "route",
    [
        by_rescaling_the_other_weights,
        lambda S, y: sum(((y[i] - S[i] @ y) / (1 - S[i, i])) ** 2 for i in range(len(y))) / len(y),
    ],
)
def test_other_routes_to_the_leave_one_out_error(route):
    assert ex.LOO.check(route).status == "correct"


@pytest.mark.parametrize(
    ("degree", "sigma", "phrase"),
    [(1, 4, "falls from {:.0f}"), (1, 1.48, "to {:.0f} g²"), (0, 0.91, "higher, {:.0f} g²")],
)
def test_the_shortcut_is_really_leaving_each_point_out(degree, sigma, phrase):
    x, y = datasets.motorcycle()
    slow = by_refitting(x, y, sigma, degree)
    assert ex.LOO.reference(lk.smoother_matrix(x, x, sigma, degree=degree), y) == pytest.approx(slow)
    quoted("06", phrase.format(slow))
