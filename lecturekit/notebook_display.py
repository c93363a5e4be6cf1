"""Objects that display themselves in a notebook."""

import sys
from typing import Any

from lecturekit import capture


def shell() -> Any:
    """The running IPython, or None. It is never imported just to ask."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def widget_bundle(widget: Any) -> dict[str, Any]:
    """What displays a widget, without the text that would stand in for it where widgets cannot be shown."""
    view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
    return {"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}


def hide_when_dead(live: str, still: str) -> str:
    """CSS for two classes. JupyterLab puts an error in place of a widget whose kernel has gone: its still is enough."""
    return f".jp-OutputArea-child:has(+ .jp-OutputArea-child .{still}):not(:has(.{live})) {{ display: none; }}"


class Shown:
    """Appears where `show` is called, and not a second time for being that cell's last value.

    Inside `capture.capturing()` it goes to the capture, which is how a page without IPython gets it.
    """

    _fresh = False

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The data and the metadata to display, by MIME type."""
        raise NotImplementedError

    def show(self) -> None:
        if captured := capture.current.get():
            captured.displayed.append(self)
        elif shell():
            self._display()
            self._fresh = True
            shell().events.register("post_run_cell", self._cell_ended)

    def _cell_ended(self, _result: object) -> None:
        self._fresh = False
        shell().events.unregister("post_run_cell", self._cell_ended)

    def _display(self) -> None:
        from IPython.display import display

        data, metadata = self.bundle()
        display(data, metadata=metadata, raw=True)

    def _ipython_display_(self) -> None:
        if not self._fresh:
            self._display()
