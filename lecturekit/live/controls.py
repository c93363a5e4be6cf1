"""The controls of a demo. Each checks a value and writes it; `view.py` and the site give them their widgets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np

from lecturekit import inputs
from lecturekit.live.numerals import number

Pairs = tuple[tuple[float, float], ...]
MOST_STOPS = 2000  # more than a screen has pixels


@dataclass(frozen=True)
class Slider:
    """A number from `low` to `high`: whole if all its numbers are, and in even ratios if `log`.

    The `step` of a logarithmic slider is in powers of ten. `play` adds a button that runs through the stops.
    """

    label: str
    low: float
    high: float
    value: float
    step: float | None = None
    log: bool = False
    play: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high or (self.log and self.low <= 0):
            raise ValueError(f"The slider {self.label!r} needs {'0 < ' if self.log else ''}low < high.")

    @property
    def is_whole(self) -> bool:
        numbers = self.low, self.high, self.value, self.step or 1
        return not self.log and all(isinstance(each, Integral) for each in numbers)

    @cached_property
    def options(self) -> list[Any]:
        """The stops. Each is a short decimal, so that the readout is the very value that is drawn."""
        low, high = (math.log10(self.low), math.log10(self.high)) if self.log else (self.low, self.high)
        step = self._step * math.ceil((high - low) / self._step / MOST_STOPS)
        inner = (low + step * np.arange(1, math.ceil((high - low) / step - 1e-9))).tolist()
        rounded = [float(f"{10**place:.3g}") if self.log else round(place, self._decimals) for place in inner]
        stops = [self.low, *(stop for stop in rounded if self.low < stop < self.high), self.high]
        return sorted({self.checked(stop, self.label) for stop in stops})

    def checked(self, value: Any, name: str) -> float:
        low, high = self.low - 1e-9 * abs(self.low), self.high + 1e-9 * abs(self.high)  # 10**log10(x) is not quite x
        is_number = isinstance(value, Real) and low <= float(value) <= high
        if not is_number or (self.is_whole and value != int(value)):
            kind = "a whole number" if self.is_whole else "a number"
            raise ValueError(f"{name} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}.")
        return int(value) if self.is_whole else float(value)

    def text(self, value: float) -> str:
        """The readout. A value between two stops gets up to three significant digits."""
        if self.log:
            return number(value, ".3g")
        return number(value, f".{max(self._decimals, 0 if value in self.options else _decimals(value, 3))}f")

    @cached_property
    def _step(self) -> float:
        if self.log:
            return self.step or math.log10(self.high / self.low) / 100
        return self.step or (1 if self.is_whole else 10 ** math.floor(math.log10((self.high - self.low) / 50)))

    @cached_property
    def _decimals(self) -> int:
        return max(_decimals(self._step, 3), _decimals(self.low, 3))


@dataclass(frozen=True)
class Choice:
    """One of a few `options`: the first, unless a `value` is given."""

    label: str
    options: Sequence[Any]
    value: Any = None

    def __post_init__(self) -> None:
        if self.value is None:
            object.__setattr__(self, "value", self.options[0])

    def checked(self, value: Any, name: str) -> Any:
        inputs.one_of(value, name, self.options)
        return self.options[list(self.options).index(value)]

    def text(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Toggle:
    """On or off."""

    label: str
    value: bool = False

    def checked(self, value: Any, name: str) -> bool:
        inputs.one_of(value, name, (False, True))
        return bool(value)


@dataclass(frozen=True)
class Counter:
    """A button whose value is the number of clicks: the seed of "New sample"."""

    label: str = "New sample"
    value: int = 0

    def checked(self, value: Any, name: str) -> int:
        return inputs.count(value, name)


@dataclass(frozen=True)
class Points:
    """From `least` to `most` pairs (x, y). It has no widget: `pen.sandbox` lets the pointer edit it."""

    label: str
    value: Pairs
    least: int = 1
    most: int = 60

    def checked(self, value: Any, name: str) -> Pairs:
        pairs = inputs.floats(value, name)
        if not self.least <= len(np.atleast_1d(pairs)) <= self.most or (pairs.size and pairs.shape[1:] != (2,)):
            raise ValueError(f"{name} must be from {self.least} to {self.most} pairs (x, y).")
        return tuple((x, y) for x, y in pairs.tolist())


Control = Slider | Choice | Toggle | Counter | Points


def _decimals(value: float, digits: int) -> int:
    """The decimal places that `value` needs, when it is rounded to that many significant digits."""
    return len(np.format_float_positional(value, digits, fractional=False, trim="-").partition(".")[2])
