import inspect

import pytest

from tests.catalogue import EXERCISES, KEYS

MISTAKES = [(blank, mistake) for blank in EXERCISES.values() for mistake in blank.mistakes]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_record_is_complete(name):
    blank = EXERCISES[name]
    assert blank.name == name
    assert len(blank.hints) >= 2
    assert len(blank.cases) >= 3
    assert len(blank.mistakes) >= 2
    assert all(list(case) == list(inspect.signature(blank.reference).parameters) for case in blank.cases)


def test_no_two_blanks_share_a_function_name():
    assert len(KEYS) == len(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_key_passes_and_a_stub_is_open(name):
    blank = EXERCISES[name]
    verdict = blank.check(blank.reference)
    assert (verdict.status, verdict.mistake) == ("correct", None)
    assert blank.check(lambda *_: ...).status == "unattempted"


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("answer", [lambda *_: 0.0, lambda *_: None, lambda *_: "no", lambda *_: 1 / 0, lambda: 1, 7])
def test_nonsense_is_wrong_and_does_not_raise(name, answer):
    assert EXERCISES[name].check(answer).status == "wrong"


@pytest.mark.parametrize(("blank", "mistake"), MISTAKES, ids=[f"{b.name}: {m.name}" for b, m in MISTAKES])
def test_each_known_mistake_is_named(blank, mistake):
    verdict = blank.check(mistake.function)
    assert (verdict.status, verdict.mistake) == (("correct", None) if mistake.harmless else ("wrong", mistake.name))
    assert mistake.why in verdict.markdown
