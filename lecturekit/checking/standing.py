"""How far a student is, in words."""

from collections.abc import Iterable, Mapping, Sequence

from lecturekit.checking import record
from lecturekit.checking.exercise import Exercise
from lecturekit.checking.notes import SIGNS, Note, Status
from lecturekit.checking.record import Entry

WORDS: dict[Status, str] = {"correct": "correct", "wrong": "wrong", "unattempted": "still open"}
Outline = Mapping[str, Sequence[str]]  # the names of each notebook's blanks, by the notebook's name


def progress(*exercises: Exercise) -> Note:
    """Which of these blanks were correct, wrong or still open at their last check."""
    entries = record.current.read()
    statuses = [entries.get(each.name, Entry()).status for each in exercises]
    rows = [
        f"- {SIGNS[status]} **{each.name}**, {each.title}: {WORDS[status]}"
        for each, status in zip(exercises, statuses, strict=True)
    ]
    return Note("\n".join([f"**{statuses.count('correct')} of {len(exercises)} correct**{_caveat()}\n", *rows]))


def course_progress(outline: Outline) -> Note:
    count, *rows = overview(outline, record.current.read())
    return Note("\n".join([f"**{count}**{_caveat()}\n", *(f"- {row}" for row in rows)]))


def overview(outline: Outline, entries: Mapping[str, Entry]) -> list[str]:
    """The count of correct blanks, and then a line for each notebook."""
    outline = with_others(outline, entries)
    statuses = {name: entries.get(name, Entry()).status for names in outline.values() for name in names}
    rows = [
        f"{notebook.replace('_', ' ')}: " + ", ".join(f"{SIGNS[statuses[name]]} {name}" for name in names)
        for notebook, names in outline.items()
        if names
    ]
    return [f"{[*statuses.values()].count('correct')} of {len(statuses)} correct", *rows]


def with_others(outline: Outline, attempted: Iterable[str]) -> Outline:
    """The outline, and then the attempted blanks that it lacks, such as an instructor's own."""
    listed = {name for names in outline.values() for name in names}
    return {**outline, "other blanks": [name for name in attempted if name not in listed]}


def _caveat() -> str:
    problem = record.current.problem
    return f", as far as this kernel knows: `{record.FILE_NAME}` cannot be used ({problem})." if problem else "."
