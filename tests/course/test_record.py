import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturekit import exercises as ex
from lecturekit.checking import Exercise, record
from lecturekit.checking.record import Entry
from tests.course.running import run

IMPORTS = "import numpy as np\nfrom lecturekit import exercises as ex"
SOLVER = """
def weighted_least_squares(A, y, w):
    root = w**HALF
    return solve_whitened(root[:, None] * A, root * y)
"""
HELPER = """
from numpy.linalg import lstsq as least
HALF = 0.5
def solve_whitened(A, y):
    return least(A, y)[0]
"""
LLR = """
def local_linear(x, y, x0, sigma, k):
    return weighted_least_squares(np.column_stack([np.ones(len(x)), x - x0]), y, k(x - x0, sigma))[0]
verdict = ex.LLR.check(local_linear)
"""
RIGHT = "ex.PRACTICE.check(lambda y, c: np.mean((y - c) ** 2))"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / record.FILE_NAME
    path.write_text(record.dumps({}))
    record.current.path = path
    return path


def new_kernel(path, *sources):
    record.current = record.Record(path)
    return run(IMPORTS, *sources)


def test_standing_and_mistakes_outlive_the_kernel_and_a_stub_undoes_nothing(path):
    ex.C1.check(ex.C1.mistakes[0].function)
    ex.C1.check(ex.C1.reference)
    ex.C2.check(lambda A, y, w: y)
    _, (_, some, everything) = new_kernel(path, "ex.C1.check(lambda A, y: ...)", "ex.progress(ex.C1)\nex.progress()")
    assert "1 of 1 correct" in some.markdown
    assert all(part in everything.markdown for part in ("**1 of ", "✓ C1", "✗ C2", "○ RIDGE"))
    assert record.loads(path.read_bytes())["C1"].mistakes == (ex.C1.mistakes[0].name,)


def test_a_function_carries_on_with_its_helpers_and_so_does_one_built_on_it(path):
    new_kernel(path, HELPER, SOLVER, "ex.C2.check(weighted_least_squares)", "ex.C2.check(lambda A, y, w: y)")
    names, (whose, _) = new_kernel(path, "weighted_least_squares = ex.C2.yours()", LLR)
    assert "**your**" in whose.markdown
    assert names["verdict"].status == "correct"
    names, (whose,) = new_kernel(path, "f = ex.LLR.yours()")
    assert "**your**" in whose.markdown
    x = np.arange(5.0)
    assert names["f"](x, 2 * x + 1, 0.5, 1.0, lambda u, sigma: np.exp(-(u**2))) == pytest.approx(2)


def test_a_lambda_is_kept_without_the_check_around_it(path):
    new_kernel(path, RIGHT)
    names, shown = new_kernel(path, "f = ex.PRACTICE.yours()")
    assert (len(shown), names["f"].__name__, names["f"](np.array([1, 3]), 0)) == (1, "<lambda>", 5)


@pytest.mark.parametrize("source", ["", "def weighted_least_squares(A, y, w): return y", "import gone", "def ("])
def test_the_key_stands_in_and_says_so(path, source):
    record.save(path, {"C2": Entry("correct", "2027", (), source, "2027")})
    names, (whose,) = new_kernel(path, "f = ex.C2.yours()")
    assert names["f"] is ex.C2.reference
    assert "the key's" in whose.markdown


def test_a_pasted_solver_that_lacks_its_helper_is_explained_and_not_marked_wrong(path):
    names, _ = new_kernel(path, "HALF = 0.5", SOLVER, LLR)
    assert names["verdict"].status == "unattempted"
    assert "solve_whitened = ex.C1.yours()" in names["verdict"].markdown
    names, _ = new_kernel(path, "HALF = 0.5", SOLVER, "solve_whitened = ex.C1.yours()", LLR)
    assert names["verdict"].status == "correct"


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "blanks": {"A": {"status": 3}}}', "\x00é"])
def test_a_damaged_record_is_set_aside(path, text):
    path.write_text(text, encoding="utf-8")
    assert ex.C1.check(ex.C1.reference).status == "correct"
    assert record.loads(path.read_bytes())["C1"].status == "correct"
    assert [each.read_text(encoding="utf-8") for each in path.parent.glob("*.damaged-*")] == [text]


def test_a_record_from_a_later_release_is_left_alone(path):
    path.write_text('{"version": 2}')
    _, (verdict, note) = new_kernel(path, RIGHT)
    assert (verdict.status, path.read_text()) == ("correct", '{"version": 2}')
    assert "could not be saved" in note.markdown


def test_an_unwritable_record_stops_no_check_and_catches_up_later(path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(type(path), "write_text", refuse)
        _, (verdict, note) = new_kernel(path, RIGHT)
    assert verdict.status == "correct"
    assert "Permission denied" in note.markdown
    ex.C1.check(ex.C1.reference)
    assert set(record.loads(path.read_bytes())) == {"PRACTICE", "C1"}


def start_python(folder, program, switch=""):
    environment = os.environ | {record.SWITCH: switch}
    preamble = "from lecturekit.checking.record import current, Entry\n"
    return subprocess.Popen([sys.executable, "-c", preamble + program], cwd=folder, env=environment)


def test_kernels_that_write_at_once_lose_nothing(path):
    program = "for i in range(20): current.add({{f'{}{{i}}': Entry('wrong')}})"
    assert [each.wait() for each in [start_python(path.parent, program.format(name)) for name in "abc"]] == [0] * 3
    assert len(record.loads(path.read_bytes())) == 60


def test_nothing_is_written_outside_a_course_folder_or_when_switched_off(path):
    (elsewhere := path.parent / "elsewhere").mkdir()
    program = "current.add({'A': Entry('wrong')})"
    assert (start_python(elsewhere, program).wait(), start_python(path.parent, program, "off").wait()) == (0, 0)
    assert (list(elsewhere.iterdir()), record.loads(path.read_bytes())) == ([], {})


times, words = st.sampled_from(["", "2026", "2027"]), st.sampled_from("abc")
entry = st.builds(Entry, st.sampled_from(["correct", "wrong"]), times.filter(bool), st.tuples(words), words, times)
entries = st.dictionaries(words, entry)


@given(entries, entries, entries)
def test_copies_merge_alike_in_any_order_and_any_number_of_times(a, b, c):
    merged = record.merge(record.merge(a, b), c)
    assert merged == record.merge(a, record.merge(c, b)) == record.merge(merged, b)
    assert record.merge(record.loads(record.dumps(merged)), {}) == merged


@pytest.mark.parametrize("key", ["def f(x):\n    # twice\n    return 2 * x", "def f(x: float): return 2 * x"])
def test_a_key_needs_no_annotations(key):
    blank = Exercise("F", "twice", run(key)[0]["f"], "", [], [{"x": 1.0}], [])
    assert blank.source.startswith("def f(x):\n")
    assert ("# twice" in blank.source) == ("# twice" in key)
    assert run(blank.source)[0]["f"](4) == 8
