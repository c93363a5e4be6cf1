"""A student's own copy of the course. A file that exists is never touched."""

import os
from pathlib import Path

from lecturekit.checking import record
from lecturekit.course import cells, editions, files, folders


def copy_course(folder: Path, solved: bool = False, source: Path = files.SOURCE) -> str:
    """Copy the notebooks that `folder` lacks, and say what was done and how many of its own have a newer edition."""
    edition = {folder / path.name: editions.fresh_copy(path) for path in files.notebooks(source)}
    prepare(folder, source)
    missing = [path for path in edition if not os.path.lexists(path)]
    outdated = [
        path
        for path, notebook in folders.readable(folder).items()
        if path in edition and not editions.are_alike(notebook, edition[path], path.name)
    ]
    for path in missing:
        files.write(path, cells.solved(edition[path]) if solved else edition[path])
    start_record(folder)

    kept = len(edition) - len(missing)
    report = f"{folder.resolve()}: {len(missing)} {'solved ' if solved else ''}notebooks copied"
    report += f", and the {kept} already there left as they are." if kept else "."
    if outdated:
        command = f'lecturekit update "{folder}"' + ("" if source == files.SOURCE else f' --from "{source}"')
        report += f"\nThere is a newer edition of {len(outdated)} of them. To get it with your work in place: {command}"
    return report


def prepare(folder: Path, source: Path) -> None:
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder.")
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} is the edition that copies are made from. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)


def start_record(folder: Path) -> None:
    """Give the folder a record if it has none. Checks keep one only where there is one."""
    if not os.path.lexists(path := folder / record.FILE_NAME):
        files.write_whole(path, record.dumps(folders.saved_verdicts(folders.readable(folder))))
