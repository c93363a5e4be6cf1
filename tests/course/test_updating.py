"""Updates of real copies that 0.1.0 made, and of copies of an instructor's edition."""

import copy
import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecturekit import cli
from lecturekit.checking import Verdict, record
from lecturekit.course import cells, editions, files, folders, updating
from tests.course.running import code, run

FOUR = "04_weighted_least_squares.ipynb"
STUB = "def solve_whitened(A, y):\n    return ...\n\n\nex.C1.check(solve_whitened)"


def texts(path):
    notebook = files.read(path)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def update(folder, source=files.SOURCE):
    return "\n".join(updating.update(folder, source))


def position(notebook, blank):
    return next(i for i, cell in enumerate(notebook.cells) if cells.blank_name(cell) == blank)


def test_a_blank_copy_becomes_the_new_edition_and_a_second_update_changes_nothing(release):
    folder = release / "blank"
    before = contents(folder)
    report = update(folder)
    assert "with your" not in report and "\n    " not in report
    for path in files.notebooks():
        assert texts(folder / path.name) == texts(path)
    after = contents(folder)
    assert set(before.values()) <= set(after.values())
    assert update(folder).count("up to date") == len(files.notebooks())
    assert contents(folder) == after


def test_every_answer_of_a_solved_copy_takes_the_place_of_its_stub(release):
    folder = release / "solved"
    answers = {cells.blank_name(c): c.source for n in folders.readable(folder).values() for c in n.cells}
    del answers[None]
    update(folder)
    for path in files.notebooks():
        assert texts(folder / path.name) == [answers.get(cells.blank_name(c), c.source) for c in files.read(path).cells]


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_a_student_wrote_is_lost_and_the_new_edition_is_whole(release, monkeypatch, seed):
    monkeypatch.setattr(editions, "are_alike", lambda *_: False)
    folder, draw, written = release / "blank", random.Random(seed), {}
    for path, notebook in folders.readable(folder).items():
        for cell in draw.sample(notebook.cells, 4):
            cell.source = draw.choice([cell.source[: len(cell.source) // 2], cell.source]) + f" ({draw.random()}"
        notebook.cells += [new(f"mine {draw.random()}") for new in (new_code_cell, new_markdown_cell)]
        draw.shuffle(notebook.cells)
        del notebook.cells[:3]
        for i, cell in enumerate(notebook.cells if seed % 2 else []):  # as an editor that numbers cells anew
            cell.id = f"{path.name[:2]}-{i:02}"
        original = set(texts(path))
        written[path.name] = [cell.source for cell in notebook.cells if cell.source not in original]
        files.write(path, notebook)
    assert "moved are back" in update(folder)
    for path in files.notebooks():
        now = texts(folder / path.name)
        assert [sum(text in each for each in now) for text in written[path.name]] == [1] * len(written[path.name])
        ids = [cell.id for cell in files.read(path).cells]
        assert [cell.id for cell in files.read(folder / path.name).cells if cell.id in ids] == ids
        for replaced in set(texts(path)) - set(now):  # only by the student's own version of it
            assert any(text.split()[0][:5] == replaced.split()[0][:5] for text in written[path.name])


def test_a_half_typed_answer_and_a_helper_stay_in_place_even_when_cut_and_pasted(release):
    notebook = files.read(path := release / "blank" / FOUR)
    half = "def weighted_least_squares(A, y, w):\n    root = np.sqrt(w"
    answer = "def solve_whitened(A, y):\n    return helper(A, y)\n\n\nex.C1.check(solve_whitened)"
    helper = "def helper(A, y):\n    return np.linalg.solve(A.T @ A, A.T @ y)"
    notebook.cells[position(notebook, "C2")].source = half
    i = position(notebook, "C1")
    notebook.cells[i : i + 1] = [new_code_cell(helper), new_code_cell(answer), new_markdown_cell("My note")]
    files.write(path, notebook)
    assert f"{FOUR}: updated, with your 2 answers, 2 added cells.\n0" in update(path.parent)
    now = texts(path)
    assert now[now.index(half) + 1] == "ex.C2.hint()"
    assert now[now.index(answer) + 1 :][:2] == ["My note", "ex.C1.hint()"]
    _, shown = run(*(text for text in code(files.read(path)) if text in (helper, answer) or "import" in text))
    assert [each.status for each in shown if isinstance(each, Verdict)] == ["correct"]


def test_saved_verdicts_become_the_record(release):
    notebook = files.read(path := release / "solved" / FOUR)
    for blank, text in [("C1", "✗ C1 is not right yet: the inverse is missing.\n\nWhy."), ("C2", "✓ C2 is correct.")]:
        notebook.cells[position(notebook, blank)].outputs = [new_output("display_data", {"text/plain": text})]
    files.write(path, notebook)
    update(path.parent)
    record.current = record.Record(path.parent / record.FILE_NAME)
    assert record.current.read()["C1"].mistakes == ("the inverse is missing",)
    _, (whose,) = run("from lecturekit import exercises as ex\nex.C2.yours()")
    assert "**your**" in whose.markdown


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"cells": [3], "nbformat": 4}', b"\xff\xfe\x00", b'{"cells": [{'])
def test_a_damaged_notebook_is_left_alone(release, damage):
    (path := release / "blank" / FOUR).write_bytes(damage)
    assert f"{FOUR}: cannot be read" in update(path.parent)
    assert path.read_bytes() == damage


def test_an_interrupted_update_finishes_when_repeated(release, monkeypatch):
    folder, write = release / "solved", files.write
    before = contents(folder)

    def interrupted(path, notebook):
        if path.name == FOUR:
            raise KeyboardInterrupt
        write(path, notebook)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="interrupted"):
        patch.setattr(files, "write", interrupted)
        cli.main(["update", str(folder)])
    assert (folder / FOUR).read_bytes() == before[folder / FOUR]
    assert f"{FOUR}: updated, with your 2 answers." in update(folder)
    assert set(before.values()) <= set(contents(folder).values())


def test_an_instructors_edition_through_two_updates(tmp_path):
    edition, mine, name = tmp_path / "edition", tmp_path / "mine", "Week 1.ipynb"
    edition.mkdir()
    first = new_notebook(cells=[new_markdown_cell("Intro"), *map(new_code_cell, ["a = 1", "b = 1", STUB, "c = 1"])])
    files.write(edition / name, first)
    cli.main(["copy", str(mine), "--from", str(edition)])
    theirs, answer = files.read(mine / name), STUB.replace("...", "y")
    theirs.cells[1].source, theirs.cells[2].source, theirs.cells[3].source = "a = 2", "b = 2", answer
    del theirs.cells[4]
    files.write(mine / name, theirs)

    second = copy.deepcopy(first)
    second.cells[0].source, second.cells[2].source = "Better intro", "b = 3"
    second.cells[3] = new_code_cell(f"# A clearer stub\n{STUB}")
    files.write(edition / name, second)
    with pytest.raises(ValueError, match="--from"):
        update(mine)
    report = update(mine, edition)
    assert "The course changed “b = 2” too" in report and "deleted are back: 1" in report
    expected = ["Better intro", "a = 2", "b = 3", "b = 2", answer, "c = 1"]
    assert [text.partition("\n# Your")[0] for text in texts(mine / name)] == expected

    expected = ["Best intro", *texts(mine / name)[1:]]
    second.cells[0].source = "Best intro"
    files.write(edition / name, second)
    update(mine, edition)
    assert texts(mine / name) == expected
