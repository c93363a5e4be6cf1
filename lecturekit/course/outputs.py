"""What a cell printed, showed and raised, as HTML. The site's worker runs this too."""

from lecturekit import student_code
from lecturekit.checking import Note
from lecturekit.course.running import Result
from lecturekit.course.typesetting import markdown, preformatted, scrolling_tables

LONGEST = 5000  # characters of text


def as_html(result: Result, highlight: bool = True) -> str:
    """Everything but the demos and pencil problems, which a handout and the site set in their own ways."""
    parts = [_text(result.printed)] if result.printed else []
    parts += [markdown(note.markdown, highlight) for note in result.shown if isinstance(note, Note)]
    if rich := hasattr(result.value, "_repr_html_") and result.value._repr_html_():
        parts.append(scrolling_tables(rich))
    elif result.value is not None:
        parts.append(_text(repr(result.value)))
    if result.error:
        parts.append(f'<div class="error">{_text(explained(result.error))}</div>')
    return "".join(parts)


def explained(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.text and error.offset:
        pointer = f"{error.text.rstrip()}\n{'^':>{error.offset}}"
        return f"{type(error).__name__}: {error.msg}, at line {error.lineno}:\n{pointer}"
    return student_code.describe(error)


def _text(text: str) -> str:
    return preformatted(text if len(text) <= LONGEST else f"{text[:LONGEST]}…")
