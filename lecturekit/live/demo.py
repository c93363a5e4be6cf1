"""A demo: a function that draws one frame, run again whenever a control moves."""

import asyncio
import base64
import math
import re
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from lecturekit import inputs, student_code
from lecturekit.live import cells
from lecturekit.live.canvas import WIDTH, Canvas, Panel
from lecturekit.live.controls import Control, Slider
from lecturekit.live.plugin import Plugin, credit
from lecturekit.live.view import View
from lecturekit.notebook_display import Shown

REST = 0.25  # seconds without a move, after which the sharp frame is drawn
MINUS = re.compile(r"(?<!\w)-(?=\d)")  # the hyphen that Python writes for a minus sign
_DRAWING = threading.RLock()  # JupyterLab sends controls to a second thread, and warning filters are global


class Demo(Shown):
    """Shows `draw(pen, ..., **values)`, which gets a `Pen` for each panel and returns the sentence to go under them.

    `presets` name settings of some controls, and each becomes a button. `start` overrides the controls' own values.
    `uses` lists the plugins that `draw` calls. Warnings and exceptions in `draw` become sentences under the figure.
    """

    def __init__(
        self,
        draw: Callable[..., str | None],
        panels: Panel | Sequence[Panel],
        controls: Mapping[str, Control],
        *,
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        start: Mapping[str, Any] | None = None,
        uses: Sequence[Plugin] = (),
        height: int = 360,
        stacked: bool = False,
    ) -> None:
        self.draw, self.controls, self.presets, self.uses = draw, dict(controls), dict(presets or {}), uses
        self.panels = [panels] if isinstance(panels, Panel) else list(panels)
        self.start = {name: control.value for name, control in controls.items()} | dict(start or {})
        for setting in (self.start, *self.presets.values()):
            self._check(setting)
        self.caption = ""
        self.problems: list[str] = []  # the sentences for `error` and `warnings`
        self.error: Exception | None = None
        self.warnings: list[Warning] = []
        self._timer: asyncio.TimerHandle | None = None
        self._listening = True
        with _DRAWING:
            self.canvas = Canvas(self.panels, height, stacked, credit(uses))
        actions = {label: partial(self.set, **setting) for label, setting in self.presets.items()}
        self.view = View(controls, self.start, self._moved, actions | ({"Reset": self.reset} if controls else {}))
        self.values = {name: widget.value for name, widget in self.view.controls.items()}  # where the controls stand
        self._refresh(at_rest=True)
        cells.close_on_rerun(self.close)
        self.show()

    @property
    def description(self) -> str:
        """The figure in words, for those who cannot see it."""
        panels = [panel.description for panel in self.panels]
        shown = ", ".join(self.canvas.legend.entries())
        sentences = [*panels, shown and f"Shown: {shown}.", self.canvas.legend.note, self.caption, *self.problems]
        return " ".join(filter(None, sentences))

    def set(self, **values: Any) -> None:
        """Move some controls, and draw one frame."""
        self._check(values)
        with _DRAWING:
            self._listening = False
            try:
                for name, value in values.items():
                    self.view.controls[name].value = value
                    self.values = self.values | {name: self.view.controls[name].value}
            finally:
                self._listening = True
            self._refresh(at_rest=True)

    def reset(self) -> None:
        self.set(**self.start)

    def save(self, path: str | Path) -> None:
        """Write the current frame to a .png, .svg or .pdf file."""
        inputs.one_of(Path(path).suffix.lower(), "the ending of path", (".png", ".svg", ".pdf"))
        with _DRAWING:
            self._refresh(at_rest=True)
            self.canvas.save(path)

    def close(self) -> None:
        """Remove the widgets and free the figure."""
        with _DRAWING:
            if vars(self).get("view"):
                self._cancel_timer()
                self.view.close()
                del self.view, self.canvas, self.draw, self.panels, self.uses  # IPython's Out may still hold self

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        if not vars(self).get("view"):
            return {"text/plain": "This demo was closed when its cell was run again."}, {}
        with _DRAWING:
            png = base64.b64encode(self.canvas.png()).decode()
        widget = {"model_id": self.view.root.model_id, "version_major": 2, "version_minor": 0}
        data = {"application/vnd.jupyter.widget-view+json": widget, "image/png": png, "text/plain": self.description}
        return data, {"image/png": {"width": WIDTH, "alt": self.description, "caption": self.caption}}

    def _check(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if name not in self.controls:
                raise ValueError(f"This demo has no control named {name!r}. It has: {', '.join(self.controls)}.")
            self.controls[name].check(value, name)

    def _moved(self, name: str, value: Any) -> None:
        """Draw a light frame now, and a sharp one if nothing else moves for a moment."""
        with _DRAWING:
            # The browser answers a value between two stops with the nearest stop. That is not a move: a preset such
            # as "the step at its limit" must keep its exact value.
            control, now = self.controls[name], self.values[name]
            is_echo = isinstance(control, Slider) and math.isclose(value, control.nearest_stop(now), rel_tol=1e-7)
            if self._listening and not is_echo:
                self.values = self.values | {name: value}
                self._refresh(at_rest=False)
                with suppress(RuntimeError):  # no event loop: there is no screen either
                    self._timer = asyncio.get_running_loop().call_later(REST, self._refresh, True)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _refresh(self, at_rest: bool) -> None:
        with _DRAWING, warnings.catch_warnings(record=True, action="always") as caught:
            self._cancel_timer()
            for plugin in self.uses:
                plugin.hurried, plugin.error = not at_rest, None
            errors: dict[Exception, str] = {}
            try:
                self._clear()
                self.caption = MINUS.sub("−", str(self.draw(*self.canvas.pens, **self.values) or ""))
            except Exception as error:
                self.caption, errors[error] = "", "This frame could not be finished"
            try:
                frame = self.canvas.jpeg(sharp=at_rest)
            except Exception as error:  # a colour or a marker that matplotlib does not know
                errors[error] = "This frame could not be drawn"
                self._clear()
                frame = self.canvas.jpeg(sharp=at_rest)
            for plugin in self.uses:
                if failure := plugin.error or plugin.fault:
                    errors[failure] = f"Your {plugin.name} failed"
            self.error = next(iter(errors), None)
            self.warnings = list({w.category: w.message for w in caught if isinstance(w.message, Warning)}.values())
            self.problems = [f"{what}. {student_code.describe(error)}" for error, what in errors.items()]
            self.problems += [str(w) for w in self.warnings if not isinstance(w, DeprecationWarning)]
            self.view.show(frame, self.caption, self.problems)

    def _clear(self) -> None:
        for pen in self.canvas.pens:
            pen.clear()
