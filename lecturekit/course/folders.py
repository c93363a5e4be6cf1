"""A student's folder: where it is, what it holds, and where they stopped."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path

from nbformat import NotebookNode

from lecturekit.checking import record
from lecturekit.checking.notes import Status
from lecturekit.course import cells, definitions, editions, files

NAME = "my-course"
VERDICT = re.compile(r"[✓✗] (\w+) is (correct|not right yet)(?:: (?:perhaps )?(.+))?\.$", re.MULTILINE)


def nearest() -> Path:
    """The course folder that we are in, beside or below. If there is none yet, the place for one."""
    here = Path.cwd()
    for folder in [here, *here.parents]:
        if folder.name == NAME or (folder / record.FILE_NAME).exists():
            return folder
        if (folder / NAME).is_dir() or folder == files.CHECKOUT:
            return folder / NAME
    return here / NAME


def unwrapped(folder: Path) -> Path:
    """Unzipping often puts a course folder inside an otherwise empty one."""
    return folder / NAME if files.listing(folder / NAME) and not files.listing(folder) else folder


def readable(folder: Path) -> dict[Path, NotebookNode]:
    """The folder's notebooks, without the damaged ones."""
    found = {}
    for path in files.listing(folder):
        with contextlib.suppress(OSError, ValueError):
            found[path] = files.read(path)
    return found


def is_from_an_instructor(folder: Path) -> bool:
    return any(map(editions.is_from_an_instructor, readable(folder).values()))


def last_worked_on(folder: Path) -> Path | None:
    """The notebook that was last saved after a run, or had a blank checked. Before any such work, the first."""
    entries, notebooks = record.Record(folder / record.FILE_NAME).read(), readable(folder)

    def when(path: Path) -> str:
        has_run = any(cell.get("execution_count") for cell in notebooks[path].cells)
        checks = [entries[name].checked for name in cells.blank_names(notebooks[path]) if name in entries]
        return max([_saved(path) if has_run else "", *checks])

    return max(notebooks, key=when, default=None)


def saved_verdicts(notebooks: Mapping[Path, NotebookNode], with_functions: bool = True) -> record.Entries:
    """A record for a folder that has none, from the verdicts saved in its notebooks. None of their code is run."""
    entries: record.Entries = {}
    for path, notebook in notebooks.items():
        for i, cell in enumerate(notebook.cells):
            for name, status, mistake in _verdicts(cell):
                source = (
                    _checked_program(notebook.cells[: i + 1], name) if with_functions and status == "correct" else ""
                )
                when, mistakes = _saved(path), (mistake,) if mistake else ()
                entry = record.Entry(status, when, mistakes, source, when if source else "")
                entries = record.merge(entries, {name: entry})
    return entries


def _verdicts(cell: NotebookNode) -> Iterator[tuple[str, Status, str | None]]:
    for output in cell.get("outputs", []):
        if found := VERDICT.match(str(output.get("data", {}).get("text/plain"))):
            yield found[1], "correct" if found[2] == "correct" else "wrong", found[3]


def _checked_program(so_far: list[NotebookNode], blank: str) -> str:
    call = re.search(rf"\b{blank}\.check\((\w+)\)", so_far[-1].source)
    try:
        return definitions.program(so_far, call[1]) if call else ""
    except SyntaxError:
        return ""


def _saved(path: Path) -> str:
    return record.timestamp(datetime.fromtimestamp(path.stat().st_mtime, UTC))
