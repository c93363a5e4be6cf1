"""The `lecturekit` command."""

import argparse
import io
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lecturekit.checking import record
from lecturekit.course import copying, files, folders, homework, reporting, updating

FLAGSHIP = "03"
HELP = "-h", "--help"


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in HELP):
        words.insert(0, "lab")
    options: list[str] = []
    if words[0] in ("lab", "present"):
        from lecturekit.course import serving

        words, options = serving.split(words, ours=[*HELP, "--from"])
    if words[0] != "lab":
        record.switch_off()  # these run notebooks too, but not as a student
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the output's encoding may lack a letter of a path
    arguments = _parse(words)
    arguments.options = options
    try:
        for line in arguments.run(arguments) or ():
            print(line, flush=True)
    except BrokenPipeError:  # as in `lecturekit progress | head`
        sys.exit(1)
    except OSError as error:
        sys.exit(f"lecturekit: cannot use {error.filename or 'that folder'}: {error.strerror}. Name another path.")
    except ValueError as error:
        sys.exit(f"lecturekit: {error}")
    except KeyboardInterrupt:
        sys.exit("lecturekit: interrupted. Run the same command again to finish.")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="lecturekit", description="A course on local and linear regression.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    jupyter = "Other options, such as --port 9000 or --no-browser, go to Jupyter."
    yours = f"your course folder (default: the nearest {folders.NAME})"
    choice = "a number, a part of a name, or a file"

    def add(name: str, run: Callable, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        edition = "a folder of an instructor's notebooks, in place of the course's own"
        command.add_argument("--from", dest="source", type=_path, default=files.SOURCE, metavar="EDITION", help=edition)
        command.set_defaults(run=run)
        return command

    lab = add("lab", _lab, "open your copy of the course in JupyterLab (the default)", jupyter)
    update = add("update", _update, "bring your copy to the new edition, with your work in place")
    for command in (lab, update):
        command.add_argument("folder", nargs="?", type=_path, metavar="DIR", help=yours)

    progress = add("progress", _progress, "show your standing, or a class's standing and commonest mistakes")
    progress.add_argument("folders", nargs="*", type=_path, metavar="DIR", help=f"{yours}, or those handed in")
    progress.add_argument("--csv", type=_path, metavar="FILE", help="also write a row for each student and blank")

    present = add("present", _present, "show the demos without code, for a projector", jupyter)
    present.add_argument("notebook", nargs="?", metavar="NOTEBOOK", help=choice)

    copy = add("copy", _copy, "copy the notebooks that DIR lacks; never overwrites")
    handout = add("handout", _handout, "write the course as HTML that opens offline")
    site = add("site", _site, "write the live course as static files for any web host")
    assignment = add("homework", _homework, "write an nbgrader source assignment")
    for command in (copy, handout, site, assignment):
        command.add_argument("folder", type=_path, metavar="DIR")
    for command in (copy, handout):
        command.add_argument("--solved", action="store_true", help="fill in every blank from its key")
    assignment.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help=f"{choice} (default: all)")
    assignment.add_argument("--points", type=float, default=homework.POINTS, help="for each blank (default: 1)")
    if words[0] in commands.choices:
        return commands.choices[words[0]].parse_intermixed_args(words[1:])  # so that options may come anywhere
    return parser.parse_args(words)


def _path(text: str) -> Path:
    return Path(text).expanduser().resolve()


# A command that needs Jupyter's server or its converters imports them itself, because they take a second to load.


def _lab(arguments: argparse.Namespace) -> Iterable[str]:
    from lecturekit.course import serving

    folder = folders.unwrapped(arguments.folder or folders.nearest())
    yield copying.open_course(folder, arguments.source)
    serving.lab(folder, arguments.options)


def _update(arguments: argparse.Namespace) -> Iterable[str]:
    return updating.update(folders.unwrapped(arguments.folder or folders.nearest()), arguments.source)


def _progress(arguments: argparse.Namespace) -> Iterable[str]:
    return reporting.report(arguments.folders or [folders.nearest()], arguments.csv, arguments.source)


def _present(arguments: argparse.Namespace) -> None:
    from lecturekit.course import presenter

    first = FLAGSHIP if arguments.source == files.SOURCE else str(files.notebooks(arguments.source)[0])
    presenter.present(arguments.notebook or first, arguments.options, arguments.source)


def _copy(arguments: argparse.Namespace) -> Iterable[str]:
    yield copying.copy_course(arguments.folder, arguments.solved, arguments.source)


def _handout(arguments: argparse.Namespace) -> Iterable[str]:
    from lecturekit.course import handout

    return handout.write(arguments.folder, arguments.solved, arguments.source)


def _site(arguments: argparse.Namespace) -> Iterable[str]:
    from lecturekit.course import site

    return site.write(arguments.folder, arguments.source)


def _homework(arguments: argparse.Namespace) -> Iterable[str]:
    return homework.write(arguments.folder, arguments.notebooks, arguments.source, arguments.points)
