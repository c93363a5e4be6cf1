"""Bringing a student's folder to a new edition, one whole notebook at a time."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from nbformat import NotebookNode

from lecturekit.course import copying, editions, files, folders, merging

OLD_FILES = "before-update"


def update(folder: Path, source: Path = files.SOURCE) -> Iterator[str]:
    """Update each notebook of `folder`, and yield lines that say what was done."""
    edition = copying.planned(folder, source)
    if not files.listing(folder):
        raise ValueError(f"{folder} holds no notebooks to update. Name your course folder.")
    if source == files.SOURCE and folders.is_from_an_instructor(folder):
        raise ValueError(f"{folder} is a copy of an instructor's edition. Name the folder of that edition with --from.")
    copying.start_record(folder)
    old_files = files.listing(folder / OLD_FILES)
    for path, notebook in edition.items():
        yield from _update_one(path, notebook)
    for path in files.listing(folder):
        if path not in edition:
            yield f"{path.name}: not in this edition, so it is left as it is."
    if files.listing(folder / OLD_FILES) != old_files:
        yield f"Your old files are in {folder / OLD_FILES}. If a notebook is open, reload it from disk before you save."


def _update_one(path: Path, edition: NotebookNode) -> Iterator[str]:
    if not os.path.lexists(path):
        files.write(path, edition)
        yield f"{path.name}: added."
        return
    try:
        theirs = files.read(path)
    except (OSError, ValueError):
        yield f"{path.name}: cannot be read, so it is left alone. Rename it and update again to get a new one."
        return
    if editions.are_alike(theirs, edition, path.name):
        yield f"{path.name}: up to date."
        return
    merged, saved = merging.merge(theirs, edition, path.name), path.stat()
    _keep(path)
    files.write(path, merged.notebook)
    os.utime(path, ns=(saved.st_atime_ns, saved.st_mtime_ns))  # `lab` opens the one that was worked on last
    counts = {"answer": merged.answers, "edited cell": merged.edits, "added cell": merged.added}
    carried = ", ".join(f"{count} {thing}{'s' * (count > 1)}" for thing, count in counts.items() if count)
    yield f"{path.name}: updated{f', with your {carried}' if carried else ''}."
    yield from (f"    {line}" for line in merged.not_carried)


def _keep(path: Path) -> None:
    """The name depends on the contents, so an old file never replaces a different one."""
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
    (path.parent / OLD_FILES).mkdir(exist_ok=True)
    shutil.copyfile(path, path.parent / OLD_FILES / f"{path.stem}-{date.today()}-{digest}.ipynb")
