"""Matching an answer, by its results, to the mistakes that its blank lists."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lecturekit.checking import outcomes
from lecturekit.checking.trial import Finding, Trial

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Mistake

STRETCHES = 0.7, 1.3, 2.2  # of a case's plain numbers, to get cases that nobody chose


def known_mistake(trial: Trial) -> tuple[Finding | None, bool]:
    """The listed mistake that matches best, and whether the match is exact.

    It must match on most of the cases where either it or the answer is wrong. All would be too strict: an answer may
    have a second slip that shows only in one corner.
    """
    best_share, best = 0.5, None
    for mistake in (each for each in trial.blank.mistakes if not each.harmless):
        theirs = trial.run(mistake.function)
        matched = [i for i in trial.failed if trial.agree(trial.got[i], theirs[i])]
        wrong = {i for i, outcome in enumerate(theirs) if not trial.agree(outcome, trial.expected[i])}
        share = len(matched) / len(wrong.union(trial.failed))
        if share > best_share:
            best_share, best = share, (mistake, matched)
    if best is None:
        return None, False
    # Two slips can raise the same error, or give the same numbers on a few cases.
    mistake, matched = best
    with_values = [i for i in matched if not isinstance(trial.got[i], BaseException)]
    is_sure = bool(with_values) and _holds_elsewhere(trial, mistake)
    return Finding(mistake.name, mistake.why, (with_values or matched)[0], is_sure), is_sure and best_share == 1


def _holds_elsewhere(trial: Trial, mistake: Mistake) -> bool:
    for case in (trial.blank.cases[i] for i in trial.failed):
        plain = {name: value for name, value in case.items() if isinstance(value, float)}
        for stretch in STRETCHES if plain else ():
            other = {**case, **{name: stretch * value for name, value in plain.items()}}
            expected = outcomes.numbers(outcomes.run(trial.blank.reference, other))
            if expected is None or not np.isfinite(expected[0]).all():
                continue
            got, theirs = outcomes.run(trial.function, other), outcomes.run(mistake.function, other)
            if outcomes.numbers(got) and outcomes.numbers(theirs) and not trial.agree(got, theirs):
                return False
    return True
