import calendar

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, r_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer

from lecturekit import datasets, demos
from tests.lessons.following import click, drawn, grab, number_after, numbers_after, printed
from tests.lessons.quoted import quoted

GRID = np.linspace(0, 1, 201)


@pytest.mark.parametrize(("degree", "phrase"), [(4, "the truth drops to"), (15, "further from the truth:")])
def test_a_high_degree_is_further_from_the_truth(degree, phrase):
    fit = np.polynomial.Legendre.fit(*datasets.sample(n=30), degree)
    miss = f"{np.sqrt(np.mean((fit(GRID) - datasets.wave(GRID)) ** 2)):.3f}"
    assert f"the truth by {miss}" in demos.sum_of_powers(degree=degree).caption
    quoted("09", f"{phrase} {miss}")


def test_a_high_degree_is_closer_to_the_data_with_huge_coefficients():
    low, high = (demos.sum_of_powers(degree=degree).caption for degree in (4, 15))
    assert number_after("the data by", high) < number_after("the data by", low)
    assert high.endswith("× 10⁸.")
    quoted("09", "Closer to the points", "reach hundreds of millions")


def test_the_tour_of_bumps():
    demo = demos.sum_of_bumps()
    good = number_after("the truth by", demo.caption)
    assert number_after("|θⱼ| is", demo.caption) < 1
    assert number_after("the truth by", click(demo, "Too narrow")) > 4 * good
    assert number_after("the truth by", click(demo, "Too wide")) < 1.2 * good
    assert demo.caption.endswith("× 10⁷.")
    assert number_after("the truth by", click(demo, "Too few")) > 4 * good


def test_recomputed_centres_go_unseen_on_the_training_range():
    demo = demos.bumps_on_new_data()
    assert number_after("up to", demo.caption) == 0
    quoted("09", f"off by up to {number_after('and', demo.caption):.2f}")
    grab(demo, "the start of the new range", -1, 0)
    assert number_after("and", demo.caption) == 0


def test_the_tour_of_the_gallery():
    demo = demos.basis_gallery()
    for basis in ("polynomial", "spline", "Gaussian", "sigmoid", "tanh"):
        demo.set(basis=basis)
        assert number_after("truth by", demo.caption) < 0.025
    on_the_wave = number_after("truth by", click(demo, "Fourier on the wave"))
    assert np.abs(drawn(demo, "least squares")[:, 1] - datasets.wave(GRID)).argmax() in (0, len(GRID) - 1)
    assert number_after("truth by", click(demo, "Fourier on the peak")) < on_the_wave / 2
    assert number_after("truth by", click(demo, "Haar on the steps")) < 0.02
    quoted("09", f"starts at {datasets.wave(0):.2f} for $x = 0$ and ends at {datasets.wave(1):.2f}")


def test_what_is_said_of_the_degrees_is_what_their_cell_prints():
    output = printed("09-choose-degree")
    degrees = numbers_after("degree", output.replace("  ", " "))
    training, held_out = numbers_after("training error", output), numbers_after("fold error", output)
    assert training == sorted(training, reverse=True)
    assert held_out[-1] > 100 * min(held_out)
    quoted("09", f"least at degree {degrees[np.argmin(held_out)]:.0f}, and at degree {degrees[-1]:.0f} it is over a")


def test_the_leak_flatters_as_it_does_in_scikit_learn():
    demo, folds = demos.leaky_folds(), PredefinedSplit(np.arange(50) % 5)
    y, *columns = np.random.default_rng(demo.values["seed"]).standard_normal((1001, 50))
    X, fit = np.transpose(columns), LinearRegression(fit_intercept=False)
    choose = SelectKBest(lambda X, y: np.abs(r_regression(X, y, center=False)), k=5)
    leaky = np.mean((y - cross_val_predict(fit, choose.fit_transform(X, y), y, cv=folds)) ** 2)
    fair = np.mean((y - cross_val_predict(make_pipeline(choose, fit), X, y, cv=folds)) ** 2)
    assert f"{leaky:.2f} with the leak and {fair:.2f} without" in demo.caption
    quoted("09", f"an error of {leaky:.2f}, less than half of the {np.mean(y**2):.2f}", f"the error is {fair:.2f}:")
    for seed in range(3, 10):
        demo.set(seed=seed)
        assert "Only the leaky test" in demo.caption
    assert "Neither test" in click(demo, "No choice")


def test_folds_that_hide_nothing_are_seen_to_leak():
    assert "Each test" in demos.leaky_folds(lambda X, y, K, predict: predict(X, y, X)).caption


def test_a_lifted_point_moves_a_polynomial_far_away_and_a_spline_hardly():
    x, lifted = np.linspace(0, 1, 26), np.eye(26)[9]
    far = GRID[np.abs(GRID - x[9]) > 0.3]
    polynomial = np.abs(np.polynomial.Legendre.fit(x, lifted, 15)(far))
    splines = SplineTransformer(n_knots=14).fit(x[:, None])
    spline = np.abs(splines.transform(far[:, None]) @ np.linalg.lstsq(splines.transform(x[:, None]), lifted)[0])
    assert polynomial[far < 0.5].max() > 0.5
    assert polynomial[far > 0.5].max() == pytest.approx(1 / 3, abs=0.04)
    caption = demos.global_and_local_bases().caption
    assert numbers_after("up to", caption) == pytest.approx([polynomial.max(), spline.max()], abs=0.0005)
    quoted("09", f"one point near $x = {x[9]:.2f}$")


def test_the_moved_point_follows_the_pointer():
    demo = demos.global_and_local_bases()
    grab(demo, "the moved point", 0.81, 1.0)
    assert drawn(demo, "the moved point")[0] == pytest.approx([0.8, 1.0], abs=0.011)


def test_sigmoid_and_tanh_need_a_constant_and_a_doubled_width():
    assert "agree" in demos.sigmoid_and_tanh().caption
    for setting, words in [("doubled", '2s".** They differ'), ("constant", "any more, and they differ")]:
        gap = number_after("up to", demos.sigmoid_and_tanh(**{setting: False}).caption)
        quoted("09", f"{words} by up to {gap:.2f}")


def test_the_co2_fits():
    (year, co2), demo = datasets.co2(), demos.trend_and_season()

    def fit(degree, harmonics):
        """The miss and the forecast, which the figure must show too."""
        waves = [wave(2 * np.pi * (j + 1) * year) for j in range(harmonics) for wave in (np.sin, np.cos)]
        theta, (rss,), *_ = np.linalg.lstsq(np.column_stack([*waves, np.vander((year - 1990) / 30, degree + 1)]), co2)
        miss, forecast = f"{np.sqrt(rss / len(co2)):.2f}", f"{theta[len(waves) :].sum():.0f}"
        demo.set(degree=degree, harmonics=harmonics)
        assert f"residuals of {miss}" in demo.caption
        assert f"reaches {forecast} in 2020" in demo.caption
        return miss, forecast

    cubic, sextic = fit(3, 2), fit(6, 2)
    quoted("09", f"missing by {cubic[0]} and {sextic[0]} ppmv", f"they give {cubic[1]} and {sextic[1]}")
    quoted("09", f"alone misses by {fit(2, 0)[0]} ppmv", f"falls to {fit(2, 1)[0]}, then {fit(2, 2)[0]}")
    quoted("09", f"October, by {number_after('spans', demo.caption)} ppmv", f"are {len(co2):,} weekly")
    assert float(sextic[1]) - float(cubic[1]) > np.ptp(co2)


def test_the_season_peaks_in_may_and_is_lowest_in_october():
    (cycle,) = (mark.xy for mark in demos.trend_and_season().marks[1] if mark.kind == "line")
    top, bottom = (calendar.month_name[int(cycle[pick(cycle[:, 1]), 0]) + 1] for pick in (np.argmax, np.argmin))
    quoted("09", f"climb slowly to {top} and drop quickly to {bottom}")
