import html
import re

import pytest

from lecturekit.course.typesetting import markdown


def formulas(text):
    return [html.unescape(label) for label in re.findall('aria-label="([^"]*)"', markdown(text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_1 * b_2$ and $c_3 * d$", ["a_1 * b_2", "c_3 * d"]),
        ("| size |\n|---|\n| $|u|$ |", ["|u|"]),
        ("$$\na\n- b\n$$", ["a - b"]),
        (r"$$a, \qquad b$$", ["a,", "b"]),
        (r"$$\left( a \qquad b \right)$$", [r"\left( a \qquad b \right)"]),
        ("`$a$` and\n\n```text\n$b$ `\n```\n\n$c$", ["c"]),
        (r"from \$5 to \$6", []),
        ("costs $5.\n\nOr $6.", []),
    ],
)
def test_mathematics_is_found_where_jupyter_finds_it(text, expected):
    assert formulas(text) == expected


def test_text_in_code_stays_text():
    assert "<b>" not in markdown("`<b>`\n\n```text\n<b>\n```\n\n```python\n'<b>'\n```")
