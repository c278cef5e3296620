"""The licence notices of whatever a bundle holds, found from the files that go into it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

# A title, and the text under it. The text is empty if none was found.
Notice = tuple[str, str]

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.I)
_CODE = (".py", ".pyc", ".pyi", ".so", ".pyd")
# Other notices name these without giving them.
_STANDARD_TEXTS = (
    "Apache-2.0 FTL GPL-2.0 GPL-3.0 ICU IJG Libpng LGPL-2.0 LGPL-2.1 LGPL-3.0 MIT MPL-2.0"
)
# These would put the whole bundle under the GPL or the AGPL.
_GPL_LIBRARY = re.compile(r"(lib)?(readline|gdbm)\b")
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General")
_GPL_WAIVED = re.compile(r"\bOR\b|LGPL|[Ee]xception")
_MICROSOFT_LIBRARY = re.compile(r"api-ms-win-|ucrtbase|vcruntime|vcomp|msvcp|concrt", re.I)
_MICROSOFT = "Copyright Microsoft Corporation. Distributable Code, under Microsoft's licence terms."
# Qt's wheels have no licence file.
_QT_PACKAGE = re.compile("pyside6|shiboken6", re.I)
_QT = """\
Copyright (C) The Qt Company Ltd. and other contributors.

Qt and Qt for Python are used under the GNU Lesser General Public License, version 3. See "Text of
LGPL-3.0", and "Text of GPL-3.0", to which it adds permissions. The libraries are separate files in
this bundle, and you may replace them with your own builds. Their source code is at
https://download.qt.io/official_releases/qt/ and https://download.qt.io/official_releases/QtForPython/.

Qt includes code by others, among them ICU, libpng, the FreeType Project and the Independent JPEG
Group, on whose work this software is based in part. See the texts of ICU, Libpng, FTL and IJG, and
the full list at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


def _joined(files: Iterable[Path]) -> str:
    named = {file.read_text("utf-8", "replace").strip(): file.name for file in files}
    return "\n\n\n".join(f"[{name}]\n\n{text}" for text, name in named.items() if text)


def _linked_in(bill: Path) -> Iterator[str]:
    """From a wheel's bill of materials: what is compiled into it, such as Rust's crates."""
    for part in json.loads(bill.read_bytes()).get("components", ()):
        if terms := [
            each["expression"] for each in part.get("licenses", ()) if "expression" in each
        ]:
            names = (f"{part['name']} {part.get('version', '')}", part.get("author"), *terms)
            yield "; ".join(filter(None, names))


def _of_package(package: metadata.Distribution) -> Notice:
    title = f"{package.name} {package.version}"
    if _QT_PACKAGE.match(package.name):
        return title, _QT
    files = {str(file): Path(str(file.locate())) for file in package.files or ()}
    text = _joined(
        path
        for name, path in files.items()
        if _LICENCE_FILE.search(name) and path.suffix not in _CODE and path.is_file()
    )
    bills = (path for name, path in files.items() if re.search(r"/sboms/.*\.json$", name))
    if text and (parts := [line for bill in bills for line in _linked_in(bill)]):
        text += "\n\n\n[Compiled into it]\n\n" + "\n".join(parts)
    return title, text


def _is_gpl(package: metadata.Distribution) -> bool:
    """Whether it offers no other licence."""
    fields = package.metadata
    classes = [each for each in fields.get_all("Classifier", ()) if each.startswith("License")]
    # Some packages put whole licences, others' too, into the last field.
    stated = [each.partition("\n")[0] for each in fields.get_all("License", ())]
    offers = fields.get_all("License-Expression") or classes + stated
    return bool(offers) and all(
        _GPL.search(each) and not _GPL_WAIVED.search(each) for each in offers
    )


def _output(*command: str | Path) -> str:
    if not shutil.which(command[0]):
        return ""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return "" if done.returncode else done.stdout.strip()


def _of_system_library(file: Path) -> Notice | None:
    # Debian may know /usr/lib by its older name, /lib.
    for name in (str(file), str(file).removeprefix("/usr")):
        if package := _output("dpkg-query", "--search", name).partition(":")[0]:
            text = _joined(Path("/usr/share/doc", package).glob("copyright"))
            version = _output("dpkg-query", "--show", "--showformat=${Version}\n", package)
            source = f"apt-get source {package}={version.split()[0]}"
            return package, text and f"For its source code, run: {source}\n\n{text}"
    if package := _output("rpm", "-qf", "--queryformat=%{NAME}", file):
        return package, _joined(map(Path, _output("rpm", "-qL", package).splitlines()))
    return None


@cache
def _of_python() -> Notice:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    files = (file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))
    return f"Python {sysconfig.get_python_version()}", _joined(files)


def _of_other_file(file: Path) -> Notice:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    if "site-packages" in file.parts:
        return str(file), ""
    if file.is_relative_to(library):
        return _of_python()
    if _MICROSOFT_LIBRARY.match(file.name):
        return "Microsoft's C runtime", _MICROSOFT
    if notice := _of_system_library(file):
        return notice
    if file.is_relative_to(Path(sys.base_prefix).resolve()):
        return _of_python()
    # As in Homebrew, where a library's folder stands beside its licence.
    beside = (path for path in file.parent.parent.iterdir() if _LICENCE_FILE.match(path.name))
    return file.name, _joined(filter(Path.is_file, beside))


def notices_of(files: Iterable[Path], ours: Iterable[Path]) -> dict[str, str]:
    """Ends the build if a file has no notice, or is under the GPL. `ours` need none."""
    owners = {
        Path(str(file.locate())).resolve(): package
        for package in metadata.distributions()
        for file in package.files or ()
    }
    own_places = [place.resolve() for place in ours]
    others = {
        file for file in map(Path.resolve, files) if not any(map(file.is_relative_to, own_places))
    }
    packages = {owners[file] for file in others if file in owners}
    packages = {package for package in packages if package.name != "abbrev-curator"}
    under_gpl = [package.name for package in packages if _is_gpl(package)]
    under_gpl += [file.name for file in others if _GPL_LIBRARY.match(file.name)]
    if under_gpl:
        sys.exit(f"The bundle must not hold what is under the GPL: {', '.join(sorted(under_gpl))}")
    notices = dict([*map(_of_package, packages), *map(_of_other_file, others - owners.keys())])
    if missing := sorted(title for title, text in notices.items() if not text):
        sys.exit(f"No licence notice was found for: {', '.join(missing)}")
    return notices


def standard_texts() -> dict[str, str]:
    folder = Path(str(metadata.distribution("spdx").locate_file("spdx/data")))
    return {
        f"Text of {name}": (folder / f"{name}.txt").read_text("utf-8")
        for name in _STANDARD_TEXTS.split()
    }


def write(notices: dict[str, str], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for title, text in notices.items():
        (folder / f"{title}.txt").write_text(f"{text}\n", "utf-8")
