"""Check that the pinned versions have wheels for every system that the README names."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# uv's name for the system, and for a Mac the oldest version of macOS.
SYSTEMS = (
    ("x86_64-manylinux_2_28", ""),
    ("x86_64-manylinux_2_36", ""),
    ("aarch64-manylinux_2_31", ""),
    ("x86_64-apple-darwin", "13.0"),
    ("aarch64-apple-darwin", "13.0"),
    ("x86_64-pc-windows-msvc", ""),
)
# Debian 12's, and later ones.
PYTHONS = ("3.11.2", "3.12", "3.13")


def resolves(system: str, macos: str, python: str) -> bool:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", system, "--python-version", python, "--extra", "test"]
    command += ["--constraint", "packaging/constraints.txt", "pyproject.toml"]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    done = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=False)
    print(f"{system}, Python {python}: {'fails' if done.returncode else 'resolves'}")
    return done.returncode == 0


if __name__ == "__main__":
    results = [resolves(*system, python) for system in SYSTEMS for python in PYTHONS]
    sys.exit(not all(results))
