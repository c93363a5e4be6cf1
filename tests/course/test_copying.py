import errno
import io
import os
import sys
from pathlib import Path

import nbformat
import pytest

from lecturekit import cli
from lecturekit.checking import record
from lecturekit.course import files, folders, serving

NAMES = [path.name for path in files.notebooks()]


@pytest.fixture
def launches(monkeypatch):
    calls = []
    monkeypatch.setattr(serving, "lab", lambda folder, options: calls.append((folder.resolve(), options)))
    return calls


def listing(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != record.FILE_NAME)


def test_a_copy_is_whole_and_never_overwrites(tmp_path, capsys):
    folder = tmp_path / "mes cours" / "régression"
    cli.main(["copy", str(folder)])
    assert listing(folder) == NAMES
    for source in files.notebooks():
        assert nbformat.read(folder / source.name, 4).cells == nbformat.read(source, 4).cells
    (folder / NAMES[0]).write_bytes(b"\xff my work")
    (folder / NAMES[1]).unlink()
    cli.main(["copy", str(folder), "--solved"])
    assert (folder / NAMES[0]).read_bytes() == b"\xff my work"
    assert listing(folder) == NAMES
    assert "newer" not in capsys.readouterr().out


def test_an_upgrade_is_announced_but_a_students_own_edits_are_not(tmp_path, capsys, launches):
    edition, mine = tmp_path / "edition", tmp_path / "mine"
    cli.main(["copy", str(edition)])
    cli.main(["copy", str(mine), "--from", str(edition)])
    for path in (mine / NAMES[0], mine / NAMES[1], edition / NAMES[1]):
        notebook = nbformat.read(path, 4)
        notebook.cells[0].source += f" Edited in {path.parent.name}."
        nbformat.write(notebook, path)
    before = (mine / NAMES[1]).read_bytes()
    cli.main(["lab", str(mine), "--from", str(edition)])
    assert "with a newer edition: 1. " in capsys.readouterr().out
    assert (mine / NAMES[1]).read_bytes() == before


@pytest.mark.parametrize(
    ("failure", "message"),
    [(KeyboardInterrupt(), "interrupted"), (OSError(errno.EACCES, "Permission denied"), "Permission denied")],
)
def test_a_failed_write_leaves_nothing_behind_and_says_one_line(tmp_path, monkeypatch, failure, message):
    def half(path, text, **_):
        path.write_bytes(text[:100].encode())
        raise failure

    monkeypatch.setattr(Path, "write_text", half)
    with pytest.raises(SystemExit, match=f"^lecturekit: [^\n]*{message}[^\n]*$"):
        cli.main(["copy", str(tmp_path)])
    assert listing(tmp_path) == []


@pytest.mark.parametrize("command", ["copy", "lab", "handout", "update", "homework"])
def test_a_file_is_not_a_folder(tmp_path, command):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SystemExit, match=r"^lecturekit: .*file"):
        cli.main([command, str(tmp_path / "file")])


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], "my-course", []),
        (["--no-browser"], "my-course", ["--no-browser"]),
        (["lab", "--port", "9000"], "my-course", ["--port", "9000"]),
        (["lab", "here", "--port", "9000"], "here", ["--port", "9000"]),
        (["lab", "--port", "9000", "here"], "here", ["--port", "9000"]),
        (["--no-browser", "here", "--port=9000"], "here", ["--no-browser", "--port=9000"]),
        (["--ServerApp.port", "9000", "-y", "here"], "here", ["--ServerApp.port", "9000", "-y"]),
    ],
)
def test_options_go_to_jupyter(tmp_path, monkeypatch, launches, words, folder, options):
    monkeypatch.chdir(tmp_path)
    cli.main(words)
    assert launches == [((tmp_path / folder).resolve(), options)]
    assert listing(tmp_path / folder) == NAMES


@pytest.mark.parametrize("choice", ["3", "03", "boundary", "Boundary bias", "03_boundary_bias.ipynb"])
def test_a_notebook_is_found_by_number_or_name(choice):
    assert files.find(choice).name == "03_boundary_bias.ipynb"


@pytest.mark.parametrize("choice", ["99", "regression", __file__])
def test_the_presenter_explains_a_bad_choice(choice):
    with pytest.raises(SystemExit, match=r"Choose from|not a notebook"):
        cli.main(["present", choice])


@pytest.mark.parametrize(
    "options",
    [["--LabApp.extension_manager=pypi"], ["--notebook-dir", "there"], ["--ServerApp.root_dir", "there"]],
)
def test_a_users_option_takes_the_place_of_ours(tmp_path, monkeypatch, options):
    monkeypatch.setattr(os, "environ", {})
    ours = serving.shared_options(tmp_path, [], {"LabApp.extension_manager": "readonly"})
    both = serving.shared_options(tmp_path, options, {"LabApp.extension_manager": "readonly"})
    assert both[len(ours) - 1 :] == options


@pytest.mark.parametrize("place", [".", "docs", "docs/deeper", "my-course", "my-course/data"])
def test_the_first_course_is_found_from_a_subfolder(tmp_path, monkeypatch, launches, place):
    (tmp_path / "my-course").mkdir()
    (tmp_path / place).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(tmp_path / place)
    cli.main(["lab"])
    assert launches == [(tmp_path.resolve() / "my-course", [])]


def test_a_course_that_was_unzipped_inside_another_folder_is_found(tmp_path, launches):
    cli.main(["copy", str(inner := tmp_path / "my-course" / "my-course")])
    cli.main(["lab", str(inner.parent)])
    assert [folder for folder, _ in launches] == [inner] and files.listing(inner.parent) == []


def test_a_first_start_from_a_subfolder_puts_the_course_at_the_root_of_the_clone(tmp_path, monkeypatch, launches):
    monkeypatch.setattr(files, "CHECKOUT", tmp_path.resolve())
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path / "docs")
    cli.main(["lab"])
    assert listing(tmp_path / "my-course") == NAMES


def test_a_letter_that_the_output_lacks_does_not_stop_the_start(tmp_path, monkeypatch, launches):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    cli.main(["lab", str(tmp_path / "Łukasz")])
    assert launches == [(tmp_path.resolve() / "Łukasz", [])]


def test_a_notebook_that_was_deleted_is_offered_but_not_put_back(tmp_path, launches, capsys):
    cli.main(["lab", str(tmp_path)])
    (tmp_path / NAMES[0]).unlink()
    cli.main(["lab", str(tmp_path)])
    assert listing(tmp_path) == NAMES[1:]
    assert "missing from this folder: 1. " in capsys.readouterr().out


def test_the_course_opens_where_the_student_stopped(tmp_path):
    cli.main(["copy", str(tmp_path)])
    assert folders.last_worked_on(tmp_path).name == NAMES[0]
    notebook = files.read(tmp_path / NAMES[3])
    next(cell for cell in notebook.cells if cell.cell_type == "code").execution_count = 1
    files.write(tmp_path / NAMES[3], notebook)
    os.utime(tmp_path / NAMES[3], (1e9, 1e9))
    assert folders.last_worked_on(tmp_path).name == NAMES[3]
    record.save(tmp_path / record.FILE_NAME, {"LLR": record.Entry("wrong", record.timestamp())})
    assert folders.last_worked_on(tmp_path).name == "05_locally_linear_regression.ipynb"


def test_the_token_stays_off_the_browsers_command_line_except_under_wsl(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr("pathlib.Path.exists", lambda _: False)  # no snap browser
    assert "--ServerApp.use_redirect_file=False" not in serving.shared_options(tmp_path)
    monkeypatch.setattr("os.environ", {"WSL_DISTRO_NAME": "Ubuntu"})
    assert "--ServerApp.use_redirect_file=False" in serving.shared_options(tmp_path)
