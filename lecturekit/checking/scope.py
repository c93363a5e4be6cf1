"""What a student's function takes from its notebook, and a copy of it that finds other values there."""

import dis
from collections.abc import Mapping
from functools import lru_cache
from types import CellType, CodeType, FunctionType
from typing import Any, TypeGuard

from lecturekit import student_code
from lecturekit.inputs import Function


def is_own(value: object) -> TypeGuard[FunctionType]:
    """Whether this is a function that the student wrote."""
    return isinstance(value, FunctionType) and student_code.is_theirs(value.__code__.co_filename)


@lru_cache(maxsize=256)
def global_names(code: CodeType) -> tuple[str, ...]:
    """The names that some code looks up outside itself."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in global_names(each)]
    return (*names, *inner)


def outer_values(function: FunctionType) -> dict[str, Any]:
    """The globals and the enclosing variables that this one function reads."""
    notebook = function.__globals__
    values = {name: notebook[name] for name in global_names(function.__code__) if name in notebook}
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return values | {name: cell.cell_contents for name, cell in cells if cell != CellType()}


def reached(function: Function) -> dict[str, Any]:
    """Those values, and the ones that its helpers read in turn."""
    values: dict[str, Any] = {}
    waiting = [function]
    while waiting:
        if is_own(each := waiting.pop()):
            new = {name: value for name, value in outer_values(each).items() if name not in values}
            values |= new
            waiting += new.values()
    return values


def rebound(function: Function, changes: Mapping[str, Any]) -> Function:
    """A copy for which, as for its helpers, these names have these values. The notebook is left as it is."""
    copies: dict[FunctionType, FunctionType] = {}

    def copy(original: Any) -> Any:
        if not is_own(original):
            return original
        if original not in copies:
            namespace = dict(original.__globals__)
            cells = {name: CellType() for name in original.__code__.co_freevars}
            twin = FunctionType(original.__code__, namespace, None, original.__defaults__, tuple(cells.values()))
            twin.__kwdefaults__ = original.__kwdefaults__
            copies[original] = twin
            for name, value in outer_values(original).items():
                namespace[name] = changes[name] if name in changes else copy(value)
                if name in cells:
                    cells[name].cell_contents = namespace[name]
        return copies[original]

    return copy(function)
