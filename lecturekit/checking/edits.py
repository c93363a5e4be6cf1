"""Applying the rules to a syntax tree: every small edit of one expression, or of one block of lines."""

import ast
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from lecturekit.checking import rules
from lecturekit.checking.rules import Rule, Slip

SYMBOLS = dict(zip((ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.MatMult), rules.ARITHMETIC, strict=True))
BRANCHES = {list, ast.keyword, ast.comprehension, *ast.expr.__subclasses__()} - {ast.Constant}
LITERALS = ast.Constant, ast.Tuple, ast.List, ast.ListComp, ast.Compare, ast.Lambda, ast.Dict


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
    pieces: Sequence[ast.expr]  # of the key, in terms of the arguments alone


def changes(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
    """Edits that change something that is written."""
    yield from _rewritten(node, _changes_for(_root(node)))
    yield from (Edit(rules.BRACKET, each, node) for each in _bracketed(node))
    match node:
        case ast.Name(id=name) if name in words.variables:
            yield from (
                Edit(rules.NAME, parsed(other), node) for other in (*words.variables, *words.counts) if other != name
            )
        case ast.Constant(value=bool(value)):
            yield Edit(rules.OPTION, parsed(str(not value)), node)
        case ast.Constant(value=int(value) | float(value)):
            yield Edit(rules.SIGN, parsed(str(-value)), node)
            others = dict.fromkeys([value + 1, value - 1, 2 * value, value / 2, 0, 1, *words.numbers, "np.nan"])
            yield from (Edit(rules.NUMBER, parsed(str(other)), node) for other in others if other != value)
            yield from (Edit(rules.FIXED, parsed(other), node) for other in (*words.variables, *words.counts))
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from (Edit(rules.ORDER, _with(node, elts=each), node) for each in _swaps(items))
            for i in range(len(items) if len(items) > 2 else 0):
                yield Edit(rules.EXTRA_TERM, _with(node, elts=items[:i] + items[i + 1 :]), items[i])
        case ast.Call():
            yield from _changed_calls(node)


def removals(node: ast.expr, _words: Vocabulary) -> Iterator[Edit]:
    """Edits that drop something."""
    return _rewritten(node, rules.REMOVALS)


def additions(node: ast.expr, _words: Vocabulary) -> Iterator[Edit]:
    """Edits that apply one more operation to a value."""
    return _rewritten(node, rules.ADDITIONS if _is_variable(node) else ())


def rarities(node: ast.expr, _words: Vocabulary) -> Iterator[Edit]:
    return _rewritten(node, rules.RARITIES if _is_variable(node) else ())


def insertions(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
    """Edits that combine a value with another."""
    for other in (*words.counts, *words.variables) if _is_variable(node) else ():
        yield from _rewritten(node, rules.INSERTIONS, b=parsed(other))


def weighings(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
    for other in words.variables if isinstance(node, ast.Call) else ():
        yield from _rewritten(node, rules.WEIGHINGS, b=parsed(other))


def transplants(node: ast.expr, words: Vocabulary) -> Iterator[Edit]:
    """Edits that put a piece of the key in a value's place. They find where a slip is, whatever its kind."""
    for piece in words.pieces:
        yield Edit(_lack(node, piece), piece, node)


def _is_variable(node: ast.expr) -> bool:
    """Whether this may be an array or a number that depends on the input."""
    return not isinstance(node, LITERALS) and any(isinstance(each, ast.Name) for each in ast.walk(node))


def _lack(node: ast.expr, piece: ast.expr) -> Slip:
    """What a value lacks, if the key's piece is made from that very variable."""
    children = [child for child in ast.iter_child_nodes(piece) if isinstance(child, ast.Name)]
    if not isinstance(node, ast.Name) or node.id not in [child.id for child in children]:
        return rules.PIECE
    match piece:
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return rules.NO_TERM
        case ast.BinOp(op=ast.Mult() | ast.Div() | ast.MatMult()):
            return rules.NO_FACTOR
        case ast.Subscript():
            return rules.NO_INDEX
    return rules.NO_STEP


def rearrangements(block: list[ast.stmt], words: Vocabulary) -> Iterator[Edit]:
    """Edits of whole lines."""
    for i, line in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        for slip, lines in _changed_lines(line, words):
            yield Edit(slip, [*before, *lines, *after], line)
        if after:
            yield Edit(rules.LINES, [*before, after[0], line, *after[1:]], line)
        if isinstance(line, ast.For | ast.While):
            yield from _across_a_loop(before, line, after)


def _changed_lines(line: ast.stmt, words: Vocabulary) -> Iterator[tuple[Slip, list[ast.stmt]]]:
    match line:
        case ast.AugAssign(target=target, op=op, value=value):
            assignment = ast.copy_location(ast.Assign([target], value), line)
            spelt_out = ast.copy_location(ast.BinOp(_with(target, ctx=ast.Load()), op, value), line)
            yield rules.IN_PLACE, [_with(assignment, value=spelt_out)]
            yield rules.UPDATE, [assignment]
            for other in (ast.Add(), ast.Sub(), ast.Mult(), ast.Div()):
                are_signs = {type(op), type(other)} == {ast.Add, ast.Sub}
                yield rules.SIGN if are_signs else rules.OPERATOR, [_with(line, op=other)]
        case ast.Assign(targets=[ast.Name() as target], value=value):
            yield rules.UPDATE, [ast.copy_location(ast.AugAssign(target, ast.Add(), value), line)]
            for name in words.variables:
                yield rules.UPDATE, [_with(line, targets=[target, _with(target, id=name)])]
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append"), args=[value]) as call):
            for name in words.variables:
                assignment = ast.copy_location(ast.Assign([_with(parsed(name), ctx=ast.Store())], value), line)
                yield rules.UPDATE, [assignment, _with(line, value=_with(call, args=[parsed(name)]))]
        case ast.Assign(targets=[ast.Tuple() as target]):
            yield from (
                (rules.ORDER, [_with(line, targets=[_with(target, elts=each)])]) for each in _swaps(target.elts)
            )
    if isinstance(line, ast.Assign | ast.AugAssign | ast.If | ast.Expr | ast.Break):
        yield rules.EXTRA_STEP, [ast.copy_location(ast.Pass(), line)]


def _across_a_loop(before: list[ast.stmt], loop: ast.For | ast.While, after: list[ast.stmt]) -> Iterator[Edit]:
    body = loop.body
    for i, line in enumerate(before):
        for moved, place in itertools.product(([line], before[i:]), range(len(body) + 1)):
            yield Edit(rules.LOOP, [*before, _with(loop, body=[*body[:place], *moved, *body[place:]]), *after], line)
    for i, line in enumerate(body if len(body) > 1 else []):
        shorter = _with(loop, body=body[:i] + body[i + 1 :])
        yield Edit(rules.LOOP, [*before, shorter, line, *after], line)
        yield Edit(rules.LOOP, [*before, line, shorter, *after], line)
    if after:
        yield Edit(rules.LOOP, [*before, _with(loop, body=[*body, after[0]]), *after[1:]], after[0])


def _changed_calls(call: ast.Call) -> Iterator[Edit]:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    fixed = 1 if name == "where" else 0  # its condition
    yield from (
        Edit(rules.ORDER, _with(call, args=call.args[:fixed] + each), call) for each in _swaps(call.args[fixed:])
    )
    for other in sorted({other for group in rules.ALIKE if name in group for other in group} - {name}):
        function = parsed("len" if other == "len" else f"np.{other}")
        is_method = _as_function(call) is not call or name in ("append", "extend")
        yield Edit(rules.FUNCTION, _with(call, func=_with(call.func, attr=other) if is_method else function), call)
    for keyword in call.keywords:
        yield Edit(rules.OPTION, _with(call, keywords=[each for each in call.keywords if each is not keyword]), call)
    for option in rules.OPTIONS:
        (keyword,) = parsed(f"f({option})").keywords
        others = [each for each in call.keywords if each.arg != keyword.arg]
        yield Edit(
            rules.INDEX if keyword.arg == "axis" else rules.OPTION, _with(call, keywords=[*others, keyword]), call
        )


def _as_function(node: ast.AST) -> ast.AST:
    """`a.sum()` as `np.sum(a)`, so that one rule covers both."""
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np" | "numpy" | "math"))):
            return node
        case ast.Call(func=ast.Attribute(value=value, attr=name), args=[]) if hasattr(np, name):
            return _with(node, func=parsed(f"np.{name}"), args=[value])
    return node


def _bracketed(node: ast.expr) -> Iterator[ast.expr]:
    """A long run of arithmetic, with one pair of brackets more, or one fewer."""
    run = _flattened(node)
    for start, end in itertools.combinations(range(0, len(run), 2), 2):
        if 4 <= end - start < len(run) - 1:
            yield _joined([*run[:start], _joined(run[start : end + 1]), *run[end + 1 :]])
    for i, operand in enumerate(run if len(run) > 3 else []):
        if isinstance(operand, ast.BinOp):
            yield _joined([*run[:i], *_flattened(operand), *run[i + 1 :]])


def _joined(run: list[Any]) -> ast.expr:
    """Operands and symbols, as Python would read them."""
    text = " ".join(each if isinstance(each, str) else f"a{i}" for i, each in enumerate(run))
    return filled(parsed(text), {f"a{i}": operand for i, operand in enumerate(run)})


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


def _rewritten(node: ast.expr, table: Sequence[Rule], **given: ast.expr) -> Iterator[Edit]:
    for slip, pattern, meanings in table:
        parts = dict(given)
        if _matches(parsed(pattern), node, parts):
            yield from (Edit(slip, filled(parsed(meaning), parts), node) for meaning in meanings)


def _root(node: ast.expr) -> tuple[type, type]:
    """What a rule must start with to be worth matching."""
    return type(node), type(getattr(node, "op", None))


@cache
def _changes_for(root: tuple[type, type]) -> list[Rule]:
    return [rule for rule in rules.CHANGES if _root(parsed(rule[1])) == root]


@cache
def parsed(text: str) -> Any:
    return ast.parse(text, mode="eval").body


def _matches(pattern: Any, node: Any, parts: dict[str, ast.expr]) -> bool:
    """Whether `node` has this form. What the pattern's letters stand for goes into `parts`."""
    if isinstance(pattern, ast.Name) and len(pattern.id) == 1:
        parts[pattern.id] = node
        return isinstance(node, ast.expr) and not isinstance(node, ast.Starred) and getattr(node, "id", "") != "len"
    if isinstance(pattern, list):
        return len(pattern) == len(node) and all(_matches(*pair, parts) for pair in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST):
        if type(pattern) is not type(node):
            return False
        node = _as_function(node)
        return all(_matches(getattr(pattern, name), getattr(node, name), parts) for name in pattern._fields)
    return bool(pattern == node)


def filled(template: Any, parts: dict[str, ast.expr]) -> Any:
    """A copy of the template, with these expressions in the place of their names."""
    if type(template) is ast.Name:
        return parts.get(template.id, template)
    if type(template) is list:
        return [each and filled(each, parts) for each in template]
    fields = vars(template).items()
    return _with(template, **{name: filled(value, parts) for name, value in fields if type(value) in BRANCHES})


def _with(node: Any, **fields: Any) -> Any:
    """A copy of one node, with other values in these fields."""
    return type(node)(**vars(node) | fields)
