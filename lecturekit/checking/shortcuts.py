"""Right numbers that were borrowed: from the key, from `lk`, or from a solver that is handed the whole problem."""

import sys
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import outcomes, scope
from lecturekit.checking.outcomes import Case
from lecturekit.checking.trial import Finding, Trial

LIBRARY = "lecturekit.smoothing.", "lecturekit.regression."  # what `lk` is made of


@dataclass
class _Loan:
    """A finished call of code that is not the student's."""

    lender: str  # in words
    given: list[Any]
    result: Any = None


def shortcut(trial: Trial) -> Finding | None:
    """For an answer that passes: whether, on every case, one call was given the data and gave back the answer."""
    if trial.function is trial.blank.reference or any(trial.function is each.function for each in trial.blank.mistakes):
        return None
    lenders = []
    for case, got in zip(trial.blank.cases, trial.got, strict=True):
        lenders.append([loan.lender for loan in _loans(trial, case) if _is_whole(loan, case, got)])
        if not lenders[-1]:
            return None
    return Finding(
        "the derivation is still to do",
        f"The numbers are right, and it is good to know where to get them. But {lenders[0][0]} did the work here, "
        f"and this blank is the formula itself. Derive it and write it out; `ex.{trial.blank.name}.hint()` will "
        "start you off.",
    )


def _loans(trial: Trial, case: Case) -> list[_Loan]:
    loans: dict[FrameType, _Loan] = {}
    key = getattr(trial.blank.reference, "__code__", None)
    allowed = scope.global_names(key) if key else ()  # what the key itself leans on
    offered = [value for value in case.values() if callable(value)]

    def watch(frame: FrameType, event: str, result: Any) -> None:
        if event == "return" and frame in loans:
            loans[frame].result = result
        if event != "call" or frame.f_code.co_name in allowed:
            return
        caller = frame.f_back.f_code if frame.f_back else frame.f_code
        is_direct = caller is outcomes.call.__code__ or student_code.is_theirs(caller.co_filename)
        given = [frame.f_locals.get(name) for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]]
        if frame.f_code is key and is_direct:
            loans[frame] = _Loan("the key", given)
        elif frame.f_code.co_name == "lstsq" and is_direct and _is_an_argument(given[:1], case):
            loans[frame] = _Loan("`lstsq`", given)
        elif is_direct and frame.f_globals.get("__name__", "").startswith(LIBRARY):
            is_offered = any(frame.f_code is getattr(each, "__code__", None) for each in offered)
            if not is_offered and not any(value is each for value in given[:1] for each in offered):
                loans[frame] = _Loan("`lk`", given)

    with student_code.quietly():
        sys.setprofile(watch)
        try:
            outcomes.call(trial.function, case)
        finally:
            sys.setprofile(None)
    return list(loans.values())


def _is_an_argument(values: list[Any], case: Case) -> bool:
    return any(np.array_equal(value, argument) for value in values for argument in outcomes.arguments(case))


def _is_whole(loan: _Loan, case: Case, answer: Any) -> bool:
    """Whether the call began from the case's own numbers, and its result held all those of the answer."""
    first = next((found for found in map(_numbers_in, loan.given) if found.size), np.empty(0))
    return loan.lender == "the key" or (_among(first, list(case.values())) and _among(answer, loan.result))


def _among(some: Any, many: Any) -> bool:
    pool = np.r_[0, 1, _numbers_in(many)]
    return all(np.isclose(pool, value, equal_nan=True).any() for value in _numbers_in(some))


def _numbers_in(value: Any) -> np.ndarray:
    """Those of an array, of the items of a tuple, or of the fields of a fit."""
    if found := outcomes.numbers(value):
        return found[0]
    fields = () if callable(value) else getattr(value, "__dict__", {}).values()
    parts = map(outcomes.numbers, value if isinstance(value, tuple | list) else fields)
    return np.concatenate([[], *(part[0] for part in parts if part)])
