"""One record for each blank. Its check, hints, key and solved edition all come from that record."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lecturekit import capture
from lecturekit.checking import carrying, record
from lecturekit.checking.judging import judge
from lecturekit.checking.notes import Note, Status, Verdict, fenced, folded
from lecturekit.checking.outcomes import Case
from lecturekit.inputs import Array, Function

_BLANK_OF: dict[str, "Exercise"] = {}  # each blank, by the name of its function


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

    def __post_init__(self) -> None:
        _BLANK_OF.setdefault(self.reference.__name__, self)

    def check(self, function: Function) -> Verdict:
        """Say whether `function` is right, and if not, what is wrong and why. This never raises."""
        verdict = self._missing_helper(function) or judge(self, function, _BLANK_OF)
        self.status = verdict.status
        if verdict.status != "unattempted":  # running a stub again undoes nothing
            self._record(function, verdict)
        return verdict

    def yours(self) -> Function:
        """The student's last function that passed, with its helpers, or else the key. It says which."""
        name, entry = self.reference.__name__, record.current.read().get(self.name, record.Entry())
        if entry.source and (function := self._revived(entry.source)):
            Note(f"Using **your** `{name}`, as it last passed {self.name}.")
            return function
        reason = f"Once yours passes {self.name}, run this cell again to use it."
        if entry.source or entry.status == "correct":
            reason = f"Yours passed {self.name}, but needs something from its own notebook that could not be brought."
        Note(f"Using **the key's** `{name}`. {reason}")
        return self.reference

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
        definition = ast.parse(text).body[0]
        if not isinstance(definition, ast.FunctionDef):
            raise ValueError(f"The key of {self.name} must be a function written with `def`.")
        first = definition.body[0]
        lines = text.splitlines()
        above = lines[definition.lineno - 1 : first.lineno - 1]
        comments = [line for line in above if line.lstrip().startswith("#")]
        body = lines[first.lineno - 1 :] if above else [f"    {ast.unparse(step)}" for step in definition.body]
        return "\n".join([f"def {self.signature}:", *comments, *body])

    @property
    def signature(self) -> str:
        return f"{self.reference.__name__}({', '.join(inspect.signature(self.reference).parameters)})"

    def __repr__(self) -> str:
        return f"Blank {self.name}, {self.title}: use .check({self.reference.__name__}), .hint() or .key()"

    def _missing_helper(self, function: Function) -> Verdict | None:
        """An answer that calls an earlier blank's function, which this notebook lacks, is not wrong for that."""
        missing = sorted(carrying.undefined_names(function) & _BLANK_OF.keys() - {self.reference.__name__})
        if not missing:
            return None
        lines = "\n".join(f"{name} = ex.{_BLANK_OF[name].name}.yours()" for name in missing)
        return Verdict(
            "unattempted",
            f"{self.name} cannot be checked yet: `{missing[0]}` is not defined in this notebook.",
            "Your code calls it, and each notebook starts with nothing defined. Run this, and then check again:",
            fenced(lines, "python"),
        )

    def _record(self, function: Function, verdict: Verdict) -> None:
        is_own = verdict.status == "correct" and function is not self.reference
        source = carrying.program(function, self.reference.__name__) if is_own else ""
        mistakes, now = (verdict.mistake,) if verdict.mistake else (), record.timestamp()
        record.current.add({self.name: record.Entry(verdict.status, now, mistakes, source, now if source else "")})
        if problem := record.current.problem:
            Note(f"This result could not be saved in `{record.FILE_NAME}`: {problem}.")

    def _revived(self, source: str) -> Function | None:
        """The function that `source` defines, if it passes here too."""
        with capture.capturing():
            try:
                function = carrying.load(source, self.reference.__name__)
            except Exception:
                return None
            return function if judge(self, function, _BLANK_OF).status == "correct" else None


def up_to_scale(values: Array) -> Array:
    """A `canonical` form for results in which a positive constant factor does not matter."""
    return values / (np.abs(values).max() or 1)
