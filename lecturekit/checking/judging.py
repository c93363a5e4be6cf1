"""From a student's function to a verdict."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from lecturekit import capture, student_code
from lecturekit.checking import known, outcomes, scope, shortcuts, slips, surroundings, symptoms
from lecturekit.checking.notes import Verdict, fenced
from lecturekit.checking.trial import Finding, Trial
from lecturekit.inputs import Function

if TYPE_CHECKING:
    from lecturekit.checking.exercise import Exercise


def judge(blank: Exercise, function: Function, blanks: Mapping[str, Exercise]) -> Verdict:
    """`blanks` are all those of the course, by the name of their function: the answer may call one."""
    if function is ...:
        return _still_open(blank, blank.reference.__name__)
    if not callable(function):
        advice = f"Pass the function itself, without calling it: `ex.{blank.name}.check({blank.reference.__name__})`."
        return Verdict("wrong", f"{blank.name}: that is not a function.", advice)
    for each in filter(scope.is_own, [function, *scope.reached(function).values()]):
        capture.watch_prints(each)

    trial = Trial(blank, function)
    if any(map(student_code.is_unfinished, trial.got)):
        is_homework = any(isinstance(outcome, NotImplementedError) for outcome in trial.got)
        return _still_open(blank, _unfinished_function(trial, blanks), "raise" if is_homework else "...")
    if trial.failed:
        return _wrong(trial, next(filter(None, _diagnoses(trial, blanks)), None))
    if borrowed := shortcuts.shortcut(trial):
        return Verdict("wrong", f"{blank.name} is not right yet: {borrowed.name}.", borrowed.why, mistake=borrowed.name)
    return Verdict("correct", f"{blank.name} is correct.", *_remarks(trial), _prints(trial, 0))


def _diagnoses(trial: Trial, blanks: Mapping[str, Exercise]) -> Iterator[Finding | None]:
    """From the surest to the vaguest. Each is worked out only if those before it found nothing."""
    yield symptoms.endless_loop(trial)
    yield surroundings.earlier_fault(trial, blanks)
    yield surroundings.stray_variable(trial)
    listed = known.known_mistake(trial)
    if listed and listed.is_sure:
        yield listed
    if plain := symptoms.error_in(trial, symptoms.PLAIN_ERRORS) or symptoms.no_result(trial):
        yield listed or plain
    yield symptoms.rounded(trial)
    finder = slips.SlipFinder(trial, settled=surroundings.earlier_functions(trial, blanks))
    yield finder.small_slip()
    yield surroundings.swapped_arguments(trial)
    yield known.inherited_mistake(trial, blanks)
    yield listed
    yield symptoms.related(trial)
    yield known.known_mistake_rescaled(trial)
    yield finder.repeated_slip()
    yield surroundings.ignored_argument(trial)
    yield finder.departure_from_the_key()
    yield finder.missing_operand()
    yield symptoms.error_in(trial, symptoms.VAGUE_ERRORS)
    yield finder.second_slip()
    yield symptoms.wrong_in_part(trial)


def _still_open(blank: Exercise, name: str, stub: str = "...") -> Verdict:
    advice = f"Replace the `{stub}` in `{name}` (or in a function that it calls) and run again."
    return Verdict("unattempted", f"{blank.name} is still open.", advice)


def _unfinished_function(trial: Trial, blanks: Mapping[str, Exercise]) -> str:
    values = scope.reached(trial.function)
    for name, blank in surroundings.earlier_functions(trial, blanks).items():
        if student_code.is_unfinished(outcomes.run(values[name], blank.cases[0])):
            return name
    return trial.blank.reference.__name__


def _remarks(trial: Trial) -> Iterator[str]:
    differing = {i for i, outcome in enumerate(trial.got) if not trial.agree(outcome, trial.expected[i])}
    for variant, results in trial.variants:
        if excused := {i for i in differing if trial.agree(trial.got[i], results[i])}:
            differing -= excused
            yield f"One remark: {variant.why}"


def _wrong(trial: Trial, finding: Finding | None) -> Verdict:
    blank = trial.blank
    index = finding.case if finding and finding.case is not None else trial.failed[0]
    label = "the key's" if blank.canonical else "expected"  # other results may be right too
    example = outcomes.table({**blank.cases[index], "yours": trial.got[index], label: trial.expected[index]})
    symptom = _symptom(trial, index)
    details = symptom, "For example:", fenced(example), _prints(trial, index)
    if finding is None:
        unknown = "" if symptom else "This is not a mistake that we recognise. Work the example below by hand."
        return Verdict("wrong", f"{blank.name} is not right yet.", unknown, *details)
    diagnosis = finding.name if finding.is_sure else f"perhaps {finding.name}"
    return Verdict("wrong", f"{blank.name} is not right yet: {diagnosis}.", finding.why, *details, mistake=finding.name)


def _symptom(trial: Trial, index: int) -> str:
    """What is wrong, if it is more than the values."""
    got = trial.got[index]
    if isinstance(got, BaseException):
        return f"Calling `{trial.blank.signature}` raised an error:\n\n{fenced(student_code.describe(got))}"
    theirs, ours = outcomes.shape_in_words(got), outcomes.shape_in_words(trial.expected[index])
    if got is None or theirs == ours:
        return ""
    return f"Your function should return {ours}, and it returns:\n\n{fenced(theirs)}"


def _prints(trial: Trial, index: int) -> str:
    text = trial.printed[index]
    which = "this" if trial.failed else "the first"
    return f"On {which} case, your function printed:\n\n{fenced(text)}" if text.strip() else ""
