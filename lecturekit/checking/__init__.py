"""Check, hints and key for a blank. This package knows no statistics."""

from lecturekit.checking.exercise import Exercise, Mistake, up_to_scale
from lecturekit.checking.notes import Note, Verdict
from lecturekit.checking.practice import Pencil, Practice, Problem
from lecturekit.checking.standing import progress

__all__ = ["Exercise", "Mistake", "Note", "Pencil", "Practice", "Problem", "Verdict", "progress", "up_to_scale"]
