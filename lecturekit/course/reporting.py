"""One student's standing, or a class's, from what they handed in. None of their code is run."""

import csv
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from lecturekit.checking import record, standing
from lecturekit.course import cells, files, folders

LARGEST_RECORD = 5_000_000  # bytes: a hundred times that of the whole course
DEEPEST = 4  # folders below the one that was named
PACKED = ".json", ".zip"  # a record, or a folder that holds one
COMMONEST = 20  # mistakes
Class = Mapping[str, record.Entries]  # by the student's name


def report(paths: Sequence[Path], table: Path | None = None, source: Path = files.SOURCE) -> Iterator[str]:
    """Yield the lines of the report, and write the `table`. A path is a student's work, or a folder of such."""
    names = {path.name for path in files.notebooks(source)}
    found = list(dict.fromkeys(work for path in paths for work in _handed_in(path.resolve(), names, DEEPEST)))
    students = {}
    for name, path in zip(_names(found), found, strict=True):
        try:
            students[name] = yield from _read(path)
        except (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            yield _printable(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.")
    if not students:
        raise ValueError("found no work to report on. Name a course folder, or a folder of those handed in.")

    is_own_edition = len(found) == 1 and folders.is_from_an_instructor(found[0])
    edition = files.listing(found[0]) if is_own_edition else files.notebooks(source)
    readable = folders.readable(edition[0].parent)
    outline = {path.stem: cells.blank_names(readable[path]) for path in edition if path in readable}
    lines = standing.overview(outline, *students.values()) if len(students) == 1 else _summary(outline, students)
    yield from map(_printable, lines)
    if table:
        _write_table(table, outline, students)
        yield f"Wrote {table}."


def _handed_in(path: Path, names: set[str], depth: int) -> list[Path]:
    """Each student's folder, record or zip file at or below `path`. A path that leads to none stands for itself."""
    try:
        children = sorted(child for child in path.iterdir() if not child.name.startswith((".", "__")))
    except OSError:
        return [path]
    is_marked = any(child.name == record.FILE_NAME or child.name in names for child in children)
    own = [child for child in children if child.name == record.FILE_NAME or child.suffix == ".ipynb"]
    others = [child for child in children if child not in own and (child.is_dir() or child.suffix in PACKED)]
    if depth == 0 or (is_marked and len(own) >= len(others)):  # a loose file among many students makes no course
        return [path]
    wanted = children if depth == DEEPEST else others  # whatever lies loose in the named folder is accounted for
    return [work for child in wanted for work in _handed_in(child, names, depth - 1)] or [path]


def _names(paths: Sequence[Path]) -> list[str]:
    """Each path without the part that all share, and without the folder's name that all were given."""
    shared = os.path.commonpath([path.parent for path in paths])
    full = [path.relative_to(shared).as_posix() for path in paths]
    short = [name.removesuffix(f"/{record.FILE_NAME}").removesuffix(f"/{folders.NAME}") for name in full]
    short = [name.removesuffix(".json").removesuffix(".zip") for name in short]
    return short if len(set(short)) == len(short) else full


def _read(path: Path) -> Generator[str, None, record.Entries]:
    """One student's record. A folder without one is judged by the verdicts saved in its notebooks."""
    if path.suffix == ".zip" and path.is_file():
        with zipfile.ZipFile(path) as archive:
            inside = [name for name in archive.namelist() if name.rpartition("/")[2] == record.FILE_NAME]
            if len(inside) != 1:
                raise ValueError(f"it holds {len(inside)} records, so unpack it first")
            return _load(archive.open(inside[0]))
    if path.is_file() and path.suffix != ".json":
        raise ValueError("it is not a folder, a zip file or a record")
    if not path.is_dir():
        return _load(path.open("rb"))
    if (path / record.FILE_NAME).exists():
        try:
            return _load((path / record.FILE_NAME).open("rb"))
        except (OSError, ValueError) as error:
            yield _printable(f"Cannot read {path / record.FILE_NAME}: {error}. Going by the notebooks beside it.")
    notebooks = folders.readable(path)
    yield from (_printable(f"Cannot read {each}.") for each in files.listing(path) if each not in notebooks)
    if not notebooks:
        raise ValueError("it holds no record or notebook that can be read")
    return folders.saved_verdicts(notebooks, with_functions=False)


def _load(file: IO[bytes]) -> record.Entries:
    with file:
        text = file.read(LARGEST_RECORD + 1)
    if len(text) > LARGEST_RECORD:
        raise ValueError(f"a record is at most {LARGEST_RECORD:,} bytes")
    return record.loads(text)


def _summary(outline: standing.Outline, students: Class) -> Iterator[str]:
    entries = [(blank, entry) for each in students.values() for blank, entry in each.items()]
    statuses = Counter((blank, entry.status) for blank, entry in entries)
    yield from [f"{len(students)} students", "", "correct  wrong   open  blank"]
    for notebook, blank in _rows(outline, students):
        correct, wrong = statuses[blank, "correct"], statuses[blank, "wrong"]
        if correct or wrong:
            yield f"{correct:7} {wrong:6} {len(students) - correct - wrong:6}  {blank} ({notebook})"
    made = Counter((blank, mistake) for blank, entry in entries for mistake in set(entry.mistakes))
    if made:
        yield from ["", "The commonest mistakes, and how many students made each:"]
        yield from (f"{count:7}  {blank}: {mistake}" for (blank, mistake), count in made.most_common(COMMONEST))


def _rows(outline: standing.Outline, students: Class) -> list[tuple[str, str]]:
    everything = standing.with_others(outline, sorted({blank for entries in students.values() for blank in entries}))
    return [(notebook, blank) for notebook, blanks in everything.items() for blank in blanks]


def _write_table(path: Path, outline: standing.Outline, students: Class) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # the mark tells Excel that this is UTF-8
        table = csv.writer(file, quoting=csv.QUOTE_ALL)
        table.writerow(["student", "notebook", "blank", "status", "mistakes", "checked"])
        for student, entries in students.items():
            for notebook, blank in _rows(outline, {student: entries}):
                entry = entries.get(blank, record.Entry())
                row = student, notebook, blank, entry.status, "; ".join(entry.mistakes), entry.checked
                table.writerow(map(_not_a_formula, row))


def _not_a_formula(text: str) -> str:
    text = _printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _printable(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
