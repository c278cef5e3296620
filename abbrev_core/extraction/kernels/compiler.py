"""How kernels are compiled, and where the result is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator
from platformdirs import user_cache_path

# Without the runtime there is no reference counting, which shortens both compiling and running.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# A whole number that is 64 bits wide whether or not the kernels are compiled.
wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]
_EXTRACTION = Path(__file__).parents[1]
# The kernels, and every module whose constants are compiled into them.
SOURCES = (*sorted(_EXTRACTION.glob("kernels/*.py")), *sorted(_EXTRACTION.glob("tables/*.py")))


def _cache_folder() -> str:
    """A writable folder for this version of the kernels, or nothing."""
    # numba notices a change to a kernel's own file, but not to the helpers and constants it uses.
    version = hashlib.sha256(numba.__version__.encode())
    for source in SOURCES:
        version.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("abbrev-curator", appauthor=False)
    folder = Path(root, "kernels", version.hexdigest()[:12])
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return ""
    return str(folder) if os.access(folder, os.W_OK) else ""


_CACHE = _cache_folder()


class ContentLocator(UserProvidedCacheLocator):
    """Finds compiled code by what the sources say, wherever and whenever they were installed."""

    def get_cache_path(self) -> str:
        return _CACHE

    def get_source_stamp(self) -> str:
        return Path(_CACHE).name


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function for Python to call."""
    if numba.config.DISABLE_JIT:
        # Hashes wrap around, of which NumPy would warn.
        return np.errstate(over="ignore")(function)
    # The settings are read as the function is wrapped; other users of numba keep theirs.
    config = numba.config
    theirs = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = _CACHE, f"{__name__}.ContentLocator"
    try:
        return numba.njit(cache=bool(_CACHE), **_OPTIONS)(function)
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = theirs


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only kernels call."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A helper in an innermost loop, where a call would cost more than its work."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
