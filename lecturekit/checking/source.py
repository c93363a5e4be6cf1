"""A function's syntax tree: finding it, the places in it, and compiling it with edits."""

import ast
import linecache
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

import numpy as np

from lecturekit.checking import edits, scope
from lecturekit.checking.edits import Edit
from lecturekit.inputs import Function

LARGEST_NUMBER = 1000  # an edit may square a size, and ask for all the memory there is
CHOICE = "_edit_"  # the global that says which edit is in force

Place = tuple[ast.AST, str, int | None]  # a parent, its field, and the index in that field if it is a list


class Source:
    """A function's syntax tree, which is edited in place and compiled again."""

    def __init__(self, function: FunctionType, lines: list[str], node: ast.FunctionDef | ast.Lambda) -> None:
        self.function, self.lines = function, lines
        self.module = ast.parse("def edited(): pass")
        self.definition = cast(ast.FunctionDef, self.module.body[0])
        self.definition.args = node.args
        if isinstance(node, ast.Lambda):
            self.definition.body = [ast.copy_location(ast.Return(node.body), node)]
        else:
            self.definition.body = node.body
        values = scope.outer_values(function)
        self.modules = {name for name, value in values.items() if isinstance(value, ModuleType)}
        data = {name: value.copy() for name, value in values.items() if isinstance(value, np.ndarray | list | dict)}
        self.namespace = {"np": np} | values | data  # an edit must not write to the notebook's own data

    @classmethod
    def of(cls, function: Function) -> "Source | None":
        """None if the code cannot be found, or is not safe to edit blindly."""
        if not isinstance(function, FunctionType):
            return None
        code = function.__code__
        lines = linecache.getlines(code.co_filename, function.__globals__)
        try:
            nodes = ast.walk(ast.parse("".join(lines)))
        except SyntaxError:
            return None
        found = [
            node
            for node in nodes
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and (node.lineno, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name)
        ]
        if len(found) != 1 or any(abs(number) > LARGEST_NUMBER for number in _numbers(found[0])):
            return None
        return cls(function, lines, found[0])

    @property
    def parameters(self) -> list[str]:
        return [each.arg for each in self.definition.args.args]

    @cached_property
    def variables(self) -> list[str]:
        names = [node for node in ast.walk(self.definition) if isinstance(node, ast.Name)]
        assigned = [name.id for name in names if isinstance(name.ctx, ast.Store) and name.id != "_"]
        return list(dict.fromkeys(self.parameters + assigned))

    @cached_property
    def lists(self) -> set[str]:
        """Variables that start as lists. An edit must not put one inside itself, on which NumPy would spin."""
        lines = [node for node in ast.walk(self.definition) if isinstance(node, ast.Assign)]
        kinds = ast.List, ast.ListComp
        made = [line for line in lines if isinstance(line.value, kinds) or ast.unparse(line.value).startswith("list(")]
        return {name for line in made for name in _names(line.targets[0])}

    @cached_property
    def counters(self) -> set[str]:
        """Variables that a `while` tests. An edit must not square one in each round: it would fill the memory."""
        loops = [node for node in ast.walk(self.definition) if isinstance(node, ast.While)]
        return {name for loop in loops for name in _names(loop.test)}

    def pieces(self, parameters: Sequence[str]) -> list[ast.expr]:
        """Its expressions, but for the whole result, written out in terms of its arguments, which get these names."""
        meanings = {own: edits.parsed(name) for own, name in zip(self.parameters, parameters, strict=False)}
        for node in sorted(ast.walk(self.definition), key=lambda node: getattr(node, "lineno", 0)):
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if name not in meanings:
                    meanings[name] = edits.filled(value, meanings)
        whole = ast.unparse(self.definition.body[-1])
        nodes = [at(place) for place in self.places(self.definition, of_lines=False)]
        parts = [node for node in nodes if not _is_all_of(whole, node)]
        written_out = [edits.filled(node, meanings) for node in parts if not isinstance(node, ast.Constant | ast.Name)]
        return list({ast.unparse(node): node for node in written_out}.values())

    def places(self, parent: ast.AST, of_lines: bool) -> Iterator[Place]:
        """Where each expression, or each block of lines, hangs: from the last line up, and from the outside in."""
        for field, value in ast.iter_fields(parent):
            is_list = isinstance(value, list)
            if of_lines and is_list and value and isinstance(value[0], ast.stmt):
                yield parent, field, None
            children = list(enumerate(value if is_list else [value]))
            for index, child in reversed(children) if field == "body" else children:
                if not isinstance(child, ast.stmt | ast.expr | ast.keyword | ast.comprehension) or _is_aside(child):
                    continue
                if isinstance(child, ast.Assign) and _names(child.targets[0]) & _names(child.value) & self.counters:
                    continue
                if not of_lines and field != "func" and self._is_value(child):
                    yield parent, field, index if is_list else None
                yield from self.places(child, of_lines)

    def _is_value(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred | ast.GeneratorExp):
            return False
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        is_module = isinstance(root, ast.Name) and root.id in self.modules and getattr(node, "attr", "") != "pi"
        return not is_module and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)

    def compiled(self, candidates: Mapping[Place, list[Edit]]) -> FunctionType | None:
        """One function that holds all these edits, since compiling costs more than running. See `choose`."""
        originals = {place: at(place) for place in candidates}
        for place, options in candidates.items():
            for number, edit in enumerate(options):
                test = edits.parsed(f"{CHOICE} == {number}")
                if isinstance(at(place), list):
                    _put(place, [ast.copy_location(ast.If(test, edit.replacement, at(place)), edit.suspect)])
                else:
                    _put(place, ast.copy_location(ast.IfExp(test, edit.replacement, at(place)), edit.suspect))
        try:
            module = compile(self.module, "<edited>", "exec")
        except (SyntaxError, ValueError, RecursionError):
            return None
        finally:
            for place, original in originals.items():
                _put(place, original)
        code = [each for each in module.co_consts if isinstance(each, CodeType)][-1]
        return FunctionType(code, self.namespace, None, self.function.__defaults__)

    def choose(self, number: int) -> None:
        """Put this edit of each place in force."""
        self.namespace[CHOICE] = number

    def pointing_at(self, node: ast.expr | ast.stmt) -> str:
        """The node's first line, with the node underlined. Offsets count bytes."""
        line = self.lines[node.lineno - 1].rstrip().encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
        before, inside = line[: node.col_offset].decode().lstrip(), line[node.col_offset : end].decode()
        return f"{line.decode().lstrip()}\n{' ' * len(before)}{'^' * len(inside)}"


def at(place: Place) -> Any:
    parent, field, index = place
    return getattr(parent, field) if index is None else getattr(parent, field)[index]


def _put(place: Place, value: Any) -> None:
    parent, field, index = place
    if index is None:
        setattr(parent, field, value)
    else:
        getattr(parent, field)[index] = value


def _is_aside(node: ast.AST) -> bool:
    """Whether this is a docstring, a print or a guard, which takes no part in the result."""
    match node:
        case ast.Constant(value=str() | None) | ast.JoinedStr() | ast.Assert() | ast.Raise():
            return True
        case ast.Call(func=ast.Name(id="print")):
            return True
    return False


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _numbers(tree: ast.AST) -> list[float]:
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, int | float)]


def _is_all_of(last_line: str, node: ast.expr) -> bool:
    """Whether this line returns that expression, or one function of it."""
    return bool(re.fullmatch(rf"return [\w.]*\(?{re.escape(ast.unparse(node))}\)?", last_line))
