"""Objects that display themselves in a notebook."""

from typing import Any

from IPython import get_ipython
from IPython.display import display


class Shown:
    """Appears where `show` is called, and not a second time for being that cell's last value."""

    _fresh = False

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The data and the metadata to display, by MIME type."""
        raise NotImplementedError

    def show(self) -> None:
        if shell := get_ipython():
            self._display()
            self._fresh = True
            shell.events.register("post_run_cell", self._cell_ended)

    def _cell_ended(self, _result: object) -> None:
        self._fresh = False
        if shell := get_ipython():
            shell.events.unregister("post_run_cell", self._cell_ended)

    def _display(self) -> None:
        data, metadata = self.bundle()
        display(data, metadata=metadata, raw=True)

    def _ipython_display_(self) -> None:
        if not self._fresh:
            self._display()
