"""The Python behind a page of the site. It runs the notebook's own cells, and answers `worker.js` in JSON."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.checking import Practice, record
from lecturekit.course import outputs
from lecturekit.course.running import Result, Session, names_in
from lecturekit.course.site import archive, links
from lecturekit.course.typesetting import markdown
from lecturekit.live import Demo, Slider
from lecturekit.live.layout import Axes
from lecturekit.live.screen import Screen

Json = dict[str, Any]
PATIENCE = 5  # seconds that the student's code may take in one cell or one frame
READS_THE_RECORD = re.compile(r"\.(yours|progress)\(")


@dataclass
class Cell:
    place: int  # in the notebook
    source: str
    touches: list[str]  # the names that it defines or may change
    is_live: bool  # if not, the page has its output already, and it is run only for a later cell's sake
    blank: str = ""
    check: str = ""  # a blank's last line
    question: str = ""  # a pencil problem's, as the page shows it
    demos: dict[str, list[Json]] = field(default_factory=dict)  # the axes at each width, by the demo's anchor


def opening_question(practice: Practice) -> str:
    """Give it the problem that its page was built with, so that nothing changes under the reader as Python starts."""
    practice.pencil = practice.pencils[0]
    practice.problem = practice.pencil.problem(np.random.default_rng(0))
    return practice.question


class Page:
    """`sync` and `check` say what has changed, and each `step` then runs the first cell that is out of date."""

    def __init__(self, cells: list[Json], only: str = "") -> None:
        self.cells = {cell["place"]: Cell(**cell) for cell in cells}
        self.sources = {place: cell.source for place, cell in self.cells.items()}
        self.wanted = {p for p, cell in self.cells.items() if (only in cell.demos if only else cell.is_live)}
        self.stale, self.only = set(self.cells), only
        self.asked: set[int] = set()  # the cells that a Check made stale, whose verdicts go in the record
        self.answered: set[int] = set()  # the blanks that hold the student's text
        self.session = Session()
        self.screens: dict[str, Screen] = {}
        self.saved: dict[str, str] = {}

    def sync(self, saved: dict[str, str]) -> None:
        """Take up what the browser has stored, in this tab or another."""
        self.saved, before = saved, record.current.read()
        record.current.add(archive.entries(saved))
        if record.current.read() != before:
            self._outdate_readers(-1)
        for place, cell in self.cells.items():
            answer = saved.get(f"checked:{cell.blank}")
            if answer is not None and archive.joined(answer, cell.check) != self.sources[place]:
                self._answer(place, answer)

    def check(self, place: int, answer: str) -> None:
        self._answer(place, answer)
        self.asked.add(place)

    def step(self) -> Json | None:
        """What the page should show for the cell that was run, and what it should store. None when all is done."""
        place = min(self.stale & self._needed(), default=None)
        if place is None:
            return None
        cell, is_asked, before = self.cells[place], place in self.asked, self.session.results.get(place)
        self.stale.discard(place)
        self.asked.discard(place)
        with nullcontext() if is_asked else _off_the_record():
            result = self.session.run(place, self.sources[place], PATIENCE if self._is_theirs(place) else None)
        if cell.blank and result.error:  # the cells below must still find a function
            result.bindings = self.session.run(place, cell.source).bindings
        changed = {*result.bindings, *(before.bindings if before else [])} - {"print"}
        users = {later for later in self.cells if later > place and changed & names_in(self.sources[later])}
        self.stale |= users
        self.asked |= users if is_asked else set()
        store = archive.changes(self.saved, record.current.read())
        self.saved |= store
        if store:
            self._outdate_readers(place)
        if result.error and not self.only:
            self.wanted.add(place)  # its error is shown, and so is its output once the cause is mended
        shown = self._shown(cell, result) if place in self.wanted else {}
        return {"place": place, "store": store} | shown

    def figure(self, anchor: str, message: Json) -> Json:
        screen = self.screens[anchor]
        is_theirs = any(plugin.function for plugin in screen.demo.uses)
        with student_code.time_limit(PATIENCE) if is_theirs else nullcontext():
            frame = screen.handle(message)
        controls, values = screen.demo.controls, screen.demo.values
        sliders = {name: control for name, control in controls.items() if isinstance(control, Slider)}
        return frame | {"readouts": {name: control.text(values[name]) for name, control in sliders.items()}}

    def pencil(self, place: int, action: str, typed: str) -> str:
        """The HTML that answers "check", "solution" or "next"."""
        *_, practice = (shown for shown in self.session.results[place].shown if isinstance(shown, Practice))
        if action == "check":
            return markdown(practice.check(typed).markdown, highlight=False)
        if action == "solution":
            return markdown(practice.solution().markdown, highlight=False)
        practice.next()
        return markdown(practice.question, highlight=False)

    def link(self, anchor: str) -> str:
        return links.query(self.screens[anchor].demo)

    def follow(self, anchor: str, query: str) -> str:
        """Set a demo as a link says. Returns what was wrong with the link, if anything."""
        demo = self.screens[anchor].demo
        try:
            with student_code.time_limit(PATIENCE):
                demo.move(demo.start | links.values(demo, query))
        except ValueError as error:
            return f"This link does not fit the figure, which is left as it was. {error}"
        return ""

    def _answer(self, place: int, answer: str) -> None:
        self.sources[place] = archive.joined(answer, self.cells[place].check)
        self.stale.add(place)
        self.answered.add(place)

    def _is_theirs(self, place: int) -> bool:
        return self.cells[place].is_live and any(blank <= place for blank in self.answered)

    def _outdate_readers(self, after: int) -> None:
        self.stale |= {p for p, cell in self.cells.items() if p > after and READS_THE_RECORD.search(cell.source)}

    def _needed(self) -> set[int]:
        """A slow example would hold the figures up, so one whose values nothing uses is never run."""
        needed, names = set(), set[str]()
        for place in sorted(self.cells, reverse=True):
            if place in self.wanted or names.intersection(self.cells[place].touches):
                needed.add(place)
                names |= names_in(self.sources[place])
        return needed

    def _shown(self, cell: Cell, result: Result) -> Json:
        demos = [shown for shown in result.shown if isinstance(shown, Demo)]
        controls = {anchor: self._adopt(anchor, demo, cell) for anchor, demo in zip(cell.demos, demos, strict=False)}
        if cell.blank and cell.place not in self.answered and not result.error:
            return {}
        update = {"html": outputs.as_html(result, highlight=False), "demos": controls}
        for practice in (shown for shown in result.shown if isinstance(shown, Practice)):
            question = opening_question(practice)  # another NumPy may draw other numbers
            update["question"] = "" if question == cell.question else markdown(question, highlight=False)
        return update

    def _adopt(self, anchor: str, demo: Demo, cell: Cell) -> list[Json]:
        """A demo that is made again, for a new function, keeps its controls where they were."""
        if anchor in self.screens and (values := self.screens[anchor].demo.values) != demo.values:
            with suppress(ValueError), student_code.time_limit(PATIENCE):
                demo.move(values)
        axes = {each["width"]: Axes(**each) for each in cell.demos[anchor]}
        self.screens[anchor] = Screen(demo, axes.__getitem__, list(axes))
        return self.screens[anchor].controls()


@contextmanager
def _off_the_record() -> Iterator[None]:
    """Running an answer again, as a page opens, is not an attempt. It counts only where the record says otherwise."""
    kept, record.current = record.current, record.Record()
    record.current.add(kept.read())
    try:
        yield
    finally:
        before, after = kept.read(), record.current.read()
        record.current = kept
        kept.add({name: new for name, new in after.items() if new.status != before.get(name, record.Entry()).status})


class Worker:
    """`cells` is compressed JSON, and empty on the contents page. `only` names the demo, on a page that has no more."""

    def __init__(self, cells: bytes | memoryview, only: str) -> None:
        self.page = Page(json.loads(zlib.decompress(cells)) if cells else [], only)

    def answer(self, request: str) -> str:
        """A request is a method's name followed by its arguments."""
        name, *arguments = json.loads(request)
        return json.dumps(getattr(self if name in ("pack", "unpack") else self.page, name)(*arguments))

    def pack(self, saved: dict[str, str], course: Json) -> str:
        blanks = [archive.Blank(**blank) for blank in course["blanks"]]
        return base64.b64encode(archive.pack(saved, course["notebooks"], blanks)).decode()

    def unpack(self, saved: dict[str, str], course: Json, data: str) -> Json:
        blanks = [archive.Blank(**blank) for blank in course["blanks"]]
        try:
            return archive.unpack(saved, base64.b64decode(data), course["notebooks"], blanks)
        except ValueError as error:
            return {"refusal": str(error)}
