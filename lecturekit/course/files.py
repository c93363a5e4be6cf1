"""Finding the course's notebooks, and writing a file all at once."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
SOURCE = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"


def notebooks(source: Path = SOURCE) -> list[Path]:
    """The notebooks of an edition, in order: the course's own, unless `source` is an instructor's folder."""
    return sorted(source.glob("[0-9][0-9]_*.ipynb"))


def write_whole(path: Path, text: str) -> None:
    """Write under a hidden name and then rename, so that an interruption leaves all of the file or none."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path.parent)) from None
    finally:
        if draft.exists():
            draft.unlink()
