"""One notebook of a new edition, with a student's work from an older copy in place."""

import copy
import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from nbformat import NotebookNode

from lecturekit.course import cells, editions, files

LABEL = "Your version of the cell above, from before the update"


@dataclass
class Merged:
    notebook: NotebookNode
    answers: int = 0
    edits: int = 0
    added: int = 0
    not_carried: list[str] = field(default_factory=list)


def merge(theirs: NotebookNode, edition: NotebookNode, name: str) -> Merged:
    """The `edition`, in its own order, with every cell that the student wrote or changed."""
    merged = Merged(copy.deepcopy(edition))
    new, original = edition.cells, editions.original_cells(theirs, name)
    old = [cell for cell in copy.deepcopy(theirs.cells) if cell.source.strip()]
    course_texts = {*original.values(), *map(editions.fingerprint, new)}
    written = [i for i, cell in enumerate(old) if editions.fingerprint(cell) not in course_texts]
    places = _places(old, written, new, original)
    answers = [i for i in written if i in places and cells.blank_name(new[places[i]])]

    below: dict[int, list[NotebookNode]] = {place: [] for place in range(-1, len(new))}
    for i, cell in enumerate(old):
        place = places.get(i)
        if place is None:
            if i in written:
                below[_anchor(i, cell, places, answers)].append(cell)
                merged.added += 1
            continue
        is_same = editions.fingerprint(cell) == editions.fingerprint(new[place])
        if is_same or i in answers or (i in written and original.get(cell.id) == editions.fingerprint(new[place])):
            cell.id = new[place].id
            merged.notebook.cells[place] = cell
            merged.answers += i in answers
            merged.edits += i in written and i not in answers
        elif i in written:
            opening = cell.source.strip().splitlines()[0][:50]
            merged.not_carried.append(f"The course changed “{opening}” too. Your version is just below the new one.")
            below[place].append(_labelled(cell))

    ids = {cell.id for cell in new}
    for cell in (cell for group in below.values() for cell in group if cell.id in ids):
        del cell["id"]
    main = merged.notebook.cells
    merged.notebook.cells = below[-1] + [each for place, cell in enumerate(main) for each in [cell, *below[place]]]
    files.give_ids(merged.notebook)
    merged.notebook.metadata.update({**theirs.metadata, "lecturekit": edition.metadata["lecturekit"]})
    merged.not_carried += _rearrangements([new[place].id for _, place in sorted(places.items())], ids, original)
    return merged


def _places(
    old: list[NotebookNode], written: list[int], new: list[NotebookNode], original: dict[str, str]
) -> dict[int, int]:
    """For each old cell that has a counterpart in the new edition, the position of that counterpart.

    Editors change ids when a cell is cut and pasted, so the text is asked first. No position is given twice.
    """
    by_id = {cell.id: place for place, cell in enumerate(new)}
    by_text = {text: by_id[id_] for id_, text in original.items() if id_ in by_id}
    by_text |= {editions.fingerprint(cell): place for place, cell in enumerate(new)}
    by_blank = {blank: place for place, cell in enumerate(new) if (blank := cells.blank_name(cell))}
    by_function = {name: place for place in by_blank.values() for name in _functions(new[place])[-1:]}

    def by_content(i: int) -> int | None:
        cell = old[i]
        if i not in written:
            is_at_home = original.get(cell.id) == editions.fingerprint(cell) and cell.id in by_id
            place = by_text.get(editions.fingerprint(cell))
            is_twin = is_at_home and editions.fingerprint(new[by_id[cell.id]]) == editions.fingerprint(cell)
            return by_id[cell.id] if is_twin else place
        defined = [by_function[name] for name in _functions(cell) if name in by_function]
        return by_blank.get(cells.blank_name(cell) or "", defined[0] if defined else None)

    def by_history(i: int) -> int | None:
        cell = old[i]
        place = by_text.get(original.get(cell.id, ""))
        if place is None or i not in written or cell.cell_type != new[place].cell_type:
            return None
        would_replace = original[cell.id] == editions.fingerprint(new[place]) or cells.blank_name(new[place])
        is_about_another = cells.blank_name(cell) not in (None, cells.blank_name(new[place]))
        return None if is_about_another or (would_replace and not _resemble(cell, new[place])) else place

    places: dict[int, int] = {}
    for is_original in (True, False):  # a cell that the copy came with goes before one that the student added
        for match in (by_content, by_history):
            for i in (i for i, cell in enumerate(old) if (cell.id in original) == is_original and i not in places):
                if (place := match(i)) is not None and place not in places.values():
                    places[i] = place
    return places


def _anchor(i: int, cell: NotebookNode, places: dict[int, int], answers: list[int]) -> int:
    """The position below which an added cell goes: that of the cell that it followed, unless an answer may need it."""
    followed = places.get(max((j for j in places if j < i), default=-1), -1)
    following = min((j for j in places if j > i), default=None)
    is_helper = following in answers or re.search(r"(?m)^(def|class|import|from) ", cell.source)
    later_answers = [places[j] - 1 for j in answers if j > i]
    return min([followed, *later_answers]) if is_helper and cell.cell_type == "code" else followed


def _resemble(one: NotebookNode, other: NotebookNode) -> bool:
    """Whether at least half of the shorter cell's words are in the longer, in order."""
    a, b = one.source.split(), other.source.split()
    shared = sum(block.size for block in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks())
    return 2 * shared >= min(len(a), len(b))


def _functions(cell: NotebookNode) -> list[str]:
    """By pattern, because a half-typed cell does not parse."""
    return re.findall(r"(?m)^def (\w+)", cell.source) if cell.cell_type == "code" else []


def _labelled(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "markdown":
        cell.source = f"*{LABEL}:*\n\n{cell.source}"
    elif cell.cell_type == "code":
        cell.source += f"\n# {LABEL}."  # last, because a cell magic must come first
    return cell


def _rearrangements(found: list[str], ids: set[str], original: dict[str, str]) -> list[str]:
    """What became of the student's deleting and moving. `found` has the ids of the cells that they still had."""
    deleted = sum(id_ in ids and id_ not in found for id_ in original)
    has_moved = [id_ for id_ in found if id_ in original] != [id_ for id_ in original if id_ in found]
    notes = [f"Cells that you deleted are back: {deleted}."] if deleted else []
    return [*notes, "Cells that you moved are back in the course's order."] if has_moved else notes
