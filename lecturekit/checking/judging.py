"""From a student's function to a verdict."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lecturekit import student_code
from lecturekit.checking import outcomes
from lecturekit.checking.notes import Verdict, fenced
from lecturekit.inputs import Function

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Exercise, Mistake


def judge(blank: Exercise, function: Function) -> Verdict:
    if not callable(function) and function is not ...:
        advice = f"Pass the function itself, without calling it: `ex.{blank.name}.check({blank.reference.__name__})`."
        return Verdict("wrong", f"{blank.name}: that is not a function.", advice)
    got = [outcomes.run(function, case) for case in blank.cases] if callable(function) else [...]
    if any(map(student_code.is_unfinished, got)):
        advice = f"Replace the `...` in `{blank.reference.__name__}` (or in a function that it calls) and run again."
        return Verdict("unattempted", f"{blank.name} is still open.", advice)

    expected = _outcomes(blank, blank.reference)
    failed = _differences(blank, got, expected)
    remarks = []
    for variant in (mistake for mistake in blank.mistakes if mistake.harmless):
        if excused := failed - _differences(blank, got, _outcomes(blank, variant.function)):
            failed -= excused
            remarks.append(f"One remark: {variant.why}")
    if not failed:
        return Verdict("correct", f"{blank.name} is correct.", *remarks)

    mistake, index = _diagnose(blank, got, expected, failed)
    example = outcomes.table({**blank.cases[index], "yours": got[index], "expected": expected[index]})
    details = _symptom(blank, got[index], expected[index]), "For example:", fenced(example)
    if mistake:
        guess = "perhaps " * isinstance(got[index], BaseException)  # two slips can raise the same error
        headline = f"{blank.name} is not right yet: {guess}{mistake.name}."
        return Verdict("wrong", headline, mistake.why, *details, mistake=mistake.name)
    unknown = "" if details[0] else "This is not a mistake that we recognise. Work the example below by hand."
    return Verdict("wrong", f"{blank.name} is not right yet.", unknown, *details)


def _diagnose(blank: Exercise, got: list[Any], expected: list[Any], failed: set[int]) -> tuple[Mistake | None, int]:
    """The mistake that best matches, and the first case that shows it.

    It must match on most of the cases where either it or the answer is wrong. All would be too strict: an
    answer may have a second slip that shows only in one corner.
    """
    best: tuple[float, Mistake | None, int] = 0.5, None, min(failed)
    for mistake in (mistake for mistake in blank.mistakes if not mistake.harmless):
        theirs = _outcomes(blank, mistake.function)
        matched = failed - _differences(blank, got, theirs)
        share = len(matched) / len(failed | _differences(blank, theirs, expected))
        if share > best[0]:
            best = share, mistake, min(matched)
    return best[1:]


def _symptom(blank: Exercise, got: Any, expected: Any) -> str:
    """What is wrong, if it is more than the values."""
    if isinstance(got, BaseException):
        return f"Calling `{blank.signature}` raised an error:\n\n{fenced(student_code.describe(got))}"
    if got is None:
        return "Your function returns nothing. Is its `return` missing?"
    theirs, ours = outcomes.shape_in_words(got), outcomes.shape_in_words(expected)
    return "" if theirs == ours else f"Your function should return {ours}, and it returns:\n\n{fenced(theirs)}"


def _outcomes(blank: Exercise, function: Function) -> list[Any]:
    return [outcomes.run(function, case) for case in blank.cases]


def _differences(blank: Exercise, got: list[Any], expected: list[Any]) -> set[int]:
    pairs = enumerate(zip(got, expected, strict=True))
    return {i for i, (one, other) in pairs if not outcomes.agree(one, other, blank.tolerance, blank.canonical)}
