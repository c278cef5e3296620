"""Which Pythons the set-up accepts. Like bootstrap.py, this must parse in Python 3.6."""

import os
import platform
import shutil
import sys


def pythons_for(system: str, machine: str, glibc: str) -> "list[str]":
    """The versions for which the pinned packages have wheels. check_platforms.py checks this."""
    if system == "linux":
        # What Qt's wheels need from 6.10 on.
        least = [2, 34] if machine == "x86_64" else [2, 39]
        has_newest = [int(part) for part in glibc.split(".") if part] >= least
    else:
        # numba has given up Intel Macs.
        has_newest = (system, machine) != ("darwin", "x86_64")
    return ["3.11", "3.12", "3.13", "3.14"] if has_newest else ["3.11", "3.12", "3.13"]


def require_usable() -> None:
    """Ends the program, saying which Python to use, if this one will not do."""
    usable = pythons_for(sys.platform, platform.machine(), platform.libc_ver()[1])
    running = "{}.{}".format(*sys.version_info)
    if running in usable:
        return
    installed = [version for version in usable if shutil.which(f"python{version}")]
    best = (installed or usable)[-1]
    command = f"py -{best}" if os.name == "nt" else f"python{best}"
    advice = "Run" if installed else f"Install Python {best} if you do not have it, and run"
    sys.exit(
        f"This is Python {running}, and this computer needs one from {usable[0]} to {usable[-1]}.\n"
        f"{advice}: {command} {' '.join(sys.argv)}"
    )
