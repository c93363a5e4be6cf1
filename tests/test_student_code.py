import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lecturekit.student_code import EndlessLoop, is_unfinished, time_limit


def spin():
    while True:
        pass


def spin_and_swallow():
    while True:
        try:
            np.linalg.inv(np.zeros((2, 2)))
        except Exception:
            continue


def stops(function, times):
    stopped = 0
    with time_limit(0.02):
        for _ in range(times):
            try:
                function()
            except EndlessLoop:
                stopped += 1
    return stopped


@pytest.mark.parametrize("function", [spin, spin_and_swallow])
def test_an_endless_loop_is_stopped_each_time_and_on_any_thread(function):
    hooks = sys.gettrace(), sys.getprofile()
    assert stops(function, 3) == 3
    assert (sys.gettrace(), sys.getprofile()) == hooks
    with ThreadPoolExecutor() as pool:
        assert pool.submit(stops, function, 2).result() == 2


def raised(function):
    with pytest.raises(Exception) as caught:
        function(np.ones(2))
    return caught.value


@pytest.mark.parametrize(
    "function", [lambda x: x - ..., lambda x: np.exp(...), lambda x: np.linalg.solve(..., x), lambda x: (...).T]
)
def test_an_error_over_a_stub_is_unfinished(function):
    assert is_unfinished(raised(function))


@pytest.mark.parametrize("function", [lambda x: x[0.5], lambda x: x[..., ...], lambda x: x[..., 7], lambda x: 1 / 0])
def test_another_error_is_not_even_if_it_speaks_of_an_ellipsis(function):
    assert not is_unfinished(raised(function))
