"""The controls of a demo. Each describes itself, checks a value, and makes its widget."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import ipywidgets as widgets

from lecturekit import inputs


@dataclass(frozen=True)
class Slider:
    """A number from `low` to `high`: whole if all its numbers are, and in even ratios if `log`.

    The `step` of a logarithmic slider is in powers of ten.
    """

    label: str
    low: float
    high: float
    value: float
    step: float | None = None
    log: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high or (self.log and self.low <= 0):
            raise ValueError(f"The slider {self.label!r} needs {'0 < ' if self.log else ''}low < high.")

    @property
    def is_whole(self) -> bool:
        numbers = self.low, self.high, self.value, self.step or 1
        return not self.log and all(isinstance(number, Integral) for number in numbers)

    def extremes(self) -> list[Any]:
        return [self.low, self.high]

    def check(self, value: Any, name: str) -> None:
        low, high = self.low - 1e-9 * abs(self.low), self.high + 1e-9 * abs(self.high)  # 10**log10(x) is not quite x
        is_number = isinstance(value, Real) and low <= float(value) <= high
        if not is_number or (self.is_whole and value != int(value)):
            kind = "a whole number" if self.is_whole else "a number"
            raise ValueError(f"{name} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}.")

    def track(self) -> tuple[float, float, float]:
        """The two ends and the step, in powers of ten if `log`."""
        if self.log:
            low, high = math.log10(self.low), math.log10(self.high)
            return low, high, self.step or (high - low) / 100
        fine = 1 if self.is_whole else 10 ** math.floor(math.log10((self.high - self.low) / 50))
        return self.low, self.high, self.step or fine

    def nearest_stop(self, value: float) -> float:
        """Where the browser puts the handle for this value."""
        low, _, step = self.track()
        place = low + step * math.floor(((math.log10(value) if self.log else value) - low) / step + 0.5)
        return 10**place if self.log else place

    def widget(self, value: Any) -> widgets.Widget:
        low, high, step = self.track()
        shared = {"value": value, "description": self.label, "min": low, "max": high, "step": step}
        if self.is_whole or self.log:
            return (widgets.FloatLogSlider if self.log else widgets.IntSlider)(**shared)
        decimals = len(f"{step:.12f}".rstrip("0").partition(".")[2])
        return widgets.FloatSlider(readout_format=f".{decimals}f", **shared)


@dataclass(frozen=True)
class Choice:
    """One of a few `options`: the first, unless a `value` is given."""

    label: str
    options: Sequence[Any]
    value: Any = None

    def __post_init__(self) -> None:
        if self.value is None:
            object.__setattr__(self, "value", self.options[0])

    def extremes(self) -> list[Any]:
        return list(self.options)

    def check(self, value: Any, name: str) -> None:
        inputs.one_of(value, name, self.options)

    def widget(self, value: Any) -> widgets.Widget:
        return widgets.Dropdown(options=list(self.options), value=value, description=self.label)


@dataclass(frozen=True)
class Toggle:
    """On or off."""

    label: str
    value: bool = False

    def extremes(self) -> list[Any]:
        return [False, True]

    def check(self, value: Any, name: str) -> None:
        inputs.one_of(value, name, (False, True))

    def widget(self, value: Any) -> widgets.Widget:
        return widgets.Checkbox(value=bool(value), description=self.label, indent=False)


@dataclass(frozen=True)
class Counter:
    """A button whose value is the number of clicks: the seed of "New sample"."""

    label: str = "New sample"
    value: int = 0

    def extremes(self) -> list[Any]:
        return [0, 1, 7]

    def check(self, value: Any, name: str) -> None:
        inputs.count(value, name)

    def widget(self, value: Any) -> widgets.Widget:
        button = _CountingButton(description=self.label, value=value)
        button.on_click(lambda clicked: setattr(clicked, "value", clicked.value + 1))
        return button


class _CountingButton(widgets.Button, widgets.ValueWidget):
    pass


Control = Slider | Choice | Toggle | Counter
