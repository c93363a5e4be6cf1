"""Two columns of a table, as people save it. pandas parses; this finds the header, and refuses to guess."""

import csv
import io
import re
import unicodedata
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = ",", ";", "\t", "|", " "
HEADER_LINES = 1000  # searched for the header
MARKS = (".", ","), (",", ".")  # for decimals, and for thousands
WORKBOOKS = ".xlsx", ".xlsm", ".xls", ".ods", ".numbers"
SYMBOL = r"\s*([$€£¥₹₽₩%])\s*"  # a spreadsheet writes a cell's format with its number


def read(path: str | Path, x: str, y: str, **options: Any) -> "pd.DataFrame":
    """A DataFrame of the columns `x` and `y` of a text table, under those names. `options` go to `pd.read_csv`.

    The header is the first row that holds both names, in any case. y holds numbers, and x numbers or dates. An empty
    cell is NaN, and a row with neither value is dropped. Whatever can be read in two ways raises `ValueError`.
    """
    import pandas as pd

    if x == y:
        raise ValueError(f"x and y must name two columns, but both are {x!r}.")
    if Path(path).suffix.lower() in WORKBOOKS:
        raise ValueError(f"{path} is a workbook, and not a text table. Open it, and save the sheet as CSV UTF-8.")
    encoding = options.pop("encoding", "utf-8")
    try:
        text = Path(path).expanduser().read_text(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise ValueError(
            f"{path} is not {encoding} text. Save it as CSV UTF-8, or name its encoding, as in "
            'encoding="cp1252" (Windows, in Western languages) or encoding="utf-16" (Excel\'s "Unicode Text").'
        ) from None
    given = options.pop("sep", None) or options.pop("delimiter", None)
    separator, above, places = _header(text, [given.replace(r"\s+", " ")] if given else list(SEPARATORS), x, y)
    decimal, thousands = options.pop("decimal", None), options.pop("thousands", None)
    date_format, dayfirst = options.pop("date_format", None), options.pop("dayfirst", None)
    layout = {"sep": r"\s+" if separator == " " else separator, "skiprows": above, "index_col": False}
    as_text = {"dtype": str, "skipinitialspace": True, "skip_blank_lines": False}
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.ParserWarning):
            warnings.filterwarnings("error", "Length of header")  # pandas would drop the surplus cells
            table = pd.read_csv(io.StringIO(text), **layout | as_text | options)
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        advice = "Quote any cell that holds the separator, or keep only the first rows with the option nrows=."
        raise ValueError(f"A row of {path} does not match its header. {advice} pandas says: {error}") from None
    cells = table.iloc[:, places].set_axis([x, y], axis=1).set_axis(table.index + above + 2).astype("string")
    cells = cells.apply(lambda column: column.str.strip().replace("", None)).dropna(how="all")
    if cells.empty:
        raise ValueError(f"{path} has no values of {x!r} or {y!r} under its header.")

    dates = _dates(cells[x].dropna(), date_format, dayfirst)
    numeric = cells if dates is None else cells[[y]]
    if decimal or thousands:
        marks = [(decimal or ("," if thousands == "." else "."), thousands or ("." if decimal == "," else ","))]
    else:  # where commas part the cells, and no cell holds one, a dot marks decimals
        marks = list(MARKS[:1] if separator == "," and not numeric.stack().str.contains(",").any() else MARKS)
    columns = _numbers(numeric, marks) | ({} if dates is None else {x: dates})
    return pd.DataFrame(columns, index=cells.index)[[x, y]].reset_index(drop=True)


def _header(text: str, separators: list[str], x: str, y: str) -> tuple[str, int, list[int]]:
    """The separator, the number of rows above the header, and the places of the two columns in it."""
    lines, found, closest = text.splitlines(keepends=True)[:HEADER_LINES], [], []
    for separator in separators:
        spaced = [line.strip().replace("\t", " ") for line in lines] if separator == " " else lines
        for above, row in enumerate(csv.reader(spaced, delimiter=separator, skipinitialspace=True)):
            matches = [_places(row, name) for name in (x, y)]
            is_sentence = separator == " " and above + 1 < len(lines) and len(spaced[above + 1].split()) < len(row)
            if all(matches) and not is_sentence:
                found.append((separator, above, matches))
                break
            names = [cell.strip() for cell in row if re.search(r"[^\W\d]", cell)] if separator != " " else []
            closest.append((any(matches), len(names), -above, names))
    if not found:
        names = max(closest, default=([],))[-1][:20]
        raise ValueError(f"No row of the table holds both {x!r} and {y!r}. The most like a header holds {names}.")
    separator, above, matches = found[0]
    for name, places in zip((x, y), matches, strict=True):
        if len(places) > 1 or matches[0] == matches[1]:
            raise ValueError(f"The name {name!r} in line {above + 1} does not pick out one column. Rename one of them.")
    return separator, above, [places[0] for places in matches]


def _places(row: list[str], name: str) -> list[int]:
    """Where the row holds that very name, or else the name in another case or with other spaces."""

    def plain(text: str) -> str:
        return re.sub(r"[\s_#\u200b]", "", unicodedata.normalize("NFKC", text)).casefold()

    exact = [i for i, cell in enumerate(row) if cell.strip() == name]
    return exact or [i for i, cell in enumerate(row) if plain(cell) == plain(str(name))]


def _numbers(cells: "pd.DataFrame", marks: list[tuple[str, str]]) -> dict[str, "pd.Series"]:
    """Each column as numbers, by the one pair of decimal and thousands marks that fits it, or fits all the columns."""
    bare = {name: _bare(cells[name].dropna()) for name in cells}
    readings = {name: {pair: _parsed(bare[name], *pair) for pair in marks} for name in cells}
    shared = [pair for pair in marks if all(column[pair].notna().all() for column in readings.values())]
    numbers = {}
    for name, column in readings.items():
        valid = [column[pair] for pair in shared or marks if column[pair].notna().all()]
        if not valid and all(values.isna().all() for values in column.values()):
            raise ValueError(
                f"{_cell(cells[name], cells[name].first_valid_index())}, and no number in any line. Only x may hold "
                f'dates. To take a unit off, give converters={{{name!r}: lambda cell: cell.removesuffix("kg")}}.'
            )
        if not valid:
            line = min(column.values(), key=lambda values: values.isna().sum()).isna().idxmax()
            raise ValueError(
                f"{_cell(cells[name], line)}, which is not a number like the others. If it marks a missing value, give "
                f"the option na_values=[{cells[name][line]!r}]."
            )
        if not valid[0].equals(valid[-1]):
            place = _cell(cells[name], (valid[0] != valid[-1]).idxmax())
            raise ValueError(f'{place}, whose mark may be for decimals or thousands. Give decimal="." or decimal=",".')
        numbers[name] = valid[0]
    return numbers


def _bare(cells: "pd.Series") -> "pd.Series":
    """Without a currency or per cent sign, if every cell has the same one."""
    symbols = cells.str.extract(SYMBOL)[0]
    return cells.str.replace(SYMBOL, "", regex=True) if symbols.nunique(dropna=False) == 1 else cells


def _parsed(cells: "pd.Series", decimal: str, thousands: str) -> "pd.Series":
    """NaN where a cell is not a number with these marks. Spaces and apostrophes may group thousands too."""
    group = f"[{re.escape(thousands)} \u00a0\u202f'’]"
    number = rf"[+-]?(\d*|[1-9]\d{{0,2}}({group}\d{{3}})+)({re.escape(decimal)}\d*)?([eE][+-]?\d+)?"
    cells = cells.str.replace("−", "-")
    plain = cells.str.replace(group, "", regex=True).str.replace(decimal, ".")
    is_number = cells.str.fullmatch(number) & plain.str.match(r"[+-]?\.?\d")
    return plain.where(is_number, "nan").astype(object).astype(float)


def _dates(cells: "pd.Series", date_format: str | None, dayfirst: bool | None) -> "pd.Series | None":
    """The column as dates, in the one format that fits it, or None if most cells do not look like dates."""
    import pandas as pd

    is_compact = cells.str.fullmatch(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d").all()  # 20240131
    looks_like_one = r"\d+[-/:]\d|\d\.\d\d?\.\d|[A-Za-z]{3}.*\d|\d[-. ]+[A-Za-z]{3}"
    if cells.empty or not (date_format or is_compact or cells[:100].str.contains(looks_like_one).mean() > 0.5):
        return None
    formats = [date_format or "ISO8601"]
    if not (date_format or is_compact or re.match(r"\d{4}-\d", cells.iloc[0])):
        orders = [False] if re.match(r"\d{4}", cells.iloc[0]) else [False, True] if dayfirst is None else [dayfirst]
        with warnings.catch_warnings(action="ignore"):
            guess = pd.tseries.api.guess_datetime_format
            formats = [
                form for cell in cells.iloc[[0, -1]] for order in orders if (form := guess(cell, order))
            ] or formats
    has_zones = bool(cells.str.contains(r":\d\d(?:\.\d+)? ?(?:Z|[+-]\d\d:?\d\d)$").any())
    readings = [pd.to_datetime(cells, format=form, errors="coerce", utc=has_zones) for form in dict.fromkeys(formats)]
    valid = [dates for dates in readings if dates.notna().all()]
    if not valid:
        place = _cell(cells, min(readings, key=lambda dates: dates.isna().sum()).isna().idxmax())
        raise ValueError(
            f'{place}, which is not a date in a clear format. Give one, as in date_format="%d/%m/%y", or if it is '
            f"no date at all, na_values=[...]."
        )
    for other in valid[1:]:
        if (other != valid[0]).any():
            place = _cell(cells, (other != valid[0]).idxmax())
            raise ValueError(f"{place}, whose day or month may come first. Give dayfirst=True or dayfirst=False.")
    return valid[0]


def _cell(column: "pd.Series", line: int) -> str:
    return f"Column {column.name!r} has {column[line]!r} in line {line}"
