"""A student's function tried on every case of a blank, which is what each kind of diagnosis starts from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lecturekit.checking import outcomes
from lecturekit.inputs import Function
from lecturekit.student_code import EndlessLoop

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Exercise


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
        accepted = [self.expected, *(results for _, results in self.variants)]
        return any(self.agree(outcome, results[index]) for results in accepted)

    @property
    def order(self) -> list[int]:
        """The cases, with the failed ones first: they turn down a would-be repair soonest."""
        return sorted(range(len(self.got)), key=lambda index: index not in self.failed)

    @property
    def first_failure(self) -> Any:
        return self.got[self.failed[0]]
