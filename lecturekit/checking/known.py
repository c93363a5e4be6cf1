"""Matching an answer, by its results, to the mistakes that its blank lists."""

from __future__ import annotations

from collections.abc import Mapping
from types import FunctionType
from typing import TYPE_CHECKING

import numpy as np

from lecturekit.checking import outcomes, scope
from lecturekit.checking.trial import BY_CHANCE, Finding, Trial

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Exercise


def known_mistake(trial: Trial) -> Finding | None:
    """The listed mistake that matches best.

    It must match on most of the cases where either it or the answer is wrong. All would be too strict: an answer may
    have a second slip that shows only in one corner.
    """
    best_share, best = 0.5, None
    for mistake, theirs in trial.mistakes:
        matched = [i for i in trial.failed if trial.agree(trial.got[i], theirs[i])]
        wrong = {i for i, outcome in enumerate(theirs) if not trial.agree(outcome, trial.expected[i])}
        share = len(matched) / len(wrong.union(trial.failed))
        if share > best_share:
            best_share, best = share, (mistake, matched)
    if best is None:
        return None
    # Two slips can raise the same error, or give the same numbers on a few cases.
    mistake, matched = best
    with_values = [i for i in matched if not isinstance(trial.got[i], BaseException)]
    disagreement = trial.disagreement(trial.function, mistake.function)
    if disagreement > BY_CHANCE:
        return None
    is_singular = any(isinstance(outcome, np.linalg.LinAlgError) for outcome in trial.got)  # then some are arbitrary
    is_sure = bool(with_values) and (is_singular or not disagreement)
    return Finding(mistake.name, mistake.why, (with_values or matched)[0], is_sure)


def known_mistake_rescaled(trial: Trial) -> Finding | None:
    """A listed mistake that a wrong constant hides."""
    for mistake, theirs in trial.mistakes:
        is_rescaled = outcomes.constant_between(trial.got, theirs, np.divide, trial.blank.tolerance)
        if is_rescaled and not trial.blank.canonical and len(outcomes.distinct(theirs)) > 3:
            return Finding(mistake.name, f"{mistake.why}\n\nBesides that, your constant factor is wrong.")
    return None


def inherited_mistake(trial: Trial, blanks: Mapping[str, Exercise]) -> Finding | None:
    """A mistake listed for an earlier blank that the key calls, which the answer has written out for itself."""
    key = trial.blank.reference
    if not isinstance(key, FunctionType) or len(outcomes.distinct(trial.got)) < 3:
        return None
    for name in dict.fromkeys(name for name in scope.global_names(key.__code__) if name in blanks):
        for mistake in blanks[name].mistakes:
            flawed = FunctionType(key.__code__, key.__globals__ | {name: mistake.function}, closure=key.__closure__)
            if all(map(trial.agree, trial.got, trial.run(flawed))):
                return Finding(
                    mistake.name, f"This is in the step that `{name}` does, in {blanks[name].name}. {mistake.why}"
                )
    return None
