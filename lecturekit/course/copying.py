"""A student's own copy of the course. A file that exists is never touched."""

import os
from pathlib import Path

from nbformat import NotebookNode

from lecturekit.checking import record
from lecturekit.course import cells, editions, files, folders


def copy_course(folder: Path, solved: bool = False, source: Path = files.SOURCE) -> str:
    """Copy the notebooks that `folder` lacks, and say what was done and whether its own have a newer edition."""
    edition = planned(folder, source)
    folder.mkdir(parents=True, exist_ok=True)
    missing = [path for path in edition if not os.path.lexists(path)]
    for path in missing:
        files.write(path, cells.solved(edition[path]) if solved else edition[path])
    start_record(folder)
    kept = len(edition) - len(missing)
    report = f"{folder.resolve()}: {len(missing)} {'solved ' if solved else ''}notebooks copied"
    report += f", and the {kept} already there left as they are." if kept else "."
    return report + _news(folder, source)


def open_course(folder: Path, source: Path = files.SOURCE) -> str:
    """Copy the course the first time. Later, add nothing: its owner may have chosen which notebooks to keep."""
    if folder == source:
        return f"{folder}: this is the edition itself."
    is_started = (folder / record.FILE_NAME).exists() and files.listing(folder)
    if source == files.SOURCE and folders.is_from_an_instructor(folder):
        start_record(folder)
        return f"{folder}: your course."
    return f"{folder}: your course.{_news(folder, source)}" if is_started else copy_course(folder, source=source)


def planned(folder: Path, source: Path) -> dict[Path, NotebookNode]:
    """Each notebook that a new copy in `folder` would have, by its path there."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder.")
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} is the edition that copies are made from. Name another folder.")
    return {folder / path.name: editions.fresh_copy(path) for path in files.notebooks(source)}


def start_record(folder: Path) -> None:
    """Give the folder a record if it has none. Checks keep one only where there is one."""
    if not os.path.lexists(path := folder / record.FILE_NAME):
        files.write_whole(path, record.dumps(folders.saved_verdicts(folders.readable(folder))))


def _news(folder: Path, source: Path) -> str:
    """A line on what `update` would do, if anything."""
    edition, theirs = planned(folder, source), folders.readable(folder)
    newer = sum(path in theirs and not editions.are_alike(theirs[path], edition[path], path.name) for path in edition)
    absent = sum(not os.path.lexists(path) for path in edition)
    counts = {"with a newer edition": newer, "missing from this folder": absent}
    news = [f"{state}: {count}" for state, count in counts.items() if count]
    command = f'lecturekit update "{folder}"' + ("" if source == files.SOURCE else f' --from "{source}"')
    return f"\nNotebooks {'; '.join(news)}. To catch up, with your work in place, run: {command}" if news else ""
