"""Check that what users get does the main job, away from this checkout.

`wheel` and `git` install into a clean environment first; `bundle` takes dist/abbrev-curator.
The window is driven with xdotool, so run this under `xvfb-run`.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TEXT = "Falls\nOf the patients in an intensive care unit (ICU), those with a high BMI fell.\n"
PATIENCE_SECONDS = 120


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def expect(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"Failed: {what}")


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        expect(time.monotonic() < deadline, what)
        time.sleep(0.2)


def install(kind: str, folder: Path) -> Path:
    """Install the project, and give the folder of its commands."""
    run(sys.executable, "-m", "venv", folder / "venv")
    scripts = folder / "venv/bin"
    pip = (scripts / "python", "-m", "pip", "--quiet", "--disable-pip-version-check")
    source = f"git+{ROOT.as_uri()}"
    if kind == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        source = str(next(folder.glob("*.whl")))
    run(*pip, "install", "--no-compile", "-c", ROOT / "packaging/constraints.txt", source)
    return scripts


def check_resources(installed: Path) -> None:
    [packaged] = installed.rglob("abbrev_core/_resources")
    for name in run("git", "-C", ROOT / "resources", "ls-files").splitlines():
        expect(name.startswith("build/") or (packaged / name).is_file(), f"{name} is installed")


def check_notices(bundle: Path) -> None:
    titles = [file.name.lower() for file in bundle.glob("**/_resources/licences/*.txt")]
    for name in (
        "pyside6",
        "text of lgpl-3.0",
        "pypdfium2",
        "lxml",
        "numba",
        "llvmlite",
        "python 3",
    ):
        expect(any(title.startswith(name) for title in titles), f"there is a notice for {name}")
    expect(not any(bundle.rglob("*readline*")), "the bundle has no readline")


def check_commands(abbrev: Path) -> None:
    Path("falls.txt").write_text(TEXT, "utf-8")
    for model in ("default", "hmm"):
        [pair] = json.loads(run(abbrev, "extract", "falls.txt", "--model", model))["pairs"]
        expect(pair["long_form"] == "intensive care unit", f"the {model} model extracts")
    for method in ("context", "wordnet"):
        expanded = run(abbrev, "expand", "falls.txt", "--method", method)
        expect("body mass index" in expanded.lower(), f"the {method} method expands")
    run(abbrev, "import", "work.abbrev", "falls.txt")
    run(abbrev, "train", "work.abbrev")
    for format in ("html", "xlsx"):
        run(abbrev, "export", "work.abbrev", "--include=all", f"--format={format}", "-o", format)


def check_workers(abbrev: Path) -> None:
    """A bundle's workers must find its libraries, though it hides them from other programs."""
    for number in range(2):
        records = (json.dumps({"text": f"{TEXT}{number} {at}"}) for at in range(3000))
        Path(f"{number}.jsonl").write_text("\n".join(records), "utf-8")
    run(abbrev, "mine", "0.jsonl", "1.jsonl", "--jobs", "2", "-o", "mined.sqlite")


def check_window(scripts: Path) -> None:
    def shown() -> bool:
        search = ["xdotool", "search", "--onlyvisible", "--name", "^work .* Abbrev Curator"]
        return subprocess.run(search, capture_output=True, check=False).returncode == 0

    window = subprocess.Popen([scripts / "abbrev-gui", "work.abbrev"])
    try:
        wait_until(shown, "the window opens")
        for key in (*(f"ctrl+{page}" for page in (2, 3, 4, 5, 6, 1)), "a", "Return"):
            run("xdotool", "sleep", "1", "key", key)
        exported = lambda: run(scripts / "abbrev", "export", "work.abbrev")  # noqa: E731
        wait_until(lambda: '"accepted"' in exported(), "a decision made in the window is exported")
        run("xdotool", "key", "ctrl+q")
        expect(window.wait(PATIENCE_SECONDS) == 0, "the window closes")
    finally:
        window.kill()
    log = Path("data/errors.log")
    expect(not log.exists(), log.read_text("utf-8") if log.exists() else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["wheel", "git", "bundle"])
    kind = parser.parse_args().kind
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)
        os.environ |= {"ABBREV_DATA_DIR": str(folder / "data"), "QT_QPA_PLATFORM": "xcb"}
        scripts = ROOT / "dist/abbrev-curator" if kind == "bundle" else install(kind, folder)
        check_resources(scripts if kind == "bundle" else folder)
        if kind == "bundle":
            check_notices(scripts)
            check_workers(scripts / "abbrev")
        check_commands(scripts / "abbrev")
        check_window(scripts)
    print(f"The {kind} does the main job.")


if __name__ == "__main__":
    main()
