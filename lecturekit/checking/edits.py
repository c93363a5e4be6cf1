"""The small edits that may undo a slip, each with the name of that slip.

Most are rewriting rules, in which `a`, `b` and `c` stand for any expression, and `f` and `g` for any function.
"""

import ast
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np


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
NO_ABS, EXTRA_ABS = _pair("an absolute value", "Try a negative value here.")
NO_ROOT, EXTRA_ROOT = _pair("a square root", "Check whether the formula needs this quantity or its square.")
NO_SUM, EXTRA_SUM = _pair("a sum or a mean", "Check whether this should be one number, or one for each point.")
NO_INVERSE, EXTRA_INVERSE = _pair("an inverse", "Check whether this matrix is to be applied or undone.")
NO_FACTOR, EXTRA_FACTOR = _pair("a factor or a divisor", "Tick off the formula's factors one by one.")
NO_TERM, EXTRA_TERM = _pair("a term", "Tick off the formula's terms one by one.")
NO_STEP, EXTRA_STEP = _pair("a step", "Tick off what the formula does to this quantity, step by step.")

ARITHMETIC = "+", "-", "*", "/", "**", "@"
SYMBOLS = dict(zip((ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.MatMult), ARITHMETIC, strict=True))
COMPARISONS = "<", ">", "<=", ">=", "==", "!="

Rule = tuple[Slip, str, Sequence[str]]  # the slip, what it looks like, and what may have been meant
CHANGES: list[Rule] = [
    (SIGN, "a + b", ["a - b", "b - a"]),
    (SIGN, "a - b", ["a + b", "b - a", "-a - b"]),
    (SIGN, "-a", ["a"]),
    (PRODUCT, "a * b", ["a @ b"]),
    (PRODUCT, "a @ b", ["a * b"]),
    (PRODUCT, "a * b * c", ["a @ b @ c"]),
    (POWER, "a ** b", ["a", "a ** 2", "a ** 3", "a ** 0.5", "a ** (b + 1)", "a ** (b - 1)"]),
    (POWER, "np.square(a)", ["a"]),
    (INVERSE, "a / b", ["np.linalg.solve(b, a)", "a @ np.linalg.inv(b)"]),
    (INVERSE, "1 / a", ["np.linalg.inv(a)"]),
    (INVERSE, "a ** -1", ["np.linalg.inv(a)"]),
    (UPSIDE_DOWN, "a / b", ["b / a", "a * b"]),
    (UPSIDE_DOWN, "a * b", ["a / b", "b / a"]),
    (UPSIDE_DOWN, "a * b / c", ["a * c / b"]),
    (OPERATOR, "a // b", ["a / b"]),
    (OPERATOR, "a ^ b", ["a ** b"]),
    *((OPERATOR, f"a {one} b", [f"a {other} b" for other in ARITHMETIC if other != one]) for one in ARITHMETIC),
    *((COMPARISON, f"a {one} b", [f"a {other} b" for other in COMPARISONS if other != one]) for one in COMPARISONS),
    *((COMPARISON, text, ["a & b", "a | b"]) for text in ("a & b", "a | b", "a and b", "a or b")),
    *((COMPARISON, text, ["a"]) for text in ("not a", "~a")),
    (COMPARISON, "a if b else c", ["c if b else a"]),
    *((ORDER, f"a {one} b", [f"b {one} a"]) for one in ("@", "**")),
    (TRANSPOSE, "a.T", ["a"]),
    (TRANSPOSE, "a @ b.T", ["a.T @ b"]),
    (TRANSPOSE, "a.T @ b", ["a @ b.T"]),
    *((BRACKET, f"(a {p} b) {q} c", [f"a {p} (b {q} c)", f"(a {q} c) {p} b"]) for p in ARITHMETIC for q in ARITHMETIC),
    *((BRACKET, f"a {p} (b {q} c)", [f"(a {p} b) {q} c", f"(a {q} c) {p} b"]) for p in ARITHMETIC for q in ARITHMETIC),
    *((BRACKET, f"f(a {p} b)", [f"f(a) {p} b", f"a {p} f(b)"]) for p in (*ARITHMETIC, "<", "<=")),
    *((BRACKET, f"f(a) {p} b", [f"f(a {p} b)", f"a {p} f(b)"]) for p in ARITHMETIC),
    *((BRACKET, f"a {p} f(b)", [f"f(a {p} b)", f"f(a) {p} b"]) for p in ARITHMETIC),
    *((BRACKET, f"f(a) {p} g(b)", [f"f(a {p} b)"]) for p in ARITHMETIC),
    *((BRACKET, f"f(a {p} b)", [f"f(a) {p} f(b)"]) for p in ARITHMETIC),
    *((BRACKET, f"(-a) {p} b", [f"-(a {p} b)"]) for p in ("+", "-", "**")),
    (BRACKET, "f(g(a))", ["g(f(a))"]),
    (BRACKET, "f(-a)", ["-f(a)"]),
    (BRACKET, "-f(a)", ["f(-a)"]),
    (INDEX, "a[b]", ["a[:, b]"]),
    (INDEX, "a[:, b]", ["a[b]"]),
    (INDEX, "a[b, :]", ["a[:, b]"]),
    (INDEX, "a[0]", ["a[1]", "a[-1]", "np.min(a)", "a[0, 0]"]),
    (INDEX, "a[1]", ["a[0]"]),
    (INDEX, "a[-1]", ["a[0]", "np.max(a)"]),
    (INDEX, "len(a)", ["a.shape[1]"]),
    (INDEX, "a.size", ["len(a)", "a.shape[1]"]),
    (INDEX, "a.ndim", ["a.shape[1]"]),
    (OFF_BY_ONE, "a + 1", ["a"]),
    (OFF_BY_ONE, "a - 1", ["a", "a + 1"]),
    (OFF_BY_ONE, "f(1, a)", ["f(a)", "f(1, a + 1)"]),
    (COMPLEMENT, "1 - a", ["a"]),
    *((EXTRA_ABS, text, ["a"]) for text in ("abs(a)", "np.abs(a)")),
    (EXTRA_ROOT, "np.sqrt(a)", ["a"]),
    *((EXTRA_SUM, text, ["a"]) for text in ("np.sum(a)", "np.mean(a)", "sum(a)")),
    (EXTRA_INVERSE, "np.linalg.inv(a)", ["a"]),
    *((EXTRA_FACTOR, text, ["a", "b"]) for text in ("a * b", "a @ b")),
    (EXTRA_FACTOR, "a / b", ["a"]),
    (EXTRA_TERM, "a + b", ["a", "b"]),
    (EXTRA_TERM, "a - b", ["a", "b", "-b"]),
    *((SHAPE, text, ["a"]) for text in ("a[:, None]", "a.reshape(-1, 1)", "[a]")),
    (SHAPE, "a[:, None]", ["a[None, :]"]),
    (SHAPE, "a[None, :]", ["a[:, None]"]),
    (EXTRA_STEP, "a[b]", ["a"]),
    (EXTRA_STEP, "f(a)", ["a"]),
    (EXTRA_STEP, "f(a, b)", ["a", "b"]),
    (EXTRA_STEP, "f(a, b, c)", ["a", "b"]),
]
ADDITIONS: list[Rule] = [
    (NO_ABS, "a", ["np.abs(a)"]),
    (SIGN, "a", ["-a"]),
    (POWER, "a", ["a ** 2", "a ** 3"]),
    (NO_ROOT, "a", ["np.sqrt(a)"]),
    (TRANSPOSE, "a", ["a.T"]),
    (NO_SUM, "a", ["np.sum(a)", "np.mean(a)"]),
    (NO_INVERSE, "a", ["np.linalg.inv(a)"]),
    (COMPLEMENT, "a", ["1 - a"]),
    (OFF_BY_ONE, "a", ["a + 1", "a - 1"]),
    (SHAPE, "a", ["a[:, None]", "a.ravel()", "np.diag(a)", "a[0]"]),
    (IN_PLACE, "a", ["a.copy()"]),
    (NO_STEP, "a", ["np.log(a)", "np.exp(a)", "np.maximum(a, 0)", "np.sign(a)"]),
]
# With one of the function's variables, or a count, for `b`.
INSERTIONS: list[Rule] = [
    (NO_FACTOR, "a", ["a * b", "a / b"]),
    (NO_TERM, "a", ["a - b", "a + b"]),
    (NO_STEP, "a", ["b(a)", "a[b]", "b @ a", "a ** b"]),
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


@dataclass(frozen=True)
class Edit:
    slip: Slip
    replacement: Any  # an expression, or a list of statements
    suspect: ast.expr | ast.stmt


@dataclass(frozen=True)
class Vocabulary:
    """What an edit may bring in."""

    variables: Sequence[str]
    counts: Sequence[str]  # such as "len(x)"
    numbers: Sequence[float]


def changes(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
    """Edits that change or drop something that is written."""
    yield from _rewritten(_as_function(node), _changes_for(_root(_as_function(node))), node)
    yield from (Edit(BRACKET, each, node) for each in _bracketed(node))
    match node:
        case ast.Name(id=name) if name in words.variables:
            yield from (Edit(NAME, parsed(other), node) for other in words.variables if other != name)
        case ast.Constant(value=bool(value)):
            yield Edit(OPTION, parsed(str(not value)), node)
        case ast.Constant(value=int(value) | float(value)):
            others = dict.fromkeys([value + 1, value - 1, 2 * value, value / 2, 0, 1, *words.numbers, "np.nan"])
            yield from (Edit(NUMBER, parsed(str(other)), node) for other in others if other != value)
            yield from (Edit(FIXED, parsed(other), node) for other in (*words.variables, *words.counts))
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from (Edit(ORDER, _with(node, elts=each), node) for each in _swaps(items))
        case ast.Call():
            yield from _changed_calls(node)


def additions(node: ast.expr, _words: Vocabulary) -> Iterator[Edit]:
    """Edits that apply one more operation to a value."""
    if not isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.Compare):
        yield from _rewritten(node, ADDITIONS, node)


def insertions(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
    """Edits that combine a value with another."""
    if not isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.Compare):
        for slip, _, meanings in INSERTIONS:
            for meaning, other in itertools.product(meanings, ("2", *words.counts, *words.variables)):
                yield Edit(slip, _filled(parsed(meaning), {"a": node, "b": parsed(other)}), node)


def rearrangements(block: list[ast.stmt], words: Vocabulary) -> Iterator[Edit]:
    """Edits of whole lines."""
    for i, line in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        for slip, lines in _changed_lines(line, words):
            yield Edit(slip, [*before, *lines, *after], line)
        if after:
            yield Edit(LINES, [*before, after[0], line, *after[1:]], line)
        if isinstance(line, ast.For | ast.While):
            yield from _across_a_loop(before, line, after)


def _changed_lines(line: ast.stmt, words: Vocabulary) -> Iterator[tuple[Slip, list[ast.stmt]]]:
    match line:
        case ast.AugAssign(target=target, op=op, value=value):
            assignment = ast.copy_location(ast.Assign([target], value), line)
            spelt_out = ast.copy_location(ast.BinOp(_with(target, ctx=ast.Load()), op, value), line)
            yield IN_PLACE, [_with(assignment, value=spelt_out)]
            yield UPDATE, [assignment]
            for other in (ast.Add(), ast.Sub(), ast.Mult(), ast.Div()):
                are_signs = {type(op), type(other)} == {ast.Add, ast.Sub}
                yield SIGN if are_signs else OPERATOR, [_with(line, op=other)]
        case ast.Assign(targets=[ast.Name() as target], value=value):
            yield UPDATE, [ast.copy_location(ast.AugAssign(target, ast.Add(), value), line)]
            for name in words.variables:
                yield UPDATE, [_with(line, targets=[target, _with(target, id=name)])]
        case ast.Assign(targets=[ast.Tuple() as target]):
            yield from ((ORDER, [_with(line, targets=[_with(target, elts=each)])]) for each in _swaps(target.elts))
    if isinstance(line, ast.Assign | ast.AugAssign | ast.If | ast.Expr | ast.Break):
        yield EXTRA_STEP, [ast.copy_location(ast.Pass(), line)]


def _across_a_loop(before: list[ast.stmt], loop: ast.For | ast.While, after: list[ast.stmt]) -> Iterator[Edit]:
    body = loop.body
    for i, line in enumerate(before):
        for moved, place in itertools.product(([line], before[i:]), range(len(body) + 1)):
            yield Edit(LOOP, [*before, _with(loop, body=[*body[:place], *moved, *body[place:]]), *after], line)
    for i, line in enumerate(body if len(body) > 1 else []):
        shorter = _with(loop, body=body[:i] + body[i + 1 :])
        yield Edit(LOOP, [*before, shorter, line, *after], line)
        yield Edit(LOOP, [*before, line, shorter, *after], line)
    if after:
        yield Edit(LOOP, [*before, _with(loop, body=[*body, after[0]]), *after[1:]], after[0])


def _changed_calls(call: ast.Call) -> Iterator[Edit]:
    yield from (Edit(ORDER, _with(call, args=each), call) for each in _swaps(call.args))
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    for other in sorted({other for group in ALIKE if name in group for other in group} - {name}):
        function = parsed("len" if other == "len" else f"np.{other}")
        is_method = _as_function(call) is not call or name in ("append", "extend")
        yield Edit(FUNCTION, _with(call, func=_with(call.func, attr=other) if is_method else function), call)
    for keyword in call.keywords:
        yield Edit(OPTION, _with(call, keywords=[each for each in call.keywords if each is not keyword]), call)
    for option in OPTIONS:
        (keyword,) = parsed(f"f({option})").keywords
        others = [each for each in call.keywords if each.arg != keyword.arg]
        yield Edit(INDEX if keyword.arg == "axis" else OPTION, _with(call, keywords=[*others, keyword]), call)


def _as_function(node: ast.expr) -> ast.expr:
    """`a.sum()` as `np.sum(a)`, so that one rule covers both."""
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np" | "numpy" | "math"))):
            return node
        case ast.Call(func=ast.Attribute(value=value, attr=name), args=[]) if hasattr(np, name):
            return _with(node, func=parsed(f"np.{name}"), args=[value])
    return node


def _bracketed(node: ast.expr) -> Iterator[ast.expr]:
    """A long run of arithmetic, with a new pair of brackets around each stretch of three or more operands."""
    run = _flattened(node)
    operands = {f"a{i}": operand for i, operand in enumerate(run[::2])}
    words = [f"a{i // 2}" if i % 2 == 0 else symbol for i, symbol in enumerate(run)]
    for start, end in itertools.combinations(range(0, len(run), 2), 2):
        if 4 <= end - start < len(run) - 1:
            text = " ".join([*words[:start], "(", *words[start : end + 1], ")", *words[end + 1 :]])
            yield _filled(parsed(text), operands)


def _flattened(node: ast.expr) -> list[Any]:
    """Operands and symbols in turn, as far as no bracket is written."""
    if not isinstance(node, ast.BinOp) or type(node.op) not in SYMBOLS:
        return [node]
    left = _flattened(node.left) if node.left.col_offset == node.col_offset else [node.left]
    right = _flattened(node.right) if node.right.end_col_offset == node.end_col_offset else [node.right]
    return [*left, SYMBOLS[type(node.op)], *right]


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i, j in itertools.combinations(range(len(items)), 2):
        swapped = items.copy()
        swapped[i], swapped[j] = items[j], items[i]
        yield swapped


def _rewritten(node: ast.expr, rules: Sequence[Rule], suspect: ast.expr) -> Iterator[Edit]:
    for slip, pattern, meanings in rules:
        parts: dict[str, ast.expr] = {}
        if _matches(parsed(pattern), node, parts):
            yield from (Edit(slip, _filled(parsed(meaning), parts), suspect) for meaning in meanings)


def _root(node: ast.expr) -> tuple[type, type]:
    return type(node), type(getattr(node, "op", None))


@cache
def _changes_for(root: tuple[type, type]) -> list[Rule]:
    return [rule for rule in CHANGES if _root(parsed(rule[1])) == root]


@cache
def parsed(text: str) -> Any:
    return ast.parse(text, mode="eval").body


def _matches(pattern: Any, node: Any, parts: dict[str, ast.expr]) -> bool:
    """Whether `node` has this form. What the pattern's letters stand for goes into `parts`."""
    if isinstance(pattern, ast.Name) and len(pattern.id) == 1:
        parts[pattern.id] = node
        return isinstance(node, ast.expr) and not isinstance(node, ast.Starred)
    if isinstance(pattern, list):
        return len(pattern) == len(node) and all(_matches(*pair, parts) for pair in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST):
        node = _as_function(node)
        fields = (_matches(getattr(pattern, name), getattr(node, name), parts) for name in pattern._fields)
        return type(pattern) is type(node) and all(fields)
    return bool(pattern == node)


def _filled(template: Any, parts: dict[str, ast.expr]) -> Any:
    if isinstance(template, ast.Name):
        return parts.get(template.id, template)
    if isinstance(template, list):
        return [_filled(each, parts) for each in template]
    if isinstance(template, ast.expr):
        return _with(template, **{name: _filled(value, parts) for name, value in ast.iter_fields(template)})
    return template


def _with(node: Any, **fields: Any) -> Any:
    """A copy of one node, with other values in these fields."""
    return type(node)(**vars(node) | fields)
