import errno
import shutil
from pathlib import Path

import nbformat
import pytest

from lecturekit import cli
from lecturekit.course import files, presenter, serving

NAMES = [path.name for path in files.notebooks()]


@pytest.fixture
def launches(monkeypatch):
    calls = []
    monkeypatch.setattr(serving, "lab", lambda folder, options: calls.append((folder.resolve(), options)))
    return calls


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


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


def test_an_upgrade_is_announced_but_a_students_own_edits_are_not(tmp_path, monkeypatch, capsys, launches):
    monkeypatch.setattr(files, "SOURCE", Path(shutil.copytree(files.SOURCE, tmp_path / "release")))
    cli.main(["copy", str(mine := tmp_path / "mine")])
    for path in (mine / NAMES[0], mine / NAMES[1], files.SOURCE / NAMES[1]):
        notebook = nbformat.read(path, 4)
        notebook.cells[0].source += f" Edited in {path.parent.name}."
        nbformat.write(notebook, path)
    before = (mine / NAMES[1]).read_bytes()
    cli.main(["lab", str(mine)])
    assert f"newer edition of {NAMES[1]}. Your copy is untouched." in capsys.readouterr().out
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


@pytest.mark.parametrize("command", ["copy", "lab", "handout"])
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
    ],
)
def test_options_go_to_jupyter(tmp_path, monkeypatch, launches, words, folder, options):
    monkeypatch.chdir(tmp_path)
    cli.main(words)
    assert launches == [((tmp_path / folder).resolve(), options)]
    assert listing(tmp_path / folder) == NAMES


@pytest.mark.parametrize("choice", ["3", "03", "boundary", "Boundary bias", "03_boundary_bias.ipynb"])
def test_the_presenter_finds_a_notebook_by_number_or_name(choice):
    assert presenter.find(choice).name == "03_boundary_bias.ipynb"


@pytest.mark.parametrize("choice", ["99", "regression", __file__])
def test_the_presenter_explains_a_bad_choice(choice):
    with pytest.raises(SystemExit, match=r"Choose from|not a notebook"):
        cli.main(["present", choice])
