"""Reading the result itself: its error, its shape, or how its numbers relate to the right ones."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import outcomes
from lecturekit.checking.trial import Finding, Trial
from lecturekit.inputs import Array

ROUNDING = 0.01  # a constant factor this near to 1 is a rounded constant

# Errors whose text tells their cause, and then those that tell only where it came to light.
PLAIN_ERRORS = {
    "^RecursionError": Finding("the function calls itself", "It does so without end. Write out the formula instead."),
    "^UnboundLocalError": Finding(
        "a variable is used before it is set", "Give it a value above the line that reads it."
    ),
    "^NameError": Finding(
        "a name that is not defined",
        "Check its spelling against the arguments. NumPy's names start with `np.`, and a helper's cell must have "
        "been run.",
    ),
    "^AttributeError: module": Finding("a function that does not exist", "Check its spelling, and where it lives."),
    "truth value of an": Finding(
        "many numbers are tested as one",
        "`if`, `and`, `max` and `a < x < b` need a single True or False. For each entry, NumPy has `np.where`, `&` and "
        "`np.maximum`.",
    ),
    r"bitwise_xor|for \^": Finding("^ is not a power", "In Python a power is written `**`."),
    "arrays can be converted to Python scalars": Finding(
        "an array is used as one number", "`math`, `float` and `int` take one number. NumPy's functions take arrays."
    ),
    "object is not callable": Finding(
        "something that is not a function is called", "A product needs its `*`, and an index needs square brackets."
    ),
    "'(builtin_function_or_method|function|method)'": Finding(
        "a function is not called", "Its name alone is the function. Its result needs round brackets after the name."
    ),
    "positional argument|keyword argument": Finding(
        "a call has the wrong arguments", "Compare the call in the error with the function's `def` line."
    ),
}
VAGUE_ERRORS = {
    "broadcast|matmul|not aligned|dimension|must be square|same shape|inhomogeneous|same length|shapes of": Finding(
        "the shapes do not fit", "Print the `.shape` of each array on that line, and work out what it should be."
    ),
    "Singular matrix": Finding("a matrix has no inverse", "Print the matrix: one of its columns repeats the others."),
    "^IndexError|indices must be|not subscriptable": Finding(
        "a wrong index", "An index is a whole number from 0 to one less than the length, or a mask of True and False."
    ),
    "to unpack|cannot unpack": Finding("a wrong number of results", "Count the names to the left of the `=`."),
    "interpreted as an integer": Finding("a count that is not a whole number", "Check that call's arguments."),
    "^ZeroDivisionError": Finding(
        "a division by zero", "Decide what the result should be there, and test for it first."
    ),
    "'list'|multiply sequence|'tuple'": Finding(
        "a list or a tuple is used as an array", "Only an array does arithmetic entry by entry. Print its `type`."
    ),
    "'NoneType'": Finding("a step gives nothing", "A helper lacks its `return`, or a method works in place."),
    "^AttributeError": Finding("a method that does not exist", "Check its spelling, and the `type` of what it is on."),
}

Relation = tuple[str, str, Callable[[Any], Any]]  # the name, why, and what it makes of the right result
ROUNDED = "only rounded", "The formula is right. Let Python keep every digit, of each constant and of the result."
ROUNDINGS: list[Relation] = [
    *((*ROUNDED, lambda right, places=places: np.round(right, places)) for places in range(6)),  # type: ignore[misc]
    ("cut to whole numbers", "An array of integers, `int` and `//` all drop the fraction.", np.trunc),
]
RELATIONS: list[Relation] = [
    ("the sign is reversed", "Each number is minus the right one.", np.negative),
    ("the sign is lost", "The sizes are right, but some of the numbers should be negative.", np.abs),
    ("the order is reversed", "These are the right numbers, backwards.", lambda right: right[::-1]),
    ("the order is reversed", "These are the right columns, backwards.", lambda right: right[:, ::-1]),
    ("rows and columns are swapped", "This is the transpose of the right result.", np.transpose),
    ("the result is squared", "Each number is the square of the right one.", np.square),
    ("a square root too many", "Each number is the square root of the right one.", np.sqrt),
    ("a ratio is upside down", "Each number is 1 divided by the right one.", np.reciprocal),
    ("1 minus the right result", "You have computed the complement.", lambda right: 1 - right),
    ("the first is left out", "The rest are right. Check where you start.", lambda right: right[1:]),
    ("the last is left out", "The rest are right. Check where you stop.", lambda right: right[:-1]),
    ("the first column is left out", "The rest are right. Check where you start.", lambda right: right[:, 1:]),
    ("the last column is left out", "The rest are right. Check where you stop.", lambda right: right[:, :-1]),
    ("the result is added up", "Its entries are wanted one by one.", np.sum),
    ("the result is averaged", "Its entries are wanted one by one.", np.mean),
]
# What makes the right result of the student's.
REPAIRS: list[Relation] = [
    ("one too many at the start", "The rest are right. Check where you start.", lambda got: got[1:]),
    ("one too many at the end", "The rest are right. Check where you stop.", lambda got: got[:-1]),
    ("one column too many", "The rest are right. Check where you start.", lambda got: got[:, 1:]),
    ("one column too many", "The rest are right. Check where you stop.", lambda got: got[:, :-1]),
    ("the terms are not added up", "Their sum is the right result.", np.sum),
    ("the terms are not averaged", "Their mean is the right result.", np.mean),
]


def endless_loop(trial: Trial) -> Finding | None:
    for index, outcome in enumerate(trial.got):
        if isinstance(outcome, student_code.EndlessLoop):
            return Finding("a loop that never ends", "Each round must bring the loop nearer to its end.", index)
    return None


def error_in(trial: Trial, errors: dict[str, Finding]) -> Finding | None:
    error = trial.first_failure
    text = f"{type(error).__name__}: {error}" if isinstance(error, BaseException) else ""
    return next((finding for pattern, finding in errors.items() if re.search(pattern, text)), None)


def no_result(trial: Trial) -> Finding | None:
    if trial.first_failure is not None:
        return None
    return Finding("nothing is returned", "Is its `return` missing, here or on one branch? `print` only shows a value.")


def rounded(trial: Trial) -> Finding | None:
    factor = _constant(trial, np.divide)
    if factor is not None and abs(factor - 1) < ROUNDING:
        return Finding(*ROUNDED)
    is_all_zero = not any(np.any(got) for got, _ in _pairs(trial))
    return None if is_all_zero else _first_that_holds(trial, ROUNDINGS, trial.expected, trial.got)


def related(trial: Trial) -> Finding | None:
    """A simple way in which the results follow from the right ones, on every case."""
    return (
        _first_that_holds(trial, RELATIONS, trial.expected, trial.got)
        or _first_that_holds(trial, REPAIRS, trial.got, trial.expected)
        or _rearranged(trial)
        or next(_scaled(trial), None)
    )


def wrong_in_part(trial: Trial) -> Finding | None:
    """The last resort: what can be said of where the result is wrong."""
    got, expected = trial.first_failure, trial.expected[trial.failed[0]]
    theirs, ours = outcomes.numbers(got), outcomes.numbers(expected)
    if isinstance(got, BaseException) or ours is None:
        return None
    if theirs is None or theirs[1] != ours[1]:
        return Finding(
            "the result has the wrong shape", "Print the `.shape` of each step, to see where it goes astray."
        )
    if np.isnan(ours[0]).all() and len(trial.failed) == 1:
        return Finding("a number where there is none", "It is right elsewhere. Here the result is undefined: `np.nan`.")
    if np.isfinite(ours[0]).all() and not np.isfinite(theirs[0]).all():
        why = "Look for a division by 0, or the root or logarithm of a negative number."
        return Finding("the result is not a finite number", why)
    return None


def _first_that_holds(trial: Trial, relations: list[Relation], these: list[Any], those: list[Any]) -> Finding | None:
    if trial.blank.canonical or any(outcomes.numbers(each) is None for each in trial.got):
        return None
    for name, why, relation in relations:
        made = (outcomes.run(lambda value: relation(np.asarray(value)), {"value": each}) for each in these)  # noqa: B023
        if all(map(trial.agree, made, those)):
            return Finding(name, why)
    return None


def _pairs(trial: Trial) -> list[tuple[Array, Array]]:
    """The student's numbers and the right ones, for each case; none unless they can be set side by side."""
    found = [
        (outcomes.numbers(got), outcomes.numbers(right)) for got, right in zip(trial.got, trial.expected, strict=True)
    ]
    pairs = [(got[0], right[0]) for got, right in found if got and right and got[0].size == right[0].size]
    return pairs if len(pairs) == len(found) and not trial.blank.canonical else []


def _rearranged(trial: Trial) -> Finding | None:
    pairs = _pairs(trial)

    def always(change: Callable[[Array], Array]) -> bool:
        return all(outcomes.close(change(got), change(right), trial.blank.tolerance) for got, right in pairs)

    if not pairs:
        return None
    if always(np.asarray):
        return Finding(
            "the right numbers in the wrong shape", "A flat array (n,) is not a column, nor a number a list."
        )
    if always(np.sort):
        return Finding("the right numbers in the wrong order", "Compare their places with those expected.")
    arrays = [
        (np.asarray(got), np.asarray(right))
        for got, right in zip(trial.got, trial.expected, strict=True)
        if not student_code.has_parts(right)
    ]
    arrays = [(got, right) for got, right in arrays if got.shape == right.shape and right.ndim and len(right) > 2]
    early, late = slice(None, -1), slice(1, None)
    for theirs, ours in ((early, late), (late, early)):
        if arrays and all(trial.agree(got[theirs], right[ours]) for got, right in arrays):
            return Finding(
                "shifted by one step", "Each value is right for its neighbour's place. Check where you start."
            )
    return None


def _scaled(trial: Trial) -> Iterator[Finding]:
    if (factor := _constant(trial, np.divide)) is not None:
        why = f"On every case, your result is {factor:.4g} times the right one. Look at the constants."
        yield Finding("off by a constant factor", why)
    if (offset := _constant(trial, np.subtract)) is not None:
        side = "above" if offset > 0 else "below"
        yield Finding("off by a constant", f"On every case, your result is {abs(offset):.4g} {side} the right one.")
    for words, sizes in _sizes(trial).items():
        for power, how in {1: "multiplied by", -1: "divided by"}.items():
            pairs = zip(_pairs(trial), sizes, strict=False)
            scaled = [
                size and outcomes.close(got, right * size**power, trial.blank.tolerance) for (got, right), size in pairs
            ]
            if scaled and all(scaled):
                yield Finding("off by a factor", f"On every case, your result is the right one {how} {words}.")


def _sizes(trial: Trial) -> dict[str, list[float]]:
    """Each plain argument, and the length of each other one, on every case."""
    sizes = {}
    for name, first in trial.blank.cases[0].items():
        values = [case[name] for case in trial.blank.cases]
        if all(isinstance(value, int | float) for value in values):
            sizes[f"`{name}`"] = [float(value) for value in values]
        elif not callable(first):
            sizes[f"the length of `{name}`"] = [float(len(np.atleast_1d(value))) for value in values]
    return sizes


def _constant(trial: Trial, compare: np.ufunc) -> float | None:
    """The ratio or the difference of the student's numbers and the right ones, if it is always the same."""
    pairs = _pairs(trial)
    if not pairs:
        return None
    got, right = (np.concatenate(side) for side in zip(*pairs, strict=True))
    largest = np.argmax(np.abs(np.nan_to_num(right)))
    with np.errstate(all="ignore"):
        constant = float(compare(got[largest], right[largest]))
        is_constant = all(outcomes.close(compare(a, constant), b, trial.blank.tolerance) for a, b in pairs)
    is_same = outcomes.close(got, right, trial.blank.tolerance)
    return constant if is_constant and not is_same and np.isfinite(constant) else None
