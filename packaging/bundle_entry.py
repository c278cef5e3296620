"""The start of both programs in a bundle, which tells them apart by their names."""

import multiprocessing
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_CONTENTS = Path(__file__).parent


def use_shipped_kernels() -> None:
    """They were compiled for any processor. numba reads them only from a folder it can write."""
    cache = user_cache_path("abbrev-curator", appauthor=False) / "bundle"
    os.environ |= {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(cache),
    }
    for shipped in (_CONTENTS / "compiled/kernels").iterdir():
        if not (target := cache / "kernels" / shipped.name).exists():
            with suppress(OSError):
                draft = target.with_suffix(f".{os.getpid()}")
                shutil.copytree(shipped, draft, copy_function=shutil.copyfile)
                draft.chmod(0o700)
                draft.rename(target)


def restore_environment() -> None:
    """A browser or a file manager that the program starts must not load the bundle's libraries."""
    if sys.platform != "win32":
        for name in ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            places = os.environ.pop(name, "").split(os.pathsep)
            if kept := [at for at in places if at and not at.startswith(str(_CONTENTS))]:
                os.environ[name] = os.pathsep.join(kept)
        # The bundle's own workers do need them, and with this they set them up afresh.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    restore_environment()
    use_shipped_kernels()
    multiprocessing.freeze_support()
    if Path(sys.executable).stem == "abbrev":
        from abbrev_core import cli

        cli.main()
    else:
        from abbrev_gui.app import main

        main()
