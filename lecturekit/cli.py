"""The `lecturekit` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

WORK_FOLDER = "my-course"
FLAGSHIP = "03"


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "lab")
    # Jupyter gets everything from the first option on, so that the 9000 of `--port 9000` is not taken for a folder.
    split = len(words)
    if words[0] in ("lab", "present") and not {"-h", "--help"} & set(words):
        split = next((i for i, word in enumerate(words) if word.startswith("-")), split)
    arguments = _parser().parse_args(words[:split])
    try:
        arguments.run(arguments, words[split:])
    except OSError as error:
        sys.exit(f"lecturekit: cannot use {error.filename or 'that folder'}: {error.strerror}. Name another path.")
    except ValueError as error:
        sys.exit(f"lecturekit: {error}")
    except KeyboardInterrupt:
        sys.exit("lecturekit: interrupted. Run the same command again to finish.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lecturekit", description="A course on local and linear regression.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    jupyter = "Options after that, such as --port 9000 or --no-browser, go to Jupyter."

    lab = commands.add_parser("lab", help="open your copy of the course in JupyterLab (the default)", epilog=jupyter)
    lab.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=f"where you work (default: {WORK_FOLDER})")
    lab.set_defaults(run=_lab)

    present = commands.add_parser("present", help="show the demos without code, for a projector", epilog=jupyter)
    present.add_argument("notebook", nargs="?", default=FLAGSHIP, metavar="NOTEBOOK", help="a number, name or file")
    present.set_defaults(run=_present)

    for name, run, summary in [
        ("copy", _copy, "copy the notebooks that DIR lacks; never overwrites"),
        ("handout", _handout, "write the course as HTML that opens offline"),
    ]:
        command = commands.add_parser(name, help=summary)
        command.add_argument("folder", type=Path, metavar="DIR")
        command.add_argument("--solved", action="store_true", help="fill in every blank from its key")
        command.set_defaults(run=run)
    return parser


# Each command imports what it needs, because Jupyter's modules take a second or two to load.


def _lab(arguments: argparse.Namespace, options: list[str]) -> None:
    from lecturekit.course import copying, serving

    folder = arguments.folder or (Path.cwd() if Path.cwd().name == WORK_FOLDER else Path(WORK_FOLDER))
    print(copying.copy_course(folder.expanduser()), flush=True)
    serving.lab(folder.expanduser(), options)


def _copy(arguments: argparse.Namespace, _options: list[str]) -> None:
    from lecturekit.course import copying

    print(copying.copy_course(arguments.folder.expanduser(), arguments.solved))


def _present(arguments: argparse.Namespace, options: list[str]) -> None:
    from lecturekit.course import presenter

    presenter.present(arguments.notebook, options)


def _handout(arguments: argparse.Namespace, _options: list[str]) -> None:
    from lecturekit.course import handout

    for line in handout.write(arguments.folder.expanduser(), arguments.solved):
        print(line, flush=True)
