"""Finding the course's notebooks, and writing a file all at once."""

from pathlib import Path

from lecturekit.checking.writing import write_whole as write_whole

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
SOURCE = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"


def notebooks(source: Path = SOURCE) -> list[Path]:
    """The notebooks of an edition, in order: the course's own, unless `source` is an instructor's folder."""
    return sorted(source.glob("[0-9][0-9]_*.ipynb"))
