"""What the checker shows: verdicts, hints and keys, as Markdown, so that mathematics and code are rendered."""

import re
from typing import Any, Literal

from lecturekit.notebook_display import Shown

Status = Literal["correct", "wrong", "unattempted"]
SIGNS: dict[Status, str] = {"correct": "✓", "wrong": "✗", "unattempted": "○"}
COLOURS: dict[Status, str] = {"correct": "#009E73", "wrong": "#D55E00", "unattempted": "#888888"}


class Note(Shown):
    """Some Markdown that displays itself."""

    def __init__(self, markdown: str, plain: str | None = None) -> None:
        self.markdown, self.plain = markdown, plain or markdown
        self.show()

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/markdown": self.markdown, "text/plain": self.plain}, {}

    def __repr__(self) -> str:
        return self.plain


class Verdict(Note):
    """The result of a check. `mistake` names the known mistake that the answer matches, if it is wrong."""

    def __init__(self, status: Status, headline: str, *details: str, mistake: str | None = None) -> None:
        self.status, self.mistake = status, mistake
        headline, body = f"{SIGNS[status]} {headline}", "\n\n".join(filter(None, details))
        border = f"border-left: 4px solid {COLOURS[status]}; padding-left: 12px"
        super().__init__(
            f'<div style="{border}">\n\n**{headline}**\n\n{body}\n\n</div>', f"{headline}\n\n{body}".strip()
        )


def folded(summary: str, markdown: str) -> str:
    """Closed until it is clicked."""
    return f"<details>\n<summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def fenced(text: str, language: str = "text") -> str:
    """A code block, in which any text stays text."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
