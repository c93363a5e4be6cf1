"""Each solver against its peer. A row gives the uniform design's times, and the ratio on each design."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from benchmarks import regression_cases, smoothing_cases
from benchmarks.timing import DESIGNS, Case, median_time, ms, table


def report() -> None:
    warnings.simplefilter("ignore", FutureWarning)
    heading = ["Job", "Size", "Peer", "Peer's time", "Ours", "Target", *DESIGNS]
    table(heading, rows([*smoothing_cases.cases(), *regression_cases.cases()]))


def rows(cases: Iterable[Case]) -> Iterator[list[str]]:
    groups = defaultdict(list)
    for case in cases:
        groups[case.job, case.size.rpartition(", ")[0], case.peer].append(case)
    for names, group in groups.items():
        results = [_race(case) for case in group]
        yield [*names, ms(results[0][0]), ms(results[0][1]), f"{group[0].target:g}×", *(r[2] for r in results)]


def _race(case: Case) -> tuple[float, float, str]:
    """A ratio under its target is in bold. One whose answers do not agree says by how much."""
    expected = case.theirs()
    gap = np.abs(case.ours() - expected).max() / np.abs(expected).max()
    theirs, ours = median_time(case.theirs), median_time(case.ours)
    ratio = f"{theirs / ours:.1f}×" if theirs / ours >= case.target else f"**{theirs / ours:.1f}×**"
    return theirs, ours, ratio if gap <= case.tolerance else f"{ratio} (differ by {gap:.0e})"
