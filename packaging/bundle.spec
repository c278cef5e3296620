# The PyInstaller recipe: `python3 packaging/bootstrap.py bundle` makes dist/abbrev-curator.
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage

HERE = Path(SPECPATH)
ROOT = HERE.parent
NAME = "abbrev-curator"
sys.path.insert(0, str(HERE))
import notices

icon = Path(workpath) / f"{NAME}.png"
icon.parent.mkdir(parents=True, exist_ok=True)
QImage(str(ROOT / "resources/window/icon.svg")).save(str(icon))

compiled = Path(workpath) / "compiled"
shutil.rmtree(compiled, ignore_errors=True)
for_any_processor = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
subprocess.run(
    [sys.executable, "-m", "abbrev_core", "compile"],
    env=os.environ | for_any_processor | {"NUMBA_CACHE_DIR": str(compiled)},
    check=True,
)

resources = [
    (str(path), f"abbrev_core/_resources/{path.name if path.is_dir() else ''}")
    for path in (ROOT / "resources").iterdir()
    if path.name != "build"
]
analysis = Analysis(
    [str(HERE / "bundle_entry.py")],
    pathex=[str(ROOT)],
    datas=[
        *resources,
        *copy_metadata(NAME),
        *collect_data_files("docx"),
        (str(compiled), "compiled"),
        (str(ROOT / "docs/*.md"), "abbrev_core/_manual"),
        (str(ROOT / "docs/images"), "abbrev_core/_manual/images"),
    ],
    # Commands, formats and pages are imported by name, when they are first used.
    hiddenimports=collect_submodules("abbrev_core") + collect_submodules("abbrev_gui"),
    excludes=[
        # What a development environment may hold, and libraries import only if it is there.
        *("hypothesis", "mypy", "pandas", "PIL", "pyarrow", "pytest", "scipy", "spacy", "tkinter"),
        # These link to libraries that are under the GPL.
        *("readline", "_gdbm", "_dbm"),
    ],
    # numba compiles from source files.
    module_collection_mode={"abbrev_core.extraction": "py"},
)
# Parts of Qt that the window never loads, the libraries that only they need, and spare builds.
UNUSED = re.compile(
    r"Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglFS|Designer)|translations|opengl32sw"
    r"|plugins.(egldeviceintegrations|generic|networkinformation|tls|platformthemes.libqgtk)"
    r"|q(eglfs|linuxfb|minimal|vkkhr|vnc|pdf|tiff|webp|wbmp|tga|icns)"
    r"|lib(gtk-3|gdk|cairo|pango|atk|atspi|epoxy)|objectify|rapidfuzz.*(x86_64_v3|avx2)",
    re.IGNORECASE,
)
for kind in (analysis.binaries, analysis.datas):
    kind[:] = [entry for entry in kind if not UNUSED.search(entry[0])]

held = (*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas)
# A link's source is a name within the bundle, and a namespace package has none.
sources = [Path(source) for _, source, kind in held if kind != "SYMLINK" and source != "-"]
ours = [Path(workpath), HERE, *(ROOT / name for name in ("abbrev_core", "abbrev_gui", "resources", "docs"))]
licences = Path(workpath) / "licences"
notices.write(notices.notices_of(sources, ours) | notices.standard_texts(), licences)
analysis.datas += [
    (f"abbrev_core/_resources/licences/{file.name}", str(file), "DATA") for file in licences.iterdir()
]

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
if sys.platform == "linux":
    # Only these: strip breaks the libraries that wheels carry in their .libs folders.
    for library in Path(DISTPATH, NAME, "_internal").rglob("*.so*"):
        if re.search(r"libllvmlite|libpython|cpython-", library.name) and not library.is_symlink():
            subprocess.run(["strip", "--strip-unneeded", library], check=True)
    # The two programs differ only in name.
    Path(DISTPATH, NAME, "abbrev").unlink()
    Path(DISTPATH, NAME, "abbrev").hardlink_to(Path(DISTPATH, NAME, "abbrev-gui"))

shutil.copy(ROOT / "LICENSE", Path(DISTPATH) / NAME)
shutil.copytree(licences, Path(DISTPATH, NAME, "licences"))
if sys.platform == "darwin":
    PROJECT_TYPE = "org.abbrev-curator.project"
    BUNDLE(
        folder,
        name="Abbrev Curator.app",
        icon=str(icon),
        version=version(NAME),
        bundle_identifier="org.abbrev-curator.app",
        info_plist={
            "CFBundleVersion": version(NAME),
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PROJECT_TYPE,
                    "UTTypeDescription": "Abbrev Curator project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["abbrev"]},
                }
            ],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Abbrev Curator project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PROJECT_TYPE],
                }
            ],
        },
    )
elif sys.platform == "linux":
    for extra in (icon, HERE / f"{NAME}.desktop", HERE / f"{NAME}.xml", HERE / "add-to-menu.sh"):
        shutil.copy(extra, Path(DISTPATH, NAME))
else:
    shutil.copy(HERE / "open-projects-with-this.cmd", Path(DISTPATH, NAME))
