"""Finding a slip by trying small edits of the code, after Singh, Gulwani and Solar-Lezama (2013).

If an edit of the student's function passes every case, the slip is where that edit was. Failing that, an edit of the
key that gives the student's results tells at least what kind of slip it is.

The search is bounded by the lines that it runs and not by the clock, so a slow machine gives the same verdict.
"""

import ast
import linecache
from collections.abc import Callable, Collection, Iterator, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import edits, outcomes, scope
from lecturekit.checking.edits import Edit, Vocabulary
from lecturekit.checking.notes import fenced
from lecturekit.checking.trial import Finding, Trial
from lecturekit.inputs import Function

# Work is counted in lines run.
COST_OF_AN_EDIT = 5
LONGEST_CALL = 600  # an edit may make a loop endless
LARGEST_NUMBER = 1000  # an edit may square a size, and ask for all the memory there is
CHOICE = "_edit_"  # the global that says which edit is in force

Editor = Callable[[Any, Vocabulary], Iterator[Edit]]


def small_slip(trial: Trial, settled: Collection[str]) -> Finding | None:
    """One thing changed, moved or left out, in the function or in a helper that is not `settled`."""
    return _in_their_code(trial, settled, [edits.changes, edits.rearrangements, edits.additions], work=9000)


def missing_operand(trial: Trial, settled: Collection[str]) -> Finding | None:
    return _in_their_code(trial, settled, [edits.insertions], work=4000)


def slip_in_the_key(trial: Trial) -> Finding | None:
    results = [outcomes.numbers(outcome) for outcome in trial.got]
    if None in results or len({value for each in results if each for value in each[0] if np.isfinite(value)}) < 3:
        return None  # many an edit gives an error, or nothing but 0 or NaN

    def is_theirs(index: int, outcome: Any) -> bool:
        return outcomes.agree(outcome, trial.got[index], trial.blank.tolerance)

    key = _Source.of(trial.blank.reference)
    search = _Search(trial, is_theirs, work=3000)
    if key and (edit := search.first(key, [edits.changes, edits.rearrangements], lambda edited: edited)):
        slip = edit.slip.opposite or edit.slip
        return Finding(slip.name, f"Your results are those of the right formula with one slip of this kind. {slip.why}")
    return None


def _in_their_code(trial: Trial, settled: Collection[str], editors: Sequence[Editor], work: int) -> Finding | None:
    helpers = {name: value for name, value in scope.reached(trial.function).items() if name not in settled}
    functions = {"": trial.function} | {name: value for name, value in helpers.items() if value is not trial.function}
    sources = {name: _Source.of(function) for name, function in functions.items() if scope.is_own(function)}
    search = _Search(trial, trial.is_right, work)
    for editor in editors:
        for name, source in sources.items():

            def whole(edited: Function, name: str = name) -> Function:
                return scope.rebound(trial.function, {name: edited}) if name else edited

            if source and (edit := search.first(source, [editor], whole)):
                place = f"One small change here makes every case pass:\n\n{fenced(source.pointing_at(edit.suspect))}"
                return Finding(edit.slip.name, f"{place}\n\n{edit.slip.why}")
    return None


class _Source:
    """A function's syntax tree, which is edited in place and compiled again."""

    def __init__(self, function: FunctionType, lines: list[str], node: ast.FunctionDef | ast.Lambda) -> None:
        self.function, self.lines = function, lines
        self.module: Any = ast.parse("def edited(): pass")
        self.definition = self.module.body[0]
        self.definition.args = node.args
        is_lambda = isinstance(node, ast.Lambda)
        self.definition.body = [ast.copy_location(ast.Return(node.body), node)] if is_lambda else node.body  # type: ignore[arg-type]
        values = scope.outer_values(function)
        self.modules = {name for name, value in values.items() if isinstance(value, ModuleType)}
        self.namespace = {"np": np} | dict(zip(values, student_code.copies(tuple(values.values())), strict=True))

    @classmethod
    def of(cls, function: Function) -> "_Source | None":
        """None if the code cannot be found, or is not safe to edit blindly."""
        if not isinstance(function, FunctionType):
            return None
        code = function.__code__
        lines = linecache.getlines(code.co_filename, function.__globals__)
        try:
            nodes = ast.walk(ast.parse("".join(lines)))
        except SyntaxError:
            return None
        found = [
            node
            for node in nodes
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and (node.lineno, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name)
        ]
        if len(found) != 1 or any(abs(number) > LARGEST_NUMBER for number in _numbers(found[0])):
            return None
        return cls(function, lines, found[0])

    def vocabulary(self, trial: Trial) -> Vocabulary:
        nodes = list(ast.walk(self.definition))
        parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        assigned = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        arrays = [
            name for name, value in zip(parameters, trial.blank.cases[0].values(), strict=False) if np.ndim(value)
        ]
        counts = [f"len({name})" for name in dict.fromkeys(arrays[:1] + arrays[-1:])]
        key = getattr(trial.blank.reference, "__code__", self.function.__code__)
        numbers = [number for number in key.co_consts if isinstance(number, int | float)]
        return Vocabulary([name for name in dict.fromkeys(parameters + assigned) if name != "_"], counts, numbers)

    def places(self, parent: ast.AST, of_lines: bool) -> Iterator[tuple[ast.AST, str, int | None]]:
        """Where each expression, or each block of lines, hangs in the tree, from the outside in."""
        for field, value in ast.iter_fields(parent):
            is_list = isinstance(value, list)
            if of_lines and is_list and value and isinstance(value[0], ast.stmt):
                yield parent, field, None
            for index, child in enumerate(value if is_list else [value]):
                if not isinstance(child, ast.stmt | ast.expr | ast.keyword | ast.comprehension) or _is_aside(child):
                    continue
                if not of_lines and field != "func" and self._is_value(child):
                    yield parent, field, index if is_list else None
                yield from self.places(child, of_lines)

    def _is_value(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred | ast.GeneratorExp):
            return False
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        is_module = isinstance(root, ast.Name) and root.id in self.modules and getattr(node, "attr", "") != "pi"
        return not is_module and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)

    def compiled(self, place: tuple[ast.AST, str, int | None], candidates: list[Edit]) -> FunctionType | None:
        """One function that holds all these edits of one place, since compiling costs more than running."""
        original = chain = _at(place)
        for number, edit in enumerate(candidates):
            test = edits.parsed(f"{CHOICE} == {number}")
            if isinstance(original, list):
                chain = [ast.copy_location(ast.If(test, edit.replacement, chain), edit.suspect)]
            else:
                chain = ast.copy_location(ast.IfExp(test, edit.replacement, chain), edit.suspect)
        _put(place, chain)
        try:
            module = compile(self.module, "<edited>", "exec")
        except (SyntaxError, ValueError, RecursionError):
            return None
        finally:
            _put(place, original)
        code = [each for each in module.co_consts if isinstance(each, CodeType)][-1]
        return FunctionType(code, self.namespace, None, self.function.__defaults__)

    def pointing_at(self, node: ast.expr | ast.stmt) -> str:
        """The node's first line, with the node underlined. Offsets count bytes."""
        line = self.lines[node.lineno - 1].rstrip().encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
        before, inside = line[: node.col_offset].decode().lstrip(), line[node.col_offset : end].decode()
        return f"{line.decode().lstrip()}\n{' ' * len(before)}{'^' * len(inside)}"


class _Search:
    """Tries edits until one is accepted on every case, or the work is spent."""

    def __init__(self, trial: Trial, accepts: Callable[[int, Any], bool], work: int) -> None:
        self.trial, self.accepts, self.work = trial, accepts, work
        self.order, self.lines = trial.order, 0

    def first(self, source: _Source, editors: Sequence[Editor], whole: Callable[[Function], Function]) -> Edit | None:
        words = source.vocabulary(self.trial)
        with student_code.quietly():
            for editor in editors:
                for place in list(source.places(source.definition, editor is edits.rearrangements)):
                    if self.work <= 0:
                        return None
                    candidates = list(editor(_at(place), words))
                    edited = source.compiled(place, candidates) if candidates else None
                    if edited and (edit := self._accepted(source, whole(edited), candidates)):
                        return edit
        return None

    def _accepted(self, source: _Source, function: Function, candidates: list[Edit]) -> Edit | None:
        with student_code.stopping_when(self._is_over):
            for number, edit in enumerate(candidates):
                source.namespace[CHOICE] = number
                self.work -= COST_OF_AN_EDIT
                if self.work > 0 and all(self._passes(function, index) for index in self.order):
                    return edit
        return None

    def _passes(self, function: Function, index: int) -> bool:
        self.lines = 0
        outcome = outcomes.call(function, self.trial.blank.cases[index])
        self.work -= self.lines
        return self.accepts(index, outcome)

    def _is_over(self) -> bool:
        self.lines += 1
        return self.lines > LONGEST_CALL


def _at(place: tuple[ast.AST, str, int | None]) -> Any:
    parent, field, index = place
    return getattr(parent, field) if index is None else getattr(parent, field)[index]


def _put(place: tuple[ast.AST, str, int | None], value: Any) -> None:
    parent, field, index = place
    if index is None:
        setattr(parent, field, value)
    else:
        getattr(parent, field)[index] = value


def _is_aside(node: ast.AST) -> bool:
    """Whether this is a docstring, a print or a guard, which takes no part in the result."""
    match node:
        case ast.Constant(value=str() | None) | ast.JoinedStr() | ast.Assert() | ast.Raise():
            return True
        case ast.Call(func=ast.Name(id="print")):
            return True
    return False


def _numbers(tree: ast.AST) -> list[float]:
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, int | float)]
