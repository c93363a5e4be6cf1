"""A notebook's code cells, run without Jupyter: when pages are built, and again in the site's worker."""

import ast
import io
import itertools
import linecache
import re
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any

from lecturekit import capture, student_code
from lecturekit.notebook_display import Shown

MAGIC = re.compile(r"^%[a-z].*", re.MULTILINE)  # such as %matplotlib, which means nothing here
_RUNS = itertools.count(1)


@dataclass
class Result:
    printed: str = ""
    shown: list[Any] = field(default_factory=list)  # demos, verdicts, notes and pencil problems
    value: Any = None  # of the last line, unless it is among `shown`
    error: BaseException | None = None
    bindings: dict[str, Any] = field(default_factory=dict)


class Session:
    """One namespace. A cell sees what the cells above it defined, even if it is run again after those below."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {}
        self.results: dict[int, Result] = {}

    def run(self, place: int, source: str, seconds: float | None = None) -> Result:
        """Run the cell at this place in the notebook. Its code is stopped after `seconds`, if they are given."""
        result, printed = Result(), io.StringIO()
        self._restore({above: self.results[above] for above in self.results if above < place})
        self.namespace.pop("print", None)  # the checker's, which cuts what is printed short
        before = dict(self.namespace)
        with capture.capturing() as captured, redirect_stdout(printed):
            try:
                self._execute(source, result, seconds)
            except (Exception, SystemExit) as error:
                result.error = error
        result.printed, result.shown = printed.getvalue() + captured.printed, captured.displayed
        if isinstance(result.value, Shown):
            result.shown += [] if result.value in result.shown else [result.value]
            result.value = None
        result.bindings = {
            name: value for name, value in self.namespace.items() if name not in before or before[name] is not value
        }
        self.results[place] = result
        self._restore(self.results)
        return result

    def _restore(self, results: dict[int, Result]) -> None:
        self.namespace.clear()
        self.namespace["__name__"] = "__main__"
        for place in sorted(results):
            self.namespace |= results[place].bindings

    def _execute(self, source: str, result: Result, seconds: float | None) -> None:
        source, name = MAGIC.sub("", source), f"<cell {next(_RUNS)}>"
        linecache.cache[name] = len(source), None, f"{source}\n".splitlines(keepends=True), name  # for `inspect`
        tree = ast.parse(source, name)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        with student_code.time_limit(seconds) if seconds else nullcontext():
            exec(compile(tree, name, "exec"), self.namespace)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), name, "eval"), self.namespace)
                result.value = None if source.rstrip().endswith(";") else value


@lru_cache(maxsize=256)
def names_in(source: str) -> frozenset[str]:
    """The global names that a cell mentions, inside its functions too, along with the names of attributes."""
    try:
        return _names(compile(MAGIC.sub("", source), "<cell>", "exec"))
    except SyntaxError:
        return frozenset()


def _names(code: CodeType) -> frozenset[str]:
    return frozenset(code.co_names).union(*(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))
