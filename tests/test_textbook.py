"""The textbook's guide is true."""

import pkgutil
import re

from lecturekit import textbook
from tests.catalogue import EXERCISES

GUIDE = re.findall(r"^ +(\w+) +\d\d\b", textbook.__doc__, re.MULTILINE)


def test_the_guide_lists_every_module():
    assert sorted(GUIDE) == sorted(module.name for module in pkgutil.iter_modules(textbook.__path__))


def test_every_key_is_in_the_textbook():
    assert {blank.reference.__module__ for blank in EXERCISES.values()} <= {f"{textbook.__name__}.{m}" for m in GUIDE}
