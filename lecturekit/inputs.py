"""The one input check: whatever a user passes leaves here as finite float64, or as a `ValueError` that says why."""

import datetime
import math
import numbers
import re
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Index = NDArray[np.intp]
Function = Callable[..., Any]
EPS = float(np.finfo(np.float64).eps)
MOST_ENTRIES = 50_000_000  # 400 MB
_COARSE_EPS = {2: float(np.finfo(np.float16).eps), 4: float(np.finfo(np.float32).eps)}  # by the bytes in a number


def floats(values: ArrayLike, name: str) -> Array:
    """`values` as finite float64, in their own shape. This may be the caller's own array: never write to it."""
    is_plain = type(values) is np.ndarray and values.dtype == np.float64
    array = np.asarray(values) if is_plain else _converted(values, name)
    if not np.isfinite(array).all():
        where = tuple(np.argwhere(~np.isfinite(array))[0])
        place = _place(where, column_names(values))
        if np.isinf(array[where]):
            raise ValueError(f"{name} has an infinite value{place}.")
        mend = " Drop such rows first, for example with table.dropna()." if where else ""
        raise ValueError(f"{name} has a missing value (NaN){place}.{mend}")
    return array


def precision(values: Any) -> float:
    """The relative rounding of the type that checked `values` came in. A table has that of its coarsest column.

    >>> precision([1, 2]) == EPS, precision(np.float32(0.1)) == 2**-23
    (True, True)
    """
    if _is_data_frame(values):
        return max(precisions(values))
    dtype = np.asarray(values).dtype
    return _COARSE_EPS.get(dtype.itemsize, EPS) if dtype.kind == "f" else EPS


def precisions(values: Any) -> list[float]:
    """The `precision` of each column of a table, or just one for an array, whose columns share a type."""
    return [precision(column) for _, column in values.items()] if _is_data_frame(values) else [precision(values)]


def matrix(x: ArrayLike, name: str = "x") -> Array:
    """Points as rows: (n,) becomes (n, 1), and (n, d) stays."""
    array = floats(x, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (n,) or (n, d), not {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    return array.reshape(len(array), -1)


def vector(values: ArrayLike, name: str, length: int | None = None) -> Array:
    """One number a row: (n,) or a single column. `length` is the number of rows in x."""
    array = floats(values, name)
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise ValueError(f"{name} must have shape (n,), not {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    if length is not None and len(array) != length:
        raise ValueError(f"x and {name} differ in length: x has {length} rows and {name} has {len(array)}.")
    return array.reshape(-1)


def data(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Training data, as x of shape (n, d) and y of shape (n,)."""
    points = matrix(x)
    targets = vector(y, "y", len(points))
    aligned(x=x, y=y)
    return points, targets


def weights(values: ArrayLike, length: int) -> Array:
    """One weight a row: none negative, and not all zero."""
    w = vector(values, "weights", length)
    if (w < 0).any():
        raise ValueError(f"weights must not be negative, but row {np.argmax(w < 0)} is {w[w < 0][0]:g}.")
    if not w.any():
        raise ValueError("weights are all zero, so no row counts.")
    return w


def queries(query: ArrayLike, d: int, columns: tuple[str, ...] | None = None, name: str = "query") -> Array:
    """Points to predict at, as (m, d). `columns` are the training data's names, which a table or a row must repeat."""
    array = floats(query, name)
    is_one_row = d > 1 and array.shape == (d,)
    given = _row_labels(query, columns) if is_one_row else column_names(query)
    if columns and given and columns != given:
        raise ValueError(
            f"{name} has the columns {list(given)}, but the training data have {list(columns)}. "
            "Give the same names in the same order."
        )
    is_one_column = d == 1 and array.ndim < 2
    if is_one_row or is_one_column or (array.ndim == 2 and array.shape[1] == d):
        return array.reshape(-1, d)
    raise ValueError(f"{name} has shape {array.shape}, but the training data have {d} column(s): it must be (m, {d}).")


def positive(value: Any, name: str, *, or_zero: bool = False) -> float:
    """One finite number above zero (or at zero, if allowed)."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    is_number = isinstance(value, numbers.Real) and not isinstance(value, np.timedelta64) and math.isfinite(value)
    if not is_number or value < 0 or (value == 0 and not or_zero):
        raise ValueError(f"{name} must be one finite number {'≥' if or_zero else '>'} 0, not {_shown(value)}.")
    return float(value)


def count(value: Any, name: str, least: int = 0) -> int:
    """One whole number, `least` or more."""
    if not isinstance(value, numbers.Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number ≥ {least}, not {_shown(value)}.")
    return int(value)


def one_of(value: Any, name: str, options: Collection[Any]) -> None:
    """Refuse a `value` that is not among the `options`."""
    if np.ndim(value) or value not in list(options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {_shown(value)}.")


def within_size(rows: int, columns: int, what: str, way_out: str) -> None:
    """Refuse to make a matrix of more than `MOST_ENTRIES` numbers."""
    if rows * columns > MOST_ENTRIES:
        raise ValueError(f"{what} would have {rows:,} × {columns:,} entries: the limit is {MOST_ENTRIES:,}. {way_out}")


def aligned(**arguments: Any) -> None:
    """Refuse pandas objects whose indexes differ, since rows are paired by position."""
    labelled = [(name, value.index) for name, value in arguments.items() if _is_labelled(value)]
    for name, index in labelled[1:]:
        first, expected = labelled[0]
        if not index.equals(expected):
            raise ValueError(
                f"{first} and {name} have different pandas indexes, so their rows may not belong together. "
                f"Match them with {name}.loc[{first}.index], or pair them by position with .to_numpy()."
            )


def column_names(table: object) -> tuple[str, ...] | None:
    """The column names of a table, or None for a plain array."""
    return tuple(map(str, table.columns)) if hasattr(table, "columns") else None


def _is_labelled(value: object) -> bool:
    """Whether it has a pandas index. A list's `index` is a method."""
    return hasattr(getattr(value, "index", None), "equals")


def _is_data_frame(value: object) -> bool:
    return hasattr(value, "columns") and _is_labelled(value)


def _row_labels(row: Any, columns: tuple[str, ...] | None) -> tuple[str, ...] | None:
    """The labels of a pandas Series. The default ones, 0, 1, …, are no labels unless the columns have them too."""
    if columns is None or not _is_labelled(row):
        return None
    labels = tuple(map(str, row.index))
    is_default = list(row.index) == list(range(len(row)))
    return None if is_default and set(labels) != set(columns) else labels


def _converted(values: ArrayLike, name: str) -> Array:
    """Anything but a plain float64 array, as float64."""
    if np.ma.isMaskedArray(values):
        values = np.where(np.ma.getmaskarray(values), np.nan, np.ma.getdata(values))
    try:
        raw = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths.") from None
    array = raw.astype(np.float64) if raw.dtype.kind in "biuf" else _from_objects(raw, name, column_names(values))
    if array.ndim and (np.abs(array) > 2**53).any():
        _refuse_blurred_integers(values, name)
    return array


def _refuse_blurred_integers(values: Any, name: str) -> None:
    """float64 rounds integers beyond 2⁵³. Refuse a column of them if that blurs over a millionth of its range."""
    cells = values.to_numpy(dtype=object) if _is_data_frame(values) else np.asarray(values, dtype=object)
    for column in cells.reshape(len(cells), -1).T:
        if all(isinstance(cell, numbers.Integral) for cell in column):
            low, high = int(column.min()), int(column.max())
            largest = max(-low, high)
            if largest > 2**53 and 0 < high - low < 1e6 * math.ulp(largest):
                raise ValueError(
                    f"{name} has integers near {largest:.3g}, too large for floating point to keep their differences. "
                    f"Subtract one of them first, as in {name} - {low}."
                )


def _from_objects(raw: NDArray[Any], name: str, columns: tuple[str, ...] | None) -> Array:
    """Convert Python objects that are numbers, and name the first that is something else."""
    if raw.dtype.kind == "c":
        raise ValueError(f"{name} holds complex numbers.")
    converted, numerals = np.empty(raw.shape), []
    for where, cell in np.ndenumerate(raw):
        if isinstance(cell, np.timedelta64 | datetime.timedelta):
            raise ValueError(f"{name} holds durations. Convert them to days: {name} / np.timedelta64(1, 'D').")
        if isinstance(cell, np.datetime64 | datetime.date) or hasattr(cell, "to_timestamp"):
            raise ValueError(
                f"{name} holds dates. Convert them to days since the first: "
                "(dates - dates.min()) / np.timedelta64(1, 'D')."
            )
        try:
            converted[where] = np.nan if cell is None or repr(cell) == "<NA>" else float(cell)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{name} has {_not_a_number(raw, where, columns)}") from None
        if isinstance(cell, str | bytes):
            numerals.append(where)
    # One bad cell turns a whole column into text, so text such as "2.5" is blamed only if nothing worse was found.
    if numerals:
        text, place = _shown(raw[numerals[0]]), _place(numerals[0], columns)
        raise ValueError(f"{name} has the text {text}{place}. Convert it with pd.to_numeric.")
    return converted


def _not_a_number(raw: NDArray[Any], where: tuple[int, ...], columns: tuple[str, ...] | None) -> str:
    """What the cell is, where it is, and what to do about it."""
    cell, place = raw[where], _place(where, columns)
    column = np.ravel(raw[:, where[1]] if len(where) > 1 else raw)
    has_numerals = any(re.match(r"\W*\d", str(other)) for other in column)
    is_text, is_bin = isinstance(cell, str | bytes), hasattr(cell, "closed")  # pd.cut labels its bins with intervals
    if is_bin or (is_text and len(column) > 1 and not has_numerals):
        return f"the category {str(cell)!r}{place}. Turn categories into columns of 0 and 1 with pd.get_dummies."
    if is_text:
        return f"the text {_shown(cell)}{place}.{_mend_for(str(cell))}"
    return f"a {type(cell).__name__} that cannot be a floating-point number{place}."


def _mend_for(text: str) -> str:
    """The option of pandas' reader that turns this text into what was meant."""
    for pattern, meaning, option in [
        (r"[+-]?[1-9]\d{0,2},\d{3}", "the comma marks decimals", 'decimal=","; if it marks thousands, thousands=","'),
        (r"[+-]?\d*,\d+([eE][+-]?\d+)?", "the comma marks decimals", 'decimal=","'),
        (r"[+-]?\d{1,3}(,\d{3})+(\.\d*)?", "the commas mark thousands", 'thousands=","'),
        (r"[+-]?\d{1,3}(\.\d{3})+(,\d*)?", "the dots mark thousands", 'thousands="." and decimal=","'),
        (r"[+-]?\d{1,3}( \d{3})+([.,]\d*)?", "the spaces mark thousands", 'thousands=" "'),
        (r"\d{1,4}[-/.]\w{1,3}([-/.]\d{1,4}([ T].*)?)?", "these are dates", "parse_dates=[...] and date_format=..."),
        (r"\D*|#.*", "it marks a missing value", f"na_values=[{text!r}]"),
    ]:
        if re.fullmatch(pattern, text.strip()):
            return f" If {meaning}, read the table with pd.read_csv's option {option}."
    return " Remove units and symbols, for example with pd.read_csv's option converters={...}."


def _place(where: tuple[int, ...], columns: tuple[str, ...] | None) -> str:
    if not where:
        return ""
    if len(where) == 1:
        return f" in row {where[0]} (counting from 0)"
    column = repr(columns[where[1]]) if columns else where[1]
    return f" in row {where[0]}, column {column} (counting from 0)"


def _shown(value: object) -> str:
    return repr(value.item() if isinstance(value, np.str_ | np.floating | np.signedinteger) else value)
