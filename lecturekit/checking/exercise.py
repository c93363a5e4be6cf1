"""One record for each blank. Its check, hints, key and solved edition all come from that record."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lecturekit import student
from lecturekit.checking import outcomes
from lecturekit.checking.notes import SIGNS, Note, Status, Verdict, fenced, folded
from lecturekit.checking.outcomes import Case
from lecturekit.inputs import Array
from lecturekit.student import Function


@dataclass(frozen=True)
class Mistake:
    """A small wrong function, its name, and why it is wrong. A `harmless` one passes, with `why` as a remark."""

    name: str
    why: str
    function: Function
    harmless: bool = False


@dataclass(eq=False, repr=False)
class Exercise:
    """A blank. `reference` judges it and is its key, so it may use only `np` and what its notebook defines.

    Each case gives the arguments by name, in order. Put the smallest first: the first that fails is the
    counter-example. `canonical` removes a difference that does not matter, before results are compared.
    """

    name: str
    title: str
    reference: Function
    explanation: str  # Markdown, above the code in the key: the formula, and why
    hints: Sequence[str]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    tolerance: float = 1e-6
    canonical: Callable[[Array], Array] | None = None
    status: Status = field(default="unattempted", init=False)  # at the last check

    def check(self, function: Function) -> Verdict:
        """Say whether `function` is right, and if not, what is wrong and why. This never raises."""
        verdict = self._judge(function)
        self.status = verdict.status
        return verdict

    def hint(self) -> Note:
        """The hints, from a nudge to nearly the answer. Each is closed, inside the one before."""
        markdown = ""
        for number, hint in reversed(list(enumerate(self.hints, 1))):
            markdown = folded(f"Hint {number} of {len(self.hints)} for {self.name}", f"{hint}\n\n{markdown}")
        return Note(markdown, "\n".join(self.hints))

    def key(self) -> Note:
        """The answer, closed until it is clicked. It defines nothing."""
        markdown = f"{self.explanation}\n\n{fenced(self.source, 'python')}"
        return Note(folded(f"Answer key for {self.name}", markdown), markdown)

    @property
    def source(self) -> str:
        """The reference as a student would write it: without annotations."""
        text = textwrap.dedent(inspect.getsource(self.reference))
        (definition,) = ast.parse(text).body
        assert isinstance(definition, ast.FunctionDef) and definition.returns
        body = text.splitlines()[definition.returns.end_lineno :]
        return "\n".join([f"def {self._signature}:", *body])

    @property
    def _signature(self) -> str:
        return f"{self.reference.__name__}({', '.join(inspect.signature(self.reference).parameters)})"

    def __repr__(self) -> str:
        return f"Blank {self.name}, {self.title}: use .check({self.reference.__name__}), .hint() or .key()"

    def _judge(self, function: Function) -> Verdict:
        if not callable(function) and function is not ...:
            advice = f"Pass the function itself, without calling it: `ex.{self.name}.check({self.reference.__name__})`."
            return Verdict("wrong", f"{self.name}: that is not a function.", advice)
        got = [outcomes.run(function, case) for case in self.cases] if callable(function) else [...]
        if any(map(student.is_unfinished, got)):
            advice = f"Replace the `...` in `{self.reference.__name__}` (or in a function that it calls) and run again."
            return Verdict("unattempted", f"{self.name} is still open.", advice)

        expected = self._outcomes(self.reference)
        failed = self._differences(got, expected)
        remarks = []
        for variant in (mistake for mistake in self.mistakes if mistake.harmless):
            if excused := failed - self._differences(got, self._outcomes(variant.function)):
                failed -= excused
                remarks.append(f"One remark: {variant.why}")
        if not failed:
            return Verdict("correct", f"{self.name} is correct.", *remarks)

        mistake, index = self._diagnose(got, expected, failed)
        example = outcomes.table({**self.cases[index], "yours": got[index], "expected": expected[index]})
        details = self._symptom(got[index], expected[index]), "For example:", fenced(example)
        if mistake:
            guess = "perhaps " * isinstance(got[index], BaseException)  # two slips can raise the same error
            headline = f"{self.name} is not right yet: {guess}{mistake.name}."
            return Verdict("wrong", headline, mistake.why, *details, mistake=mistake.name)
        unknown = "" if details[0] else "This is not a mistake that we recognise. Work the example below by hand."
        return Verdict("wrong", f"{self.name} is not right yet.", unknown, *details)

    def _diagnose(self, got: list[Any], expected: list[Any], failed: set[int]) -> tuple[Mistake | None, int]:
        """The mistake that best matches, and the first case that shows it.

        It must match on most of the cases where either it or the answer is wrong. All would be too strict: an
        answer may have a second slip that shows only in one corner.
        """
        best: tuple[float, Mistake | None, int] = 0.5, None, min(failed)
        for mistake in (mistake for mistake in self.mistakes if not mistake.harmless):
            theirs = self._outcomes(mistake.function)
            matched = failed - self._differences(got, theirs)
            share = len(matched) / len(failed | self._differences(theirs, expected))
            if share > best[0]:
                best = share, mistake, min(matched)
        return best[1:]

    def _symptom(self, got: Any, expected: Any) -> str:
        """What is wrong, if it is more than the values."""
        if isinstance(got, BaseException):
            return f"Calling `{self._signature}` raised an error:\n\n{fenced(student.describe(got))}"
        if got is None:
            return "Your function returns nothing. Is its `return` missing?"
        theirs, ours = outcomes.shape_in_words(got), outcomes.shape_in_words(expected)
        return "" if theirs == ours else f"Your function should return {ours}, and it returns:\n\n{fenced(theirs)}"

    def _outcomes(self, function: Function) -> list[Any]:
        return [outcomes.run(function, case) for case in self.cases]

    def _differences(self, got: list[Any], expected: list[Any]) -> set[int]:
        pairs = enumerate(zip(got, expected, strict=True))
        return {i for i, (one, other) in pairs if not outcomes.agree(one, other, self.tolerance, self.canonical)}


def progress(*exercises: Exercise) -> Note:
    """Which of these blanks were correct, wrong or still open at their last check."""
    words: dict[Status, str] = {"correct": "correct", "wrong": "wrong", "unattempted": "still open"}
    rows = [f"- {SIGNS[each.status]} **{each.name}**, {each.title}: {words[each.status]}" for each in exercises]
    correct = sum(each.status == "correct" for each in exercises)
    return Note("\n".join([f"**{correct} of {len(exercises)} correct**, as last checked in this kernel.\n", *rows]))


def up_to_scale(values: Array) -> Array:
    """A `canonical` form for results in which a positive constant factor does not matter."""
    return values / (np.abs(values).max() or 1)
