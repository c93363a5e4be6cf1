"""One record for each blank. Its check, hints, key and solved edition all come from that record."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lecturekit.checking.judging import judge
from lecturekit.checking.notes import SIGNS, Note, Status, Verdict, fenced, folded
from lecturekit.checking.outcomes import Case
from lecturekit.inputs import Array, Function


@dataclass(frozen=True)
class Mistake:
    """A small wrong function, its name, and why it is wrong. A `harmless` one passes, with `why` as a remark."""

    name: str
    why: str
    function: Function
    harmless: bool = False


@dataclass(eq=False, repr=False)
class Exercise:
    """A blank. `reference` judges it and is its key, so it may use only `np` and what its notebook defines.

    Each case gives the arguments by name, in order. Put the smallest first: the first that fails is the
    counter-example. `canonical` removes a difference that does not matter, before results are compared.
    """

    name: str
    title: str
    reference: Function
    explanation: str  # Markdown, above the code in the key: the formula, and why
    hints: Sequence[str]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    tolerance: float = 1e-6
    canonical: Callable[[Array], Array] | None = None
    status: Status = field(default="unattempted", init=False)  # at the last check

    def check(self, function: Function) -> Verdict:
        """Say whether `function` is right, and if not, what is wrong and why. This never raises."""
        verdict = judge(self, function)
        self.status = verdict.status
        return verdict

    def hint(self) -> Note:
        """The hints, from a nudge to nearly the answer. Each is closed, inside the one before."""
        markdown = ""
        for number, hint in reversed(list(enumerate(self.hints, 1))):
            markdown = folded(f"Hint {number} of {len(self.hints)} for {self.name}", f"{hint}\n\n{markdown}")
        return Note(markdown, "\n".join(self.hints))

    def key(self) -> Note:
        """The answer, closed until it is clicked. It defines nothing."""
        markdown = f"{self.explanation}\n\n{fenced(self.source, 'python')}"
        return Note(folded(f"Answer key for {self.name}", markdown), markdown)

    @property
    def source(self) -> str:
        """The reference as a student would write it: without annotations."""
        text = textwrap.dedent(inspect.getsource(self.reference))
        (definition,) = ast.parse(text).body
        assert isinstance(definition, ast.FunctionDef) and definition.returns
        body = text.splitlines()[definition.returns.end_lineno :]
        return "\n".join([f"def {self.signature}:", *body])

    @property
    def signature(self) -> str:
        return f"{self.reference.__name__}({', '.join(inspect.signature(self.reference).parameters)})"

    def __repr__(self) -> str:
        return f"Blank {self.name}, {self.title}: use .check({self.reference.__name__}), .hint() or .key()"


def progress(*exercises: Exercise) -> Note:
    """Which of these blanks were correct, wrong or still open at their last check."""
    words: dict[Status, str] = {"correct": "correct", "wrong": "wrong", "unattempted": "still open"}
    rows = [f"- {SIGNS[each.status]} **{each.name}**, {each.title}: {words[each.status]}" for each in exercises]
    correct = sum(each.status == "correct" for each in exercises)
    return Note("\n".join([f"**{correct} of {len(exercises)} correct**, as last checked in this kernel.\n", *rows]))


def up_to_scale(values: Array) -> Array:
    """A `canonical` form for results in which a positive constant factor does not matter."""
    return values / (np.abs(values).max() or 1)
