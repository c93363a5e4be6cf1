"""Imports run downward only."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lecturekit

PACKAGE = Path(lecturekit.__file__).parent
LAYERS = [
    {"inputs", "capture"},
    {"student_code", "notebook_display"},
    {"textbook"},
    {"smoothing", "regression"},
    {"__init__"},
    {"datasets"},
    {"live", "checking"},
    {"lessons"},
    {"demos", "exercises"},
    {"course"},
    {"cli"},
    {"__main__"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]


def imported_parts(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for top, *rest in ((prefix + alias.name).split(".") for alias in node.names):
                if top == "lecturekit":
                    yield rest[0] if rest and rest[0] in LEVEL else "__init__"


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_a_module_imports_only_from_below(module):
    own = module.parts[0].removesuffix(".py")
    ceiling = LEVEL["textbook"] if own in ("live", "checking") else LEVEL[own]  # those two know no statistics
    assert [part for part in imported_parts(module) if part != own and LEVEL[part] >= ceiling] == []


@pytest.mark.parametrize(
    "work",
    [
        "import lecturekit",
        "from lecturekit import demos; demos.boundary_bias().set(sigma=0.2)",
        "from lecturekit import exercises as ex; ex.PRACTICE.check(lambda y, c: 1)",
    ],
)
def test_the_package_a_frame_and_a_verdict_load_numpy_and_nothing_heavier(work):
    base = "import sys, sysconfig, numpy.random; sysconfig.get_paths()"
    code = f"{base}; before = set(sys.modules); {work}; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names <= {"lecturekit", "numpy"}
