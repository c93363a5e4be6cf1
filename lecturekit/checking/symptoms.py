"""Reading the result itself: its error, its shape, or how its numbers relate to the right ones."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import outcomes
from lecturekit.checking.trial import Finding, Trial
from lecturekit.inputs import Array

ROUNDING = 0.01  # a constant factor this near to 1 is a rounded constant

NOT_CALLED = Finding("a function is not called", "Its name alone is the function. Its result needs round brackets.")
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
    "^ModuleNotFoundError": Finding("a library that is not installed", "Every blank can be done with NumPy alone."),
    "^AttributeError: module": Finding("a function that does not exist", "Check its spelling, and where it lives."),
    "truth value of an": Finding(
        "many numbers are tested as one",
        "`if`, `and`, `max` and `a < x < b` need a single True or False. For each entry, NumPy has `np.where`, `&` and "
        "`np.maximum`.",
    ),
    "bitwise_(and|or)|for [&|]:": Finding(
        "a comparison lacks its brackets", "`&` and `|` bind tighter than `<`: write `(a < b) & (b < c)`."
    ),
    r"bitwise_xor|for \^": Finding("^ is not a power", "In Python a power is written `**`."),
    "arrays can be converted to Python scalars": Finding(
        "an array is used as one number", "`math`, `float` and `int` take one number. NumPy's functions take arrays."
    ),
    "object is not callable": Finding(
        "something that is not a function is called", "A product needs its `*`, and an index needs square brackets."
    ),
    "'(builtin_function_or_method|function|method)'": NOT_CALLED,
    "positional argument|keyword argument": Finding(
        "a call has the wrong arguments", "Compare the call in the error with the function's `def` line."
    ),
}
VAGUE_ERRORS = {
    "broadcast|matmul|not aligned|dimension|must be square|length|shape|cannot assign": Finding(
        "the shapes do not fit", "Print the `.shape` of each array on that line, and work out what it should be."
    ),
    "Singular matrix": Finding("a matrix has no inverse", "Print the matrix: one of its columns repeats the others."),
    "^IndexError|indices must be|not subscriptable": Finding(
        "a wrong index", "An index is a whole number from 0 to one less than the length, or a mask of True and False."
    ),
    "to unpack|cannot unpack": Finding("a wrong number of results", "Count the names to the left of the `=`."),
    "interpreted as an integer|only integer scalar": Finding(
        "a count that is not a whole number", "Check that call's arguments."
    ),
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
    *((*ROUNDED, partial(np.round, decimals=places)) for places in range(6)),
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
    """Nothing where a result is due, or a result where there is none."""
    expected = [outcomes.numbers(trial.expected[i]) for i in trial.failed]
    if all(each and np.isnan(each[0]).all() for each in expected) and len(trial.failed) < len(trial.got):
        return Finding("the undefined case is not NaN", "The rest is right. Where there is no estimate, give `np.nan`.")
    if trial.first_failure is None:
        return Finding("nothing is returned", "Is its `return` missing? `print` only shows a value.")
    return NOT_CALLED if callable(trial.first_failure) else None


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
    if theirs is None:
        return Finding("the result is not made of numbers", "Print its `type`.")
    if theirs[1] != ours[1]:
        return Finding(
            "the result has the wrong shape", "Print the `.shape` of each step, to see where it goes astray."
        )
    if np.isfinite(ours[0]).all() and not np.isfinite(theirs[0]).all():
        why = "Look for a division by 0, or the root or logarithm of a negative number."
        return Finding("the result is not a finite number", why)
    if student_code.has_parts(expected):
        return _wrong_parts(trial, len(expected))
    if zeros := _wrong_zeros(trial):
        return zeros
    if _pairs(trial) and all(_is_proportional(*pair, trial.blank.tolerance) for pair in _pairs(trial)):
        why = "Its entries are in the right proportions, but their common factor is wrong, and changes with the input."
        return Finding("wrongly scaled", why) if len(outcomes.distinct([got])) > 1 else None
    return None


def _wrong_parts(trial: Trial, count: int) -> Finding | None:
    """Which of several results are wrong, if some are right."""
    if not _pairs(trial):
        return None
    cases = [(got, right) for got, right in zip(trial.got, trial.expected, strict=True) if student_code.has_parts(got)]
    wrong = [str(i + 1) for i in range(count) if not all(trial.agree(got[i], right[i]) for got, right in cases)]
    if not 0 < len(wrong) < count:
        return None
    name = f"result {wrong[0]} is wrong" if len(wrong) == 1 else f"results {' and '.join(wrong)} are wrong"
    return Finding(name, f"That is counting its {count} results from 1. The others are right on every case.")


def _wrong_zeros(trial: Trial) -> Finding | None:
    """Whether, in the first wrong array, some entries are right and the wrong ones all turn on a 0."""
    pairs = outcomes.side_by_side([trial.first_failure], [trial.expected[trial.failed[0]]])
    for got, right in pairs:
        is_wrong = ~np.isclose(got, right, rtol=trial.blank.tolerance)
        if right[~is_wrong].any() and not right[is_wrong].any():
            return Finding("not 0 where it should be", "In the example, the other entries are right.")
        if right[~is_wrong].any() and not got[is_wrong].any():
            return Finding("0 where it should not be", "In the example, the other entries are right.")
    return None


def _is_proportional(got: Array, right: Array, tolerance: float) -> bool:
    return outcomes.constant_between([got], [right], np.divide, tolerance) is not None


def _first_that_holds(trial: Trial, relations: list[Relation], these: list[Any], those: list[Any]) -> Finding | None:
    if trial.blank.canonical or any(outcomes.numbers(each) is None for each in trial.got):
        return None
    for name, why, relation in relations:
        made = (outcomes.run(relation, {"value": each}) for each in these)
        if all(map(trial.agree, made, those)):
            return Finding(name, why)
    return None


def _pairs(trial: Trial) -> list[tuple[Array, Array]]:
    return [] if trial.blank.canonical else outcomes.side_by_side(trial.got, trial.expected)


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
    if trial.blank.canonical:
        return None
    return outcomes.constant_between(trial.got, trial.expected, compare, trial.blank.tolerance)
