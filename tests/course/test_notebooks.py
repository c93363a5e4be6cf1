"""The shape that every notebook keeps, which the solved edition, the presenter and the handouts rely on."""

import ast
import re

import nbformat
import pytest

from lecturekit.course import cells, files
from lecturekit.lessons.outline import outline
from tests.catalogue import DEMOS, EXERCISES

NOTEBOOKS = {path.name: nbformat.read(path, as_version=4) for path in files.notebooks()}
each_notebook = pytest.mark.parametrize("name", NOTEBOOKS)


@each_notebook
def test_it_is_valid_and_holds_no_output(name):
    nbformat.validate(NOTEBOOKS[name])
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in NOTEBOOKS[name].cells)
    assert "widgets" not in NOTEBOOKS[name].metadata


@each_notebook
def test_each_blank_is_a_stub_followed_by_its_hint_and_its_key(name):
    notebook = NOTEBOOKS[name].cells
    for i, cell in enumerate(notebook):
        if blank := cells.exercise_of(cell):
            stub, check = ast.parse(cell.source).body
            assert cell.source.splitlines()[0] == blank.source.splitlines()[0]
            assert ast.unparse(stub.body[-1]) == "return ..."
            assert ast.unparse(check) == f"ex.{blank.name}.check({stub.name})"
            assert [c.source for c in notebook[i + 1 : i + 3]] == [f"ex.{blank.name}.{m}()" for m in ("hint", "key")]


@each_notebook
def test_it_closes_with_the_progress_of_its_own_blanks(name):
    blanks = [f"ex.{blank.name}" for cell in NOTEBOOKS[name].cells if (blank := cells.exercise_of(cell))]
    last = [cell for cell in NOTEBOOKS[name].cells if cell.cell_type == "code"][-1]
    assert ast.unparse(ast.parse(last.source)) in (f"ex.progress({', '.join(blanks)})", "ex.progress()")
    assert sorted(f"ex.{blank}" for blank in outline()[name.removesuffix(".ipynb")]) == sorted(blanks)


@each_notebook
def test_each_prediction_is_followed_by_a_demo_and_then_its_folded_answer(name):
    notebook = NOTEBOOKS[name].cells
    predictions = [i for i, cell in enumerate(notebook) if cells.is_prediction(cell)]
    assert predictions
    for i in predictions:
        assert "<details>" not in notebook[i].source  # a double click would show the answer
        assert cells.demo_of(notebook[i + 1])
        assert cells.is_answer(notebook[i + 2])


@each_notebook
def test_it_keeps_the_ids_of_released_blanks_and_loads_no_key_in_place_of_a_students_function(name, release):
    blanks = {cells.blank_name(cell): cell.id for cell in NOTEBOOKS[name].cells}
    for cell in files.read(release / "blank" / name).cells:
        assert not cells.blank_name(cell) or blanks[cells.blank_name(cell)] == cell.id
    assert [cell.id for cell in NOTEBOOKS[name].cells if re.search(r"\bex\.\w+\.reference", cell.source)] == []


@each_notebook
def test_its_links_lead_somewhere(name):
    text = "\n".join(cell.source for cell in NOTEBOOKS[name].cells)
    assert set(re.findall(r"\]\((?!https://)([^)#]+)[^)]*\)", text)) <= set(NOTEBOOKS)


def test_every_blank_and_demo_is_in_a_notebook():
    everything = [cell for notebook in NOTEBOOKS.values() for cell in notebook.cells]
    assert sorted(blank.name for cell in everything if (blank := cells.exercise_of(cell))) == sorted(EXERCISES)
    assert {cells.demo_of(cell) for cell in everything} - {None, "Demo"} == set(DEMOS)
