"""A student's function as a program of its own, with all that it uses, so that another notebook can load it."""

import ast
import hashlib
import inspect
import linecache
import sys
import textwrap
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from lecturekit.checking.scope import global_names
from lecturekit.inputs import Function

LONGEST_VALUE = 2000  # characters. Anything longer is data, and has no place in a small record


def program(function: Function, name: str) -> str:
    """Source that defines `function` as `name`, after its imports, constants and helpers. Empty if there is none."""
    parts: dict[str, str] = {}
    try:
        _define(name, function, getattr(function, "__module__", None), parts)
    except Exception:  # reading a student's objects can raise anything, and must not stop a check
        return ""
    return "\n\n".join(parts.values()) + "\n"


def load(source: str, name: str) -> Any:
    """Run a program, and return what it calls `name`. Tracebacks and `program` can see its lines."""
    filename = f"<your {name} {hashlib.sha256(source.encode()).hexdigest()[:8]}>"
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def undefined_names(function: Function) -> set[str]:
    """The global names that a function, or a helper beside it, uses and its notebook does not define."""
    scope = getattr(function, "__globals__", {})
    used: set[str] = set()
    waiting = [function]
    while waiting:
        each = waiting.pop()
        if isinstance(each, FunctionType) and each.__globals__ is scope:
            new = set(global_names(each.__code__)) - used
            used |= new
            waiting += [scope[name] for name in new if name in scope]
    return used - scope.keys()


def _define(name: str, value: Any, home: str | None, parts: dict[str, str]) -> None:
    """Add to `parts` the statement that gives `name` its value, after those that it needs."""
    parts[name] = ""  # so that a function that calls itself is met once
    if isinstance(value, ModuleType):
        text = f"import {value.__name__} as {name}"
    elif isinstance(value, FunctionType) and value.__module__ in (home, "__main__"):
        text = _definition(name, value)
        scope = {**value.__globals__, **inspect.getclosurevars(value).nonlocals}
        for used in global_names(compile(text, name, "exec")):
            if used in scope and used not in (*parts, value.__name__, "print"):
                _define(used, scope[used], home, parts)
    elif callable(value):
        module = getattr(value, "__module__", "numpy")  # NumPy's ufuncs name none before 2.2
        if module in (home, "__main__") or getattr(sys.modules.get(module), value.__name__) is not value:
            raise ValueError(f"{name} cannot be imported")
        text = f"from {module} import {value.__name__} as {name}"
    else:
        text = _constant(name, value)
    del parts[name]
    parts[name] = text


def _definition(name: str, function: FunctionType) -> str:
    text = textwrap.dedent(inspect.getsource(function)).rstrip()
    if function.__name__ == "<lambda>":  # its line may be a whole call of `check`
        (node,) = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Lambda))
        return f"{name} = {ast.unparse(node)}"
    return text if function.__name__ == name else f"{text}\n\n{name} = {function.__name__}"


def _constant(name: str, value: Any) -> str:
    literal = repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
    if len(literal) > LONGEST_VALUE:
        raise ValueError(f"{name} is too long")
    ast.literal_eval(literal)  # raises unless the text gives the value back
    return f"import numpy\n{name} = numpy.array({literal})" if isinstance(value, np.ndarray) else f"{name} = {literal}"
