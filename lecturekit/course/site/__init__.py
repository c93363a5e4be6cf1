"""The course as a static site: the handouts' pages, with this package running behind them in Pyodide.

`building`, `widgets` and `shipping` write the site. `worker` and `archive` run in the visitor's browser, and the
JavaScript in static/ carries input to them and their answers back.
"""

from collections.abc import Iterator
from pathlib import Path


def write(folder: Path, source: Path | None = None) -> Iterator[str]:
    """Write the site for the course, or for an instructor's edition, and yield lines of progress."""
    from lecturekit.course import files  # these need Jupyter and matplotlib, which the browser lacks
    from lecturekit.course.site import building

    return building.write(folder, source or files.SOURCE)
