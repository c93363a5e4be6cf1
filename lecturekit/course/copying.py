"""A student's own copy of the course. A file that exists is never touched."""

import hashlib
import json
import os
from pathlib import Path

import nbformat

from lecturekit.course import files


def copy_course(folder: Path, solved: bool = False) -> str:
    """Copy the notebooks that `folder` lacks, and say what was done and which of its own have a newer edition."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept, outdated = 0, 0, []
    for source in files.notebooks():
        text, target = source.read_text(encoding="utf-8"), folder / source.name
        edition = hashlib.sha256(text.encode()).hexdigest()[:12]
        if os.path.lexists(target):
            kept += 1
            if _edition_of(target) not in (edition, None):
                outdated.append(source.name)
            continue
        notebook = nbformat.reads(text, as_version=4)
        if solved:
            from lecturekit.course import cells  # loads every exercise, which a plain copy need not wait for

            notebook = cells.solved(notebook)
        notebook.metadata["lecturekit"] = {"edition": edition}
        files.write_whole(target, nbformat.writes(notebook) + "\n")
        copied += 1

    report = f"{folder.resolve()}: {copied} {'solved ' if solved else ''}notebooks copied"
    report += f", and the {kept} already there left as they are." if kept else "."
    if outdated:
        report += (
            f"\nThere is a newer edition of {', '.join(outdated)}. Your copy is untouched. To get the new one, "
            "rename yours and run this command again, or run: lecturekit copy NEW_FOLDER"
        )
    return report


def _edition_of(path: Path) -> str | None:
    """The edition that a copy was made from. None for a file that does not say, such as a damaged one."""
    try:
        return json.loads(path.read_bytes())["metadata"]["lecturekit"]["edition"]
    except (OSError, ValueError, LookupError, TypeError):
        return None
