"""How kernels are compiled, and where the result is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from platformdirs import user_cache_path

from abbrev_core.extraction.alignment.operations import OPERATION_DESCRIPTIONS

# Without the runtime there is no reference counting, which shortens both compiling and running.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_folder() -> str:
    """A writable folder for this version of the kernels, or nothing."""
    # numba notices a change to a kernel's own file, but not to the helpers and constants it uses.
    version = hashlib.sha256(" ".join(OPERATION_DESCRIPTIONS).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        version.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("abbrev-curator", appauthor=False)
    folder = Path(root, "kernels", version.hexdigest()[:12])
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return ""
    return str(folder) if os.access(folder, os.W_OK) else ""


_CACHE = _cache_folder()


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function for Python to call."""
    # The setting is read as the function is wrapped; other users of numba keep theirs.
    setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    try:
        return numba.njit(cache=bool(_CACHE), **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = setting


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only kernels call."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)
