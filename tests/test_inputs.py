import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import inputs

X = np.arange(4.0)
DAYS = pd.date_range("2024-01-01", periods=4)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([0, 1, np.nan, 3], r"x has a missing value \(NaN\) in row 2"),
        ([0, None, 2, 3], "missing value .* row 1"),
        (pd.array([0, 1, 2, None], dtype="Int64"), "missing value .* row 3"),
        (np.ma.masked_equal(X, 1), "missing value .* row 1"),
        ([0, 1, np.inf, 3], "infinite value in row 2"),
        (pd.DataFrame({"a": X, "b": [1, np.nan, 1, 1]}), "row 1, column 'b'"),
        ([0, 1, 2], "x has 3 rows and y has 4"),
        ([], "x is empty"),
        ([[0], [1, 2], [3], [4]], "different lengths"),
        (np.zeros((4, 1, 1)), "shape"),
        (X + 1j, "complex"),
        (["1", "1,5", "2", "3"], r"'1,5' in row 1.*decimal=\",\""),
        (["1", "1,500", "2", "3"], "decimal=.*thousands="),
        (["1", "1,500,000", "2", "3"], "thousands="),
        (["1", "2.5", "?", "3"], r"row 2.*na_values=\['\?'\]"),
        (["1", "2", "3", "4"], "pd.to_numeric"),
        (["2024-01-01"] * 4, "parse_dates"),
        (DAYS, "dates.*timedelta64"),
        (DAYS.tz_localize("UTC"), "dates"),
        ([datetime.date(2024, 1, 1)] * 4, "dates"),
        (DAYS - DAYS[0], "durations"),
        (pd.Series(X, index=[3, 2, 1, 0]), "indexes"),
    ],
)
def test_bad_data_are_named(x, message):
    with pytest.raises(ValueError, match=message):
        lk.local_linear(x, pd.Series(X), 0, 1)


@pytest.mark.parametrize("sigma", [0, -2, np.nan, np.inf, "1", None, [1, 2]])
def test_a_bad_width_is_named(sigma):
    with pytest.raises(ValueError, match="delta"):
        lk.local_average(X, X, 0, sigma)


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.float32, Decimal])
def test_any_number_type_gives_the_same_fit(kind):
    x, y = ([kind(v) for v in values] for values in ([0, 100, 200], [250, 10, 40]))
    assert_allclose(lk.local_average(x, y, x[:1], 150), 130)


def test_a_query_must_have_the_training_columns():
    table = pd.DataFrame({"a": X, "b": X**2})
    with pytest.raises(ValueError, match="query has the columns"):
        lk.local_linear(table, X, table[["b", "a"]], 1)
    with pytest.raises(ValueError, match="query has shape"):
        lk.local_linear(table, X, X, 1)


@pytest.mark.parametrize(
    ("values", "bits"),
    [
        (X, 52),
        ([1, 2], 52),
        (X.astype("i2"), 52),
        (X.astype("f4"), 23),
        (list(X.astype("f4")), 23),
        (np.float16(1), 10),
        (pd.Series(X, dtype="Float32"), 23),
        (pd.DataFrame({"a": X, "b": X.astype("f4"), "c": X > 1}), 23),
    ],
)
def test_precision_is_that_of_the_type_given(values, bits):
    assert inputs.precision(values) == 2.0**-bits


@pytest.mark.parametrize(
    "labels", [list("abca"), pd.Categorical(["low", "high", None, "low"]), ["site 1", "site 2"] * 2, pd.cut(X, 2)]
)
def test_a_category_is_called_one(labels):
    for x in labels, pd.DataFrame({"dose": X, "group": labels}):
        with pytest.raises(ValueError, match=r"category.*get_dummies"):
            lk.least_squares(x, X)


def test_a_labelled_row_is_never_read_by_position():
    table = pd.DataFrame({"a": X, "b": X**2})
    fit = lk.least_squares(table, 1 + 2 * table.a - table.b)
    for row in pd.Series({"a": 0, "b": 5}), pd.Series([0, 5]):
        assert_allclose(fit.predict(row), -4)
    for row in pd.Series({"b": 5, "a": 0}), pd.Series({"a": 0, "c": 5}):
        with pytest.raises(ValueError, match="same order"):
            fit.predict(row)
        with pytest.raises(ValueError, match="same order"):
            lk.local_linear(table, X, row, 1)
    with pytest.raises(ValueError, match="same order"):
        lk.least_squares(table.set_axis([1, 0], axis=1), X).predict(pd.Series([0, 5]))


@pytest.mark.parametrize("wrap", [np.array, list, pd.Series, lambda t: pd.DataFrame({"t": t, "other": X % 2})])
def test_huge_integers_are_refused_only_if_rounding_blurs_them(wrap):
    start, steps = 1_700_000_000_000_000_000, np.arange(4)
    assert_allclose(lk.least_squares(wrap(start + steps * 10**9), X).coef[0], 1e-9)
    with pytest.raises(ValueError, match=f"x - {start}"):
        lk.least_squares(wrap(start + steps * 100), X)
