import re
from fractions import Fraction

import numpy as np
import pytest

from lecturekit import capture
from lecturekit import exercises as ex
from lecturekit.checking import Pencil, Practice, Problem
from lecturekit.lessons.review import PENCILS

each_pencil = pytest.mark.parametrize("pencil", PENCILS.values(), ids=[blank.name for blank in PENCILS])


def last_number(working):
    """The exact value with which a working ends. It is worked out step by step, without the key."""
    last = working.split("$")[-2]
    exact = re.sub(r" (=|\\approx) -?\d+\.\d\d$", "", last).split("= ")[-1]
    return Fraction(re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", exact))


@each_pencil
def test_the_working_ends_in_the_number_that_is_accepted(pencil):
    practice, questions = ex.practice(pencil.blank, seed=1), set()
    for _ in range(12):
        answer = last_number(practice.solution().markdown)
        for text in (str(answer), f"{float(answer):.2f}", f"{float(answer):.3f}".replace(".", ",")):
            assert practice.check(text).status == "correct", practice.question
        assert practice.check(str(answer + Fraction(1, 7) * max(1, abs(answer)))).status == "wrong"
        questions.add(practice.question)
        practice.next()
    assert len(questions) >= 6


@each_pencil
def test_each_mistake_is_named_from_its_number(pencil):
    practice = ex.practice(pencil.blank, seed=2)
    for _ in range(4):
        named = [practice.check(f"{value:.2f}").mistake for _, value in pencil.wrong_values(practice.problem)]
        assert sorted(named) == sorted(pencil.mistakes)
        practice.next()


@pytest.mark.parametrize(
    ("texts", "status"),
    [
        (["14/3", " 14 / 3 ", "4 2/3", "28/6", "4.67", "4,67", "4.666", "4.6666666667", "+4.667", 14 / 3], "correct"),
        (["5", "4.68", "4.60", "-14/3", "−4,67", "3/14", "1e99"], "wrong"),
        (["4.7", "", "x", "1/0", "nan", "inf", "4, 5", "9" * 5000, "1e9999", "<b>1</b>"], "unattempted"),
    ],
)
def test_how_a_number_may_be_typed(texts, status):
    fixed = Problem({"y": np.array([1.0, 2.0, 3.0]), "c": 0.0}, "(1 + 4 + 9) / 3?", "")
    practice = Practice([Pencil(ex.PRACTICE, lambda _: fixed, [])])
    assert [practice.check(text).status for text in texts] == [status] * len(texts)


@pytest.mark.parametrize(("lecture", "own", "other"), [(1, ex.LLR, ex.RIDGE), (2, ex.RIDGE, ex.LLR)])
def test_a_review_meets_every_kind_before_it_repeats_one(lecture, own, other):
    review, met = ex.review(lecture), set()
    for _ in review.pencils:
        met.add(review.pencil.blank)
        review.next()
    assert len(met) == len(review.pencils) and own in met and other not in met


def test_a_sheet_and_its_solutions_have_the_same_numbers():
    blank, solved = ex.review(2).sheet(solved=False), ex.review(2).sheet(solved=True)
    assert blank.split("\n\n")[1] in solved
    assert re.findall(r"\*\*Problem.*", blank) == re.findall(r"\*\*Problem.*", solved)
    assert "Solution" not in blank and solved.count("*Solution.*") == blank.count("**Problem")
    assert ex.review(2).sheet(seed=1) != blank


def test_a_page_without_jupyter_is_handed_the_practice():
    with capture.capturing() as captured:
        practice = ex.practice(ex.B1, ex.B2)
    assert captured.displayed == [practice]


def test_the_buttons_check_solve_and_move_on():
    from lecturekit.checking.practice_view import PracticeView

    view = PracticeView(practice := ex.practice(ex.B1, ex.B2, seed=0))
    view.box.value = str(last_number(practice.problem.working))
    assert "That is right" in str(view.reply.outputs)
    view.buttons["Solution"].click()
    assert "The window runs from" in str(view.reply.outputs)
    view.buttons["Next problem"].click()
    assert "Nadaraya–Watson" in str(view.question.outputs) and not view.reply.outputs and not view.box.value


@pytest.mark.parametrize(
    "call", [ex.practice, lambda: ex.practice(ex.PHI), lambda: ex.practice("B1"), lambda: ex.review(3)]
)
def test_a_request_for_no_problem_says_what_there_is(call):
    with pytest.raises(ValueError, match=r"ex\.B1, ex\.B2|1 \(local regression\)"):
        call()
