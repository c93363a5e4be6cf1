"""Which blanks each lesson has."""

import importlib
import pkgutil

from lecturekit import lessons
from lecturekit.checking import Exercise, Note, standing


def outline() -> dict[str, list[str]]:
    """The names of each lesson's blanks, by the name of its notebook."""
    folders = [each.name for each in pkgutil.iter_modules(lessons.__path__) if each.name.startswith("nb")]
    modules = {name[2:]: importlib.import_module(f"{lessons.__name__}.{name}.blanks") for name in folders}
    return {
        notebook: [each.name for each in vars(module).values() if isinstance(each, Exercise)]
        for notebook, module in modules.items()
    }


def progress(*blanks: Exercise) -> Note:
    """Which of these blanks are correct, wrong or still open. With none named, the whole course."""
    return standing.progress(*blanks) if blanks else standing.course_progress(outline())
