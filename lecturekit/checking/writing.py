"""Writing a file all at once."""

import os
from pathlib import Path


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
