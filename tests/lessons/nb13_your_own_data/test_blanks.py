import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex
from lecturekit.live import Pen


@pytest.fixture
def drawn(monkeypatch):
    """The last curve or band drawn under each label."""
    marks = {}
    monkeypatch.setattr(Pen, "line", lambda _, x, y, style, **__: marks.update({style.label: (x, y)}))
    monkeypatch.setattr(Pen, "band", lambda _, x, low, high, *__, **___: marks.update(band=(x, (high - low) / 4)))
    return marks


@pytest.mark.parametrize("route", [lambda s, r: np.linalg.norm(s * r), lambda s, r: (s @ np.diag(r**2) @ s) ** 0.5])
def test_other_routes(route):
    assert ex.SE.check(route).status == "correct"


def test_a_very_wide_window_gives_the_line_and_its_robust_standard_error(drawn):
    x, y = datasets.motorcycle()
    demo = demos.own_data()
    demo.draw(*demo.canvas.pens, sigma=1e7, smoother="LLR", others=False, band=True)
    grid, error = drawn["band"]
    expected = sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC3").get_prediction(sm.add_constant(grid))
    assert_allclose(drawn["LLR"][1], expected.predicted_mean)
    assert_allclose(error, expected.se_mean)


@pytest.mark.parametrize("skew", [1, 4])
def test_pooling_a_large_table_moves_the_curve_by_far_less_than_a_pixel(drawn, skew):
    rng = np.random.default_rng(0)
    x = rng.random(30_000) ** skew
    y = np.sin(20 * x) + rng.normal(0, 0.3, len(x))
    demo = demos.own_data(pd.DataFrame({"a": x, "b": y}), "a", "b")
    assert "30,000 rows are pooled" in demo.caption
    grid, curve = drawn["LLR"]
    pixel = np.ptp(y) / 250
    assert_allclose(curve, lk.local_linear(x, y, grid, demo.values["sigma"]), atol=pixel / 5)


@pytest.mark.parametrize("unit", [1e-9, 1e6])
def test_the_slider_follows_the_units(unit):
    table = pd.read_csv(datasets.path("motorcycle"))
    scaled = demos.own_data(table.assign(time=unit * table.time))
    assert scaled.values["sigma"] == pytest.approx(unit * demos.own_data().values["sigma"])


def test_column_names_stay_text(tmp_path):
    names = "cost_$ <b>$^", "$y_1$ & co"
    demo = demos.own_data(pd.DataFrame(dict(zip(names, datasets.sample(), strict=True))), *names)
    demo.save(tmp_path / "figure.svg")
    assert demo.problems == []
    labels = demo.canvas.pens[1].ax.xaxis.label, demo.canvas.pens[0].ax.yaxis.label
    assert [(label.get_text(), label.get_parse_math()) for label in labels] == [(name, False) for name in names]


@pytest.mark.parametrize("y", [[0, 0, 0, 0], [1, 2, 3, 4], [5, 1, 9, 2]])
def test_tiny_and_flat_tables_draw(y):
    demo = demos.own_data(pd.DataFrame({"a": [0, 1, 2, 1000], "b": y}), "a", "b")
    for sigma in demo.controls["sigma"].extremes():
        demo.set(sigma=sigma)
        assert demo.problems == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a,b\n1,"1,5"\n2,3', r"column 'b' has the text '1,5' in row 0.*decimal=\",\""),
        ("a;b\n1;2", "no column 'a'.*sep="),
        ("a,b\n1,\n2,3", "column 'b' has a missing value.*dropna"),
        ("a,b\n2024-01-01,1", "parse_dates"),
        ("a,b\n1,1\n1,2", "4 different values"),
    ],
)
def test_a_table_that_needs_mending_says_how(text, message):
    with pytest.raises(ValueError, match=message):
        demos.own_data(pd.read_csv(io.StringIO(text)), "a", "b")
