"""What Qt needs of a Linux system. The set-up script uses this too, so it imports nothing else."""

import ctypes
import os
import sys

# The libraries that Qt loads, each with its Debian package.
OFFSCREEN_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW_LIBRARIES = OFFSCREEN_LIBRARIES | {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(libraries: dict[str, str]) -> dict[str, str]:
    return {name: package for name, package in libraries.items() if not _loads(name)}


def obstacle() -> str:
    """Why no window can open, or nothing. Qt itself would abort, and blame the wrong thing."""
    if sys.platform != "linux":
        return ""
    on_wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if on_wayland else "xcb")
    if absent := missing(WINDOW_LIBRARIES if platform == "xcb" else OFFSCREEN_LIBRARIES):
        return (
            f"The window needs system libraries that are missing: {', '.join(absent)}.\n"
            f"On Debian or Ubuntu, run: sudo apt-get install {' '.join(absent.values())}"
        )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no screen to open the window on. The command abbrev needs none."
    return ""
