"""A visitor's work: as the browser keeps it, and as a zipped course folder. This runs in the site's worker.

The browser keeps a text under each of three keys for a blank, so that two tabs never write over each other's blanks:
"draft:NAME" is what the editor holds, "checked:NAME" what was last checked, and "record:NAME" its part of the record.
"""

import ast
import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from lecturekit.checking import record

FOLDER = "my-course"
LARGEST = 100_000_000  # bytes of notebooks in one upload, once they are unzipped
Saved = Mapping[str, str]


@dataclass(frozen=True)
class Blank:
    name: str
    notebook: str
    cell: str  # its id
    stub: str
    check: str  # the cell's last line, which the editor does not show


def split(source: str, name: str) -> tuple[str, str]:
    """A blank's cell without the line that checks it, and that line, which is "" if there is none."""
    check = re.search(rf"(?m)^(?:\w+\.)?{re.escape(name)}\.check\(.*", source)
    return (source[: check.start()] + source[check.end() :]).strip("\n") if check else source, check[0] if check else ""


def joined(answer: str, check: str) -> str:
    return f"{answer.rstrip()}\n\n\n{check}"


def entries(saved: Saved) -> record.Entries:
    merged: record.Entries = {}
    for key, text in saved.items():
        with suppress(ValueError):  # a damaged part is replaced at that blank's next check
            merged = record.merge(merged, record.loads(text) if key.startswith("record:") else {})
    return merged


def changes(saved: Saved, newer: record.Entries) -> dict[str, str]:
    """What to store, so that the browser's record has these entries too."""
    stored = entries(saved)
    merged = record.merge(stored, newer)
    return {
        f"record:{name}": record.dumps({name: entry}) for name, entry in merged.items() if entry != stored.get(name)
    }


def pack(saved: Saved, notebooks: Mapping[str, str], blanks: Sequence[Blank]) -> bytes:
    """The course folder, with the answers in their cells and the record beside them."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in notebooks.items():
            notebook = json.loads(text)
            here = {blank.cell: blank for blank in blanks if blank.notebook == name}
            for cell in notebook["cells"]:
                if (blank := here.get(cell.get("id"))) and (answer := saved.get(f"draft:{blank.name}")):
                    cell["source"] = joined(answer, blank.check).splitlines(keepends=True)
            zipped.writestr(f"{FOLDER}/{name}", json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
        zipped.writestr(f"{FOLDER}/{record.FILE_NAME}", record.dumps(entries(saved)))
    return file.getvalue()


def unpack(saved: Saved, data: bytes, notebooks: Mapping[str, str], blanks: Sequence[Blank]) -> dict[str, Any]:
    """What to "store" from a zipped course folder, the "clashes" with other answers here, and what was "unread".

    An answer that has passed here is "kept", unless the file's has passed too.
    """
    answers: dict[str, str] = {}
    found: record.Entries = {}
    given = {"".join(cell["source"]) for text in notebooks.values() for cell in json.loads(text)["cells"]}
    unread = []
    for name, content in _members(data).items():
        try:
            if name == record.FILE_NAME:
                found = record.loads(content)
            else:
                answers = _answers(json.loads(content), name, blanks, given) | answers
        except (ValueError, LookupError, TypeError):
            unread.append(name)
    here = {blank.name: saved.get(f"draft:{blank.name}", blank.stub).strip() for blank in blanks}
    stubs = {blank.name: blank.stub.strip() for blank in blanks}
    clashes = [name for name, answer in answers.items() if here[name] not in (answer.strip(), stubs[name], "")]
    better = _passed(entries(saved)) - _passed(found)
    kept = [name for name in clashes if name in better and saved.get(f"checked:{name}") == saved[f"draft:{name}"]]
    taken = [name for name in stubs if name in answers and name not in kept]
    store = {f"{kind}:{name}": answers[name] for name in taken for kind in ("draft", "checked")}
    store |= changes(saved, {name: entry for name, entry in found.items() if name not in kept})
    clashes = [name for name in taken if name in clashes]
    return {
        "store": store,
        "answers": taken,
        "clashes": clashes,
        "kept": kept,
        "unread": unread,
        "counted": bool(found),
    }


def _passed(known: record.Entries) -> set[str]:
    return {name for name, entry in known.items() if entry.status == "correct"}


def _members(data: bytes) -> dict[str, bytes]:
    """The notebooks and the record in the outermost folder that has any. Deeper ones are checkpoints and backups."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            paths = {PurePosixPath(member.filename.replace("\\", "/")): member for member in zipped.infolist()}
            ours = [path for path in paths if path.suffix == ".ipynb" or path.name == record.FILE_NAME]
            ours = [path for path in ours if not path.name.startswith(".")]
            if not ours:
                raise ValueError("That file has no notebook in it. Zip your course folder, and load that.")
            folder = min(ours, key=lambda path: len(path.parts)).parent
            members = {path.name: paths[path] for path in sorted(ours) if path.parent == folder}
            if sum(member.file_size for member in members.values()) > LARGEST:
                raise ValueError(f"Its notebooks come to over {LARGEST // 10**6} MB. Clear their outputs first.")
            return {name: zipped.read(member) for name, member in members.items()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        raise ValueError("That is not a zip file that can be read. Zip your course folder, and load that.") from None


def _answers(notebook: dict[str, Any], name: str, blanks: Sequence[Blank], given: set[str]) -> dict[str, str]:
    """The blanks that were worked on. Each is found by its check, or else by its cell's id.

    `given` holds the text of every cell that the course itself has.
    """
    code = {i: "".join(cell["source"]) for i, cell in enumerate(notebook["cells"]) if cell["cell_type"] == "code"}
    added = [source for source in code.values() if source not in given and ".check(" not in source]
    answers = {}
    for blank in blanks:
        places = [i for i, source in code.items() if split(source, blank.name)[1]]
        places += [i for i in code if blank.notebook == name and notebook["cells"][i].get("id") == blank.cell]
        if places and not _is_stub(answer := split(code[places[0]], blank.name)[0], blank.stub):
            answers[blank.name] = _with_helpers(answer, blank.check, added)
    return {name: answer for name, answer in answers.items() if answer}


def _is_stub(answer: str, stub: str) -> bool:
    """Another edition may word a stub's docstring differently."""
    docstring = re.compile(r'""".*?"""', re.DOTALL)
    return docstring.sub("", answer).split() == docstring.sub("", stub).split()


def _with_helpers(answer: str, check: str, others: Sequence[str]) -> str:
    """With the functions that it needs from cells that the student added, for which a page has no place."""
    helpers: dict[str, str | None] = {}
    for source in others:
        with suppress(SyntaxError):
            definitions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
            helpers |= {node.name: ast.get_source_segment(source, node) for node in definitions}
    while wanted := sorted(helpers.keys() & re.findall(r"\w+", f"{answer} {check}")):
        helper = helpers.pop(wanted[0])
        if not re.search(rf"(?m)^def {wanted[0]}\(", answer):
            answer = f"{helper}\n\n\n{answer}".strip()
    return answer
