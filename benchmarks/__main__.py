import argparse
import importlib
import os
import platform

SECTIONS = ["paint", "drags", "site", "frames", "verdicts", "solvers", "growth", "waiting", "endurance"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Run on an otherwise idle machine.")
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"no section named {', '.join(sorted(unknown))}")

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for section in chosen:
    print(f"\n## {section}\n", flush=True)
    importlib.import_module(f"benchmarks.{section}").report()
