"""The kinds of slip, and the rewritings that may undo each. Earlier rules are tried first.

In a rule, `a`, `b`, `c` and `d` stand for any expression, and `f` and `g` for any function.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Slip:
    name: str
    why: str
    opposite: "Slip | None" = None  # the slip that this edit would make, if it is of another kind


def _pair(thing: str, why: str) -> tuple[Slip, Slip]:
    """The slips of leaving this thing out and of putting it in."""
    missing, extra = f"{thing} is missing", f"{thing} too many"
    return Slip(missing, why, Slip(extra, why)), Slip(extra, why, Slip(missing, why))


BRACKET = Slip("a bracket is out of place", "Work out the order in which Python does these operations.")
SIGN = Slip("a wrong sign", "Follow each plus and minus from the formula to the code.")
OPERATOR = Slip("one operator for another", "Read each operator aloud beside the formula.")
PRODUCT = Slip("`*` and `@` are mixed up", "`*` multiplies entry by entry. `@` is the matrix product, which adds up.")
POWER = Slip("a wrong power", "Check what is squared, rooted or raised to a power, and to which.")
INVERSE = Slip("a matrix is divided by, not inverted", "`/` and `**` work entry by entry. They cannot undo a product.")
COMPARISON = Slip("a wrong condition", "Try the condition on one value that should meet it, and one that should not.")
ORDER = Slip("two things are swapped", "Their order matters here.")
UPSIDE_DOWN = Slip("a ratio is upside down", "Check what multiplies and what divides.")
NUMBER = Slip("a wrong number", "Derive this constant again.")
INDEX = Slip("a wrong index or axis", "Counting starts at 0, with rows before columns. Print the shapes.")
OFF_BY_ONE = Slip("off by one", "Counting starts at 0, and a range stops short of its end.")
NAME = Slip("one variable for another", "Say in words what this variable holds, and what the formula needs here.")
FIXED = Slip("a fixed number in place of a variable", "This value is not the same for every input.")
FUNCTION = Slip("one function for another", "Say in words what this function does, and what the formula needs here.")
OPTION = Slip("a wrong or missing option", "Look up this function's options, and what it does without them.")
TRANSPOSE = Slip("a transpose is missing or misplaced", "Write down the shape of each factor.")
SHAPE = Slip("an array has the wrong shape", "Print its `.shape`. A flat array (n,) is not a column (n, 1).")
COMPLEMENT = Slip("a quantity and 1 minus it are mixed up", "Check which of the two the formula has here.")
LINES = Slip("two lines are in the wrong order", "Follow the value of each variable from line to line.")
LOOP = Slip("a line is on the wrong side of a loop", "Decide what must happen once, and what in every round.")
IN_PLACE = Slip("an array is changed in place", "Every other name for that array, and any list that holds it, sees it.")
UPDATE = Slip("a variable is not updated as it should be", "Follow its value from one round, or line, to the next.")
NO_INDEX = Slip("a whole is used for one of its parts", "Print this value, and pick out the part that you need.")
CONDITION = Slip("a condition that is not needed", "The formula makes no exception here.")
INTEGERS = Slip("an array of whole numbers", "NumPy cuts the decimals off whatever is stored in such an array.")
NO_WEIGHTS = Slip("a sum or a mean is not weighted", "Its terms should not all count alike.")
PIECE = Slip("one piece of the formula is wrong", "The rest is right. Derive again what belongs here.")
NO_ABS, EXTRA_ABS = _pair("an absolute value", "Try a negative value here.")
NO_ROOT, EXTRA_ROOT = _pair("a square root", "Check whether the formula needs this quantity or its square.")
NO_SUM, EXTRA_SUM = _pair("a sum or a mean", "Check whether this should be one number, or one for each point.")
NO_INVERSE, EXTRA_INVERSE = _pair("an inverse", "Check whether this matrix is to be applied or undone.")
NO_FACTOR, EXTRA_FACTOR = _pair("a factor or a divisor", "Tick off the formula's factors one by one.")
NO_TERM, EXTRA_TERM = _pair("a term", "Tick off the formula's terms one by one.")
NO_STEP, EXTRA_STEP = _pair("a step", "Tick off what the formula does to this quantity, step by step.")

ARITHMETIC = "+", "-", "*", "/", "**", "@"
COMPARISONS = "<", ">", "<=", ">=", "==", "!="

PAIRS = list(product(ARITHMETIC, repeat=2))

Rule = tuple[Slip, str, Sequence[str]]  # the slip, what it looks like, and what may have been meant

REMOVALS: list[Rule] = [
    (OFF_BY_ONE, "a + 1", ["a"]),
    (OFF_BY_ONE, "a - 1", ["a", "a + 1"]),
    (COMPLEMENT, "1 - a", ["a"]),
    (SIGN, "-a", ["a"]),
    (TRANSPOSE, "a.T", ["a"]),
    *((POWER, text, ["a"]) for text in ("a ** b", "np.square(a)")),
    *((EXTRA_ABS, text, ["a"]) for text in ("abs(a)", "np.abs(a)")),
    (EXTRA_ROOT, "np.sqrt(a)", ["a"]),
    *((EXTRA_SUM, text, ["a"]) for text in ("np.sum(a)", "np.mean(a)", "sum(a)")),
    (EXTRA_INVERSE, "np.linalg.inv(a)", ["a"]),
    (UPSIDE_DOWN, "1 / a", ["a"]),
    *((EXTRA_FACTOR, text, ["a", "b"]) for text in ("a * b", "a @ b")),
    (EXTRA_FACTOR, "a / b", ["a"]),
    (EXTRA_TERM, "a + b", ["a", "b"]),
    (EXTRA_TERM, "a - b", ["a", "b", "-b"]),
    *((SHAPE, text, ["a"]) for text in ("a[:, None]", "a.reshape(-1, 1)", "[a]")),
    *((COMPARISON, text, ["a"]) for text in ("not a", "~a")),
    *((CONDITION, f"a {sign} b", ["True", "False"]) for sign in ("<", "<=", ">", ">=", "==")),
    *((INTEGERS, f"np.{make}(a)", [f"np.{make}(a, dtype=float)"]) for make in ("array", "zeros_like", "empty_like")),
]
CHANGES: list[Rule] = [
    (SIGN, "a + b", ["a - b", "b - a"]),
    (SIGN, "a - b", ["a + b", "b - a", "-a - b"]),
    *((BRACKET, f"(a {p} b) {q} c", [f"a {p} (b {q} c)", f"(a {q} c) {p} b"]) for p, q in PAIRS),
    *((BRACKET, f"a {p} (b {q} c)", [f"(a {p} b) {q} c", f"(a {q} c) {p} b"]) for p, q in PAIRS),
    *((BRACKET, f"f(a {p} b)", [f"f(a) {p} b", f"a {p} f(b)", f"f(a) {p} f(b)"]) for p in (*ARITHMETIC, "<", "<=")),
    *((BRACKET, f"f(a) {p} b", [f"f(a {p} b)", f"a {p} f(b)"]) for p in ARITHMETIC),
    *((BRACKET, f"a {p} f(b)", [f"f(a {p} b)", f"f(a) {p} b"]) for p in ARITHMETIC),
    *((BRACKET, f"f(a) {p} g(b)", [f"f(a {p} b)"]) for p in ARITHMETIC),
    *((BRACKET, f"(-a) {p} b", [f"-(a {p} b)"]) for p in ("+", "-", "**")),
    *((BRACKET, f"a ** c {p} b ** d", [f"(a {p} b) ** c"]) for p in "+-"),
    *((BRACKET, f"a * b {p} c", [f"a * (b {p} c)"]) for p in COMPARISONS),
    *((BRACKET, f"f(a, b) {p} c", [f"f(a {p} c, b)"]) for p in ARITHMETIC),
    *((BRACKET, f"f(a {p} c, b)", [f"f(a, b) {p} c"]) for p in ARITHMETIC),
    *((BRACKET, f"a * (b {p} c)", [f"b {p} a * c"]) for p in "+-"),
    *((BRACKET, f"a {p} f(b, c)", [f"f(a {p} b, c)"]) for p in "*@"),
    (OPERATOR, "a * b + c", ["a + b * c"]),
    (BRACKET, "f(g(a))", ["g(f(a))"]),
    (BRACKET, "f(-a)", ["-f(a)"]),
    (BRACKET, "-f(a)", ["f(-a)"]),
    (NO_SUM, "a * b", ["np.sum(a * b)"]),
    (PRODUCT, "a * b", ["a @ b"]),
    (PRODUCT, "a @ b", ["a * b"]),
    (PRODUCT, "a * b * c", ["a @ b @ c"]),
    (POWER, "a ** b", ["a ** 2", "a ** 3", "a ** 0.5", "a ** (b + 1)", "a ** (b - 1)"]),
    (INVERSE, "a / b", ["np.linalg.solve(b, a)", "a @ np.linalg.inv(b)"]),
    *((INVERSE, text, ["np.linalg.inv(a)"]) for text in ("1 / a", "a ** -1")),
    (UPSIDE_DOWN, "a / b", ["b / a", "a * b"]),
    (UPSIDE_DOWN, "a * b", ["a / b", "b / a"]),
    (UPSIDE_DOWN, "a * b / c", ["a * c / b"]),
    (TRANSPOSE, "a @ b", ["a.T @ b", "a @ b.T"]),
    (TRANSPOSE, "a @ b.T", ["a.T @ b"]),
    (TRANSPOSE, "a.T @ b", ["a @ b.T"]),
    *((TRANSPOSE, f"np.{name}(a)", [f"np.{name}(a).T"]) for name in ("array", "vstack", "stack")),
    *((ORDER, f"a {p} b", [f"b {p} a"]) for p in ("@", "**")),
    (OPERATOR, "a // b", ["a / b", "a % b"]),
    (OPERATOR, "a % b", ["a // b"]),
    *((OPERATOR, f"a {p} b", [f"a {q} b" for q in ARITHMETIC if q != p]) for p in ARITHMETIC),
    *((COMPARISON, f"a {p} b", [f"a {q} b" for q in COMPARISONS if q != p]) for p in COMPARISONS),
    *((COMPARISON, text, ["a & b", "a | b"]) for text in ("a & b", "a | b")),
    (COMPARISON, "a and b", ["a or b"]),
    (COMPARISON, "a or b", ["a and b"]),
    (COMPARISON, "a if b else c", ["c if b else a"]),
    *((INDEX, text, ["a[:, b]"]) for text in ("a[b]", "a[b, :]")),
    (INDEX, "a[:, b]", ["a[b]"]),
    (INDEX, "a[0]", ["a[1]", "a[-1]", "np.min(a)", "a[0, 0]"]),
    (INDEX, "a[1]", ["a[0]"]),
    (INDEX, "a[-1]", ["a[0]", "np.max(a)"]),
    (COMPARISON, "a[b]", ["a[~b]"]),
    (NUMBER, "-1", ["0"]),
    (INDEX, "1, 1", ["0, 0"]),
    (FUNCTION, "np.var(a)", ["np.mean(a ** 2)"]),
    (FUNCTION, "np.std(a)", ["np.linalg.norm(a)"]),
    (FUNCTION, "np.linalg.norm(a)", ["np.abs(a)"]),
    (OPTION, "np.average(a, b)", ["np.average(a, weights=b)"]),
    (ORDER, "np.average(a, weights=b)", ["np.average(b, weights=a)"]),
    (NO_TERM, "np.maximum(a, b)", ["np.maximum(a - b, 0)"]),
    (FUNCTION, "np.ones((a, b))", ["np.eye(a)"]),
    *((INDEX, text, ["len(a)", "a.shape[1]"]) for text in ("len(a)", "a.size", "a.ndim", "a.shape")),
    (OFF_BY_ONE, "f(1, a)", ["f(a)", "f(1, a + 1)"]),
    (SHAPE, "a[:, None]", ["a[None, :]"]),
    (SHAPE, "a[None, :]", ["a[:, None]"]),
]
ADDITIONS: list[Rule] = [
    (NO_ABS, "a", ["np.abs(a)"]),
    (SIGN, "a", ["-a"]),
    (POWER, "a", ["a ** 2", "a ** 3"]),
    (NO_ROOT, "a", ["np.sqrt(a)"]),
    (TRANSPOSE, "a", ["a.T"]),
    (NO_SUM, "a", ["np.sum(a)", "np.mean(a)"]),
    (COMPLEMENT, "a", ["1 - a"]),
    (OFF_BY_ONE, "a", ["a + 1", "a - 1"]),
    (SHAPE, "a", ["a[:, None]", "np.diag(a)"]),
]
RARITIES: list[Rule] = [
    (NO_INVERSE, "a", ["np.linalg.inv(a)"]),
    (NO_INDEX, "a", ["a[0]"]),
    (SHAPE, "a", ["a.ravel()"]),
    (IN_PLACE, "a", ["a.copy()"]),
    (NO_STEP, "a", ["np.log(a)", "np.exp(a)", "np.maximum(a, 0)", "np.sign(a)"]),
    *((EXTRA_STEP, text, ["a"]) for text in ("a[b]", "f(a)")),
    (EXTRA_STEP, "f(a, b)", ["a", "b"]),
]
# With one of the function's variables, or a count, for `b`.
INSERTIONS: list[Rule] = [(NO_FACTOR, "a", ["a * b", "a / b", "a @ b"]), (NO_TERM, "a", ["a - b", "a + b"])]
WEIGHINGS: list[Rule] = [
    (NO_WEIGHTS, "np.sum(a)", ["np.sum(b * a)"]),
    (NO_WEIGHTS, "np.mean(a)", ["np.average(a, weights=b)"]),
]
ALIKE = [
    {"sum", "mean", "median", "prod", "max", "std", "var", "len"},
    {"min", "max", "minimum", "maximum"},
    {"any", "all"},
    {"abs", "sign", "sqrt", "square", "exp", "log"},
    {"log", "log10", "log2"},
    {"ones", "zeros", "eye"},
    {"ones_like", "zeros_like"},
    {"diag", "trace", "sum"},
    {"dot", "outer", "multiply"},
    {"column_stack", "vstack", "hstack", "stack", "array", "concatenate"},
    {"linspace", "arange"},
    {"append", "extend"},
]
OPTIONS = "axis=0", "axis=1", "increasing=True"
