"""The start of both programs in a bundle, which tells them apart by their names."""

import multiprocessing
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def use_shipped_kernels() -> None:
    """They were compiled for any processor. numba reads them only from a folder it can write."""
    cache = user_cache_path("abbrev-curator", appauthor=False) / "bundle"
    os.environ |= {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(cache),
    }
    for shipped in (Path(__file__).parent / "compiled/kernels").iterdir():
        if not (target := cache / "kernels" / shipped.name).exists():
            with suppress(OSError):
                draft = target.with_suffix(f".{os.getpid()}")
                shutil.copytree(shipped, draft, copy_function=shutil.copyfile)
                draft.chmod(0o700)
                draft.rename(target)


if __name__ == "__main__":
    use_shipped_kernels()
    multiprocessing.freeze_support()
    if Path(sys.executable).stem == "abbrev":
        from abbrev_core import cli

        cli.main()
    else:
        from abbrev_gui.app import main

        main()
