"""The set-up's choice of Python, and the collecting of a bundle's licence notices."""

import importlib
import os
import sys
from pathlib import Path

import lxml
import pypdfium2
import PySide6
import pytest


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "packaging")
    return importlib.import_module


@pytest.mark.parametrize(
    ("system", "newest"),
    [
        (("linux", "x86_64", "2.28"), "3.13"),
        (("linux", "x86_64", "2.36"), "3.14"),
        (("linux", "aarch64", "2.36"), "3.13"),
        (("darwin", "x86_64", ""), "3.13"),
        (("darwin", "arm64", ""), "3.14"),
        (("win32", "AMD64", ""), "3.14"),
    ],
)
def test_the_newest_python_of_each_system(script, system, newest):
    assert script("pythons").pythons_for(*system)[-1] == newest


def test_another_python_is_told_which_to_use(script, monkeypatch):
    pythons = script("pythons")
    monkeypatch.setattr(pythons, "pythons_for", lambda *_: ["3.98", "3.99"])
    with pytest.raises(SystemExit, match=r"from 3\.98 to 3\.99\.\nInstall Python 3\.99"):
        pythons.require_usable()


def test_notices_are_found_from_the_files(script):
    files = [Path(module.__file__) for module in (lxml, pypdfium2, PySide6, os, script("notices"))]
    found = script("notices").notices_of(files, ours=[files[-1].parent])
    texts = {title.split()[0].lower().partition("_")[0]: text for title, text in found.items()}
    assert texts.keys() == {"lxml", "pypdfium2", "pyside6", "python"}
    assert "libxml2" in texts["lxml"] and "PDFium Authors" in texts["pypdfium2"]
    assert "Lesser" in texts["pyside6"] and "Python Software Foundation" in texts["python"]


@pytest.mark.parametrize(
    ("file", "terms", "cause"),
    [
        ("bare.py", "MIT", "No licence notice was found for: bare 1"),
        ("bare.py", "GPL-3.0-only", "under the GPL: bare"),
        ("libreadline.so.8", "MIT", "under the GPL: libreadline"),
    ],
)
def test_the_build_fails_on_what_cannot_be_shipped(
    script, tmp_path, monkeypatch, file, terms, cause
):
    (about := tmp_path / "bare-1.dist-info").mkdir()
    (about / "METADATA").write_text(f"Name: bare\nVersion: 1\nLicense-Expression: {terms}\n")
    (about / "RECORD").write_text(f"{file},,\n")
    (tmp_path / file).touch()
    notices = script("notices")
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    with pytest.raises(SystemExit, match=cause):
        notices.notices_of([tmp_path / file], ours=[])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such variables")
def test_programs_that_the_bundle_starts_get_only_the_users_libraries(script, monkeypatch):
    entry = script("bundle_entry")
    own = Path(entry.__file__).parent
    started_with = {"LD_LIBRARY_PATH": f"{own}:/opt/lib", "QT_PLUGIN_PATH": f"{own}/plugins"}
    monkeypatch.setattr(os, "environ", started_with)
    entry.restore_environment()
    assert os.environ["LD_LIBRARY_PATH"] == "/opt/lib"
    assert "QT_PLUGIN_PATH" not in os.environ
