import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit.textbook.uncertainty import standard_error
from tests.catalogue import extremes
from tests.lessons.quoted import quoted
from tests.live.examples import screen_of


def drawn(demo, label):
    return np.concatenate([mark.xy for mark in demo.marks[0] if mark.style.label == label]).T


def own(x, y, **start):
    return demos.own_data(pd.DataFrame({"a": x, "b": y}), "a", "b", **start)


def test_the_bars_are_two_robust_standard_errors_of_the_local_line():
    x, noise = datasets.sample(lambda x: 0 * x, n=50, seed=1)
    demo, line = own(x, 3 * x + noise), sm.OLS(3 * x + noise, sm.add_constant(x)).fit(cov_type="HC3")
    assert demo.values["sigma"] > 3, "so wide that the local line is the global one"
    at, ends = drawn(demo, "± 2 s.e.")
    expected = line.get_prediction(sm.add_constant(at[::3]))
    assert_allclose(ends[1::3], expected.predicted_mean + 2 * expected.se_mean, atol=5e-4)


@pytest.mark.parametrize(
    ("smoother", "function", "width"),
    [
        ("LLR", lk.local_linear, 1),
        ("Nadaraya–Watson", lk.nadaraya_watson, 1),
        ("local average", lk.local_average, 3**0.5),
    ],
)
def test_what_is_saved_is_what_is_on_screen(smoother, function, width, tmp_path):
    table = pd.read_csv(datasets.path("motorcycle")).sample(frac=1, random_state=0)
    demo = demos.own_data(table)
    demo.set(sigma=3.16, smoother=smoother)
    demo.save(tmp_path / "fit.csv")
    saved, (x, y) = pd.read_csv(tmp_path / "fit.csv"), table.to_numpy().T
    assert_allclose(saved[["time", "acceleration"]], table)
    assert_allclose(saved["acceleration fit"], function(x, y, x, 3.16 * width))
    assert_allclose(saved["acceleration high"], lk.smooth(x, y, x, 3.16).high)
    assert_allclose(saved["acceleration fit"], np.interp(x, *drawn(demo, smoother)), atol=3)
    assert (set(saved.smoother), set(saved.sigma)) == ({smoother}, {3.16})


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
def test_a_log_with_a_gap_keeps_its_dates_and_is_blank_in_the_gap(zone):
    day = np.arange(170)
    in_gap = (day >= 40) & (day < 130)
    kg = 77.5 + 2 * np.sin(day / 9) + np.random.default_rng(0).normal(0, 0.3, 170)
    dates = pd.date_range("2023-01-01", periods=170, tz=zone)
    demo = own(dates, np.where(in_gap | (day == 20), np.nan, kg))
    result = demo.table()
    assert list(result.a) == list(dates)
    assert list(result["b fit"].isna()) == list(result["b low"].isna()) == list(in_gap)
    assert result["b fit"].dropna().between(75, 80).all()
    figure = demo.figure()
    figure.draw_without_rendering()
    assert "Mar" in [label.get_text() for label in figure.axes[1].get_xticklabels()]


def test_the_best_sigma_of_hourly_readings_is_an_hour():
    hours = np.arange(2400)
    y = 5 * np.sin(hours * np.pi / 12) + np.random.default_rng(0).normal(0, 0.5, len(hours))
    demo = own(pd.date_range("2023-01-01", periods=len(hours), freq="h"), y)
    assert demo.controls["sigma"].low < demo.values["sigma"] == pytest.approx(1 / 24, rel=0.3)
    assert np.ptp(drawn(demo, "LLR")[1, :40]) > 9, "the daily swing is drawn, and not aliased"


@pytest.mark.parametrize("skew", [1, 4])
def test_pooling_a_large_table_moves_the_curve_by_far_less_than_a_pixel(skew):
    rng = np.random.default_rng(0)
    x = rng.random(8000) ** skew
    y = np.sin(20 * x) + rng.normal(0, 0.3, len(x))
    demo, pixel = own(x, y), np.ptp(y) / 250
    exact = lk.smooth(x, y, x[:100], demo.values["sigma"])
    assert_allclose(demo.table()["b fit"][:100], exact.fitted, atol=pixel / 5)
    assert_allclose(demo.table()["b low"][:100], exact.low, atol=pixel / 2)


@pytest.mark.parametrize("unit", [1e-9, 1e6])
def test_the_slider_and_the_ticks_follow_the_units(unit):
    x, y = datasets.motorcycle()
    demo = own(unit * x, unit * y)
    assert demo.values["sigma"] == pytest.approx(unit * demos.own_data().values["sigma"])
    figure = demo.figure()
    figure.draw_without_rendering()
    assert ("50,000,000" if unit > 1 else "5 × 10⁻⁸") in [
        label.get_text() for label in figure.axes[0].get_yticklabels()
    ]


def test_column_names_stay_text(tmp_path):
    names = "=1+1;@cost_$ <b>$^", "-$y_1$ & вес"
    demo = demos.own_data(pd.DataFrame(dict(zip(names, datasets.sample(), strict=True))), *names)
    top, bottom = demo.figure().axes
    labels = bottom.xaxis.label, top.yaxis.label
    assert [(label.get_text(), label.get_parse_math()) for label in labels] == [(name, False) for name in names]
    demo.save(tmp_path / "fit.csv")
    header = (tmp_path / "fit.csv").read_text("utf-8").partition("\n")[0]
    assert header.startswith("\ufeff'=1+1;'@cost_$ <b>$^,'-$y_1$ & вес,'-$y_1$ & вес fit,")


@pytest.mark.parametrize("y", [[0, 0, 0, 0], [1, 2, 3, 4], [5, 1, 9, 2]])
def test_tiny_and_flat_tables_draw(y):
    demo = own([0, 1, 2, 1000], y)
    for sigma in extremes(demo.controls["sigma"]):
        demo.set(sigma=sigma)
        assert demo.problems == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a,b\n1,"1,5"\n2,3', r"column 'b' has the text '1,5' in row 0.*decimal=\",\""),
        ("A title\na,b\n1,2", r"one column 'a'.*datasets\.read"),
        ("a,b\n2024-01-01,1", "parse_dates"),
        ("a,b\n1,1\n1,2", "4 different values"),
    ],
)
def test_a_table_that_needs_mending_says_how(text, message):
    with pytest.raises(ValueError, match=message):
        demos.own_data(pd.read_csv(io.StringIO(text)), "a", "b")


def test_the_quoted_coverage():
    rows = []
    for seed in range(100):
        x, y = datasets.sample(datasets.bump, 133, 0.1, seed)
        fit = lk.smooth(x, y, 0.5)
        S = lk.smoother_matrix(x, x, fit.sigma)
        rows.append([fit.fitted[0] - 1, standard_error(S[66], (y - S @ y) / (1 - np.diag(S))), fit.low[0], fit.high[0]])
    miss, se, low, high = np.transpose(rows)
    quoted(
        "13",
        f"in only {np.sum(np.abs(miss) < 2 * se)} samples",
        f"short by {-miss.mean():.2f} on average, and its standard error is {se.mean():.2f}",
        f"The band holds it in {np.sum((low < 1) & (high > 1))}.",
    )


def test_the_motorcycle_tour():
    demo = demos.own_data()
    dip, (at, residuals) = np.nanmin(drawn(demo, "LLR")[1]), demo.marks[1][0].xy.T
    assert 10 * residuals[at < 13].std() < residuals[at > 13].std()
    demo.set(sigma=(sigma := min(stop for stop in demo.options("sigma") if stop > 3 * demo.values["sigma"])))
    quoted("13", rf"Drag $\sigma$ to {sigma}.")
    labels = "LLR", "Nadaraya–Watson", "local average", "LOWESS", "± 2 s.e."
    assert dip < drawn(demo, "band for f")[1].min() < min(np.nanmin(drawn(demo, label)[1]) for label in labels)
    assert "band is biased" in demo.caption


def test_the_co2_tour():
    air = datasets.read(datasets.path("co2"), "date", "co2")
    demo = demos.own_data(air[air["date"] < "1966"], "date", "co2")
    quoted("13", f"{air.co2.isna().sum()} weeks have no reading", rf"$\sigma$ = {demo.values['sigma']} days")
    assert demo.table().set_index("date").loc["1964-02":"1964-04", "co2 fit"].isna().all()
    assert 251 in demo.options("sigma")


def test_a_drag_over_narrow_windows_shows_exact_values_and_a_pause_shows_the_rest():
    x = np.arange(3000) / 24
    y = np.sin(2 * np.pi * x) + np.random.default_rng(0).normal(0, 0.3, len(x))
    screen = screen_of(demo := demos.own_data(pd.DataFrame({"x": x, "y": y}), "x", "y", smoother="Nadaraya–Watson"))
    frame = screen.handle({"type": "controls", "positions": {"sigma": 1}})
    ((curve,), ()) = demo.marks
    w = np.exp(-0.5 * ((curve.xy[:, :1] - x) / demo.values["sigma"]) ** 2)
    assert_allclose(curve.xy[:, 1], w @ y / w.sum(axis=1))
    assert frame["rough"] and f"at {len(w)} places only" in frame["caption"]
    frame = screen.handle({"type": "rest"})
    assert not frame["rough"] and "Leave-one-out RMS error" in frame["caption"]
