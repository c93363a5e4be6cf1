import re
import runpy
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import RadiusNeighborsRegressor

import lecturekit as lk
from tests.catalogue import DEMOS, EXERCISES

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
EXAMPLES = [code for text in PAGES.values() for code in re.findall("```python\n(.*?)```", text, re.DOTALL)]


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_each_example_runs(number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(EXAMPLES[number], encoding="utf-8")
    names = runpy.run_path(str(tmp_path / "example.py"))
    if blank := names.get("MEDIAN"):
        assert "def local_median(x, y, x0, delta):" in blank.key().markdown


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", PAGES[page])
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_api_page_names_every_public_name():
    public = [*lk.smoothing.__all__, *lk.regression.__all__]
    assert [name for name in public if f"`{name}" not in PAGES[ROOT / "docs/api.md"]] == []


def test_the_coverage_map_names_every_blank_and_demo():
    assert set(re.findall(r"`(\w+)`", PAGES[ROOT / "docs/notation.md"])) == {*DEMOS, *EXERCISES}


def test_the_run_sheets_name_real_presets():
    rows = re.findall(r"^\| \d+–\d+ \|.*", PAGES[ROOT / "docs/teaching.md"], re.MULTILINE)
    assert rows
    for row in rows:
        shown = [DEMOS[name]() for name in re.findall(r"`(\w+)`", row)]
        presets = {label for demo in shown for label in [*demo.presets, *(c.label for c in demo.controls.values())]}
        assert set(re.findall(r"\*\*(.+?)\*\*", row)) <= presets, row


def test_the_table_of_other_libraries():
    """The rows that the solvers' own tests do not already cover."""
    x, y, w = np.random.default_rng(0).random((3, 40))
    column, line = x[:, None], lk.least_squares(x, y, w)
    assert_allclose([*line.coef, line.intercept], np.polyfit(x, y, 1, w=np.sqrt(w)))
    for fit, share in [(lk.ridge(x, y, 0.1), 0), (lk.lasso(x, y, 0.1), 1)]:
        theirs = sm.OLS(y, sm.add_constant(x)).fit_regularized(alpha=np.array([0, 0.1 / 40]), L1_wt=share, maxiter=999)
        assert_allclose([fit.intercept, *fit.coef], theirs.params, atol=1e-6)
    weights = rbf_kernel(column, gamma=1 / (2 * 0.1**2))
    assert_allclose(lk.nadaraya_watson(x, y, x, 0.1), weights @ y / weights.sum(axis=1))
    assert_allclose(lk.local_average(x, y, x, 0.1), RadiusNeighborsRegressor(0.1).fit(column, y).predict(column))
