"""Check that the pinned versions have wheels for just the Pythons that the set-up accepts."""

import os
import subprocess
import sys
from pathlib import Path

from pythons import pythons_for

ROOT = Path(__file__).resolve().parents[1]
# Python's names for the system and the machine, and the version of glibc.
SYSTEMS = (
    ("linux", "x86_64", "2.28"),
    ("linux", "x86_64", "2.34"),
    ("linux", "aarch64", "2.31"),
    ("linux", "aarch64", "2.39"),
    ("darwin", "x86_64", ""),
    ("darwin", "aarch64", ""),
    ("win32", "x86_64", ""),
)
OLDEST_MACOS = "13.0"
# With Debian 12's 3.11, and one beyond the newest that is claimed.
PYTHONS = {"3.11": "3.11.2", "3.12": "3.12", "3.13": "3.13", "3.14": "3.14", "3.15": "3.15"}


def is_as_claimed(system: str, machine: str, glibc: str, python: str) -> bool:
    names = {"darwin": "apple-darwin", "win32": "pc-windows-msvc"}
    target = f"{machine}-{names.get(system, 'manylinux_' + glibc.replace('.', '_'))}"
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", target, "--python-version", PYTHONS[python]]
    command += ["--extra", "test", "--constraint", "packaging/constraints.txt", "pyproject.toml"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False
    )
    resolves = done.returncode == 0
    agrees = resolves == (python in pythons_for(system, machine, glibc))
    verdict = "as claimed" if agrees else f"AGAINST THE CLAIM\n{done.stderr}"
    print(f"{target}, Python {python}: {'resolves' if resolves else 'fails'}, {verdict}")
    return agrees


if __name__ == "__main__":
    results = [is_as_claimed(*system, python) for system in SYSTEMS for python in PYTHONS]
    sys.exit(not all(results))
