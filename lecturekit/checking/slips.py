"""Finding a slip by trying small edits of the code, after Singh, Gulwani and Solar-Lezama (2013).

If an edit of the student's function passes every case, the slip is where that edit was. Failing that, an edit of the
key that gives the student's results tells the kind of slip, and a piece of the key that mends theirs tells where.

A search is bounded by the lines that it runs and not by the clock, so a slow machine gives the same verdict.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import edits, outcomes, rules, scope
from lecturekit.checking.edits import Edit, Vocabulary
from lecturekit.checking.notes import fenced
from lecturekit.checking.source import Place, Source, at
from lecturekit.checking.trial import BY_CHANCE, Finding, Trial
from lecturekit.inputs import Function

COST_OF_AN_EDIT = 5  # in lines run
LONGEST_CALL = 600  # lines: an edit may make a loop endless
SECOND_SLIPS = rules.NUMBER, rules.SIGN, rules.POWER  # other edits could make the listed mistake

Editor = Callable[[Any, Vocabulary], Iterator[Edit]]
Plan = Callable[[Source], Iterator[tuple[Editor, Sequence[Place]]]]  # which places to edit together, and how


@dataclass(frozen=True)
class _Found:
    edit: Edit
    source: Source
    function: Function  # the whole answer, with the edit in force

    @property
    def place(self) -> str:
        return fenced(self.source.pointing_at(self.edit.suspect))


class SlipFinder:
    """Searches the function, and those of its helpers that are not `settled`."""

    def __init__(self, trial: Trial, settled: Collection[str]) -> None:
        self.trial, self.settled = trial, settled

    def small_slip(self) -> Finding | None:
        """One thing changed, moved or left out."""
        common = edits.removals, edits.changes, edits.rearrangements, edits.additions
        plan = _singly(*common, edits.weighings, edits.rarities)
        return self._mended(plan, 15_000, "One small change here makes every case pass:")

    def repeated_slip(self) -> Finding | None:
        return self._mended(_twins, 2000, "One small change, here and wherever this recurs, makes every case pass:")

    def missing_operand(self) -> Finding | None:
        return self._mended(_singly(edits.insertions), 4000, "One small addition here makes every case pass:")

    def departure_from_the_key(self) -> Finding | None:
        kind = self._edit_of_the_key()
        found = self._repair(_smallest_first, 3000)
        place = f"Changing this alone makes every case pass:\n\n{found.place}\n\n" if found else ""
        if kind:
            slip = kind.slip.opposite or kind.slip
            return Finding(slip.name, f"{place}Your results are the right formula's, but for this slip. {slip.why}")
        return Finding(found.edit.slip.name, place + found.edit.slip.why) if found else None

    def second_slip(self) -> Finding | None:
        """A slip that hides a listed mistake."""
        listed = [each for each in self.trial.mistakes if len(outcomes.distinct(each[1])) >= len(each[1])]

        def is_listed(index: int, outcome: Any) -> bool:
            return outcomes.is_finite(outcome) and any(self.trial.agree(outcome, each[index]) for _, each in listed)

        def editor(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
            candidates = *edits.removals(node, words), *edits.changes(node, words)
            changes = (edit for edit in candidates if edit.slip in SECOND_SLIPS)
            return (edit for edit in changes if getattr(edit.replacement, "value", None) != 0)

        if self.trial.blank.canonical:
            return None
        for found in self._search(self._sources, _singly(editor), is_listed, 1000):
            results = self.trial.run(found.function)
            for mistake, theirs in listed:
                if all(map(self.trial.agree, results, theirs)):
                    why = f"{mistake.why}\n\nThere also seems to be a slip here ({found.edit.slip.name}):"
                    return Finding(mistake.name, f"{why}\n\n{found.place}", is_sure=False)
        return None

    def _mended(self, plan: Plan, work: int, words: str) -> Finding | None:
        found = self._repair(plan, work)
        return Finding(found.edit.slip.name, f"{words}\n\n{found.place}\n\n{found.edit.slip.why}") if found else None

    def _repair(self, plan: Plan, work: int) -> _Found | None:
        trial = self.trial
        for found in self._search(self._sources, plan, trial.is_right, work):
            if trial.disagreement(found.function, trial.blank.reference) <= BY_CHANCE:
                return found
        return None

    def _edit_of_the_key(self) -> Edit | None:
        def is_theirs(index: int, outcome: Any) -> bool:
            return outcomes.agree(outcome, self.trial.got[index], self.trial.blank.tolerance)

        if self._key is None or len(outcomes.distinct(self.trial.got)) < 3:
            return None  # many an edit gives an error, or nothing but 0 or NaN
        found = self._search({"": self._key}, _singly(edits.removals, edits.changes), is_theirs, 3000)
        return next((each.edit for each in found if each.edit.slip not in (rules.NAME, rules.FIXED)), None)

    def _search(
        self, sources: dict[str, Source], plan: Plan, accepts: Callable[[int, Any], bool], work: int
    ) -> Iterator[_Found]:
        """The edits that are accepted on every case, until the work is spent. Each source gets its share of it."""
        for name, source in sources.items():
            meter, words = _Meter(self.trial, accepts, work // len(sources)), self._vocabulary(name, source)
            for editor, places in plan(source):
                candidates = {place: list(editor(at(place), words)) for place in places}
                with student_code.quietly():
                    edited = source.compiled(candidates) if candidates[places[0]] else None
                if edited is None:
                    continue
                function = scope.rebound(self.trial.function, {name: edited}) if name else edited
                number = meter.first_to_pass(source, function, len(candidates[places[0]]))
                if number is not None:
                    yield _Found(candidates[places[0]][number], source, function)
                if meter.work <= 0:
                    break

    @cached_property
    def _key(self) -> Source | None:
        return Source.of(self.trial.blank.reference)

    @cached_property
    def _sources(self) -> dict[str, Source]:
        """The answer, under the empty name, and its helpers."""
        answer = self.trial.function
        helpers = {name: each for name, each in scope.reached(answer).items() if each is not answer}
        functions = {name: each for name, each in ({"": answer} | helpers).items() if name not in self.settled}
        sources = {name: Source.of(each) for name, each in functions.items() if scope.is_own(each)}
        return {name: source for name, source in sources.items() if source}

    def _vocabulary(self, name: str, source: Source) -> Vocabulary:
        case = self.trial.blank.cases[0]
        arguments = zip(source.parameters, case.values(), strict=False)
        arrays = [parameter for parameter, value in arguments if np.ndim(value)]
        counts = [f"len({array})" for array in dict.fromkeys(arrays[:1] + arrays[-1:])]
        counts += [f"{array}.shape[1]" for array in arrays[:1] if np.ndim(next(iter(case.values()))) == 2]
        variables = [each for each in source.variables if each not in source.lists]
        if self._key is None:
            return Vocabulary(variables, counts, [], [])
        for helper, value in self._key.namespace.items():
            source.namespace.setdefault(helper, value)
        numbers = [each for each in self._key.function.__code__.co_consts if isinstance(each, int | float)]
        return Vocabulary(variables, counts, numbers, [] if name else self._key.pieces(source.parameters))


class _Meter:
    """Runs edited functions, and counts the work."""

    def __init__(self, trial: Trial, accepts: Callable[[int, Any], bool], work: int) -> None:
        self.cases = [(index, trial.blank.cases[index]) for index in trial.order]
        self.accepts, self.work, self.lines = accepts, work, 0

    def first_to_pass(self, source: Source, function: Function, count: int) -> int | None:
        """The first of the edits compiled into `function` to be accepted on every case. It is left in force."""
        with student_code.quietly(), student_code.stopping_when(self._is_over):
            for number in range(count):
                source.choose(number)
                self.work -= COST_OF_AN_EDIT
                if self.work > 0 and self._passes(function):
                    return number
        return None

    def _passes(self, function: Function) -> bool:
        for index, case in self.cases:
            self.lines = 0
            outcome = outcomes.call(function, case)
            self.work -= self.lines
            if not self.accepts(index, outcome):
                return False
        return True

    def _is_over(self) -> bool:
        self.lines += 1
        return self.lines > LONGEST_CALL


def _singly(*editors: Editor) -> Plan:
    def plan(source: Source) -> Iterator[tuple[Editor, Sequence[Place]]]:
        for editor in editors:
            for place in list(source.places(source.definition, of_lines=editor is edits.rearrangements)):
                yield editor, [place]

    return plan


def _smallest_first(source: Source) -> Iterator[tuple[Editor, Sequence[Place]]]:
    places = source.places(source.definition, of_lines=False)
    own = source.variables[len(source.parameters) :]  # for these, the place is the line that sets them
    for place in sorted(places, key=lambda place: len(ast.unparse(at(place)))):
        if not isinstance(at(place), ast.Constant) and getattr(at(place), "id", None) not in own:
            yield edits.transplants, [place]


def _twins(source: Source) -> Iterator[tuple[Editor, Sequence[Place]]]:
    """Expressions that are alike but for their variables."""
    groups, calls = defaultdict(list), defaultdict(list)
    variable = re.compile(rf"\b({'|'.join(source.variables)})\b")
    for place in source.places(source.definition, of_lines=False):
        node = at(place)
        groups[node.id if isinstance(node, ast.Name) else variable.sub("_", ast.unparse(node))].append(place)
        if isinstance(node, ast.Call):
            calls[getattr(node.func, "attr", None)].append(place)
    yield from ((edits.weighings, places) for name, places in calls.items() if name in ("sum", "mean"))
    for editor in (edits.removals, edits.changes, edits.additions):
        yield from ((editor, places) for places in groups.values() if len(places) > 1)
