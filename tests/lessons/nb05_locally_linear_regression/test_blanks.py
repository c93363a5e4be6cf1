import numpy as np
import pytest

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex


def by_lstsq(x, y, x0, w):
    """Centred, for any number of inputs. A matrix `y` gives one estimate for each column."""
    A = np.column_stack([np.ones(len(x)), x - x0])
    return np.linalg.lstsq(np.sqrt(w)[:, None] * A, (np.sqrt(w) * y.T).T)[0][0]


def as_the_lecture_writes_it(x, y, x0, sigma, k):
    A, W = np.column_stack([np.ones(len(x)), x]), np.diag(k(x - x0, sigma))
    return y @ W @ A @ np.linalg.inv(A.T @ W @ A) @ [1, x0]


@pytest.mark.parametrize(
    "route",
    [
        lambda x, x0, sigma, k: np.eye(len(x)) * k(x0 - x, sigma),
        lambda x, x0, sigma, k: np.diag([k(abs(a - x0), sigma) for a in x]),
        lambda x, x0, sigma, k: np.diag(k(x - x0, sigma) / k(x - x0, sigma).sum()),
        lambda x, x0, sigma, k: np.diag(k((x - x0) / sigma, 1)),
    ],
)
def test_other_routes_to_the_weights_whatever_their_constant(route):
    assert ex.C3.check(route).status == "correct"


@pytest.mark.parametrize(
    "route",
    [
        as_the_lecture_writes_it,
        lambda x, y, x0, sigma, k: by_lstsq(x, y, x0, k(x0 - x, sigma)),
        lambda x, y, x0, sigma, k: by_lstsq(x, y, x0, 7 * k((x - x0) / sigma, 1)),
        lambda x, y, x0, sigma, k: np.polyval(np.polyfit(x, y, 1, w=np.sqrt(k(x - x0, sigma))), x0),
        lk.local_linear,
    ],
)
def test_other_routes_to_llr(route):
    assert ex.LLR.check(route).status == "correct"


def test_polyfit_without_the_square_root_is_named():
    verdict = ex.LLR.check(lambda x, y, x0, sigma, k: np.polyfit(x - x0, y, 1, w=k(x - x0, sigma))[1])
    assert verdict.mistake == "the weights are squared"


@pytest.mark.parametrize("kernel", lk.KERNELS)
def test_the_key_gives_back_a_line_at_the_edge(kernel):
    x = np.linspace(2, 3, 11)
    assert ex.LLR.reference(x, 1 - 4 * x, 2, 0.35, lk.KERNELS[kernel]) == pytest.approx(-7)


@pytest.mark.parametrize(("n", "quoted"), [(51, "3.4"), (2001, "3.7")])
def test_the_price_in_variance_that_the_lesson_quotes(n, quoted):
    x = np.linspace(0, 1, n)
    w = np.maximum(1 - (x / 0.3) ** 2, 0)
    s = w * (w @ x**2 - x * (w @ x))
    assert f"{np.sum((s / s.sum()) ** 2) / np.sum((w / w.sum()) ** 2):.1f}" == quoted


def test_the_effective_weights_show_what_the_lesson_quotes():
    caption = demos.effective_weights().caption
    assert "Nadaraya–Watson +0.107, LLR +0.000" in caption
    assert "3.4 times" in caption


def test_the_errors_in_the_gap_that_the_lesson_quotes():
    x, f = datasets.sample(n=80, gap=(0.35, 0.65)).x, datasets.wave
    errors = []
    for x0 in np.linspace(0, 1, 101):
        w = np.exp(-0.5 * ((x - x0) / 0.03) ** 2)
        weights = w / w.sum(), by_lstsq(x, np.eye(len(x)), x0, w)
        errors.append([np.hypot(s @ f(x) - f(x0), 0.1 * np.linalg.norm(s)) for s in weights])
    assert np.max(errors, axis=0) == pytest.approx([0.28, 1.00], abs=0.005)
    assert "Nadaraya–Watson 0.28, LLR 1.00" in demos.llr_across_a_gap().caption


@pytest.mark.parametrize(
    ("sigma", "compression", "quoted"), [(0.3, 7.5, 3.2), (0.3, 12, 3.5), (0.3, 18, 3.7), (1.5, 12, 2.2)]
)
def test_the_peaks_of_the_ethanol_surface(sigma, compression, quoted):
    x, y = datasets.ethanol()
    queries = [np.array([ratio, compression]) for ratio in np.linspace(0.8, 1, 21)]
    fits = [by_lstsq(x, y, q, np.exp(-0.5 * np.square((x - q) / x.std(axis=0) / sigma).sum(axis=1))) for q in queries]
    assert max(fits) == pytest.approx(quoted, abs=0.05)
    assert f"peaks at {quoted} " in demos.ethanol_surface(sigma=sigma, compression=compression).caption


def test_the_runs_that_the_lowest_slice_falls_short_of():
    x, y = datasets.ethanol()
    assert y[x[:, 1] == 7.5].max() == pytest.approx(3.7, abs=0.05)
