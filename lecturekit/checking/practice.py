"""Pencil practice: a blank's formula on a few fresh numbers, judged by that blank's key and named mistakes."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from lecturekit.checking import outcomes, typed_number
from lecturekit.checking.exercise import Exercise, Mistake
from lecturekit.checking.notes import Note, Verdict
from lecturekit.checking.outcomes import Case
from lecturekit.inputs import Function
from lecturekit.notebook_display import Shown

LARGEST_DENOMINATOR = 100  # of an answer that is to be found by hand
APART = 0.03  # numbers this far apart, and by this share of their size, cannot be confused through rounding
MOST_DRAWS = 2000
HOW_TO_ANSWER = "Give a fraction, or a decimal to two places."


@dataclass(frozen=True)
class Problem:
    """Arguments for a blank's function, with the question and its working in Markdown.

    `pick` takes the one number that is asked for from the function's result.
    """

    case: Case
    question: str
    working: str
    pick: Callable[[Any], Any] = float

    def value(self, function: Function) -> float:
        """What this function would answer, or NaN."""
        outcome = outcomes.run(lambda *arguments: float(self.pick(function(*arguments))), self.case)
        return outcome if isinstance(outcome, float) else math.nan


@dataclass(frozen=True)
class Pencil:
    """A kind of problem. `mistakes` names those of the blank's that can be made on paper."""

    blank: Exercise
    draw: Callable[[np.random.Generator], Problem]
    mistakes: Sequence[str]

    def wrong_values(self, problem: Problem) -> list[tuple[Mistake, float]]:
        return [(each, problem.value(each.function)) for each in self.blank.mistakes if each.name in self.mistakes]

    def problem(self, rng: np.random.Generator) -> Problem:
        """Fresh numbers, for which the answer is a simple fraction and each mistake gives a number of its own."""
        for _ in range(MOST_DRAWS):
            with np.errstate(all="ignore"):
                problem = self.draw(rng)
            answer = problem.value(self.blank.reference)
            if _is_simple(answer) and _are_apart([answer, *(value for _, value in self.wrong_values(problem))]):
                return problem
        raise ValueError(f"No problem drawn for {self.blank.name} had a simple answer, apart from each mistake's.")


class Practice(Shown):
    """One problem at a time, going round these kinds. The same `seed` gives the same problems."""

    def __init__(self, pencils: Sequence[Pencil], seed: int | None = None, shuffled: bool = False) -> None:
        self.pencils, self._rng = list(pencils), np.random.default_rng(seed)
        self._coming = self._rounds(shuffled)
        self.next()
        self.show()

    def next(self) -> None:
        """Go on to a new problem."""
        self.pencil = next(self._coming)
        self.problem = self.pencil.problem(self._rng)

    @property
    def question(self) -> str:
        return f"**Pencil practice: {self.pencil.blank.title}.** {self.problem.question}\n\n*{HOW_TO_ANSWER}*"

    @property
    def answer(self) -> float:
        return self.problem.value(self.pencil.blank.reference)

    def check(self, text: str | float) -> Verdict:
        """Say whether this number is right, and if not, which mistake gives it."""
        typed, answer = typed_number.read(str(text)), self.answer
        if typed is None:
            return Verdict("unattempted", "Enter one number.", "Such as `-3`, `7/4`, `1.75` or `1,75`.")
        if typed.means(answer):
            return Verdict("correct", "That is right.")
        matches = [mistake for mistake, value in self.pencil.wrong_values(self.problem) if typed.means(value)]
        if len(matches) == 1:
            return Verdict("wrong", f"Not right yet: {matches[0].name}.", matches[0].why, mistake=matches[0].name)
        if typed.is_close(answer):
            return Verdict("unattempted", "That is close, but too rough to tell.", HOW_TO_ANSWER)
        if typed.means(-answer):
            return Verdict("wrong", "Not right yet: the size is right, and the sign is not.", mistake="a wrong sign")
        return Verdict("wrong", "Not right yet.", "No mistake that we know gives that number. Check your arithmetic.")

    def solution(self) -> Note:
        return Note(f"**Solution.** {self.problem.working}")

    def sheet(self, solved: bool = False, seed: int = 0) -> str:
        """Markdown for print, with one problem of each kind. Its numbers depend on `seed` alone, solved or not."""
        rng = np.random.default_rng(seed)
        parts = [f"*{HOW_TO_ANSWER}*"]
        for number, pencil in enumerate(self.pencils, 1):
            problem, title = pencil.problem(rng), pencil.blank.title
            parts += [f"**Problem {number}: {title}.** {problem.question}"]
            parts += [f"*Solution.* {problem.working}" if solved else r"Answer: \_\_\_\_\_\_\_\_\_\_\_\_"]
        return "\n\n".join(parts) + "\n"

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/markdown": self.question, "text/plain": self.question}, {}

    def __repr__(self) -> str:
        return self.question

    def _display(self) -> None:
        from lecturekit.checking.practice_view import PracticeView

        PracticeView(self).display()

    def _rounds(self, shuffled: bool) -> Iterator[Pencil]:
        count = len(self.pencils)
        while True:
            yield from (self.pencils[i] for i in (self._rng.permutation(count) if shuffled else range(count)))


def _is_simple(value: float) -> bool:
    if not math.isfinite(value) or abs(value) < 0.1:  # two decimals would say too little of it
        return False
    return math.isclose(Fraction(value).limit_denominator(LARGEST_DENOMINATOR), value, rel_tol=1e-10)


def _are_apart(values: list[float]) -> bool:
    pairs = itertools.combinations(values, 2)
    return all(math.isfinite(a - b) and not math.isclose(a, b, rel_tol=APART, abs_tol=APART) for a, b in pairs)
