"""What the benchmarks share: designs, a stopwatch and a table."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lecturekit.inputs import Array

DESIGNS = ("uniform", "skewed", "tied", "gapped")


@dataclass(frozen=True)
class Case:
    """A job done by us and by a peer. The results must agree to `tolerance` times the peer's largest."""

    job: str
    size: str
    peer: str
    target: float
    ours: Callable[[], Array]
    theirs: Callable[[], Array]
    tolerance: float


def design(kind: str, n: int, d: int, rng: np.random.Generator) -> Array:
    """n points in the unit cube: even, crowded towards 0, on 41 levels, or with no value between 0.4 and 0.6."""
    u = rng.random((n, d))
    return {"uniform": u, "skewed": u**3, "tied": np.round(40 * u) / 40, "gapped": 0.8 * u + 0.2 * (u > 0.5)}[kind]


def stopwatch(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def median_time(job: Callable[[], object], budget: float = 0.4) -> float:
    """Seconds for one call: the median of as many as fit in the budget, and of three unless one takes a second."""
    times = [stopwatch(job)]
    while (sum(times) < budget or len(times) < 3) and times[0] < 1:
        times.append(stopwatch(job))
    return float(np.median(times))


def ms(seconds: float) -> str:
    return f"{1e3 * seconds:,.0f} ms" if seconds > 0.02 else f"{1e3 * seconds:.2g} ms"


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row at a time."""
    print("|", " | ".join(heading), "|\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
