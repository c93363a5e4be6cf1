"""A student's function tried on every case of a blank, which is what each kind of diagnosis starts from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturekit.checking import outcomes
from lecturekit.inputs import Function
from lecturekit.student_code import EndlessLoop

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Exercise, Mistake

STRETCHES = 1.3, 2.2
BY_CHANCE = 0.2  # functions that differ on a larger share of the probes are not the same


@dataclass(frozen=True)
class Finding:
    """What is wrong. The name is counted over a class, so it holds none of the student's own text."""

    name: str
    why: str  # Markdown
    case: int | None = None  # the one that shows it best, if not the first that fails
    is_sure: bool = True


class Trial:
    def __init__(self, blank: Exercise, function: Function) -> None:
        self.blank, self.function = blank, function
        self.expected = self.run(blank.reference)
        self.variants = [(each, self.run(each.function)) for each in blank.mistakes if each.harmless]
        self.printed: list[str] = []
        self.got = self.run(function, self.printed)
        self.failed = [i for i, outcome in enumerate(self.got) if not self.is_right(i, outcome)]

    def run(self, function: Function, prints: list[str] | None = None) -> list[Any]:
        """The outcome on each case. One endless loop is enough to wait for."""
        results: list[Any] = []
        for case in self.blank.cases:
            is_stuck = results and isinstance(results[-1], EndlessLoop)
            results.append(results[-1] if is_stuck else outcomes.run(function, case, prints))
        return results

    def agree(self, outcome: Any, other: Any) -> bool:
        return outcomes.agree(outcome, other, self.blank.tolerance, self.blank.canonical)

    def is_right(self, index: int, outcome: Any) -> bool:
        """Whether this is the key's outcome on that case, or a harmless variant's."""
        if self.agree(outcome, self.expected[index]):
            return True
        return any(self.agree(outcome, results[index]) for _, results in self.variants)

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, list[Any]]]:
        """The listed mistakes that fail, each with its outcomes."""
        return [(each, self.run(each.function)) for each in self.blank.mistakes if not each.harmless]

    @cached_property
    def probes(self) -> list[outcomes.Case]:
        """Cases that nobody chose: in each case, one argument at a time is varied."""
        cases = self.blank.cases
        varied = [{**case, name: other} for case in cases for name, value in case.items() for other in _varied(value)]
        return [case for case in varied if outcomes.is_finite(outcomes.run(self.blank.reference, case))]

    def disagreement(self, function: Function, other: Function) -> float:
        """The share of the probes on which two functions give different numbers."""
        pairs = [(outcomes.run(function, case), outcomes.run(other, case)) for case in self.probes]
        return sum(not self.agree(*pair) for pair in pairs if all(map(outcomes.numbers, pair))) / max(len(pairs), 1)

    @property
    def order(self) -> list[int]:
        """The cases, with the failed ones first: they turn down a would-be repair soonest."""
        return sorted(range(len(self.got)), key=lambda index: index not in self.failed)

    @property
    def first_failure(self) -> Any:
        return self.got[self.failed[0]]


def _varied(value: Any) -> list[Any]:
    """Other values that are likely to be as valid: a number stretched, or a vector backwards."""
    if isinstance(value, float):
        return [stretch * value for stretch in STRETCHES]
    return [value[::-1]] if np.ndim(value) == 1 and len(value) > 1 else []
