# The PyInstaller recipe: `python3 packaging/bootstrap.py bundle` makes dist/abbrev-curator.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata
from PySide6.QtGui import QImage

HERE = Path(SPECPATH)
ROOT = HERE.parent
NAME = "abbrev-curator"

icon = Path(workpath) / f"{NAME}.png"
icon.parent.mkdir(parents=True, exist_ok=True)
QImage(str(ROOT / "resources/window/icon.svg")).save(str(icon))

resources = [
    (str(path), f"abbrev_core/_resources/{path.name if path.is_dir() else ''}")
    for path in (ROOT / "resources").iterdir()
    if path.name != "build"
]
analysis = Analysis(
    [str(HERE / "bundle_entry.py")],
    pathex=[str(ROOT)],
    datas=resources + copy_metadata(NAME),
    # Commands, formats and pages are imported by name, when they are first used.
    hiddenimports=collect_submodules("abbrev_core") + collect_submodules("abbrev_gui"),
    # What a development environment may hold, and libraries import only if it is there.
    excludes=["hypothesis", "mypy", "pandas", "PIL", "pyarrow", "pytest", "scipy", "spacy", "tkinter"],
    # numba compiles from source files.
    module_collection_mode={"abbrev_core.extraction": "py"},
)
archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name == "abbrev",
        icon=None if sys.platform == "linux" else str(icon),
    )
    for name in ("abbrev-gui", "abbrev")
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=NAME)

shutil.copy(ROOT / "LICENSE", Path(DISTPATH) / NAME)
if sys.platform == "darwin":
    BUNDLE(folder, name="Abbrev Curator.app", icon=str(icon), info_plist={"LSBackgroundOnly": False})
elif sys.platform == "linux":
    for extra in (icon, HERE / f"{NAME}.desktop", HERE / "add-to-menu.sh"):
        shutil.copy(extra, Path(DISTPATH) / NAME)
