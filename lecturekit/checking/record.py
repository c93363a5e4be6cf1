"""What a student has done: for each blank, its standing, the mistakes met and the last function that passed.

The record is held in memory, and also in `FILE_NAME` if Python started in a folder that has that file. Only the
`lecturekit` command creates it, so a check that runs anywhere else leaves nothing behind.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from pathlib import Path

from lecturekit.checking.notes import SIGNS, Status
from lecturekit.checking.writing import write_whole

FILE_NAME = "lecturekit-record.json"
VERSION = 1
SWITCH = "LECTUREKIT_RECORD"  # set it to "off" in the environment, and no file is read or written
PATIENCE = 2  # seconds to wait for another kernel that is writing


class NewerRecord(ValueError):
    """A record that a later release wrote, and that this one must leave alone."""


@dataclass(frozen=True)
class Entry:
    status: Status = "unattempted"  # at the last attempt
    checked: str = ""  # when that was, as a `timestamp`
    mistakes: tuple[str, ...] = ()
    source: str = ""  # a program that defines the last function that passed
    passed: str = ""  # when that was


Entries = dict[str, Entry]  # by the blank's name


def timestamp(when: datetime | None = None) -> str:
    """A time in UTC, by default the present, written so that later ones sort later."""
    return (when or datetime.now(UTC)).isoformat(timespec="microseconds")


def merge(one: Mapping[str, Entry], other: Mapping[str, Entry]) -> Entries:
    """For each blank the later standing, the later function and all the mistakes. The order does not matter."""
    merged = {}
    for name in sorted({*one, *other}):
        a, b = one.get(name, Entry()), other.get(name, Entry())
        checked, status = max((a.checked, a.status), (b.checked, b.status))
        passed, source = max((a.passed, a.source), (b.passed, b.source))
        merged[name] = Entry(status, checked, tuple(sorted({*a.mistakes, *b.mistakes})), source, passed)
    return merged


def dumps(entries: Mapping[str, Entry]) -> str:
    blanks = {name: asdict(entry) for name, entry in entries.items()}
    return json.dumps({"version": VERSION, "blanks": blanks}, indent=1) + "\n"


def loads(text: str | bytes) -> Entries:
    """The entries in a record's text. Raises ValueError if it is damaged or from a later release."""
    try:
        data = json.loads(text)
        if data["version"] <= VERSION:
            return {name: _entry(values) for name, values in data["blanks"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is damaged, or is not a record") from None
    raise NewerRecord("a later release of lecturekit wrote it")


def _entry(values: dict) -> Entry:
    entry = Entry(**{field.name: values[field.name] for field in fields(Entry)})
    texts = [entry.checked, entry.source, entry.passed, *entry.mistakes]
    if entry.status not in SIGNS or not isinstance(entry.mistakes, list) or any(type(t) is not str for t in texts):
        raise TypeError
    return replace(entry, mistakes=tuple(entry.mistakes))


def save(path: Path, entries: Mapping[str, Entry]) -> None:
    """Merge `entries` into the file, all at once. A damaged file is set aside, not overwritten."""
    from filelock import FileLock

    with FileLock(path.with_name(f".{path.name}.lock"), timeout=PATIENCE):
        try:
            stored = loads(path.read_bytes()) if path.exists() else {}
        except NewerRecord:
            raise
        except ValueError:
            path.replace(path.with_name(f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S}"))
            stored = {}
        write_whole(path, dumps(merge(stored, entries)))


class Record:
    """The record of one kernel or page. It never raises: `problem` says why the file could not be used."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.problem = ""
        self._entries: Entries = {}

    def read(self) -> Entries:
        """Everything known now, with what other kernels have saved."""
        if self.path:
            try:
                self._entries = merge(self._entries, loads(self.path.read_bytes()))
            except (OSError, ValueError) as error:
                self.problem = _reason(error)
        return self._entries

    def add(self, entries: Mapping[str, Entry]) -> None:
        self._entries = merge(self.read(), entries)
        if self.path:
            try:
                save(self.path, self._entries)
                self.problem = ""
            except (OSError, ValueError, NotImplementedError) as error:  # the last: a file system without locks
                self.problem = _reason(error)


def switch_off() -> None:
    """From now on neither this process nor a kernel that it starts reads or writes a record's file."""
    os.environ[SWITCH] = "off"
    current.path = None


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _in_this_folder() -> Path | None:
    is_kept = os.environ.get(SWITCH) != "off" and os.access(FILE_NAME, os.F_OK)
    return Path(FILE_NAME).resolve() if is_kept else None


current = Record(_in_this_folder())
