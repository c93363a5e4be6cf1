"""The programs that the site ships: what npm and pip fetch, at the versions pinned in runtime/, and our own."""

import hashlib
import importlib.metadata
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

import matplotlib
import platformdirs

import lecturekit

PACKAGE = Path(lecturekit.__file__).parent
PINS = Path(__file__).with_name("runtime")
STATIC = Path(__file__).with_name("static")
PYODIDE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"
PLATFORM = "--only-binary", ":all:", "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"
UNUSED = shutil.ignore_patterns("tests", "f2py", "include", "*.pyi", "*.pxd", "*.a", "DejaVuSans.ttf")


def runtime() -> Path:
    """A folder of Pyodide, the libraries, the editor and their licences. It is fetched once, into the user's cache."""
    pins = [path for path in sorted(PINS.iterdir()) if path.is_file()]
    name = f"runtime-{digest(path.read_bytes() for path in [*pins, Path(__file__)])}"
    folder = platformdirs.user_cache_path("lecturekit", ensure_exists=True) / name
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            work = Path(scratch)
            for path in pins:
                shutil.copy(path, work)
            fetched = _fetch(work)
            if not folder.exists():  # another build may have been quicker
                fetched.rename(folder)
    return folder


def own_code(folder: Path, runtime: Path) -> None:
    """Put our JavaScript in `folder`, and the package as lecturekit.zip."""
    folder.mkdir()
    for script in [*STATIC.glob("*.js"), PACKAGE / "live/figure.js"]:
        (folder / script.name).write_bytes(script.read_bytes().replace(b'"../../../live/', b'"./'))
    with tempfile.TemporaryDirectory() as scratch:
        unused = shutil.ignore_patterns("__pycache__", "notebooks", "runtime", "*.js", "*.css")
        shutil.copytree(PACKAGE, Path(scratch, "lecturekit"), ignore=unused)
        _compile(Path(scratch), runtime)
        _zip(Path(scratch), folder / "lecturekit.zip")
    texts = [file for file in importlib.metadata.files("lecturekit") or [] if "licenses" in file.parts]
    ours = {f"lecturekit: {file.name}": Path(file.locate()) for file in texts}
    ours["lecturekit: its tables of data"] = PACKAGE / "datasets/tables/README.md"
    (folder / "licences.txt").write_bytes(_licences(ours) + (runtime / "licences.txt").read_bytes())


def digest(contents: Iterable[bytes]) -> str:
    """For a name that changes with the content, so that a browser never mixes the files of two editions."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _fetch(work: Path) -> Path:
    fetched, modules, wheels, libraries = work / "fetched", work / "node_modules", work / "wheels", work / "libraries"
    offline = "The first build needs the network, to reach the registry that {} is set to use."
    _run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], work, offline.format("npm"))
    bundle = "esbuild", "editor.js", "--bundle", "--minify", "--format=esm", f"--outdir={fetched.name}"
    _run(["npm", "exec", "--no", "--", *bundle], work, "The editor could not be bundled.")
    for name in PYODIDE:
        shutil.copy(modules / "pyodide" / name, fetched)

    _run([sys.executable, "-m", "venv", "tools"], work, "Python could not make an environment with pip in it.")
    pip = str(work / "tools" / ("Scripts" if sys.platform == "win32" else "bin") / "pip")
    _run([pip, "download", *PLATFORM, "-r", "requirements.txt", "-d", wheels.name], work, offline.format("pip"))
    for wheel in wheels.iterdir():
        shutil.unpack_archive(wheel, work / "unpacked", "zip")
    shutil.copytree(work / "unpacked", libraries, ignore=UNUSED)
    _compile(libraries, fetched)
    for compiled in list(libraries.rglob("__pycache__/*.pyc")):  # in place of the source, which would double the size
        source = compiled.parent.with_name(compiled.name.rsplit(".", 2)[0] + ".py")
        compiled.rename(source.with_suffix(".pyc"))
        source.unlink()
    _zip(libraries, fetched / "libraries.zip")

    texts = {"Pyodide and Python": work / "notices.txt"}
    texts["The STIX fonts, in ziamath"] = Path(matplotlib.get_data_path(), "fonts/ttf/LICENSE_STIX")
    for root, pattern in [(libraries, "*.dist-info/licenses/**/*"), (modules, "**/LICENSE")]:
        texts |= {path.relative_to(root).as_posix(): path for path in sorted(root.glob(pattern)) if path.is_file()}
    (fetched / "licences.txt").write_bytes(_licences(texts))
    return fetched


def _compile(folder: Path, runtime: Path) -> None:
    _run(["node", str(PINS / "compile.js"), str(runtime), str(folder)], folder, "Pyodide did not run under Node.js.")


def _zip(folder: Path, target: Path) -> None:
    """Without dates, so that the same files make the same bytes."""
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def _licences(texts: dict[str, Path]) -> bytes:
    return b"".join(
        f"======== {name} ========\n\n".encode() + path.read_bytes() + b"\n" for name, path in texts.items()
    )


def _run(command: list[str], folder: Path, advice: str) -> None:
    program = shutil.which(command[0])
    if not program:
        raise ValueError(f"the site is built with Node.js and npm, and {command[0]} is not on PATH. Install Node.js.")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, errors="replace")
    if done.returncode:
        said = "\n".join(line[:200] for line in (done.stdout + done.stderr).strip().splitlines()[-8:])
        raise ValueError(f"{Path(program).stem} failed. {advice} It said:\n{said}")
