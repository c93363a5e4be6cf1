"""Time and peak memory at a usual size, and at ten times that."""

import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np

import lecturekit as lk
from benchmarks.timing import median_time, ms, table
from lecturekit.inputs import Array

QUERY = np.linspace(0, 1, 500)
LONG = (100_000, 1), (1_000_000, 1)
Job = Callable[[Array, Array], object]
# The job, the usual (rows, columns), the larger ones, and by what factor the method's own work grows.
JOBS: list[tuple[str, Job, tuple[int, int], tuple[int, int], int]] = [
    ("LLR, 500 queries", lambda x, y: lk.local_linear(x, y, QUERY, 0.05), *LONG, 10),
    ("LLR, 500 queries beyond the data", lambda x, y: lk.local_linear(x, y, QUERY + 1, 0.05), *LONG, 10),
    ("smooth", lk.smooth, (10_000, 1), (100_000, 1), 10),
    ("Leave-one-out, 30 σ", lk.select_bandwidth, (2000, 1), (20_000, 1), 100),
    ("LOWESS", lk.lowess, (2000, 1), (20_000, 1), 100),
    ("Least squares", lk.least_squares, (100_000, 10), (1_000_000, 10), 10),
    ("Gradient descent", lk.gradient_descent, (10_000, 10), (100_000, 10), 10),
    ("Ridge path", lk.ridge_path, (200, 2000), (200, 20_000), 10),
    ("Lasso path", lk.lasso_path, (200, 2000), (200, 20_000), 10),
    ("Robust regression", lk.robust_regression, (10_000, 3), (100_000, 3), 10),
    ("EM", lk.outlier_mixture, (10_000, 3), (100_000, 3), 10),
]


def report() -> None:
    table(["Job", "Sizes", "Times", "Growth", "The method's", "Peak memory"], _rows())


def _rows() -> Iterator[list[str]]:
    for name, job, *sizes, needed in JOBS:
        (small, low), (large, high) = (_measure(job, n, d) for n, d in sizes)
        shapes = " → ".join(f"{n:,} × {d:,}" for n, d in sizes)
        times = f"{ms(small)} → {ms(large)}"
        yield [name, shapes, times, f"{large / small:.0f}×", f"{needed}×", f"{low / 1e6:.0f} → {high / 1e6:.0f} MB"]


def _measure(job: Job, n: int, d: int) -> tuple[float, int]:
    rng = np.random.default_rng(0)
    x = rng.random((n, d))
    y = np.sin(3 * x[:, :5]).sum(axis=1) + rng.normal(0, 0.3, n) + (rng.random(n) < 0.05) * rng.normal(0, 5, n)
    tracemalloc.start()
    job(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return median_time(lambda: job(x, y)), peak
