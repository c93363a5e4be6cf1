"""Faults that lie outside the function: in an earlier blank's function, or in a variable of the notebook."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import outcomes, scope
from lecturekit.checking.notes import fenced
from lecturekit.checking.trial import Finding, Trial
from lecturekit.inputs import Function

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Exercise

STRAY = "a notebook's variable in place of an argument"
MOST_GUESSES = 150

Source = Callable[[list[Any]], Any]  # from the arguments of a call to the value that a variable should have had


def earlier_functions(trial: Trial, blanks: Mapping[str, Exercise]) -> dict[str, Exercise]:
    """The other blanks whose function, as the student wrote it, this answer calls."""
    return {
        name: blanks[name]
        for name, value in scope.reached(trial.function).items()
        if name in blanks and blanks[name] is not trial.blank and scope.is_own(value)
        if value.__code__.co_argcount == len(blanks[name].cases[0])  # or else it only shares the name
    }


def earlier_fault(trial: Trial, blanks: Mapping[str, Exercise]) -> Finding | None:
    """An earlier function that, on the way, gave something other than its key does."""
    earlier = earlier_functions(trial, blanks)
    if not earlier:
        return None
    keys = {name: blank.reference for name, blank in earlier.items()}
    is_right_otherwise = not Trial(trial.blank, scope.rebound(trial.function, keys)).failed
    slips: list[tuple[Exercise, dict[str, Any]]] = []
    functions = scope.reached(trial.function)
    for name, blank in reversed(earlier.items()):  # a helper's helper first
        watched = scope.rebound(trial.function, {name: _watched(functions[name], blank, slips)})
        outcomes.run(watched, trial.blank.cases[trial.failed[0]])
    if not slips or not (is_right_otherwise or Trial(slips[0][0], functions[slips[0][0].reference.__name__]).failed):
        return None
    blank, call = slips[0]
    name = blank.reference.__name__
    standing = "Your code here is right, but it calls" if is_right_otherwise else "Your code here calls"
    return Finding(
        f"the fault is in {name}, from {blank.name}",
        f"{standing} your `{name}`, which went wrong on this call:\n\n{fenced(outcomes.table(call))}\n\n"
        "Mend that function and run its cell. Then check this one again.",
    )


def _watched(function: Function, blank: Exercise, slips: list[tuple[Exercise, dict[str, Any]]]) -> Function:
    """`function`, which notes in `slips` each call on which it differs from its key."""

    def watched(*arguments: Any, **options: Any) -> Any:
        values = inspect.signature(function).bind(*arguments, **options).arguments.values()
        case = dict(zip(blank.cases[0], values, strict=False))
        got, expected = outcomes.call(function, case), outcomes.call(blank.reference, case)
        if not isinstance(expected, BaseException) and not outcomes.agree(got, expected, blank.tolerance):
            slips.append((blank, case | {"yours": got, "expected": expected}))
        return function(*arguments, **options)

    return watched


def stray_variable(trial: Trial) -> Finding | None:
    """Variables of the notebook such that the answer passes once they are given the arguments' values."""
    values = scope.reached(trial.function)
    if not values:
        return None
    sources = _sources(trial)
    first = outcomes.arguments(trial.blank.cases[0])
    guesses = [
        (name, meant)
        for name, value in values.items()
        for meant, source in sources.items()
        if (callable(value) if callable(source(first)) else _is_data(value))
    ]
    together = itertools.chain.from_iterable(itertools.combinations(guesses, count) for count in (1, 2, 3))
    consistent = (dict(each) for each in together if len(dict(each)) == len(each))
    for guess in itertools.islice(consistent, MOST_GUESSES):
        repaired = _supplied(trial.function, {name: sources[meant] for name, meant in guess.items()})
        if all(trial.is_right(i, outcomes.run(repaired, trial.blank.cases[i])) for i in trial.order):
            uses = " ".join(f"It reads the notebook's `{name}` where it needs {each}." for name, each in guess.items())
            return Finding(STRAY, f"Your function must work for whatever it is given. {uses}")
    return None


def swapped_arguments(trial: Trial) -> Finding | None:
    """Two arguments such that the answer passes once they are given in each other's place."""
    cases = trial.blank.cases
    for one, other in itertools.combinations(cases[0], 2):
        swapped = [{**case, one: case[other], other: case[one]} for case in cases]
        if all(trial.is_right(i, outcomes.run(trial.function, swapped[i])) for i in trial.order):
            why = f"It passes if `{one}` and `{other}` change places. It is called as `{trial.blank.signature}`."
            return Finding("two arguments have each other's roles", why)
    return None


def ignored_argument(trial: Trial) -> Finding | None:
    """An argument that makes no difference to the answer, and any of the notebook's data that it reads."""
    data = {name: value for name, value in scope.reached(trial.function).items() if _is_data(value)}
    unused = ", ".join(f"`{name}`" for name in trial.blank.cases[0] if _is_ignored(trial, name))
    strays = ", ".join(f"`{name}`" for name, value in data.items() if unused or isinstance(value, np.ndarray))
    if strays and (unused or isinstance(trial.first_failure, ValueError | IndexError)):
        why = f"Your function reads {strays} from the notebook. It must work from its own arguments alone."
        return Finding(STRAY, why, is_sure=bool(unused))
    if unused:
        return Finding("an argument is not used", f"The right result depends on {unused}, and yours does not.")
    return None


def _is_ignored(trial: Trial, name: str) -> bool:
    """Whether other values for this argument change the key's results, and not the answer's."""
    if not all(map(outcomes.numbers, trial.got)):
        return False
    cases = [{**case, name: _spoilt(case[name])} for case in trial.blank.cases]

    def is_unmoved(function: Function, before: list[Any]) -> bool:
        pairs = zip(cases, before, strict=True)
        return all(outcomes.agree(outcomes.run(function, case), old, trial.blank.tolerance) for case, old in pairs)

    return is_unmoved(trial.function, trial.got) and not is_unmoved(trial.blank.reference, trial.expected)


def _spoilt(value: Any) -> Any:
    """A value that shows in whatever is computed from it. An array keeps its shape."""
    return np.full(np.shape(value), np.nan) if np.ndim(value) else object()


def _is_data(value: object) -> bool:
    return isinstance(value, int | float | list | np.ndarray | np.number)


def _sources(trial: Trial) -> dict[str, Source]:
    """What a stray variable may stand for, in words: an argument, or the size of one."""
    names = list(inspect.signature(trial.function).parameters)[: len(trial.blank.cases[0])]
    sources: dict[str, Source] = {f"its own argument `{name}`": itemgetter(i) for i, name in enumerate(names)}
    shape = np.shape(outcomes.arguments(trial.blank.cases[0])[0])
    if names and len(shape) > 0:
        sources[f"the length of its own `{names[0]}`"] = lambda arguments: len(arguments[0])
    if names and len(shape) > 1:
        sources[f"the number of columns of its own `{names[0]}`"] = lambda arguments: arguments[0].shape[1]
    return sources


def _supplied(function: Function, sources: Mapping[str, Source]) -> Function:
    def repaired(*arguments: Any) -> Any:
        values = {name: source(student_code.copies(arguments)) for name, source in sources.items()}
        return scope.rebound(function, values)(*arguments)

    return repaired
