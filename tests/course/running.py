"""Running a notebook's code in this process, which is far quicker than starting a kernel."""

import itertools
import linecache

from lecturekit import capture

RUNS = itertools.count()


def run(*sources):
    """Run each text as a cell of one new notebook, and return its names and all that it displayed."""
    names = {"__name__": "__main__"}
    with capture.capturing() as captured:
        for source in sources:
            filename = f"<cell {next(RUNS)}>"
            linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
            exec(compile(source, filename, "exec"), names)
    return names, captured.displayed


def code(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]
