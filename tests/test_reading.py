import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from lecturekit import datasets


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8-sig", **options):
        (tmp_path / "table.csv").write_bytes(text.encode(saved_as))
        return datasets.read(tmp_path / "table.csv", "dose", "body mass", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "dose,body mass\n0.5,1200.25\n2,-3",
        "DOSE , Body  Mass\r\n0.5, 1200.25\r\n,\r\n2 ,-3\r\n\r\n",
        "body_mass\tnote\tdose\n1200.25\tx\t0.5\n−3\t\t2",
        "dose;body mass\n0,5;1.200,25\n2;-3",
        "dose|body mass\n0,5|1 200,25\n2|-3",
        'dose,body mass\n0.5,"1,200.25"\n2,-3',
        'dose,body mass\n"0,5","1200,25"\n2,-3',
        "dose   body_mass\n  0.5  1200.25\n2 -3",
        "The dose, and body mass\n\ndose;body mass\n0,5;1200,25\n2;-3",
        "dose against body_mass\ndose body_mass\n0.5 1200.25\n2 -3",
        'Trial 4;\n"two\nlines";\n;\ndose;body mass\n0,5;1200,25\n2;-3',
        "# dose,body mass\n5e-1,1200.25\n+2,-3",
    ],
)
def test_a_table_as_people_save_it(read, text):
    table = read(text)
    assert list(table.columns) == ["dose", "body mass"]
    assert_array_equal(table, [[0.5, 1200.25], [2, -3]])


def test_a_missing_value_stays_in_sight(read):
    assert_array_equal(read("dose,body mass\n1,\n2,n/a\n,3"), [[1, np.nan], [2, np.nan], [np.nan, 3]])


def test_one_column_settles_the_marks_of_the_other(read):
    assert_array_equal(read("dose;body mass\n0,5;1.500"), [[0.5, 1500]])
    assert_array_equal(read("dose;body mass\n0.5;1.500"), [[0.5, 1.5]])


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-02-01", "2024-02-13 00:00"),
        ("01/02/2024", "13/02/2024"),
        ("2/1/2024", "2/13/2024"),
        ("01.02.2024", "13.02.2024"),
        ("2024/02/01", "2024/02/13"),
        ("1 Feb 2024", "13 Feb 2024"),
        ("20240201", "20240213"),
    ],
)
def test_dates_stay_dates(read, dates):
    table = read("dose,body mass\n{},1\n{},2".format(*dates))
    assert list(table["dose"]) == [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 2, 13)]


def test_a_change_of_clocks_keeps_the_intervals(read):
    table = read("dose,body mass\n2024-03-31T01:00+01:00,1\n2024-03-31T03:00+02:00,2")
    assert table["dose"].diff()[1] == pd.Timedelta(hours=1)


@pytest.mark.parametrize(
    ("rows", "message", "option", "expected"),
    [
        ("1;1.500", "'1.500' in line 3.*decimal=", {"decimal": ","}, [1, 1500]),
        ("1;1,500", "'1,500' in line 3.*decimal=", {"decimal": ","}, [1, 1.5]),
        ("1;1,500", "thousands", {"thousands": ","}, [1, 1500]),
        ("01/02/2024;5", "'01/02/2024' in line 3.*dayfirst=", {"dayfirst": True}, [pd.Timestamp(2024, 2, 1), 5]),
        ("01/02/24;5", "date_format=", {"date_format": "%m/%d/%y"}, [pd.Timestamp(2024, 1, 2), 5]),
        ("1;2\n?;?", r"'\?' in line 4.*na_values=", {"na_values": ["?"]}, [1, 2]),
        ("1;2\n3;4;5", "does not match its header.*nrows=", {"nrows": 1}, [1, 2]),
        ("1;2 kg", "'2 kg'.*converters=", {"converters": {"body mass": lambda cell: cell[:-3]}}, [1, 2]),
    ],
)
def test_what_is_unclear_is_named_with_the_option_that_settles_it(read, rows, message, option, expected):
    text = f"A title\ndose;body mass\n{rows}"
    with pytest.raises(ValueError, match=message):
        read(text)
    assert read(text, **option).to_numpy().tolist() == [expected]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_an_encoding_is_not_guessed(read, encoding):
    text = "Größe\ndose,body mass\n1,2"
    with pytest.raises(ValueError, match=f'encoding="{encoding}"'):
        read(text, encoding)
    assert_array_equal(read(text, encoding, encoding=encoding), [[1, 2]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A title\ndose;mass (kg)\n1;2", r"No row.*\['dose', 'mass \(kg\)'\]"),
        ("", "No row"),
        ("dose,body mass\n#DIV/0!,1\n2,3\n4,5", "'#DIV/0!' in line 2, which is not a number"),
        ("dose,body mass\n", "no values"),
        ("dose,body mass,dose\n1,2,3", "'dose' in line 1"),
        ("dose,body mass\n1,5,2,25", "does not match its header"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_sign_that_the_column_shares_is_taken_off(tmp_path):
    (path := tmp_path / "a.csv").write_text('rate,sales\n5.5%,"$8,930,000"\n6 %,-$12\n7%,\n', encoding="utf-8")
    np.testing.assert_array_equal(datasets.read(path, "rate", "sales"), [[5.5, 8_930_000], [6, -12], [7, np.nan]])
    path.write_text("rate,sales\n1,$8\n2,€9\n", encoding="utf-8")
    with pytest.raises(ValueError, match="no number in any line"):
        datasets.read(path, "rate", "sales")


def test_the_advice_for_a_unit_works(tmp_path):
    (path := tmp_path / "a.csv").write_text("day,mass\n1,80.5 kg\n2,81 kg\n", encoding="utf-8")
    with pytest.raises(ValueError, match="converters=") as refusal:
        datasets.read(path, "day", "mass")
    converters = eval(str(refusal.value).partition("converters=")[2].removesuffix("."))
    assert datasets.read(path, "day", "mass", converters=converters)["mass"].tolist() == [80.5, 81]


def test_a_workbook_is_called_one():
    with pytest.raises(ValueError, match="is a workbook"):
        datasets.read("Sales.XLSX", "ads", "sales")
