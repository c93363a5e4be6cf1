import csv
import shutil

import pytest

from lecturekit import cli
from lecturekit.checking import record
from lecturekit.checking.record import Entry
from tests.catalogue import EXERCISES


def hand_in(folder, **entries):
    folder.mkdir(parents=True)
    (folder / record.FILE_NAME).write_text(record.dumps(entries))


def report(capsys, *words):
    cli.main(["progress", *map(str, words)])
    return capsys.readouterr().out


def test_one_students_standing(tmp_path, monkeypatch, capsys):
    hand_in(tmp_path / "my-course", C1=Entry("correct", "1"), C2=Entry("wrong", "1"), OWN=Entry("correct", "1"))
    monkeypatch.chdir(tmp_path)
    text = report(capsys)
    assert all(part in text for part in (f"2 of {len(EXERCISES) + 1} correct", "✓ C1", "✗ C2", "○ LLR", "✓ OWN"))


def test_a_class_in_folders_zip_files_and_bare_records(release, capsys):
    handed = release / "handed"
    trap = f"open({str(release / 'ran')!r}, 'w')"
    hand_in(handed / "ann" / "my-course", C1=Entry("correct", "1", ("no inverse", "transposed"), trap, "1"))
    hand_in(handed / "=bob", C1=Entry("wrong", "1", ("no inverse",)), A=Entry("wrong", "1", ("@SUM(1)\x1b[2J",)))
    shutil.make_archive(handed / "cy", "zip", handed / "ann")
    shutil.copy(handed / "=bob" / record.FILE_NAME, handed / "di.json")
    shutil.copytree(release / "blank", handed / "ed")
    (handed / "ed" / "03_boundary_bias.ipynb").write_text("{")
    (handed / "flo.zip").write_text("half a download")
    (handed / "gus").mkdir()
    text = report(capsys, handed, "--csv", release / "class.csv")

    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert {"5 students", "2 2 1 C1 (04_weighted_least_squares)", "2 C1: transposed"} <= set(lines)
    assert lines[next(i for i, line in enumerate(lines) if "commonest" in line) + 1] == "4 C1: no inverse"
    unread = [line for line in lines if line.startswith("Cannot read")]
    assert [name in line for name, line in zip(["03_boundary", "flo.zip", "gus"], unread, strict=True)] == [True] * 3
    assert "\x1b" not in text and not (release / "ran").exists()
    with (release / "class.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["student"], row["blank"]): row for row in csv.DictReader(file)}
    assert set(rows) == {(name, blank) for name in ["'=bob", "ann", "cy", "di", "ed"] for blank in EXERCISES}
    assert rows["ann", "C1"]["mistakes"] == "no inverse; transposed"
    assert rows["'=bob", "A"]["mistakes"].startswith("'@SUM")


def test_loose_files_neither_hide_the_class_nor_go_unnamed(tmp_path, capsys):
    hand_in(handed := tmp_path / "handed", C1=Entry("correct", "1"))
    for student in ("ann", "bob", "cy"):
        hand_in(handed / student, C1=Entry("wrong", "1"))
    loose = ["04_weighted_least_squares.ipynb", "jo.pdf"]
    for name in loose:
        (handed / name).write_text("{}")
    lines = report(capsys, handed).splitlines()
    assert lines[2] == "4 students"
    assert all(f"{name}: it is not a folder" in line for name, line in zip(loose, lines[:2], strict=True))


def test_nothing_to_report_on_is_an_error(tmp_path, capsys):
    with pytest.raises(SystemExit, match="no work"):
        report(capsys, tmp_path / "missing")
    assert "missing" in capsys.readouterr().out
