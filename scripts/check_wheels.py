"""Fail if installing the course would compile anything, on any platform that the README names.

Asked for wheels alone, uv quietly picks older versions, which a student's install does not. So this resolves as that
install does, and then asks for wheels of exactly those versions.
"""

import itertools
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
PLATFORMS = ["x86_64-manylinux_2_28", "x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
PYTHONS = ["3.11", "3.14"]


def resolve(*arguments: str, pins: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-python-downloads", "--no-annotate", *arguments]
    return subprocess.run(command, input=pins, capture_output=True, encoding="utf-8")


def main() -> None:
    failures = 0
    for platform, python in itertools.product(PLATFORMS, PYTHONS):
        target = f"--python-platform={platform}", f"--python-version={python}"
        result = resolve(str(PROJECT), *target)
        if result.returncode == 0:
            result = resolve("-", "--only-binary=:all:", *target, pins=result.stdout)
        print(f"{platform}, Python {python}:", result.stderr if result.returncode else "wheels alone", flush=True)
        failures += result.returncode != 0
    sys.exit(failures)


if __name__ == "__main__":
    main()
