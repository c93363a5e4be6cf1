"""A student's function as a part of a demo."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import capture, student_code
from lecturekit.inputs import Array, Function

BUDGET = 0.006  # seconds for one curve in the middle of a drag
STRIDES = 16, 8, 4, 2, 1  # through its grid, from coarse to fine
PATIENCE = 3  # seconds for the example, after which a function is taken to be in an endless loop


class Plugin:
    """Calls the student's `function`, or the `builtin` while theirs is missing, unfinished or fails on the `example`.

    Both take the same arguments. Give the plugin to `Demo(uses=...)`, which says under the figure whose is drawn.
    `sweep` gives the built-in a whole grid at once, unless it is `pointwise`, as a student's is.
    """

    def __init__(
        self, function: Function | None, builtin: Function, example: tuple[Any, ...], pointwise: bool = False
    ) -> None:
        if function is not None and not callable(function):
            raise ValueError(
                f"A demo takes your function itself, without calling it, and was given {function!r}. "
                "Give starting values by name, such as sigma=0.1."
            )
        self.name = getattr(function, "__name__", "function")
        self.builtin, self.function, self.pointwise = builtin, function, pointwise
        self.is_offered = function is not None
        self.fault: Exception | None = None  # on the example
        self.begin_frame(hurried=False)
        if function is not None:
            capture.watch_prints(function)
            self._try_out(function, example)

    def begin_frame(self, hurried: bool) -> None:
        self.hurried, self.is_rough = hurried, False
        self.error: Exception | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self.function is None:
            return self.builtin(*arguments)
        try:
            with np.errstate(all="ignore"):  # a NaN in the result says as much
                return _as_floats(self.function(*student_code.copies(arguments)))
        except Exception as error:
            self.error = error
            raise

    def sweep(self, grid: ArrayLike, call: Callable[[Function, Any], Any]) -> Array:
        """`call(f, t)` for each t in `grid`, where f is the function. A student's leaves NaN where it raises.

        In a drag, a slow one is called on as fine a grid as time allows, and its values are joined by lines.
        """
        points, function = np.asarray(grid, dtype=float), self.function
        if function is None:
            return np.asarray([call(self.builtin, t) for t in points] if self.pointwise else call(self.builtin, points))

        def guarded(*arguments: Any) -> Any:
            return function(*student_code.copies(arguments))

        n, started = len(points), time.perf_counter()
        values, done = np.full(n, np.nan), np.zeros(n, dtype=bool)
        with np.errstate(all="ignore"):
            for stride in STRIDES if self.hurried and points.ndim == 1 and n > 64 else (1,):
                for i in [*range(0, n - 1, stride), n - 1]:
                    if not done[i]:
                        done[i] = True
                        try:
                            values[i] = np.asarray(call(guarded, points[i]), dtype=float).item()
                        except Exception as error:
                            self.error = error
                if 2 * (time.perf_counter() - started) > BUDGET:  # the next stride would double the time
                    break
        if done.all():
            return values
        self.is_rough = True
        return np.interp(np.arange(n), np.flatnonzero(done), values[done])

    def _try_out(self, function: Function, example: tuple[Any, ...]) -> None:
        try:
            with capture.capturing(), np.errstate(all="ignore"):
                expected = self.builtin(*example)
                with student_code.time_limit(PATIENCE):
                    result = function(*student_code.copies(example))
            if student_code.is_unfinished(result):
                self.function = None
            elif result is None:
                raise ValueError("it returns nothing")
            elif _shape(_as_floats(result)) != _shape(expected):
                raise ValueError(f"it returns shape {_shape(result)} where {_shape(expected)} is needed")
        except Exception as error:
            self.function, self.fault = None, None if student_code.is_unfinished(error) else error


def credit(plugins: Sequence[Plugin]) -> str:
    """Whose functions are drawn."""
    names: dict[str, list[str]] = {}
    for plugin in plugins:
        if plugin.is_offered:
            names.setdefault(_source(plugin), []).append(plugin.name)
    sources = " and ".join(source.format(", ".join(group)) for source, group in names.items())
    return sources and f"Drawn with {sources}."


def _source(plugin: Plugin) -> str:
    if plugin.function is None:
        return "the built-in {} (yours fails)" if plugin.fault else "the built-in {} (yours is not filled in yet)"
    is_ours = str(getattr(plugin.function, "__module__", "")).startswith("lecturekit.")
    return "the course's {}" if is_ours else "your {}"


def _as_floats(result: Any) -> Any:
    return tuple(map(_as_floats, result)) if student_code.has_parts(result) else np.asarray(result, dtype=float)[()]


def _shape(result: Any) -> Any:
    return [np.shape(part) for part in result] if student_code.has_parts(result) else np.shape(result)
