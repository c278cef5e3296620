"""Set up a virtual environment and Qt's system libraries, then run, test or bundle the program.

Needs nothing but Python. Further arguments go to the program or to pytest.
"""

import argparse
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pythons

# First, since an old Python fails on the annotations below.
pythons.require_usable()

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


sys.path.insert(0, str(ROOT))
from abbrev_gui import system_libraries  # noqa: E402
from abbrev_gui.system_libraries import OFFSCREEN_LIBRARIES, WINDOW_LIBRARIES  # noqa: E402

# For each task: the extras of pyproject.toml, the libraries, and the arguments of Python.
TASKS = {
    "run": ("", WINDOW_LIBRARIES, ["-m", "abbrev_gui"]),
    "test": (
        "test",
        OFFSCREEN_LIBRARIES,
        ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"],
    ),
    "install": ("test,lint", WINDOW_LIBRARIES, []),
    "bundle": ("bundle", WINDOW_LIBRARIES, ["-m", "PyInstaller", "-y", "packaging/bundle.spec"]),
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def missing_packages(libraries: dict[str, str]) -> list[str]:
    missing = list(system_libraries.missing(libraries).values())
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing.append("fonts-dejavu-core")
    # Debian parts venv's pip from Python, and a venv that failed for want of it has no stamp.
    if not any(VENV.glob("installed-*")) and not importlib.util.find_spec("ensurepip"):
        missing.append(f"python{sys.version_info.major}.{sys.version_info.minor}-venv")
    return missing


def install_packages(packages: list[str]) -> None:
    names = " ".join(packages)
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if not all(map(shutil.which, ["apt-get", *as_root])):
        say(f"Qt needs these, as Debian names them; install them if it does not start: {names}")
        return
    say(f"Installing system packages: {names}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One unreachable source fails the update, though the others may have all that is needed.
    subprocess.run([*apt, "update"], check=False)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=True)


def install_project(extras: str) -> None:
    """Install each set of extras once, and again when the requirements or the folder change."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    stamps = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    wanted = [stamps / (extra or "base") for extra in {"", *extras.split(",")}]
    if all(stamp.exists() for stamp in wanted) and PYTHON.exists():
        return
    say(f"Installing Python packages into {VENV}; this takes a minute or two, once.")
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = f".[{extras}]" if extras else "."
    # Where a pin is a range, the newest version with a wheel for this system is taken.
    pinned = ["--prefer-binary", "-c", "packaging/constraints.txt"]
    subprocess.run([*pip, *pinned, "-e", target], cwd=ROOT, check=True)
    stamps.mkdir(exist_ok=True)
    for stamp in wanted:
        stamp.touch()


def compile_kernels() -> None:
    """Once for each version of the extractor, so that the first suggestions need not wait."""
    sources = sorted((ROOT / "abbrev_core/extraction").rglob("*.py"))
    version = hashlib.sha256(b"".join(map(Path.read_bytes, [CONSTRAINTS, *sources])))
    stamp = VENV / f"compiled-{version.hexdigest()[:12]}"
    if not stamp.exists():
        subprocess.run([PYTHON, "-m", "abbrev_core", "compile"], cwd=ROOT, check=True)
        stamp.touch()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS, help="install only prepares for development")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    extras, libraries, command = TASKS[options.task]
    try:
        packages = missing_packages(libraries) if sys.platform == "linux" else []
        if packages:
            install_packages(packages)
        install_project(extras)
        if options.task != "bundle":
            compile_kernels()
    except subprocess.CalledProcessError as error:
        say(f"Setting up failed at: {' '.join(map(str, error.cmd))}")
        return 1
    if not command:
        return 0
    # The program's own arguments are paths from where the user stands.
    os.chdir(Path.cwd() if options.task == "run" else ROOT)
    whole = [str(PYTHON), *command, *options.arguments]
    if os.name == "posix":
        os.execv(PYTHON, whole)
    return subprocess.run(whole, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
