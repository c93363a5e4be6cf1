import tracemalloc
from itertools import combinations_with_replacement

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from lecturekit import datasets
from lecturekit.smoothing import ill_conditioned
from lecturekit.smoothing.estimators import estimate
from lecturekit.textbook import local

PROFILES = {
    "box": lambda t: 1 * (t < 1),
    "epanechnikov": lambda t: max(1 - t**2, 0),
    "tricube": lambda t: max(1 - t**3, 0) ** 3,
    "gaussian": lambda t: mpmath.exp(-(t**2) / 2),
}
quiet = pytest.mark.filterwarnings("ignore::lecturekit.EmptyWindowWarning")
seeds, kernels = st.integers(0, 10**6), st.sampled_from(list(PROFILES))


def exact(x, y, x0, sigma, kernel, degree):
    """The definition, in 1,500-digit arithmetic. A vanishing penalty picks the slopes of least norm."""
    with mpmath.workdps(1500):
        z = [[(mpmath.mpf(a) - mpmath.mpf(b)) / sigma for a, b in zip(row, x0, strict=True)] for row in x]
        w = [PROFILES[kernel](mpmath.norm(row)) for row in z]
        if not any(w):
            return np.nan
        terms = [c for p in range(degree + 1) for c in combinations_with_replacement(range(len(x0)), p)]
        a = mpmath.matrix([[mpmath.fprod(row[j] for j in term) for term in terms] for row in z])
        weighted = a.T * mpmath.diag([v / max(w) for v in w])
        penalty = mpmath.diag([0] + [mpmath.mpf(10) ** -1200] * (len(terms) - 1))
        return float(mpmath.lu_solve(weighted * a + penalty, weighted * mpmath.matrix(y.tolist()))[0])


def design(seed, d, n=12):
    """Uniform, skewed, tied or gapped points."""
    rng = np.random.default_rng(seed)
    u = rng.random((n, d))
    x = [u, u**4, np.floor(4 * u) / 4, u / 4 + 0.75 * (u > 0.5)][seed % 4]
    return x, rng.normal(size=n), rng.uniform(-0.1, 1.1, (4, d))


@quiet
@pytest.mark.parametrize(("d", "degree"), [(1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (3, 1)])
@given(seeds, kernels, st.sampled_from([0.03, 0.11, 0.4, 3.0]))
def test_fits_match_the_definition(d, degree, seed, kernel, sigma):
    x, y, query = design(seed, d, n=8)
    expected = [exact(x, y, x0, sigma, kernel, degree) for x0 in query[:2]]
    assert_allclose(lk.smoother_matrix(x, query[:2], sigma, kernel, degree) @ y, expected, rtol=1e-7, atol=1e-9)
    if degree < 2:
        fit = (lk.nadaraya_watson, lk.local_linear)[degree]
        assert_allclose(fit(x, y, query[:2], sigma, kernel), expected, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize(("d", "kind", "fit"), [(1, "ll", lk.local_linear), (2, "lc", lk.nadaraya_watson)])
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_many_blocks_agree_with_statsmodels(d, kind, fit):
    rng = np.random.default_rng(0)
    x, y, query = rng.random((3000, d)), rng.normal(size=3000), rng.random((700, d))
    expected = KernelReg(y, x, "c" * d, kind, bw=[0.02] * d).fit(query)[0]
    assert_allclose(fit(x, y, query, 0.02), expected, atol=1e-9)


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shift", [0, 1.7e9])
def test_proxies_for_crowded_points_lose_only_rounding(seed, degree, shift):
    x, y, _ = design(seed, 1, n=5000)
    x, query = np.r_[x[:, 0], 1.4] + shift, np.linspace(-0.2, 1.6, 91) + shift
    y = np.r_[y, 3]
    fitted = estimate(x, y, query, 0.04, "gaussian", degree)
    for x0, value in zip(query, fitted, strict=True):
        t = (x - x0) / 0.04
        if np.sort(np.abs(np.unique(t)))[2] < 6:  # farther out, polyfit itself loses the digits
            assert value == pytest.approx(np.polyfit(t, y, degree, w=np.exp(-t * t / 4))[-1], rel=1e-8, abs=1e-10)


def test_parabolas_in_the_plane_are_reproduced():
    x, _, query = design(0, 2, n=60)
    assert_allclose(lk.smoother_matrix(x, query, 0.1, degree=2) @ x.prod(axis=1), query.prod(axis=1), atol=1e-9)


@quiet
@given(seeds, kernels, st.integers(1, 2), st.sampled_from([1e-12, 1e9]))
def test_order_shift_and_units_change_nothing(seed, kernel, d, unit):
    x, y, query = design(seed, d)
    expected, order = lk.local_linear(x, y, query, 0.3, kernel), np.random.default_rng(seed).permutation(len(x))
    moved = lk.local_linear(unit * (x[order] + 50), y[order] / unit, unit * (query + 50), unit * 0.3, kernel)
    assert_allclose(moved * unit, expected, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("shift", [0, 1000, 1.7e9])
@pytest.mark.parametrize("unit", [1, 0.1, 0.07])
def test_a_point_on_the_edge_is_outside_whatever_the_rounding(shift, unit):
    x, y = shift + unit * np.arange(30), np.arange(30.0) ** 2
    assert_allclose(lk.local_average(x, y, x, unit), y)
    assert_allclose(lk.local_linear(x, y, x[-1] + unit, 2 * unit, "epanechnikov"), y[-1])


def test_a_far_query_follows_the_line_through_the_two_nearest_points():
    assert_allclose(lk.local_linear([0, 1, 2, 3], [9, -4, 5, 7], [100, 1e4], 1), [201, 20_001])
    assert_allclose(lk.nadaraya_watson([0, 1, 2, 3], [9, -4, 5, 7], [-1e6, 1e6], 1), [9, 7])


def test_y_far_from_zero_keeps_its_digits():
    x = np.arange(400.0)
    assert_allclose(lk.local_linear(x, 2.0**40 + x / 4, x, 10, "epanechnikov") - 2.0**40, x / 4, atol=3e-4)


def test_undetermined_slopes_are_zero():
    assert_allclose(lk.local_linear([0.1 + 0.2, 0.3, 0.3], [1, 2, 6], [0, 5], 1), 3)
    on_a_line = np.c_[np.arange(5.0), np.arange(5.0)]
    assert_allclose(lk.local_linear(on_a_line, 2 * np.arange(5), [[3, 0], [1, 1]], 1.5), [3, 2])


@pytest.mark.parametrize("d", [1, 2])
def test_an_empty_window_warns_once_and_names_a_width_that_works(d):
    x, y, query = np.repeat([[0.0], [1], [9]], d, axis=1), [1, 2, 3], np.repeat([[0.0], [4], [5]], d, axis=1)
    with pytest.warns(lk.EmptyWindowWarning, match="2 of 3") as caught:
        assert_allclose(lk.local_average(x, y, query, 0.5), [1, np.nan, np.nan])
    (warning,) = caught
    assert warning.filename == __file__
    advised = float(str(warning.message).split("delta = ")[1].split()[0])
    assert advised < 4.5 * d**0.5
    assert np.isfinite(lk.local_average(x, y, query, advised)).all()


def test_shapes_follow_the_query():
    x, y, _ = design(0, 2)
    assert np.shape(lk.local_linear(x[:, 0], y, 0.5, 1)) == ()
    assert np.shape(lk.local_linear(x, y, [0.5, 0.5], 1)) == ()
    assert lk.local_linear(x[:, 0], y, [0.5], 1).shape == (1,)
    assert lk.local_linear(x[:, 0], y, [], 1).shape == (0,)
    assert lk.smoother_matrix(x[:, 0], 0.5, 1).shape == (1, 12)


def test_a_million_rows_need_little_memory():
    x = np.random.default_rng(0).random(1_000_000)
    query = np.linspace(0, 1, 500)
    tracemalloc.start()
    fitted = lk.local_linear(x, 3 * x, query, 0.01)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(fitted, 3 * query, atol=1e-9)
    assert peak < 200e6


def test_a_huge_smoother_matrix_is_refused():
    with pytest.raises(ValueError, match="25,000,000"):
        lk.smoother_matrix(np.arange(100_000), np.arange(100_000), 1)


@pytest.mark.parametrize("kernel", lk.KERNELS)
def test_fits_match_the_textbook(kernel):
    (x, y), k, query = datasets.sample(even=False), lk.KERNELS[kernel], np.linspace(0, 1, 9)
    for name in ("nadaraya_watson", "local_linear"):
        expected = [getattr(local, name)(x, y, x0, 0.2, k) for x0 in query]
        assert_allclose(getattr(lk, name)(x, y, query, 0.2, kernel), expected)
    assert_allclose(lk.local_average(x, y, query, 0.2), [local.local_average(x, y, x0, 0.2) for x0 in query])


@pytest.mark.parametrize("kernel", ["box", "epanechnikov", "tricube", lambda t: t < 1])
@pytest.mark.parametrize("shift", [0, 2000])
def test_a_float32_point_on_the_edge_is_outside(kernel, shift):
    x, y = (shift + np.arange(30) / 10).astype("f4"), np.arange(30.0) ** 2
    assert_allclose(lk.nadaraya_watson(x, y, x, 0.1, kernel), y, atol=0.05)  # one neighbour would add over 0.5
    assert_allclose(lk.local_linear(x, y, shift + 3.0, 0.2, kernel), y[-1])
    assert_allclose(lk.smoother_matrix(x.astype(float), x, 0.1, kernel), np.eye(30), atol=1e-3)


@pytest.mark.parametrize("degree", [0, 1])
def test_queries_far_from_a_crowd_are_exact_and_take_few_weights(degree, monkeypatch):
    x, y, _ = design(3, 1, n=20_000)
    x, query, sizes = x[:, 0], np.linspace(-1, 2, 61), []
    monkeypatch.setattr(ill_conditioned, "_gram_schmidt", lambda log_w, *_: sizes.append(log_w.size) or log_w)
    fitted = estimate(x, y, query, 0.02, "gaussian", degree)
    assert sizes == []
    for x0, value in zip(query, fitted, strict=True):
        t2, nearest = ((x - x0) / 0.02) ** 2, x[np.abs(x - x0).argmin()]
        line = np.polyfit(x - nearest, y, degree, w=np.exp((t2.min() - t2) / 4))
        assert value == pytest.approx(np.polyval(line, x0 - nearest), rel=1e-8, abs=1e-9)


@pytest.mark.parametrize(
    ("call", "way_out"),
    [
        (lambda x: lk.lowess(x, x), "anchors"),
        (lambda x: lk.select_bandwidth(x, x, kernel="tricube"), "held_out"),
        (lambda x: lk.select_bandwidth(np.c_[x, x], x), "held_out"),
        (lambda x: lk.smooth(np.r_[x, 1e9], np.r_[x, 0], sigma=1e5), "far from all the rest"),
        (lambda x: lk.local_average(x, x, x, 0.5), "fewer queries"),
        (lambda x: lk.smooth(x, x, sigma=0.5, kernel="box"), "Gaussian"),
    ],
)
def test_too_much_work_is_refused_with_the_way_out(call, way_out):
    with pytest.raises(ValueError, match=f"5,000,000,000.*{way_out}"):
        call(np.linspace(0, 1, 100_000))


def test_queries_beyond_a_cloud_in_the_plane_need_no_exact_solve(monkeypatch):
    x, y, _ = design(0, 2, n=5000)
    query = np.c_[np.linspace(0.2, 0.8, 5), np.linspace(1.3, 1.7, 5)]
    monkeypatch.setattr(ill_conditioned, "_gram_schmidt", None)
    for x0, value in zip(query, lk.local_linear(x, y, query, 0.05), strict=True):
        root = np.exp(-np.square((x - x0) / 0.1).sum(axis=1))
        assert value == pytest.approx(np.linalg.lstsq(root[:, None] * np.c_[x - x0, 1 + 0 * y], root * y)[0][2])
