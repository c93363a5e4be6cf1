import numpy as np
import pytest

from lecturekit.checking import Exercise, Mistake, progress, up_to_scale
from lecturekit.inputs import Array


def spread(
    x: Array,
) -> float:
    """The range."""
    return np.max(x) - np.min(x)  # top minus bottom


@pytest.fixture
def blank():
    cases = [{"x": [1, 4]}, {"x": [-2, 9, 3]}, {"x": [5e-12, 3e-12]}, {"x": [7, 7]}]
    mistakes = [
        Mistake("only the top", "Subtract the bottom.", np.max),
        Mistake("ties", "A tie has no spread.", lambda x: np.ptp(x) or np.nan, harmless=True),
    ]
    return Exercise("R", "the range", spread, "$b - a$", ["Sort.", "Ends."], cases, mistakes)


def test_a_known_mistake_gets_its_name_and_the_smallest_counter_example(blank):
    verdict = blank.check(lambda x: sorted(x)[-1])
    assert (verdict.status, verdict.mistake) == ("wrong", "only the top")
    assert "x = [1, 4]\n   yours = 4\nexpected = 3" in verdict.markdown


def test_an_unknown_mistake_says_so(blank):
    verdict = blank.check(np.std)
    assert (verdict.status, verdict.mistake) == ("wrong", None)
    assert "not a mistake that we recognise" in verdict.markdown


def test_the_tolerance_is_relative(blank):
    assert blank.check(lambda x: np.float32(np.ptp(x))).status == "correct"
    assert blank.check(lambda x: round(np.ptp(x), 9)).status == "wrong"


def test_a_harmless_variant_passes_with_a_remark(blank):
    verdict = blank.check(lambda x: np.ptp(x) if np.ptp(x) else np.nan)
    assert verdict.status == "correct"
    assert "A tie has no spread." in verdict.markdown


def test_an_exception_is_shown_with_the_students_own_line_as_text(blank):
    def theirs(x):
        return np.linalg.inv(x) + "```<b>"

    assert "````text\nLinAlgError" in blank.check(theirs).markdown
    assert 'return np.linalg.inv(x) + "```<b>"\n````' in blank.check(theirs).markdown


@pytest.mark.parametrize(
    ("answer", "advice"),
    [(lambda x: None, "`return` missing"), (lambda x: x, "should return one number"), (3.0, "without calling it")],
)
def test_the_wrong_kind_of_result_is_explained(blank, answer, advice):
    assert advice in blank.check(answer).markdown


@pytest.mark.parametrize("answer", [lambda x: ..., lambda x: (..., ...), lambda x: x.max() - ..., ...])
def test_a_leftover_ellipsis_is_unattempted(blank, answer):
    assert blank.check(answer).status == "unattempted"


def test_writing_to_the_input_spoils_no_later_check(blank):
    blank.check(lambda x: x.fill(0))
    assert "x = [1, 4]" in blank.check(np.max).markdown


def test_hints_and_key_are_folded_and_the_key_is_the_reference(blank):
    assert blank.source == 'def spread(x):\n    """The range."""\n    return np.max(x) - np.min(x)  # top minus bottom'
    for note in (blank.hint(), blank.key()):
        assert note.markdown.startswith("<details>")
        assert note.markdown.endswith("</details>")
    assert blank.source in blank.key().markdown
    assert blank.hint().markdown.count("<details>") == 2


def test_progress_follows_the_last_check(blank):
    assert "still open" in progress(blank).markdown
    blank.check(np.ptp)
    assert "1 of 1 correct" in progress(blank).markdown
    blank.check(np.max)
    assert "the range: wrong" in progress(blank).markdown


def test_up_to_scale_forgives_only_a_positive_factor():
    np.testing.assert_equal(up_to_scale(np.array([0, 3, -6])), [0, 0.5, -1])
