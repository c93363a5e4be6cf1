"""Answers that no blank lists, typed into a notebook that has every other blank's key. They are model-written."""

import linecache
import textwrap

import numpy as np
import pytest

import lecturekit as lk
from lecturekit import capture
from lecturekit import exercises as ex
from tests.catalogue import EXERCISES, KEYS

STEP = "    theta = theta - eta * gradient(X, y, theta)"
KEEP = "    path.append(theta)"
DENSITY = "def density(v, m, s):\n    return np.exp(-(v - m)**2 / 2 * s**2) / s"
MIXTURE = "a = p * density(y, X @ theta, sigma)\nb = (1 - p) * density(y, mu, sigma_huge)\nreturn a / (a + b)"
RIDGE = "P = np.eye(X.shape[1])\nP[0, 0] = 0\nreturn np.linalg.solve(X.T @ X + lam * P, X.T @ y)"
COORD = "c = X[:, j]\nreturn soft_threshold(c @ (y - X @ beta + c * beta[j]), lam) / (c @ c)"
CENTRED = """w = k(x - x0, sigma)
xm, ym = np.mean(x), np.mean(y)
return ym + (x0 - xm) * np.sum(w * (x - xm) * (y - ym)) / np.sum(w * (x - xm)**2)"""


def descent(*lines):
    return "\n".join(["path = [theta]", *lines, "return np.array(path)"])


def check(name, body, above="", signature=None):
    blank = EXERCISES[name]
    cell = f"{above}\ndef {signature or blank.signature}:\n{textwrap.indent(body, '    ')}\n"
    linecache.cache["<cell>"] = len(cell), None, cell.splitlines(keepends=True), "<cell>"
    notebook = KEYS | {"np": np, "lk": lk, "ex": ex, "__name__": "__main__"}
    exec(compile(cell, "<cell>", "exec"), notebook)
    return blank.check(notebook[blank.reference.__name__])


def underlined(verdict):
    lines = verdict.plain.splitlines()
    (row,) = [i for i, line in enumerate(lines) if set(line.strip()) == {"^"}]
    return lines[row - 1][lines[row].index("^") : len(lines[row])]


@pytest.mark.parametrize(
    ("name", "body", "mistake", "place"),
    [
        ("LOO", "r = y - S @ y\nreturn np.mean(r / (1 - np.diag(S))**2)", "bracket", "r / (1 - np.diag(S))**2"),
        ("LOO", "return np.sum(((y - S @ y) / (1 - np.diag(S)))**2) / (len(y) - 1)", "off by one", "len(y) - 1"),
        ("B1", "m = abs(x - x0) < delta\nreturn y[m].mean() if m.all() else np.nan", "one function", "m.all()"),
        ("B2", "σ = sigma; w = k(x0 - y, σ)\nreturn w @ y / w.sum()", "one variable", "y"),
        ("SE", "return np.sqrt(np.sum(s**2 + residuals**2))", "one operator", "s**2 + residuals**2"),
        ("GAUSSIAN", "return np.exp(-t / 2) / np.sqrt(2 * np.pi)", "power", "t"),
        ("TRICUBE", "return np.where(t <= 1, 70 / 81 * (1 - abs(t)**3)**3, 0)", "absolute value is missing", "t"),
        ("QUADFORM", "return (M - M.T) @ theta + b", "sign", "M - M.T"),
        ("C1", "A = A_tilde\nreturn np.linalg.solve(A.T @ A, A @ y_tilde)", "transpose", "A @ y_tilde"),
        ("DESCENT", descent("for _ in range(steps):", KEEP, STEP), "two lines", KEEP.strip()),
        ("DESCENT", descent("for _ in range(steps):", STEP, KEEP.strip()), "side of a loop", KEEP.strip()),
        ("LLR", CENTRED, "not weighted", "np.mean(x)"),
        ("COORD", COORD.replace("(c @ c)", "len(y)"), "one piece", "len(y)"),
        ("BIAS", "w = k(x0 - x, sigma)\nreturn w @ f(x) / w.sum() - x0", "a step is missing", "x0"),
    ],
)
def test_a_slip_is_named_and_pointed_at(name, body, mistake, place):
    verdict = check(name, body)
    assert verdict.status == "wrong" and mistake in verdict.mistake
    assert underlined(verdict) == place


def test_a_slip_in_a_helper_is_found_and_its_mended_line_is_not_given():
    verdict = check("ESTEP", MIXTURE, above=DENSITY)
    assert (verdict.mistake, underlined(verdict)) == ("a bracket is out of place", "-(v - m)**2 / 2 * s**2")
    assert "(2 * s" not in verdict.markdown


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        ("GAUSSIAN", "return 0.4 * np.exp(-t**2 / 2)", "only rounded"),
        ("PRACTICE", "return round(np.mean((y - c)**2), 2)", "only rounded"),
        ("EPANECHNIKOV", "return np.where(abs(t) <= 1, 2 / 3 * (1 - t**2), 0)", "off by a constant factor"),
        ("EPANECHNIKOV", "return 1 - t**2", "not cut off"),
        ("TRICUBE", "return (1 - abs(t)**3)**3", "not cut off"),
        ("EPANECHNIKOV", "return 0.75 * (1 - t ^ 2)", "^ is not a power"),
        ("ISTA", "z = beta - eta * X.T @ (X @ beta - y)\nreturn z * (abs(z) > eta * lam)", "a hard threshold"),
        ("B1", "m = abs(x - x0) < delta\nreturn y[m].mean() if m.any() else y.mean()", "the undefined case is not NaN"),
        ("A", "return np.linalg.lstsq(np.vander(y, degree + 1, True), x)[0]", "two arguments have each other's roles"),
        ("PRACTICE", "return np.var(y)", "an argument is not used"),
        ("PRACTICE", "return mean((y - c)**2)", "a name that is not defined"),
        ("PRACTICE", "return y[0.5]", "a wrong index"),  # NumPy's message for it speaks of an ellipsis
        ("GAUSSIAN", "return np.exp(-abs(t)) / 2", None),
    ],
)
def test_what_the_result_tells(name, body, mistake):
    verdict = check(name, body)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        (lambda path: path + 0.25, "off by a constant"),
        (lambda path: path[::-1], "the order is reversed"),
        (lambda path: np.vstack([path[0], path[:-1]]), "shifted by one step"),
    ],
)
def test_a_result_is_read_without_any_source(change, mistake):
    function = eval(
        "lambda *arguments: change(key(*arguments))", {"change": change.__call__, "key": ex.DESCENT.reference}
    )
    assert ex.DESCENT.check(function).mistake == mistake


@pytest.mark.parametrize(
    ("name", "body", "above", "signature", "words"),
    [
        ("C1", "return np.linalg.solve(A_tilde.T @ A_tilde, A_tilde.T @ y)", "y = np.ones(3)", None, "`y_tilde`"),
        (
            "RIDGE",
            RIDGE,
            "lam = 1.0",
            "ridge_solution(X, y, penalty)",
            "`lam` where it needs its own argument `penalty`",
        ),
        ("PRACTICE", "return np.sum((y - c)**2) / n", "n = 50", None, "`n` where it needs the length"),
    ],
)
def test_a_variable_of_the_notebook(name, body, above, signature, words):
    verdict = check(name, body, above, signature)
    assert verdict.mistake == "a notebook's variable in place of an argument" and words in verdict.markdown


def test_a_fault_in_an_earlier_function_is_laid_at_its_door():
    soft = "def soft_threshold(z, lam):\n    return np.zeros(len(z)) + z - np.clip(z, -lam, lam)"
    verdict = check("COORD", COORD, above=soft)
    assert verdict.mistake == "the fault is in soft_threshold, from SOFT" and "here is right" in verdict.markdown
    verdict = check("COORD", COORD, above="def soft_threshold(z, lam):\n    return ...")
    assert verdict.status == "unattempted" and "`soft_threshold`" in verdict.markdown


def test_a_right_earlier_function_is_not_blamed():
    soft = "def soft_threshold(z, lam):\n    return z - np.clip(z, -lam, lam)"
    assert underlined(check("COORD", COORD.replace("X[:, j]", "X[j]"), above=soft)) == "X[j]"


def test_an_endless_loop_is_stopped_and_its_printing_is_capped(capsys):
    verdict = check("DESCENT", descent("i = 0", "while i < steps:", "    print('round', i)"))
    assert verdict.mistake == "a loop that never ends" and "round 0" in verdict.markdown
    assert len(verdict.markdown) < capture.PRINT_LIMIT + 1000 and capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "body",
    [
        f"path = []\nfor _ in range(steps):\n{KEEP}\n{STEP}\nreturn np.array(path)",  # a list, to nest
        descent("while steps > 0:", "    steps = steps - 1", "    path.append(np.cos(theta))"),  # a count, to cube
    ],
)
def test_no_edit_sends_the_search_itself_into_a_spin(body):
    assert check("DESCENT", body).status == "wrong"


def test_infinity_never_reaches_a_solver_that_would_spin_on_it():
    assert "was given inf" in check("A", "return np.linalg.lstsq(np.vander(x, degree + 1) + np.inf, y)[0]").markdown


def test_a_counter_example_shows_true_values():
    assert f"{np.exp(10):.6g}, {np.e:.6g}, 1," in check("PHI", "return np.exp(-u)").markdown
    *_, yours, expected, _ = check("PRACTICE", "return np.mean((y - c)**2) + 1 / 2**17").plain.splitlines()
    assert yours.split("=")[1] != expected.split("=")[1]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("NORMAL", "return np.linalg.lstsq(X, y)[0]"),
        ("C1", "theta, *_ = np.linalg.lstsq(A_tilde, y_tilde)\nreturn theta"),
        ("HAT", "return ex.HAT.reference(X)"),
        ("LLR", "return lk.local_linear(x, y, x0, sigma, k)"),
        ("SOFT", "return lk.soft_threshold(z, lam)"),
        ("RIDGE", "fit = lk.ridge(X[:, 1:], y, lam)\nreturn np.r_[fit.intercept, fit.coef]"),
    ],
)
def test_borrowed_numbers_leave_the_derivation_to_do(name, body):
    verdict = check(name, body)
    assert (verdict.status, verdict.mistake) == ("wrong", "the derivation is still to do")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("A", "return np.polyfit(x, y, degree)[::-1]"),
        ("NORMAL", "return np.linalg.lstsq(X.T @ X, X.T @ y)[0]"),
        ("NORMAL", "return ex.C2.reference(X, y, np.ones(len(y)))"),
        ("C2", "root = np.sqrt(w)\nreturn np.linalg.lstsq(root[:, None] * A, root * y)[0]"),
        ("C3", "return np.diag(k(x - x0, sigma))"),
        ("BIAS", "return lk.nadaraya_watson(x, f(x), x0, sigma, k) - f(x0)"),
        ("GRADIENT", "return X[..., :].T @ (X @ theta - y)"),
    ],
)
def test_a_tool_used_inside_a_derivation_is_fine(name, body):
    assert check(name, body).status == "correct"


@pytest.mark.parametrize("name", EXERCISES)
def test_the_key_passes_when_it_is_typed_out(name):
    _, body = EXERCISES[name].source.split("\n", 1)
    assert check(name, textwrap.dedent(body)).status == "correct"


@pytest.mark.parametrize(
    "body",
    [
        "yield 1",
        "return {'a': s}",
        "return [s, [s]]",
        "return s * 1j",
        "raise SystemExit",
        "return standard_error(s, s)",
    ],
)
def test_odd_code_gets_a_verdict(body):
    assert check("SE", body).status == "wrong"


def test_a_needless_condition_and_an_array_of_integers_are_not_blamed_on_a_variable():
    cut = check("GAUSSIAN", "bell = np.exp(-t * t / 2) / np.sqrt(2 * np.pi)\nreturn np.where(np.abs(t) < 1, bell, 0)")
    assert (cut.mistake, underlined(cut)) == ("a condition that is not needed", "np.abs(t) < 1")
    body = (
        "n = len(x)\nW = np.array([[0] * n] * n)\nfor i, w in enumerate(k(x - x0, sigma)):\n    W[i, i] = w\nreturn W"
    )
    assert check("C3", body).mistake == "an array of whole numbers"
