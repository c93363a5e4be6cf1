"""A demo: a function that draws one frame, run again whenever a control moves. Making a frame needs only NumPy."""

import math
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturekit import capture, inputs, student_code
from lecturekit.live.controls import Choice, Control, Slider
from lecturekit.live.marks import Handle, Mark, Panel, Setting
from lecturekit.live.pen import Pen
from lecturekit.live.plugin import Plugin, credit
from lecturekit.notebook_display import Shown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from lecturekit.live.view import View

MINUS = re.compile(r"(?<!\w)-(?=\d)")  # the hyphen that Python writes for a minus sign


class Demo(Shown):
    """Shows `draw(pen, ..., **values)`, which gets a `Pen` for each panel and returns the sentence to go under them.

    `presets` name settings of some controls, and each becomes a button. `start` overrides the controls' own values,
    and the `folded` controls wait behind a button. `uses` lists the plugins that `draw` calls. What `draw` prints,
    warns of or raises appears under the figure.
    """

    def __init__(
        self,
        draw: Callable[..., str | None],
        panels: Panel | Sequence[Panel],
        controls: Mapping[str, Control],
        *,
        presets: Mapping[str, Setting] | None = None,
        start: Setting | None = None,
        folded: Sequence[str] = (),
        uses: Sequence[Plugin] = (),
        height: int = 360,
        stacked: bool = False,
    ) -> None:
        self.draw, self.controls, self.folded, self.uses = draw, dict(controls), folded, uses
        self.panels = [panels] if isinstance(panels, Panel) else list(panels)
        self.height, self.stacked, self.credit = height, stacked, credit(uses)
        self.presets = {label: self._checked(setting) for label, setting in (presets or {}).items()}
        self.start = self._checked({name: control.value for name, control in controls.items()} | dict(start or {}))
        self.values = dict(self.start)
        self.view: View | None = None  # in a notebook
        self.lock = threading.RLock()  # JupyterLab answers controls on one thread while cells run on another
        capture.watch_prints(draw)
        self.move({})
        self.show()

    @property
    def marks(self) -> list[list[Mark]]:
        """The current frame, panel by panel, without the backdrops."""
        return [pen.marks for pen in self.pens]

    @property
    def handles(self) -> list[Handle]:
        return [handle for pen in self.pens for handle in pen.handles]

    @property
    def description(self) -> str:
        """The figure in words, for those who cannot see it."""
        sentences = [*(panel.description for panel in self.panels), self.credit, self.caption, *self.problems]
        return " ".join(filter(None, sentences))

    def set(self, **values: Any) -> None:
        """Move some controls, and show the new frame."""
        with self.lock:
            self.move(values)
            if self.view:
                self.view.refresh()

    def reset(self) -> None:
        self.set(**self.start)

    def drag(self, index: int, x: float, y: float) -> None:
        """Move that handle to (x, y), as the pointer would."""
        self.set(**self.snapped(self.handles[index].move(x, y)))

    def figure(self) -> "Figure":
        """The current frame as an ordinary matplotlib Figure, to restyle or to save."""
        from lecturekit.live import artists

        with self.lock:
            if self.is_rough:
                self.move({})
            return artists.figure(self)

    def save(self, path: str | Path) -> None:
        """Write the current frame to a .png, .svg or .pdf file."""
        inputs.one_of(Path(path).suffix.lower(), "the ending of path", (".png", ".svg", ".pdf"))
        self.figure().savefig(path, dpi=200)

    def options(self, name: str) -> list[Any]:
        """What a choice or a slider offers. A slider also stops at its start, its presets and where it stands."""
        control = self.controls[name]
        assert isinstance(control, Slider | Choice)
        if isinstance(control, Choice):
            return list(control.options)
        settings = self.start, self.values, *self.presets.values()
        return sorted({*control.options, *(setting[name] for setting in settings if name in setting)})

    def snapped(self, setting: Setting) -> Setting:
        """With each slider's value at its nearest stop."""
        snapped = dict(setting)
        for name, value in setting.items():
            if isinstance(self.controls.get(name), Slider):
                stops = self.options(name)
                inside = self.values[name] if math.isnan(value) else np.clip(value, stops[0], stops[-1])
                snapped[name] = stops[np.abs(np.subtract(stops, inside)).argmin()]
        return snapped

    def move(self, values: Setting, hurried: bool = False) -> None:
        """Compute the frame for these values. If `hurried`, a student's slow function may be sampled coarsely."""
        self.values = self.values | self._checked(values)
        self.pens = [Pen(panel) for panel in self.panels]
        for plugin in self.uses:
            plugin.begin_frame(hurried)
        errors: dict[Exception, str] = {}
        with capture.capturing() as captured:
            try:
                self.caption = MINUS.sub("−", str(self.draw(*self.pens, **self.values) or ""))
            except Exception as error:
                self.caption, errors[error] = "", "This frame could not be finished"
        for plugin in self.uses:
            if failure := plugin.error or plugin.fault:
                errors[failure] = f"Your {plugin.name} failed"
        self.error = next(iter(errors), None)
        self.is_rough = any(plugin.is_rough for plugin in self.uses)
        self.printed = captured.printed
        self.warnings = list({type(warning): warning for warning in captured.warnings}.values())
        self.problems = [f"{what}. {student_code.describe(error)}" for error, what in errors.items()]
        self.problems += [str(warning) for warning in self.warnings if not isinstance(warning, DeprecationWarning)]

    def close(self) -> None:
        """Remove the widgets."""
        with self.lock:
            if self.view:
                self.view.close()
                self.view = None

    def _display(self) -> None:
        from lecturekit.live import reruns
        from lecturekit.live.view import View

        if not self.view:
            self.view = View(self)
            reruns.close_on_rerun(self.close)
        self.view.display()

    def _checked(self, values: Setting) -> dict[str, Any]:
        for name in values:
            if name not in self.controls:
                raise ValueError(f"This demo has no control named {name!r}. It has: {', '.join(self.controls)}.")
        return {name: self.controls[name].checked(value, name) for name, value in values.items()}
